//! The result of a match, for a person and as CSV.

use super::csv::{Rows, bounds, figure};
use super::{BOLD, DIM, paint};
use crate::analysis::{Estimate, Score, Sprt, Standing};
use crate::rulebook::About;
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
    let accepted = sprt.map(|sprt| (sprt.0, sprt.accepted(&score.overall.by_share)));
    match accepted {
        Some((rates, Some(rate))) => {
            let other = if rate == rates[0] { rates[1] } else { rates[0] };
            text += &format!("The sequential test stopped after {deals}, so the intervals are only rough.\n");
            let meaning = match (rate > other, other) {
                (true, 0.5..) => format!("A ({a}) is better than B ({b})"),
                (false, ..=0.5) => format!("B ({b}) is better than A ({a})"),
                (true, _) => format!("A ({a}) wins more than {other} of its games against B ({b})"),
                (false, _) => format!("A ({a}) wins less than {other} of its games against B ({b})"),
            };
            return text + &format!("It accepts a win rate of {rate} rather than {other}: {meaning}.\n");
        }
        Some((_, None)) => {
            text +=
                &format!("The sequential test has not decided after {deals}; a larger -n lets it go on.\n")
        }
        None => {}
    }
    text + &conclusion(&score.overall, &format!("A ({a})"), &format!("B ({b})")) + "\n"
}

fn conclusion(standing: &Standing, a: &str, b: &str) -> String {
    let rate = standing.win_rate();
    let (better, worse, wins) = if rate.mean > 0.5 { (a, b, rate.mean) } else { (b, a, 1.0 - rate.mean) };
    match (rate.interval, standing.deals_needed()) {
        _ if standing.deals() < FEWEST_DEALS => {
            format!("It is too close to tell from so few deals; play at least {FEWEST_DEALS}.")
        }
        (Some((low, high)), _) if low > 0.5 || high < 0.5 => {
            format!("{better} is better than {worse}: it wins {:.1}% of the time.", 100.0 * wins)
        }
        (_, Some(needed)) => {
            let round = 10_f64.powf((needed.log10() - 1.0).floor().max(0.0));
            format!(
                "It is too close to tell; if the edge of {better} is real, about {} deals would show it.",
                grouped(((needed / round).ceil() * round) as u64)
            )
        }
        (Some((low, high)), None) if low < high => {
            format!(
                "It is too close to tell: they are level, and about {} deals would halve the interval.",
                grouped(4 * standing.deals())
            )
        }
        _ => {
            "It is too close to tell: every deal ended level, so more deals are unlikely to help.".to_owned()
        }
    }
}
