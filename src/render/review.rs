//! A review for a person: one game with its mistakes marked, or the costs of many.

use super::scene::position;
use super::story::{self, indented};
use super::style::{BOLD, DIM, ERROR, WARNING, paint};
use crate::analysis::{Cost, Costly, Costs, Estimate, GameCosts, PlayerCosts};
use crate::record::{Ending, Hint, Location, Review, ReviewedMove, Story};
use crate::rulebook::{AboutJudge, Advice, Sight, Worth};
use crate::words::{counted, grouped, printable};

/// Up to this many players are each split by role and stage.
const PLAYERS_IN_DETAIL: usize = 6;
const PLAYERS_SHOWN: usize = 30;

/// What the values of a judge mean.
pub(crate) fn meaning(judge: AboutJudge) -> &'static str {
    match (judge.sight, judge.worth) {
        (_, Worth::Tricks) => "the tricks that the side takes in all",
        (_, Worth::Chips) => "the chips that the seat ends with, in units of `base`",
        (_, Worth::Points) => "the points that the seat can expect, in units of `base`",
        (Sight::EveryCard, Worth::Wins) => "1 for a win, 0.5 for a draw and 0 for a loss",
        (Sight::OneSeat, Worth::Wins) => "the chance of winning, with a draw as half",
    }
}

/// Who spoke, and in what unit.
pub(crate) fn explanation(judge: AboutJudge) -> String {
    let AboutJudge { name, worth, .. } = judge;
    let sight = match judge.sight {
        Sight::EveryCard => "It sees every card, so it is exact, with hindsight.",
        Sight::OneSeat => "It sees only what the seat saw, so it estimates.",
    };
    format!("The judge is `{name}`. {sight}\nA value is {}, and a cost is in {worth}.", meaning(judge))
}

/// A value as exactly as it is known.
pub(crate) fn value(number: f64, judge: AboutJudge) -> String {
    if judge.is_exact() { number.to_string() } else { format!("{number:.2}") }
}

/// What a person at the terminal is told on asking for a hint.
pub(crate) fn hint(hint: &Hint) -> String {
    let Some(best) = hint.moves.first() else { return "This game has no player to ask.".to_owned() };
    let mut text = format!("The best move seems to be {}.", best.choice);
    for Advice { choice, value } in &hint.moves {
        let worth = match value.zip(hint.worth) {
            Some((value, Worth::Wins)) => format!("{:4.0}% to win", 100.0 * value),
            Some((value, Worth::Tricks)) => format!("{value:6.2} tricks"),
            Some((value, worth)) => format!("{value:+6.2} {worth}"),
            None => continue,
        };
        text += &format!("\n  {worth}  {choice}");
    }
    text
}

/// "costs 1 trick: H5 was better (10, not 9)"
fn verdict(reviewed: &ReviewedMove) -> String {
    let worth = reviewed.judge.worth;
    let show = |number: Option<f64>| number.map(|number| value(number, reviewed.judge)).unwrap_or_default();
    let (got, best_value) = (show(reviewed.value), show(reviewed.best_value));
    if reviewed.is_claim {
        return format!("claims {got} {worth}, where best play gives {best_value}");
    }
    let cost = match (reviewed.error, worth) {
        (Some(error), _) => format!("costs {} ± {error:.2} {worth}", show(reviewed.cost())),
        (None, Worth::Wins) if reviewed.best_value == Some(1.0) => "gives up the win".to_owned(),
        (None, Worth::Wins) => "gives up the draw".to_owned(),
        (None, _) => format!("costs {}", counted(reviewed.cost().unwrap_or(0.0) as u64, "trick")),
    };
    format!("{cost}: {} was better ({best_value}, not {got})", reviewed.best.as_deref().unwrap_or_default())
}

/// "North (anna)", or "South (anna) from dummy".
fn who(story: &Story, reviewed: &ReviewedMove) -> String {
    let mut who = reviewed.chooser.word().to_owned();
    let name = story.header.player(reviewed.chooser.index());
    if !name.is_empty() {
        who += &format!(" ({})", printable(name));
    }
    if reviewed.seat != reviewed.chooser {
        who += &format!(" for {}", reviewed.seat.word());
    }
    who
}

fn sentence(story: &Story, reviewed: &ReviewedMove) -> String {
    let verdict = verdict(reviewed);
    if reviewed.is_claim {
        return format!("{} {verdict}", who(story, reviewed));
    }
    format!("{}: {} {verdict}", who(story, reviewed), paint(BOLD, &reviewed.choice))
}

/// One of the costliest decisions of many records: what it was, its position, and where to find it.
///
/// `replay` is the command that replays a record of its file, if there is one.
pub(crate) fn costly(
    story: &Story,
    reviewed: &ReviewedMove,
    location: &Location,
    replay: Option<&str>,
) -> String {
    let before = &story.steps[reviewed.context.step - 1].scene;
    let position = if reviewed.is_claim { String::new() } else { indented(position(before, None)) };
    let pointer = story::pointer(replay, location, location.record, reviewed.event);
    format!("{}\n{position}  {pointer}\n", sentence(story, reviewed))
}

/// Such as "trick 7".
pub(crate) fn part_of_game(story: &Story, reviewed: &ReviewedMove) -> String {
    let heading = story.steps[..=reviewed.context.step].iter().rev().find_map(|step| step.heading.as_deref());
    heading.map_or_else(|| format!("move {}", reviewed.context.step), str::to_lowercase)
}

/// Which decisions were judged, unless all were.
pub(crate) fn filter(review: &Review) -> Option<String> {
    let names = crate::words::list(&review.only_of, "and");
    (!names.is_empty()).then(|| format!("Only the decisions of {names} were judged."))
}

/// Where the goal was settled, if it has one. `place` says where in the game a decision is.
pub(crate) fn turning_point(
    story: &Story,
    review: &Review,
    place: &dyn Fn(&ReviewedMove) -> String,
) -> Option<String> {
    let goal = review.goal.as_ref().filter(|_| review.judge.is_exact() && review.only_of.is_empty())?;
    if !matches!(story.ending, Ending::Ended { .. }) {
        return None;
    }
    let last = review.moves.iter().rev().find_map(|reviewed| reviewed.context.on_graph)?;
    let is_made = last.after >= goal.value;
    let name = &goal.name;
    let Some(reviewed) = review.turning_point() else {
        let chance = if is_made { "could never be beaten" } else { "could never be made" };
        return Some(format!("With best play by the other side, {name} {chance}."));
    };
    let outcome = if is_made { "let through" } else { "lost" };
    let who = who(story, reviewed);
    Some(match &reviewed.best {
        Some(best) if !reviewed.is_claim => {
            format!(
                "{name} was {outcome} at {}, when {who} played {} and not {best}.",
                place(reviewed),
                reviewed.choice
            )
        }
        _ => format!("{name} was {outcome} by the claim."),
    })
}

/// The whole game, with a mark under each mistake.
pub(crate) fn told(story: &Story, review: &Review, place: &str) -> String {
    let mut text = format!("{}{}\n", story::title(story), paint(DIM, explanation(review.judge)));
    for step in 0..story.steps.len() {
        text += &story::step(story, step, None, false);
        let Some(reviewed) = review.moves.iter().find(|reviewed| reviewed.context.step == step) else {
            continue;
        };
        let mark = if reviewed.is_mistake() {
            paint(ERROR, format!("? {} {}", reviewed.choice, verdict(reviewed)))
        } else if reviewed.is_wrong_claim() {
            paint(WARNING, format!("! {} {}", reviewed.seat.word(), verdict(reviewed)))
        } else {
            continue;
        };
        text += &format!("    {mark} {}\n", paint(DIM, format!("[event {}]", reviewed.event)));
    }
    text += &format!("\n{}", story::ending(story, place, None));
    let place =
        |reviewed: &ReviewedMove| format!("{} (event {})", part_of_game(story, reviewed), reviewed.event);
    text.extend(turning_point(story, review, &place).map(|sentence| paint(BOLD, sentence) + "\n"));
    text.extend(filter(review).map(|sentence| printable(&sentence) + "\n"));
    text.replace("\n\n\n", "\n\n")
}

/// The table of each game. With `has_lists`, its costliest decisions and claims follow.
pub(crate) fn totals(costs: &Costs, has_lists: bool) -> String {
    let mut sections = Vec::new();
    for game in costs.0.values() {
        let mut text = String::new();
        if has_lists {
            let records = counted(game.records, "record");
            text +=
                &format!("{}: {records}\n{}\n\n", paint(BOLD, &game.title), paint(DIM, &game.explanation));
        }
        text += &table(game);
        if game.unsolved > 0 {
            let decisions = counted(game.unsolved, "decision");
            text += &format!(
                "\nThe solver could not value {decisions}: it reaches only endgames, as far as --nodes allows.\n"
            );
        }
        if has_lists {
            text += &list("The costliest decisions", &game.worst);
            let title = format!(
                "Claims that differ from best play: {} of {}",
                grouped(game.wrong_claims),
                grouped(game.claims)
            );
            text += &list(&title, &game.worst_claims);
        }
        sections.push(text);
    }
    sections.join("\n")
}

fn list(title: &str, items: &[Costly]) -> String {
    if items.is_empty() {
        return String::new();
    }
    let numbered: String =
        (1..).zip(items).map(|(number, item)| format!("\n{number}. {}", item.text)).collect();
    format!("\n{}\n{numbered}", paint(BOLD, title))
}

fn table(game: &GameCosts) -> String {
    if game.players.is_empty() {
        let hint = if game.unsolved == 0 {
            ", since none was there to judge; `kibitzer solve` takes a bare deal"
        } else {
            ""
        };
        return format!("No decision has a value{hint}.\n");
    }
    let mut players: Vec<(&String, &PlayerCosts)> = game.players.iter().collect();
    players.sort_by_key(|(_, costs)| std::cmp::Reverse(costs.overall.games));
    players.truncate(PLAYERS_SHOWN);
    players.sort_by(|(_, one), (_, other)| one.mean().total_cmp(&other.mean()));

    let interval = if game.records > 1 { "   95% interval" } else { "" };
    let heading = format!(
        "  {:<26}{:>9}{:>11}{:>10}{:>13}{interval}",
        "player", "games", "decisions", "mistakes", "cost a game"
    );
    let mut text = paint(DIM, heading) + "\n";
    let is_in_detail = game.players.len() <= PLAYERS_IN_DETAIL && game.records > 1;
    for (name, costs) in &players {
        text += &line(game, &printable(name), costs.overall, costs.overall.games);
        if is_in_detail {
            text += &details(game, costs);
        }
    }
    if game.players.len() > players.len() {
        let more = counted((game.players.len() - players.len()) as u64, "more player");
        text +=
            &format!("  {}\n", paint(DIM, format!("and {more} with fewer games; see --player and --csv")));
    }
    if !is_in_detail {
        let everyone = &game.everyone;
        if players.len() > 1 {
            text += &line(game, "all players", everyone.overall, everyone.overall.games);
        }
        text += &details(game, everyone);
    }
    text
}

/// A role's cost is for a game in that role. The costs of the stages add up to the player's.
fn details(game: &GameCosts, costs: &PlayerCosts) -> String {
    let mut text = String::new();
    for (role, &cost) in &costs.by_role {
        text += &line(game, &format!("  as {role}"), cost, cost.games);
    }
    for (stage, cost) in costs.by_stage.values() {
        text += &line(game, &format!("  {stage}"), Cost { games: 0, ..*cost }, costs.overall.games);
    }
    text
}

fn line(game: &GameCosts, name: &str, cost: Cost, games: u64) -> String {
    let shown_games = if cost.games > 0 { grouped(cost.games) } else { String::new() };
    let [decisions, mistakes] = [cost.decisions, cost.mistakes].map(grouped);
    let Estimate { mean, interval } = game.cost_a_game(cost, games);
    let interval = interval.map(|(low, high)| format!("   {low:.3} to {high:.3}")).unwrap_or_default();
    format!("  {name:<26}{shown_games:>9}{decisions:>11}{mistakes:>10}{mean:>13.3}{interval}\n")
}
