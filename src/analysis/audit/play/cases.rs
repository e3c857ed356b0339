//! The case against a player or a pair under each test: how strong it is, and how it is put in words.

use super::accounts::{Account, Examples, LuckSums, MistakeSums, Pair};
use crate::analysis::audit::test::Question;
use crate::error::excerpt;
use crate::rulebook::{SETTINGS, WAYS};
use crate::words::{counted, grouped};

pub(super) const SEES_CARDS: Question = Question {
    name: "sees_cards",
    words: "Do a player's choices fit the hidden cards better than its view explains?",
};
pub(super) const GIVES_AWAY: Question =
    Question { name: "gives_away", words: "Does a player choose worse against one opponent?" };
pub(super) const CLOCKWORK: Question = Question {
    name: "clockwork",
    words: "Are a player's times too even for a person, or blind to the choice?",
};

pub(super) const LEAST_GAMES: u64 = 20;
pub(super) const LEAST_TIMED_GAMES: u64 = 5;

/// A game without luck has this share.
const NO_LUCK: f64 = 0.5;
/// An honest player may choose poorly more often against one opponent, by this share of all its choices.
const MORE_MISTAKES: f64 = 0.05;
/// A player who is often poor does well or badly mostly by what its opponents do. Above the first share, the second of the
/// excess is allowed too.
const OFTEN_POOR: f64 = 0.3;
const MORE_FOR_THE_POOR: f64 = 0.35;
/// Each setting starts with this part of a game of nothing but mistakes, so that a rare one accuses nobody.
const DOUBT_OF_A_SETTING: f64 = 0.3;
/// A person's games are even at most this often.
const MOST_EVEN: f64 = 0.1;
/// For a person the harder of two choices takes longer at least this much more often than half the time.
const LEAST_AGREEMENT: f64 = 0.05;

pub(super) struct Case<'a> {
    pub games: u64,
    pub statistic: f64,
    /// Minus the logarithm of the p-value.
    pub evidence: f64,
    pub complaint: Box<dyn FnOnce() -> String + 'a>,
    pub examples: &'a Examples,
}

/// The evidence of a test whose parts share its alpha.
fn best_of<const PARTS: usize>(evidence: [f64; PARTS]) -> f64 {
    (evidence.into_iter().fold(0.0, f64::max) - (PARTS as f64).ln()).max(0.0)
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

/// How often they met is shown, and never counts against them.
fn meetings(player: &Account, other: &Account, pair: &Pair) -> String {
    let [name, others] = [player, other].map(|account| excerpt(&account.name));
    format!(
        "{others} was at the table in {} of {name}'s {}.",
        grouped(pair.games),
        counted(player.games, "game")
    )
}

fn case_of_luck<'a>(
    luck: &'a LuckSums,
    evidence: f64,
    unit: &'a str,
    who: impl FnOnce() -> [String; 2] + 'a,
) -> Case<'a> {
    let games = luck.shares[0].games();
    let complaint = move || {
        let ([who, remark], mattered) = (who(), u64::from(luck.lucky + luck.unlucky));
        format!(
            "Where the hidden cards mattered, they favoured {} of {} of {who}. Without seeing them, it is about half. \
            That was worth about {:.0} {unit} in {}.{remark}",
            grouped(luck.lucky.into()),
            counted(mattered, "choice"),
            luck.gain,
            counted(games, "game"),
        )
    };
    let statistic = f64::from(luck.gain) / games.max(1) as f64;
    Case { games, statistic, evidence, complaint: Box::new(complaint), examples: &luck.examples }
}

pub(super) fn sees_alone<'a>(player: &'a Account, unit: &'a str) -> Case<'a> {
    let evidence =
        best_of::<WAYS>(std::array::from_fn(|way| player.luck.shares[way].evidence_above(NO_LUCK)));
    case_of_luck(&player.luck, evidence, unit, || [excerpt(&player.name), String::new()])
}

/// It must also be luckier than elsewhere, or a player who always sees would drag in everyone whom it meets.
pub(super) fn sees_together<'a>(
    player: &'a Account,
    other: &'a Account,
    pair: &'a Pair,
    unit: &'a str,
) -> Case<'a> {
    let evidence = best_of::<WAYS>(std::array::from_fn(|way| {
        let (all, together) = (&player.luck.shares[way], &pair.luck.shares[way]);
        together.evidence_above(NO_LUCK).min(together.evidence_beyond(&all.without(together), |share| share))
    }));
    let who = || {
        let who = format!("{} with {}", excerpt(&player.name), excerpt(&other.name));
        [who, format!(" {}", meetings(player, other, pair))]
    };
    let case = case_of_luck(&pair.luck, evidence, unit, who);
    let games_apart = player.luck.shares[0].games() - case.games;
    Case { games: if games_apart < LEAST_GAMES { 0 } else { case.games }, ..case }
}

/// The share of mistakes that a player's other games would have, if they had the settings of `part`.
fn share_elsewhere(all: &MistakeSums, part: &MistakeSums) -> f64 {
    let in_setting = |setting: usize| {
        let choices = f64::from(all.choices[setting] - part.choices[setting]);
        let mistakes = f64::from(all.mistakes[setting] - part.mistakes[setting]);
        f64::from(part.choices[setting]) * (mistakes + DOUBT_OF_A_SETTING) / (choices + DOUBT_OF_A_SETTING)
    };
    (0..SETTINGS).map(in_setting).sum::<f64>() / part.shares.games().max(1) as f64
}

pub(super) fn gives_away<'a>(
    player: &'a Account,
    other: &'a Account,
    pair: &'a Pair,
    unit: &'a str,
) -> Case<'a> {
    let (against, apart) = (&pair.mistakes.shares, player.mistakes.shares.without(&pair.mistakes.shares));
    let for_settings = (share_elsewhere(&player.mistakes, &pair.mistakes) - apart.mean()).max(0.0);
    let allowed = MORE_MISTAKES + for_settings + MORE_FOR_THE_POOR * (apart.mean() - OFTEN_POOR).max(0.0);
    let evidence = against.evidence_beyond(&apart, |share| (share - allowed).max(0.0));
    let usual_cost = f64::from(player.mistakes.cost - pair.mistakes.cost) / apart.games().max(1) as f64;
    let extra_cost = f64::from(pair.mistakes.cost) - usual_cost * against.games() as f64;
    let usual_share = apart.mean();
    let complaint = move || {
        format!(
            "Against {}, {} of {}'s choices were poor, and elsewhere {}. That gave away about {extra_cost:.0} {unit} in {}. {}",
            excerpt(&other.name),
            percent(against.mean()),
            excerpt(&player.name),
            percent(usual_share),
            counted(against.games(), "game"),
            meetings(player, other, pair),
        )
    };
    Case {
        games: if apart.games() < LEAST_GAMES { 0 } else { against.games() },
        statistic: against.mean() - usual_share,
        evidence: if extra_cost > 0.0 { evidence } else { 0.0 },
        complaint: Box::new(complaint),
        examples: &pair.mistakes.examples,
    }
}

/// Whether most players of a log do take longer over harder choices. If not, its game or its clock is the cause.
pub(super) fn shows_hardness(accounts: &[Account]) -> bool {
    let timed = accounts
        .iter()
        .map(|player| &player.times.agreement)
        .filter(|shares| shares.games() >= LEAST_TIMED_GAMES);
    let (clear, others): (Vec<_>, Vec<_>) =
        timed.partition(|shares| shares.mean() > 0.5 + 2.0 * LEAST_AGREEMENT);
    clear.len() > others.len()
}

pub(super) fn clockwork(player: &Account, shows_hardness: bool) -> Case<'_> {
    let (evenness, agreement) = (&player.times.evenness, &player.times.agreement);
    let of_evenness = evenness.evidence_above(MOST_EVEN);
    let of_blindness = if shows_hardness { agreement.evidence_below(0.5 + LEAST_AGREEMENT) } else { 0.0 };
    let is_even = of_evenness >= of_blindness;
    let shares = if is_even { evenness } else { agreement };
    let complaint = move || {
        let (name, games) = (excerpt(&player.name), counted(shares.games(), "game"));
        let even = (evenness.mean() * evenness.games() as f64).round();
        if is_even {
            let seconds = f64::from(player.times.milliseconds) / even.max(1.0) / 1000.0;
            format!(
                "In {even} of {games}, {name} took nearly the same time for every choice, about {seconds:.2} s. A person does in under one game in ten."
            )
        } else {
            format!(
                "In {games}, {name} took longer over the harder of two choices only {} of the time. Most players here do in over 60%.",
                percent(shares.mean())
            )
        }
    };
    let counts_shares = shares.games() >= LEAST_TIMED_GAMES || !shows_hardness;
    Case {
        games: if counts_shares { shares.games() } else { evenness.games().max(agreement.games()) },
        statistic: evenness.mean(),
        evidence: best_of([of_evenness, of_blindness]),
        complaint: Box::new(complaint),
        examples: &player.times.examples,
    }
}
