//! The table of players, for a person and as CSV.

use super::csv::{Rows, bounds, figure};
use super::style::{BOLD, DIM, paint};
use super::summary::rules_name;
use crate::analysis::{Estimate, League, Ranking, Rated};
use crate::rulebook::DecidedBy;
use crate::words::{counted, grouped, printable};

const COLUMNS: &str = "game,player,games,score,mean_score,win_rate,rating,rating_low,rating_high";
/// A longer name pushes its own line aside, and not the whole table.
const WIDEST_NAME: usize = 32;
/// With more sets of rules, the advantage of a role under each is not listed.
const MOST_ADVANTAGES: usize = 5;

fn optional(number: Option<f64>) -> String {
    number.map(figure).unwrap_or_default()
}

pub(crate) fn csv(ranking: &Ranking) -> Vec<u8> {
    let mut roles: Vec<&str> = Vec::new();
    for role in ranking.0.iter().filter_map(|league| league.game.roles).flatten() {
        if !roles.contains(&role) {
            roles.push(role);
        }
    }
    let role_columns = roles.iter().flat_map(|role| [format!("games_{role}"), format!("win_rate_{role}")]);
    let mut rows = Rows::default();
    rows.push(
        COLUMNS
            .split(',')
            .map(str::to_owned)
            .chain(role_columns)
            .chain(["group", "forfeits"].map(str::to_owned)),
    );
    for league in &ranking.0 {
        for player in &league.players {
            let mut cells =
                vec![league.game.name.to_owned(), player.name.clone(), player.overall.games.to_string()];
            cells.extend([
                figure(player.score),
                figure(mean_score(player)),
                optional(player.overall.win_rate()),
            ]);
            cells.push(optional(player.rating.map(|rating| rating.mean)));
            cells.extend(bounds(player.rating.and_then(|rating| rating.interval)));
            for role in &roles {
                let place = league.game.roles.iter().flatten().position(|own| own == role);
                let record = place.map(|place| player.by_role[place]);
                cells.push(record.map(|record| record.games.to_string()).unwrap_or_default());
                cells.push(optional(record.and_then(|record| record.win_rate())));
            }
            cells.push(player.group.map(|group| group.to_string()).unwrap_or_default());
            cells.push(player.forfeits.to_string());
            rows.push(cells);
        }
    }
    rows.into_bytes()
}

pub(crate) fn mean_score(player: &Rated) -> f64 {
    player.score / player.overall.games as f64
}

/// A whole number of points with its sign, and none on a zero.
fn points(number: f64) -> String {
    match number.round() as i64 {
        0 => "0".to_owned(),
        whole => format!("{whole:+}"),
    }
}

fn interval(estimate: Estimate) -> String {
    estimate.interval.map(|(low, high)| format!("{} to {}", points(low), points(high))).unwrap_or_default()
}

fn rate(rate: Option<f64>) -> String {
    rate.map(|rate| format!("{rate:.3}")).unwrap_or_default()
}

pub(crate) fn text(ranking: &Ranking) -> String {
    let section = |league: &League| {
        let title = paint(BOLD, league.game.title);
        let notes: String = notes(league).iter().map(|note| format!("{note}\n")).collect();
        format!(
            "{title}: {}, {}\n\n{}\n{notes}",
            counted(league.games, "game"),
            counted(league.players.len() as u64, "player"),
            table(league)
        )
    };
    ranking.0.iter().map(section).collect::<Vec<_>>().join("\n")
}

fn has_forfeits(league: &League) -> bool {
    league.players.iter().any(|player| player.forfeits > 0)
}

fn table(league: &League) -> String {
    let names: Vec<String> = league.players.iter().map(|player| printable(&player.name)).collect();
    let width =
        names.iter().map(|name| name.chars().count()).fold("player".len(), usize::max).min(WIDEST_NAME);
    let roles = league.game.roles.iter().flatten();
    let shows_forfeits = has_forfeits(league);
    let mut heading = format!(
        "  {:>4}  {:<width$}{:>8}  {:<14}{:>8}{:>12}{:>10}",
        "", "player", "rating", "95% interval", "games", "mean score", "win rate"
    );
    heading.extend(roles.clone().map(|role| format!("{:>13}", format!("as {role}"))));
    if league.groups > 1 {
        heading += "  group";
    }
    if shows_forfeits {
        heading += "  forfeits";
    }
    let mut text = paint(DIM, heading) + "\n";
    for ((place, player), name) in (1_u64..).zip(&league.players).zip(names) {
        let (rating, interval) =
            player.rating.map(|rating| (points(rating.mean), interval(rating))).unwrap_or_default();
        let place = if player.rating.is_some() { place.to_string() } else { String::new() };
        let mut line =
            format!("  {place:>4}  {name:<width$}{rating:>8}  {}", paint(DIM, format!("{interval:<14}")));
        line += &format!(
            "{:>8}{:>+12.2}{:>10}",
            grouped(player.overall.games),
            mean_score(player),
            rate(player.overall.win_rate())
        );
        line.extend(
            roles.clone().zip(player.by_role).map(|(_, record)| format!("{:>13}", rate(record.win_rate()))),
        );
        if league.groups > 1 {
            line += &format!("{:>7}", player.group.map(|group| group.to_string()).unwrap_or_default());
        }
        if shows_forfeits {
            line += &format!("{:>10}", grouped(player.forfeits));
        }
        text += line.trim_end();
        text += "\n";
    }
    text
}

/// What a reader must know about a league's ratings.
pub(crate) fn notes(league: &League) -> Vec<String> {
    let game = league.game;
    let mut notes = vec!["Ratings are Elo points with mean 0, fitted to all the games at once.".to_owned()];
    notes.extend(what_counts(league));
    notes.extend(advantages(league));
    if has_forfeits(league) {
        notes.push("A forfeit counts as a loss.".to_owned());
    }
    notes.extend(groups_that_never_met(league));
    if league.players.iter().any(|player| player.rating.is_none()) {
        let cause = if game.scoring.duplicate.is_some() {
            "was compared with nobody, as when only one table played each board"
        } else {
            "met no other player"
        };
        notes.push(format!("A player without a rating {cause}."));
    }
    notes
}

/// What the ratings follow, unless that is simply the games won.
fn what_counts(league: &League) -> Option<String> {
    let scoring = league.game.scoring;
    let points = scoring.points;
    if scoring.duplicate.is_none() {
        let is_by_points = scoring.decided_by == DecidedBy::Points;
        return is_by_points.then(|| format!("They follow the {points} won, and not the number of wins."));
    }
    let a_win = "A win is a better score than another table's on the same board.";
    Some(match league.methods[..] {
        [DecidedBy::Points] => {
            format!("{a_win} The ratings follow the {points} won, and not the number of wins.")
        }
        [_, _] => format!("{a_win} The ratings follow the wins on some boards, and the {points} on others."),
        _ => a_win.to_owned(),
    })
}

fn advantages(league: &League) -> Vec<String> {
    let Some([role, _]) = league.game.roles else { return Vec::new() };
    let rule_sets = league.advantages.len();
    if rule_sets > MOST_ADVANTAGES {
        return vec![format!(
            "The worth of playing as {role} is fitted apart, under each of {rule_sets} sets of rules."
        )];
    }
    let sentence = |(rules, advantage): &(String, Estimate)| {
        let under =
            if rule_sets > 1 { format!(" under {}", rules_name(league.game, rules)) } else { String::new() };
        let (worth, interval) = (points(advantage.mean), interval(*advantage));
        format!("Playing as {role} is worth {worth} points ({interval}){under}, apart from any rating.")
    };
    league.advantages.iter().map(sentence).collect()
}

pub(crate) fn groups_that_never_met(league: &League) -> Option<String> {
    (league.groups > 1).then(|| {
        format!(
            "The players of {} form {} groups that never met, so ratings compare only within a group.",
            league.game.name,
            grouped(league.groups as u64)
        )
    })
}
