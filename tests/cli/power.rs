//! How often the audit catches a faulty dealer, and how often it blames a fair one.

use std::collections::BTreeMap;
use std::env;

use assert_cmd::Command;

use crate::dealers::{Dealer, FAULTS, LAYOUTS, Layout};
use crate::support::{column, kibitzer, log_of, rows};

/// What became of many logs of one dealer.
#[derive(Default)]
struct Outcome {
    failed_logs: u64,
    failures_by_test: BTreeMap<String, u64>,
}

/// Audits `logs` logs with the program at `KIBITZER_BINARY`, or else the one built for the tests. Each
/// `study` has seeds of its own.
fn audit_logs(dealer: Dealer, deals: usize, study: u64, logs: u64, options: &str) -> Outcome {
    let mut outcome = Outcome::default();
    for log in 0..logs {
        let output = env::var_os("KIBITZER_BINARY")
            .map_or_else(|| kibitzer(""), Command::new)
            .args(format!("audit - --csv - --jobs 1 {options}").split_whitespace())
            .write_stdin(log_of(&dealer.records(study << 32 | log, deals)))
            .output()
            .unwrap();
        // An unsound deal would be a finding too, but not one of the statistics.
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        let tests = rows(&String::from_utf8_lossy(&output.stdout));
        let failed = column(&tests, "verdict").contains(&"fail");
        assert!(!column(&tests, "verdict").contains(&"too_few"));
        assert_eq!(output.status.code(), Some(failed.into()));
        outcome.failed_logs += u64::from(failed);
        for test in tests.iter().filter(|test| test["verdict"] == "fail") {
            *outcome.failures_by_test.entry(test["test"].clone()).or_default() += 1;
        }
    }
    outcome
}

/// Prints a line for each faulty dealer, and returns how many of its logs failed at the default alpha.
fn catches(logs: u64) -> Vec<u64> {
    let study = |((fault, dealer, deals), study): ((&str, Dealer, usize), u64)| {
        let Outcome { failed_logs, failures_by_test } = audit_logs(dealer, deals, study, logs, "");
        let game = dealer.layout.game();
        println!(
            "{fault:<30} {game:<15} {deals:>4} deals: caught {failed_logs} of {logs} {failures_by_test:?}"
        );
        failed_logs
    };
    FAULTS.into_iter().zip(0..).map(study).collect()
}

/// Prints a line for each layout, and returns how many of its fair logs failed at alpha 0.05. The logs
/// have `scale` times the fewest deals that the audit accepts.
fn false_alarms(logs: u64, scale: usize) -> Vec<u64> {
    let study = |(layout, study): (Layout, u64)| {
        let dealer = Dealer::fair(layout);
        let deals = scale * layout.least_deals();
        let failed = audit_logs(dealer, deals, study, logs, "--alpha 0.05").failed_logs;
        println!("fair {:<41} {deals:>4} deals: failed {failed} of {logs}", format!("{layout:?}"));
        failed
    };
    LAYOUTS.into_iter().zip(100 * scale as u64..).map(study).collect()
}

/// A dealer who is caught 95% of the time escapes twice in five logs with a chance of 2%.
#[test]
fn a_few_logs_of_each_faulty_dealer_fail() {
    assert!(catches(5).into_iter().all(|caught| caught >= 4));
}

/// At a rate of 5%, more than 14 of 140 logs fail with a chance under 1%.
#[test]
fn a_few_logs_of_each_fair_dealer_pass() {
    assert!(false_alarms(20, 1).into_iter().sum::<u64>() <= 14);
}

#[test]
#[ignore = "takes minutes; `scripts/check audit-power` runs it"]
fn each_faulty_dealer_is_caught_19_times_in_20() {
    assert!(catches(200).into_iter().all(|caught| caught >= 190));
}

#[test]
#[ignore = "takes minutes; `scripts/check audit-power` runs it"]
fn fair_dealers_fail_no_more_often_than_alpha() {
    assert!([1, 5].map(|scale| false_alarms(1000, scale)).concat().into_iter().all(|failed| failed <= 50));
}
