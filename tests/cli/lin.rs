//! Reading LIN: its syntax, what its keys mean, and the verdict on a board.

use serde_json::json;

use crate::boards::{
    CARDS, HANDS, assert_quiet, assert_readings, messages, move_lists, scores, values, verdicts,
};
use crate::support::{Run, assert_mentions, column, kibitzer, read};

/// `HANDS` for South, West and North.
const THREE: &str = "S765H432DAKQJCT98,ST98H765D432CAKQJ,SAKQJHT98D765C432";

/// North deals `HANDS`.
fn md() -> String {
    format!("md|3{THREE},S432HAKQJDT98C765|")
}

#[test]
fn white_space_unknown_keys_and_commentary_mean_nothing() {
    for start in ["", " \r\n", "\u{feff}", "st||\r", "zz|what|"] {
        assert_readings(
            &format!("{start}{}", md()),
            &[(
                " mb |\r\n 1n |an|15-17|nt|mb, he said|pg||\n\nmb|PPP|pc|ha|pc|h2|pc|h5|pc|h10|\x1a",
                "1NT ... HA H2 H5 HT stop",
            )],
        );
    }
}

#[test]
fn text_is_utf8_or_else_latin1() {
    let file = format!("pn|Søren,b,c,d|{}", md());
    let latin1: Vec<u8> = file.chars().map(|letter| letter as u8).collect();
    assert_eq!(values(file, "/players/S"), ["Søren"]);
    assert_eq!(values(latin1, "/players/S"), ["Søren"]);
}

#[test]
fn each_handviewer_link_is_read_on_its_own() {
    let link = |lin: String| {
        format!("https://example.org/view?x=1&lin={}&y=mb|7N|\n", lin.replace('|', "%7C").replace(' ', "+"))
    };
    let links = link(format!("pn|Sam S%C3%B8,b,c,d|{}mb|1C|", md())) + &link(md());
    assert_readings("", &[(&links, "1C stop / stop")]);
    assert_eq!(values(&links, "/players/S"), ["Sam Sø", "-"]);
    assert_eq!(column(&verdicts(&links), "line"), ["1", "2"]);
}

#[test]
fn a_board_starts_at_qx_or_at_a_second_md() {
    let md = md();
    assert_readings(
        "",
        &[
            (&format!("{md}mb|1C|{md}mb|1D|"), "1C stop / 1D stop"),
            (&format!("qx|o1|{md}mb|1C|qx|c1|{md}"), "1C stop / stop"),
            (&format!("qx|o1|nt|late|qx|c1|{md}qx|o2|"), "stop"),
            (&format!("{md}qx|o2|mb|1C|qx|o3|pc|HA|"), "stop / unreadable / unreadable"),
        ],
    );
}

#[test]
fn md_gives_the_dealer_and_the_hands_from_south() {
    let hands = values(format!("[Deal \"N:{HANDS}\"]"), "/deal/hands");
    for file in
        [md(), md().to_lowercase().replace('t', "10"), format!("md|3{THREE},|"), format!("md|3{THREE}|")]
    {
        assert_eq!(values(&file, "/deal/hands"), hands, "{file}");
    }
    let boards: String = (1..=4).map(|dealer| format!("md|{dealer}{THREE}|")).collect();
    assert_eq!(values(boards, "/deal/dealer"), ["S", "W", "N", "E"]);
    assert_readings(
        "md|",
        &[
            ("1SAKQJT98765432HDC,HAKQJT98765432,SHDAKQJT98765432|", "stop"),
            ("1SAKQJT98765432,HAKQJT98765432|", "part of a deal"),
            ("1SA,SK,SQ,SJ|", "part of a deal"),
            ("1SA,SK,SQ,SJ|mb|1Nppp|pc|HA|mc|7|", "part of a deal"),
            ("1SA,SK,SA,SJ|", "duplicate_card"),
            (&format!("5{THREE}|"), "unreadable"),
        ],
    );
}

#[test]
fn sv_gives_the_vulnerability() {
    for (expected, pairs) in
        [("NS", "sv|n| sv|N|"), ("EW", "sv|e|"), ("All", "sv|b|"), ("None", "sv|o| sv|0| sv|-| sv|| pg||")]
    {
        for pair in pairs.split(' ') {
            assert_eq!(values(format!("qx|o4|{}{pair}", md()), "/deal/vulnerable"), [expected], "{pair}");
        }
    }
    assert_eq!(values(format!("{0}sv|b|{0}", md()), "/deal/vulnerable"), ["All", "None"]);
}

#[test]
fn mb_holds_one_call_or_several() {
    assert_readings(
        &md(),
        &[
            ("mb|p|mb|1C!|mb|d|mb|r|mb|1N|mb|x|mb|xx|", "pass 1C X XX 1NT X XX stop"),
            ("mb|-p1C!dr1Dp2NTppp|", "pass 1C X XX 1D pass 2NT ... stop"),
            ("mb|pppp|pc|HA|mc|7|", "pass ..."),
            ("mb|1Np|pc|HA|mc|7|", "1NT pass stop"),
            ("mb|1Npppp|", "unexpected_event"),
            ("mb|1N1C|", "illegal_bid"),
            ("mb|8N|", "unreadable"),
            ("sv|q|", "unreadable"),
        ],
    );
}

#[test]
fn pc_is_a_card_and_mc_the_result() {
    let all: String = CARDS.split(' ').map(|card| format!("pc|{card}|")).collect();
    assert_readings(
        &format!("{}mb|1Nppp|", md()),
        &[
            ("pc|HA|pc||pc|H2|", "1NT ... HA H2 stop"),
            ("mc|7|", "1NT ... claim 7"),
            ("pc|HA|mc|9|pc|H2|mc|7|", "1NT ... HA H2 claim 7"),
            (&all, &format!("1NT ... {CARDS}")),
            (&format!("{all}mc|7|"), &format!("1NT ... {CARDS}")),
            (&format!("{all}mc|8|"), "wrong_outcome"),
            (&format!("{all}pc|HA|"), "unexpected_event"),
            ("pc|HA|pc|DA|", "must_follow_suit"),
            ("pc|HZ|", "unreadable"),
            ("mc|14|", "unreadable"),
            ("mc|-1|", "1NT ... stop"),
        ],
    );
}

#[test]
fn pn_names_the_players_of_later_deals() {
    let md = md();
    let file = format!("pn|a,b,c,d|{md}{md}pn|e,f,g,h|{md}");
    assert_eq!(move_lists(&file)[0]["players"], json!({"S": "a", "W": "b", "N": "c", "E": "d"}));
    assert_eq!(values(file, "/players/S"), ["a", "a", "e"]);
    assert_eq!(values(format!("pn|a,b,c,d,e,f,g,h|qx|c1|{md}qx|o1|{md}"), "/players/S"), ["e", "a"]);
}

#[test]
fn qx_and_ah_give_the_room_and_board() {
    let file = format!("qx|o12|{0}qx|c13|{0}{0}ah|Board 14|", md());
    assert_eq!(values(&file, "/meta/board"), ["12", "13", "14"]);
    assert_eq!(values(&file, "/meta/room"), ["Open", "Closed", "-"]);
}

#[test]
fn a_matchs_title_and_results_are_kept() {
    let board = format!("{}mb|1Nppp|", md());
    let file =
        format!("vg|Cup,Final,I,5,6,A,0,B,0|rs|4SWx-1,2HE=,,3NN+1|qx|o5|{board}qx|c5|{board}qx|c6|{board}");
    assert_eq!(values(&file, "/meta/rs"), ["4SWx-1", "2HE=", "3NN+1"]);
    assert_eq!(values(&file, "/meta/vg"), ["Cup,Final,I,5,6,A,0,B,0"; 3]);
    assert_eq!(column(&verdicts(&file), "verdict"), ["partial"; 3]);
}

#[test]
fn a_fault_is_reported_with_line_and_board() {
    assert_mentions(&kibitzer("verify fixtures/match.lin").succeeds(), &["4 legal"]);
    let file = read("fixtures/match.lin").replace("mb|6S|", "mb|4S|");
    let line = file.lines().position(|line| line.starts_with("qx|o2|")).unwrap() + 1;
    let printed = kibitzer("verify -").write_stdin(file).exits(1);
    assert_mentions(&printed.out, &[&format!(":{line}, record 2"), "board 2", "East bids 4S"]);
}

/// North's 1NT, with no play.
fn one_notrump() -> String {
    format!("{}mb|1Nppp|", md())
}

#[test]
fn the_keys_are_found_again_after_a_stray_or_missing_bar() {
    let board = one_notrump();
    for (damage, is_harmless) in [
        ("|pg||", true),
        ("nt|spades | hearts?|", false),
        ("nt|look|at|", false),
        ("nt|a|b|sa|", false),
        ("pg|", false),
        ("nt|chatpc|HA|", false),
        ("zq|what|", false),
        ("mc|1SA,SK,SQ|", false),
    ] {
        let file = format!("qx|o1|{board}{damage}pg||mc|7|\nqx|o2|{board}mc|8|\n");
        assert_eq!(scores(&file), ["90", "120"], "{damage}");
        assert_eq!(messages(&file).is_empty(), is_harmless, "{damage}");
    }
}

#[test]
fn a_claim_that_is_cut_is_not_scored() {
    let start = format!("vg|Cup,,I,1,1|rs|1NN+4,|qx|o1|{}", one_notrump());
    for end in ["mc|1", "mc|1\n", "mc|", "mc|9|mc|1", "mc|1|1|"] {
        assert_eq!(scores(format!("{start}{end}")), ["-"], "{end}");
        assert_mentions(&messages(format!("{start}{end}")), &["warning"]);
    }
    assert_eq!(scores(format!("{start}mc|11\n")), ["210"]);
}

#[test]
fn headings_before_md_belong_to_that_deal() {
    let board = format!("{}mc|5|", one_notrump());
    for gap in ["", "\n"] {
        let file = format!("ah|Board 1|sv|o|{board}{gap}ah|Board 13|sv|b|{board}");
        assert_eq!(scores(&file), ["-100", "-200"]);
        assert_eq!(values(&file, "/meta/board"), ["1", "13"]);
        assert_quiet(file);
    }
    assert_eq!(scores(format!("sv|b|qx|o1|{board}")), ["-200"]);
    assert_eq!(scores(format!("{board}sv|b|\n{board}sv|o|\n")), ["-200", "-100"]);
    let deals = format!("sv|b|{0}sv|n|{0}sv|e|{0}", md());
    assert_eq!(values(deals, "/deal/vulnerable"), ["All", "NS", "EW"]);
}

#[test]
fn two_headings_of_a_board_that_disagree_get_a_warning() {
    let md = md();
    for board in [format!("sv|o|sv|b|{md}"), format!("sv|o|{md}sv|b|"), format!("{md}sv|o|mb|p|sv|b|mb|p|")] {
        let file = format!("{board}mb|p|");
        assert_eq!(values(&file, "/deal/vulnerable"), ["All"], "{file}");
        assert_mentions(&messages(file), &["both `sv|o|` and `sv|b|`"]);
    }
    assert_mentions(&messages(format!("ah|Board 1|ah|Board 2|{md}")), &["`ah|Board 1|` and `ah|Board 2|`"]);
    assert_quiet(format!("ah|1|sv|0|{md}ah|Board 1|sv|o|mb|p|"));
}

#[test]
fn names_just_after_md_belong_to_that_deal_too() {
    for play in ["", "mb|1C|"] {
        let file = format!("{0}pn|a,b,c,d|{play}{0}pn|e,f,g,h|{play}{0}", md());
        assert_eq!(values(file, "/players/S"), ["a", "e", "e"]);
    }
}

#[test]
fn a_match_without_sv_goes_by_the_board_number() {
    let board = format!("qx|o4|{}mc|5|", one_notrump());
    assert_eq!(scores(format!("vg|Cup,,I,4,4|{board}")), ["-200"]);
    assert_eq!(scores(format!("vg|Cup,,I,4,4|{board}sv|o|")), ["-100"]);
    assert_eq!(scores(format!("vg|A lesson|{board}")), ["-100"]);
}

#[test]
fn rs_gives_the_result_that_the_board_lacks() {
    for (listed, play, score, warning) in [
        ("1NN+1,", "", "120", ""),
        ("1NN=,", "mc|7|", "90", ""),
        ("1NN=,", "mc|-1|", "-", ""),
        (",", "", "-", ""),
        ("1NN+1,", "mc|7|", "90", "`mc` gives 7"),
        ("1NNx=,", "", "-", "the auction gives 1NT by North"),
        ("1NE=,", "", "-", "the auction gives 1NT by North"),
        ("1NN+6,", "pc|HA|pc|H2|pc|H5|pc|H8|", "-", "rules that out"),
        ("what,", "", "-", "is not a result"),
        ("1NN+1,,,", "", "120", "two entries for each board"),
    ] {
        let file = format!("vg|Cup,,I,1,1|rs|{listed}|qx|o1|{}{play}", one_notrump());
        assert_eq!(scores(&file), [score], "{listed} {play}");
        assert_eq!(messages(&file).is_empty(), warning.is_empty(), "{listed} {play}");
        assert_mentions(&messages(&file), &[warning]);
    }
    let two_matches = format!("vg|A,,I,1,1|rs|1NN=,|qx|o1|{0}vg|B,,I,1,1|qx|o1|{0}", one_notrump());
    assert_eq!(scores(two_matches), ["90", "-"]);
}

#[test]
fn comment_lines_are_passed_over() {
    let file = format!("% Saved today\n{0}mc|7|\n% and\n{0}mc|8|\n% The end\n", one_notrump());
    assert_eq!(scores(&file), ["90", "120"]);
    assert_quiet(file);
}

#[test]
fn a_board_without_a_deal_gets_a_warning() {
    assert_mentions(&messages(format!("qx|o1|nt|late|qx|c1|{}", md())), &["`o1` has no deal"]);
}

#[test]
fn another_format_joined_to_lin_is_an_error() {
    let board = format!("{}mc|7|\n", one_notrump());
    let pbn = read("fixtures/boards.pbn");
    for end in ["", "pg|\n"] {
        let file = format!("{end}{pbn}");
        assert_readings(&board, &[(&file, "1NT ... claim 7 / unreadable")]);
    }
    let file = format!("{board}{pbn}{board}");
    assert_readings("", &[(&file, "1NT ... claim 7 / unreadable / 1NT ... claim 7")]);
}

#[test]
fn long_shared_values_do_not_multiply_with_the_boards() {
    let long = "x".repeat(100_000);
    let file = format!("vg|{long},,I,1,1|rs|{long},|pn|{long}|qx|o1|{0}qx|o1|{0}", md());
    for pointer in ["/meta/vg", "/meta/event", "/meta/rs", "/players/S"] {
        let lengths: Vec<_> = values(&file, pointer).iter().map(String::len).collect();
        assert_eq!(lengths, [1000, 1000], "{pointer}");
    }
    assert_mentions(&messages(file), &["1000 bytes of `vg`", "1000 bytes of `pn`"]);
}

const VIEWER: &str = "https://example.org/handviewer.html";

/// A link that gives `THREE` in parameters, followed by `rest`.
fn link_with_hands(rest: &str) -> String {
    let hands: Vec<&str> = THREE.split(',').collect();
    format!("{VIEWER}?s={}&w={}&n={}&{rest}", hands[0], hands[1], hands[2])
}

#[test]
fn a_link_may_have_parameters_in_place_of_lin() {
    let link = link_with_hands("d=w&v=b&b=4&nn=Nora+N&a=p1n(15-17)ppp&p=hah2{well+done}h5h10&c=5\n");
    assert_readings("", &[(&link, "pass 1NT ... HA H2 H5 HT claim 5")]);
    assert_eq!(scores(&link), ["-200"]);
    assert_eq!(values(&link, "/meta/board"), ["4"]);
    assert_eq!(values(&link, "/players/N"), ["Nora N"]);
    assert_quiet(link);
    for (rest, reading) in [
        ("a=1cp?", "1C pass stop"),
        ("a=-4se&c=9", "contract 4S E claim 9"),
        ("a=1nppp&c=1", "1NT ... stop"),
        ("d=q", "unreadable"),
    ] {
        assert_readings("", &[(&link_with_hands(rest), reading)]);
    }
}

#[test]
fn links_are_found_in_pages_and_tables() {
    let first = format!("{VIEWER}?bbo=y&lin=pn|O'Neil|nt|this & that|{}mc|7|", one_notrump());
    let second = link_with_hands("d=n&a=1nppp&c=8");
    let [first_in_html, second_in_html] = [&first, &second].map(|link| link.replace('&', "&amp;"));
    for file in [
        format!("<html>\n<p>Hi<a href=\"{first_in_html}\">1</a> <a href='{second_in_html}'>2</a>\n</html>"),
        format!("<a href=\"{first_in_html}\">{first_in_html}</a><td>{second_in_html}</td>"),
        format!("board,link,note\n1,\"{first}\",good\n2,{second},bad\n"),
        format!("1,{first},{second},bad\n"),
        format!("{first} {second}\n"),
    ] {
        assert_eq!(scores(&file), ["90", "120"], "{file}");
        assert_quiet(file);
    }
}

#[test]
fn what_is_no_link_among_links_is_reported() {
    let link = format!("{VIEWER}?lin={}\n", md());
    assert_readings(
        &link,
        &[
            ("https://example.org/short\n", "stop / unreadable"),
            (&format!("{VIEWER}?linurl=elsewhere\n"), "stop / unreadable"),
            (&format!("{VIEWER}?lin=nt|hello|\n"), "stop / unreadable"),
            (&md(), "stop / unreadable"),
        ],
    );
    assert_mentions(&messages(format!("{link}Board two\n")), &["`Board two` has no handviewer link"]);
}

#[test]
fn a_link_in_quotes_may_be_wrapped_anywhere() {
    let link = link_with_hands("d=n&a=1nppp&v=b&c=5");
    let second = format!("{VIEWER}?lin={}mc|8|", one_notrump());
    for place in ("https://".len()..link.len()).step_by(4) {
        let (start, rest) = link.split_at(place);
        let file = format!("<html>\n<a href=\"{start}\r\n  {rest}\">1</a><a href='{second}'>2</a>\n");
        assert_eq!(scores(&file), ["-200", "120"], "{file}");
        assert_eq!(column(&verdicts(&file), "line"), ["2", "3"], "{file}");
        assert_quiet(file);
    }
    let cell = format!("1,\"{}\",good\n", link.replace('&', "\n&"));
    assert_eq!(scores(cell), ["-200"]);
}

#[test]
fn a_link_whose_end_is_unclear_gets_a_warning() {
    let link = link_with_hands("d=n&a=1nppp&c=5");
    let unclosed = format!("\"{link}\n{link}\n");
    assert_eq!(scores(&unclosed), ["-100", "-100"]);
    assert_mentions(&messages(unclosed), &[":1: the link has no closing quote"]);
    assert_mentions(&messages(format!("<html><p>{link}\n&v=b</p>")), &["`&v=b` looks like the rest"]);
    assert_quiet(format!("<html><p>{link}\nis a good one</p>"));
}

#[test]
fn a_parameter_that_is_not_read_gets_a_warning() {
    assert_mentions(&messages(link_with_hands("vul=b\n")), &["`vul=b`"]);
    assert_mentions(&messages(link_with_hands("v=n&v=b\n")), &["`v=b`"]);
    assert_mentions(&messages(format!("{VIEWER}?lin={}&v=b\n", md())), &["`v=b`"]);
    assert_quiet(link_with_hands("bbo=y&k=s&tbt=y&utm_source=club&\n"));
}

#[test]
fn a_claim_that_ends_the_file_is_doubted_only_if_it_could_go_on() {
    let link = |claim: &str| link_with_hands(&format!("d=n&a=1nppp&c={claim}"));
    assert_eq!(scores(link("7")), ["90"]);
    assert_quiet(link("7"));
    assert_eq!(scores(link("1\n")), ["-300"]);
    assert_eq!(scores(link("1")), ["-"]);
    assert_mentions(&messages(link("1")), &["the link's `c`", "not scored"]);
}
