//! The result of a match, for a person and as CSV.

use super::csv::{Rows, bounds, figure};
use super::{BOLD, DIM, paint};
use crate::analysis::{Estimate, Score, Sprt, Standing};
use crate::rulebook::{About, DecidedBy};
use crate::words::{counted, grouped, printable};

/// With fewer deals than this, a normal interval is too rough to name a winner by.
const FEWEST_DEALS: u64 = 20;

pub(crate) fn csv(game: &About, [a, b]: &[String; 2], score: &Score) -> Vec<u8> {
    let cells = |estimate: Option<Estimate>| {
        let [low, high] = bounds(estimate.and_then(|estimate| estimate.interval));
        [estimate.map(|estimate| figure(estimate.mean)).unwrap_or_default(), low, high]
    };
    let counts =
        [score.overall.deals(), score.games, score.forfeits.iter().sum()].map(|count| count.to_string());
    let mut rows = Rows::default();
    rows.push(
        "game,a,b,deals,games,forfeits,win_rate,win_low,win_high,points,points_low,points_high".split(','),
    );
    rows.push(
        [
            [game.name.to_owned(), a.clone(), b.clone()],
            counts,
            cells(Some(score.overall.win_rate())),
            cells(score.overall.points()),
        ]
        .concat(),
    );
    rows.into_bytes()
}

fn line(name: &str, standing: &Standing, unit: &str) -> String {
    let interval = |estimate: Estimate, signed: bool| match estimate.interval {
        Some((low, high)) if signed => format!("{low:+.3} to {high:+.3}"),
        Some((low, high)) => format!("{low:.3} to {high:.3}"),
        None => String::new(),
    };
    let points = standing
        .points()
        .map(|points| format!("{:>+9.3}  {}{unit}", points.mean, paint(DIM, interval(points, true))));
    let rate = standing.win_rate();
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
        format!("  {:<18}win rate  {:<16}{:>9}  95% interval", "for A", "95% interval", game.points),
    );
    text += "\n";
    text += &line("overall", &score.overall, "");
    let unit = if game.whole_deal.is_some() { "  (raw score)" } else { "" };
    text.extend(score.by_role.iter().map(|(role, standing)| line(&format!("as {role}"), standing, unit)));
    text += "\n";
    if score.forfeits != [0, 0] {
        let left_out = counted(score.overall.deals() - score.overall.scored_deals(), "deal");
        let [by_a, by_b] = score.forfeits.map(grouped);
        text += &format!(
            "Forfeits: {by_a} by A and {by_b} by B. They count as losses, and the {} leave out {left_out}.\n",
            game.points
        );
    }
    let names = Names { a: format!("A ({a})"), b: format!("B ({b})") };
    if let Some(sprt) = sprt {
        if let Some(value) = sprt.accepted(&score.overall) {
            text += &format!("The sequential test stopped after {deals}, so the intervals are only rough.\n");
            let other = if value == sprt.values[0] { sprt.values[1] } else { sprt.values[0] };
            return text + &acceptance(game, value, other, &names) + "\n";
        }
        text += &format!("The sequential test has not decided after {deals}; a larger -n lets it go on.\n");
    }
    text + &conclusion(game, &score.overall, &names) + "\n"
}

/// The players, as a sentence names them.
struct Names {
    a: String,
    b: String,
}

/// What it means that a sequential test accepts `value` and not `other`.
fn acceptance(game: &About, value: f64, other: f64, Names { a, b }: &Names) -> String {
    let unit = game.points;
    let (level, accepted, bound) = match game.decided_by {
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
    let deals = match game.decided_by {
        DecidedBy::Wins => standing.deals(),
        DecidedBy::Points => standing.scored_deals(),
    };
    let Some(lead) = standing.lead(game.decided_by).filter(|_| deals >= FEWEST_DEALS) else {
        let whole = if deals < standing.deals() { " without a forfeit" } else { "" };
        return format!("It is too close to tell from so few deals; play at least {FEWEST_DEALS}{whole}.");
    };
    let (better, worse) = if lead.mean > 0.0 { (a, b) } else { (b, a) };
    match (lead.interval, standing.deals_needed(game.decided_by)) {
        (Some((low, high)), _) if low > 0.0 || high < 0.0 => {
            let edge = match game.decided_by {
                DecidedBy::Wins => format!("wins {:.1}% of the time", 100.0 * (0.5 + lead.mean.abs())),
                DecidedBy::Points => format!("gains {:.2} {} a game", lead.mean.abs(), game.points),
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
