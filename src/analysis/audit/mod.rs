//! Testing whether all deals are equally likely and independent. `docs/audit.md` has the method.

mod group;
mod memory;
mod table;
mod tails;

use std::sync::Arc;

pub(crate) use group::{Group, Test};

use self::memory::{Filter, First, Firsts, hash};
use crate::game::Dealt;
use crate::record::Header;
use crate::words::{counted, grouped};

/// A record's deal, made ready on any thread.
#[derive(Clone, Debug)]
pub(crate) struct Sighting {
    dealt: Dealt,
    fingerprint: u64,
    label: u64,
    occasion: [u16; 2],
    file: Arc<str>,
    record: u64,
}

impl Sighting {
    pub(crate) fn new(
        dealt: Dealt,
        header: &Header,
        index: Option<u64>,
        file: Arc<str>,
        record: u64,
    ) -> Self {
        let of_text = |text: &str| hash(text.bytes().map(u64::from));
        let group = [dealt.layout.game, dealt.layout.variant].map(of_text);
        let seeded = header.seed.zip(index).map(|(seed, index)| hash([u64::MAX, seed, index]));
        let label =
            seeded.or_else(|| header.meta("board").map(|board| of_text(&board))).map_or(0, |label| label | 1);
        let occasion =
            ["event", "date"].map(|key| header.meta(key).map_or(0, |text| of_text(&text) as u16 | 1));
        Self {
            dealt,
            fingerprint: hash(group.into_iter().chain(dealt.identity)),
            label,
            occasion,
            file,
            record,
        }
    }
}

/// An audit in progress. It takes deals in the order of the input.
pub(crate) struct Audit {
    groups: Vec<Group>,
    filter: Filter,
    firsts: Firsts,
    files: Vec<Arc<str>>,
    /// Replays at another event or on another date, and the two records of the first.
    reused: (u64, String),
}

/// What an audit found.
pub(crate) struct Findings {
    pub alpha: f64,
    pub groups: Vec<(Group, Vec<Test>)>,
    pub warning: Option<String>,
}

impl Audit {
    pub(crate) fn new() -> Self {
        Self {
            groups: Vec::new(),
            filter: Filter::new(),
            firsts: Firsts::default(),
            files: Vec::new(),
            reused: (0, String::new()),
        }
    }

    pub(crate) fn add(&mut self, sighting: &Sighting) {
        let Sighting { ref dealt, fingerprint, label, occasion, ref file, record } = *sighting;
        let place = self.groups.iter().take_while(|group| !std::ptr::eq(group.layout, dealt.layout)).count();
        if place == self.groups.len() {
            self.groups.push(Group::new(dealt));
        }
        if self.files.last() != Some(file) {
            self.files.push(Arc::clone(file));
        }
        let group = &mut self.groups[place];
        if self.filter.insert(fingerprint) {
            group.add(dealt);
        }
        let this = First {
            record,
            label,
            file: self.files.len() as u32 - 1,
            occasion,
            group: place as u8,
            came_again: false,
        };
        let Some(first) = self.firsts.meet(fingerprint, this) else { return };
        let both = || {
            format!(
                "record {} of {} and record {record} of {file}",
                first.record, self.files[first.file as usize]
            )
        };
        if label == 0 || label != first.label {
            group.first_repeat.get_or_insert_with(both);
            first.came_again = true;
        } else if occasion
            .into_iter()
            .zip(first.occasion)
            .any(|(now, then)| now != then && now != 0 && then != 0)
        {
            self.reused = (
                self.reused.0 + 1,
                if self.reused.0 == 0 { both() } else { std::mem::take(&mut self.reused.1) },
            );
        }
    }

    fn repeats(&self, place: usize) -> Test {
        let group = &self.groups[place];
        let firsts = || self.firsts.by_fingerprint.values().filter(|first| usize::from(first.group) == place);
        let again = firsts().filter(|first| first.came_again).count() as u64;
        let deals = firsts().count() as u64 + again;
        Test::new("repeats", deals, 2, || {
            let chance =
                (0.5_f64.powi(64) + group.layout.coincidence) * 2_f64.powi(self.firsts.thinnings as i32);
            let complaint = format!(
                "{} came again, such as {}. If that is a replay on purpose, give both the same `seed` and `index`, or the same `meta.board`.",
                counted(again, "deal"),
                group.first_repeat.as_deref().unwrap_or_default(),
            );
            (
                (again as f64, tails::poisson(again, chance * deals as f64 * (deals - 1) as f64 / 2.0)),
                complaint,
            )
        })
    }

    /// `alpha` is the chance that a fair dealer fails any test at all.
    pub(crate) fn findings(&self, alpha: f64) -> Findings {
        let test = |(place, group): (usize, &Group)| {
            (group.clone(), [group.tests(), vec![self.repeats(place)]].concat())
        };
        let warning = (self.reused.0 > 0).then(|| {
            let (count, example) = (grouped(self.reused.0), &self.reused.1);
            format!("a set of boards may have been used twice: {count} of the replays name another event or date than the first, such as {example}")
        });
        let mut findings =
            Findings { alpha, groups: self.groups.iter().enumerate().map(test).collect(), warning };
        findings.groups.sort_by_key(|(group, _)| (group.layout.game, group.layout.variant));
        let threshold = findings.threshold();
        for test in findings.groups.iter_mut().flat_map(|group| &mut group.1) {
            test.failed = test.measured.is_some_and(|(_, p_value)| p_value <= threshold);
        }
        findings
    }
}

impl Findings {
    pub(crate) fn count(&self, verdict: &str) -> u64 {
        self.groups.iter().flat_map(|group| &group.1).filter(|test| test.verdict() == verdict).count() as u64
    }

    /// The p-value at or below which a test fails.
    pub(crate) fn threshold(&self) -> f64 {
        self.alpha / (self.count("pass") + self.count("fail")).max(1) as f64
    }

    /// The verdict on the whole, a sentence that gives it, and what it cannot show.
    pub(crate) fn conclusion(&self) -> (&'static str, String, &'static str) {
        let (failed, run) = (self.count("fail"), counted(self.count("pass") + self.count("fail"), "test"));
        if failed > 0 {
            let caveat = "This is a failure of the log, and maybe not of the dealer. A fair one can fail if deals were selected or sorted \
                (passed-out deals dropped, wins only), or if bidding chose who has 20 cards or is called P1.";
            return (
                "fail",
                format!("These deals do not look fair: {failed} of {run} failed at alpha {}.", self.alpha),
                caveat,
            );
        }
        if self.count("too_few") > 0 || self.groups.is_empty() {
            let sentence = format!(
                "There are too few deals to judge: {} could not run, and no other failed.",
                counted(self.count("too_few"), "test")
            );
            return ("too_few", sentence, "That is no evidence for the dealer. Audit a longer log.");
        }
        let caveat = "That does not show that the deals were unpredictable, that no player (as opposed to a seat) was favoured, \
            or that a few were not rigged.";
        ("pass", format!("No sign of an unfair dealer: all {run} passed at alpha {}.", self.alpha), caveat)
    }
}
