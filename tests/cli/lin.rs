//! Reading LIN: its syntax, what its keys mean, and the verdict on a board.

use serde_json::json;

use crate::boards::{CARDS, HANDS, assert_readings, move_lists, values, verdicts};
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
            ("1SAKQJT98765432,HAKQJT98765432|", "unreadable"),
            ("1SA,SK,SQ,SJ|", "unreadable"),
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
fn a_matchs_title_and_results_are_kept_but_not_judged() {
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
