//! `kibitzer solve --leads`: differences from the best lead.

use crate::support::*;

/// West leads from seven top spades and six low hearts, and South has the other hearts. In the first deal
/// East has the other spades, and in the second North has one of them.
const DEALS: [&str; 2] = [
    "W:AKQJT98.765432.. ..AKQJT98.AKQJT9 765432...8765432 .AKQJT98.765432.",
    "W:AKQJT98.765432.. 2..AKQJT9.AKQJT9 76543..8.8765432 .AKQJT98.765432.",
];

fn solve(flags: &str, copies: usize) -> Printed {
    let boards = DEALS.map(|deal| format!("[Deal \"{deal}\"]\n\n")).concat().repeat(copies);
    kibitzer(&format!("solve - --contract 3NT-S {flags}")).write_stdin(boards).exits(0)
}

#[test]
fn each_lead_has_its_difference_from_the_best() {
    let table = solve("--leads --csv -", 1).out;
    assert!(table.starts_with("lead,deals,beaten,beaten_low,beaten_high,tricks,"), "{table}");
    let leads = rows(&table);
    assert_eq!(leads.len(), 13);
    assert_eq!((leads[0]["lead"].as_str(), leads[0]["tricks_diff_low"].as_str()), ("SA", ""));
    for lead in &leads[1..] {
        // A spade cashes seven tricks. After a heart the declarer takes all thirteen.
        let expected = if lead["lead"].starts_with('S') { [0.0, 0.0] } else { [-1.0, -7.0] };
        for (name, difference) in ["beaten_diff", "tricks_diff"].into_iter().zip(expected) {
            assert_eq!(number(lead, name), difference, "{lead:?}");
            let [low, high] = ["low", "high"].map(|end| number(lead, &format!("{name}_{end}")));
            // Two deals settle nothing.
            assert!(low <= difference && 0.0 < high, "{lead:?}");
        }
    }
    assert_mentions(&solve("--leads", 1).out, &["vs best", "-7.00"]);
}

#[test]
fn copies_of_the_deals_make_no_interval_narrower() {
    for (flags, name) in [("--leads --csv -", "tricks_diff_high"), ("--leads --csv -", "beaten_high")] {
        let [once, often] =
            [1, 10].map(|copies| number(rows(&solve(flags, copies).out).last().unwrap(), name));
        assert!(often >= once - 1e-6, "{name}: {once} and {often}");
    }
    assert_mentions(&solve("", 10).err, &["2 distinct deals"]);
}
