//! The result of a match, for a person and as CSV.

use std::collections::BTreeMap;

use super::csv::{Rows, bounds, figure};
use super::{BOLD, DIM, paint};
use crate::analysis::{Estimate, Score, Sprt, Standing};
use crate::rulebook::{About, DecidedBy};
use crate::words::{counted, grouped, printable};

/// With fewer deals than this, a normal interval is too rough to name a winner by.
const FEWEST_DEALS: u64 = 20;

pub(crate) fn csv_header() -> Vec<u8> {
    Rows::line(
        "game,a,b,deals,games,forfeits,win_rate,win_low,win_high,points,points_low,points_high".split(','),
    )
}

pub(crate) fn csv_row(game: &About, [a, b]: &[String; 2], score: &Score) -> Vec<u8> {
    let cells = |estimate: Option<Estimate>| {
        let [low, high] = bounds(estimate.and_then(|estimate| estimate.interval));
        [estimate.map(|estimate| figure(estimate.mean)).unwrap_or_default(), low, high]
    };
    let counts =
        [score.overall.deals(), score.games, score.forfeits.iter().sum()].map(|count| count.to_string());
    Rows::line(
        [
            [game.name.to_owned(), a.clone(), b.clone()],
            counts,
            cells(Some(score.overall.win_rate())),
            cells(score.overall.points()),
        ]
        .concat(),
    )
}

fn line(name: &str, standing: &Standing, unit: &str) -> String {
    figures_line(name, standing.win_rate(), standing.points(), unit)
}

/// The games of a match with bidding, by who got the first role.
fn lines_by_bid_role(game: &About, score: &Score) -> String {
    let mut text = String::new();
    for ((place, role), plural) in game.roles.iter().flatten().enumerate().zip(["", "s"]) {
        if let Some((rate, points)) = score.in_bid_role(place) {
            text += &figures_line(&format!("as {role}{plural}"), rate, Some(points), "");
        }
    }
    text
}

fn figures_line(name: &str, rate: Estimate, points: Option<Estimate>, unit: &str) -> String {
    let interval = |estimate: Estimate, signed: bool| match estimate.interval {
        Some((low, high)) if signed => format!("{low:+.3} to {high:+.3}"),
        Some((low, high)) => format!("{low:.3} to {high:.3}"),
        None => String::new(),
    };
    let points =
        points.map(|points| format!("{:>+9.3}  {}{unit}", points.mean, paint(DIM, interval(points, true))));
    format!(
        "  {name:<18}{:>8.3}  {}{}\n",
        rate.mean,
        paint(DIM, format!("{:<16}", interval(rate, false))),
        points.unwrap_or_default()
    )
}

/// The table, and a sentence on what it shows.
pub(crate) fn text(
    game: &About,
    title: &str,
    names: &[String; 2],
    score: &Score,
    sprt: Option<Sprt>,
) -> String {
    let [a, b] = names.each_ref().map(|name| printable(name));
    let deals = counted(score.overall.deals(), "deal");
    let games = counted(score.games, "game");
    let mut text = format!("{}\nA is {a} and B is {b}: {deals}, {games}.\n\n", paint(BOLD, title));
    text += &paint(
        DIM,
        format!("  {:<18}win rate  {:<16}{:>9}  95% interval", "for A", "95% interval", game.scoring.points),
    );
    text += "\n";
    text += &line("overall", &score.overall, "");
    let unit = if game.scoring.duplicate.is_some() { "  (raw score)" } else { "" };
    text.extend(score.by_role.iter().map(|(role, standing)| line(&format!("as {role}"), standing, unit)));
    text += &lines_by_bid_role(game, score);
    text += "\n";
    if score.forfeits != [0, 0] {
        let [by_a, by_b] = score.forfeits.map(grouped);
        text += &format!("Forfeits: {by_a} by A and {by_b} by B. They count as losses.\n");
    }
    let names = Names { a: format!("A ({a})"), b: format!("B ({b})") };
    if let Some(sprt) = sprt {
        if let Some(value) = sprt.accepted(&score.first_plays) {
            text += &format!("The sequential test stopped after {deals}, so the intervals are only rough.\n");
            let other = if value == sprt.values[0] { sprt.values[1] } else { sprt.values[0] };
            return text + &acceptance(game, value, other, &names) + "\n";
        }
        text += &format!("The sequential test has not decided after {deals}; a larger -n lets it go on.\n");
    }
    text + &conclusion(game, &score.overall, &names) + "\n"
}

/// A round robin's table. `scores` has each pair's, by the places of its players A and B.
pub(crate) fn cross_table(game: &About, names: &[String], scores: &BTreeMap<[usize; 2], Score>) -> String {
    let is_by_points = game.scoring.better_by() == DecidedBy::Points;
    let cell = |row: usize, column: usize| {
        let Some(score) = scores.get(&[row.min(column), row.max(column)]) else { return "·".to_owned() };
        let side = if row < column { 1.0 } else { -1.0 };
        if is_by_points {
            score
                .overall
                .points()
                .map(|points| format!("{:+.2}", side * points.mean + 0.0))
                .unwrap_or_default()
        } else {
            format!("{:.3}", 0.5 + side * (score.overall.win_rate().mean - 0.5))
        }
    };
    let width = names.iter().map(|name| printable(name).chars().count()).max().unwrap_or(0);
    let numbers: String = (1..=names.len()).map(|number| format!("{number:>8}")).collect();
    let what = if is_by_points { format!("mean {}", game.scoring.points) } else { "win rate".to_owned() };
    let mut text = format!(
        "Each row's {what} against each column:\n\n{}\n",
        paint(DIM, format!("  {:4}  {:width$}{numbers}", "", ""))
    );
    for (row, name) in names.iter().enumerate() {
        let cells: String = (0..names.len()).map(|column| format!("{:>8}", cell(row, column))).collect();
        text += &format!("  {:>4}  {:<width$}{cells}\n", row + 1, printable(name));
    }
    let forfeits: u64 = scores.values().flat_map(|score| score.forfeits).sum();
    if forfeits > 0 {
        text += &format!("\nForfeits: {}. They count as losses.\n", grouped(forfeits));
    }
    text
}

/// The players, as a sentence names them.
struct Names {
    a: String,
    b: String,
}

/// What it means that a sequential test accepts `value` and not `other`.
fn acceptance(game: &About, value: f64, other: f64, Names { a, b }: &Names) -> String {
    let unit = game.scoring.points;
    let (level, accepted, bound) = match game.scoring.decided_by {
        DecidedBy::Wins => (0.5, format!("a win rate of {value}"), format!("{other} of its games")),
        DecidedBy::Points => (0.0, format!("{value} {unit} a game"), format!("{other} {unit} a game")),
    };
    let meaning = match value > other {
        true if other >= level => format!("{a} is better than {b}"),
        false if other <= level => format!("{b} is better than {a}"),
        true => format!("{a} wins more than {bound} against {b}"),
        false => format!("{a} wins less than {bound} against {b}"),
    };
    format!("It accepts {accepted} rather than {other}: {meaning}.")
}

fn conclusion(game: &About, standing: &Standing, Names { a, b }: &Names) -> String {
    let scoring = game.scoring;
    let deals = standing.deals();
    if standing.independent_deals() < FEWEST_DEALS as f64 {
        let different = if deals >= FEWEST_DEALS { " that do not recur" } else { "" };
        return format!(
            "It is too close to tell from so few deals; play at least {FEWEST_DEALS}{different}."
        );
    }
    let lead = standing.lead(scoring.better_by());
    let (better, worse) = if lead.mean > 0.0 { (a, b) } else { (b, a) };
    match (lead.interval, standing.deals_needed(scoring.better_by())) {
        (Some((low, high)), _) if low > 0.0 || high < 0.0 => {
            let each = if scoring.duplicate.is_some() { "deal" } else { "game" };
            let edge = match scoring.better_by() {
                DecidedBy::Wins => format!("wins {:.1}% of the time", 100.0 * (0.5 + lead.mean.abs())),
                DecidedBy::Points => format!("gains {:.2} {} a {each}", lead.mean.abs(), scoring.points),
            };
            format!("{better} is better than {worse}: it {edge}.")
        }
        (_, Some(needed)) => {
            let round = 10_f64.powf((needed.log10() - 1.0).floor().max(0.0));
            let needed = grouped(((needed / round).ceil() * round) as u64);
            format!(
                "It is too close to tell; if the edge of {better} is real, about {needed} deals would show it."
            )
        }
        (Some((low, high)), None) if low < high => {
            let needed = grouped(4 * deals);
            format!(
                "It is too close to tell: they are level, and about {needed} deals would halve the interval."
            )
        }
        _ => {
            "It is too close to tell: every deal ended level, so more deals are unlikely to help.".to_owned()
        }
    }
}
