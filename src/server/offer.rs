//! The games and players that the server offers. The pages know none by name, and learn them all from this.

use serde_json::{Value, json};

use super::order::players_on_offer;
use crate::engine::{AnyGame, registry};
use crate::players::Spec;
use crate::rulebook::Emblem;

/// The answer to `GET /api/games`.
pub(super) fn offer(bots: &[(String, Spec)]) -> Value {
    let games: Value = registry::games().into_iter().map(|game| describe_game(game, bots)).collect();
    json!({"games": games, "players": players_on_offer(registry::player_names(), bots)})
}

fn describe_game(game: &dyn AnyGame, bots: &[(String, Spec)]) -> Value {
    let about = game.about();
    let seats = game.setup(None, &[]).map_or(about.seats, |setup| setup.header().seats);
    let switches = about
        .switches
        .iter()
        .map(|switch| json!({"name": switch.name, "values": switch.values, "help": switch.help}));
    let presets =
        (about.presets)().into_iter().map(|(name, settings)| json!({"name": name, "settings": settings}));
    json!({
        "name": about.name,
        "title": about.title,
        "summary": about.summary,
        "reminder": about.reminder,
        "rules": about.rules_page,
        "emblem": describe_emblem(about.emblem),
        "seats": about.seats.iter().map(|seat| json!({"name": seat.name(), "word": seat.word()})).collect::<Value>(),
        "usual_seats": seats.len(),
        "switches": switches.collect::<Value>(),
        "presets": presets.collect::<Value>(),
        "players": players_on_offer(Spec::built_in_names(about), bots),
        "judges": (about.judges)().iter().map(|judge| judge.name).collect::<Value>(),
    })
}

fn describe_emblem(emblem: Emblem) -> Value {
    match emblem {
        Emblem::Cards(cards) => json!({"cards": cards}),
        Emblem::Pieces(pieces) => {
            let pieces = pieces.iter().map(|(name, is_red)| json!({"name": name, "isRed": is_red}));
            json!({"pieces": pieces.collect::<Value>()})
        }
    }
}
