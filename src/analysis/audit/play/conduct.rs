//! What the audit keeps of each player's part in one game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::timing::Timing;
use crate::analysis::audit::hashes::{hash, hash_text};
use crate::engine::AnyRecord;
use crate::error::Result;
use crate::players::Spec;
use crate::record::{Header, Location, WatchedMove};
use crate::rulebook::{SETTINGS, WAYS};
use crate::seat::Seat;

/// It is all numbers and text, so that a shard can send it.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct GameConduct {
    pub(super) game: String,
    pub(super) file: String,
    pub(super) record: u64,
    /// The plural of what luck counts, and of what a cost does. A game without one lacks that test.
    pub(super) unit_of_luck: Option<String>,
    pub(super) unit_of_cost: Option<String>,
    /// Whether `meta.bots` names anyone, at this table or not.
    pub(super) declares_bots: bool,
    /// The first seat of each name.
    pub(super) seats: Vec<SeatConduct>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct SeatConduct {
    pub player: String,
    /// It stands for this player meeting this deal.
    pub fingerprint: u64,
    pub seat_bit: u8,
    pub opponent_bits: u8,
    pub is_declared_bot: bool,
    pub luck: Option<SeatLuck>,
    pub mistakes: Option<Mistakes>,
    pub timing: Option<Timing>,
}

/// A decision, and how strongly it speaks against its player.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Telling {
    pub event: u32,
    pub weight: f32,
}

/// The decision with the greatest weight, if that is above 0.
fn most_telling(weights: impl Iterator<Item = (usize, f64)>) -> Option<Telling> {
    let (event, weight) = weights.max_by(|one, other| one.1.total_cmp(&other.1))?;
    (weight > 0.0).then_some(Telling { event: event as u32, weight: weight as f32 })
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct SeatLuck {
    pub evidence: [f32; WAYS],
    pub gain: f32,
    /// The choices that the hidden cards favoured, and those that they did not.
    pub lucky: u32,
    pub unlucky: u32,
    pub luckiest: Option<Telling>,
}

impl SeatLuck {
    /// A smaller gain or loss is not counted as a lucky or an unlucky choice.
    const LEAST_GAIN: f64 = 0.2;

    fn of(moves: &[&WatchedMove]) -> Option<Self> {
        let lucks = Vec::from_iter(moves.iter().filter_map(|made| Some((made.event, made.judgement?.luck?))));
        let gains = lucks.iter().map(|(_, luck)| luck.gain);
        moves.iter().any(|made| made.judgement.is_some()).then(|| Self {
            evidence: std::array::from_fn(|way| {
                lucks.iter().map(|(_, luck)| luck.evidence[way]).sum::<f64>() as f32
            }),
            gain: gains.clone().sum::<f64>() as f32,
            lucky: gains.clone().filter(|&gain| gain > Self::LEAST_GAIN).count() as u32,
            unlucky: gains.clone().filter(|&gain| gain < -Self::LEAST_GAIN).count() as u32,
            luckiest: most_telling(lucks.iter().map(|(event, luck)| (*event, luck.gain))),
        })
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Mistakes {
    /// By setting: the choices, and the poor ones among them. A small cost counts as a part of one.
    pub choices: [f32; SETTINGS],
    pub mistakes: [f32; SETTINGS],
    pub cost: f32,
    pub costliest: Option<Telling>,
}

impl Mistakes {
    fn of(moves: &[&WatchedMove]) -> Option<Self> {
        let judged =
            moves.iter().filter_map(|made| Some((made.event, made.judgement?.setting?, made.judgement?)));
        let costs = judged.clone().map(|(event, _, judgement)| (event, judgement.cost));
        let mut sums = Self {
            choices: [0.0; SETTINGS],
            mistakes: [0.0; SETTINGS],
            cost: costs.clone().map(|(_, cost)| cost).sum::<f64>() as f32,
            costliest: most_telling(costs),
        };
        for (_, setting, judgement) in judged {
            sums.choices[setting] += 1.0;
            sums.mistakes[setting] += judgement.poorness as f32;
        }
        sums.choices.iter().any(|&choices| choices > 0.0).then_some(sums)
    }
}

fn is_built_in(header: &Header, player: &str) -> bool {
    let without_revision = player.split('@').next().unwrap_or(player);
    matches!(Spec::parse(without_revision, header.game), Ok(Spec::Random | Spec::Listed(_)))
}

/// The names and seats in `meta.bots`, which is a list, or a text with commas.
fn declared_bots(header: &Header) -> Vec<String> {
    let bots = header.meta("bots").unwrap_or_default();
    match serde_json::from_str::<Vec<serde_json::Value>>(&bots) {
        Ok(listed) => {
            listed.iter().map(|bot| bot.as_str().map_or_else(|| bot.to_string(), str::to_owned)).collect()
        }
        Err(_) => bots.split(',').map(|bot| bot.trim().to_owned()).collect(),
    }
}

impl GameConduct {
    /// A record without names is not judged.
    pub(crate) fn of(record: &dyn AnyRecord, location: &Location) -> Result<Self> {
        let header: &Arc<Header> = record.header();
        let mut conduct = Self {
            game: header.game.name.to_owned(),
            file: location.file.to_string(),
            record: location.record,
            ..Self::default()
        };
        if header.players.iter().all(String::is_empty) {
            return Ok(conduct);
        }
        let deal = record.deal().fingerprint().or_else(|| record.deal().to_json().as_deref().map(hash_text));
        let deal = hash([hash_text(header.game.name), deal.unwrap_or(0)]);
        let watched = record.play().watch(deal)?;
        conduct.unit_of_luck = watched.unit_of_luck.map(|unit| unit.to_string());
        conduct.unit_of_cost = watched.unit_of_cost.map(|unit| unit.to_string());
        let bots = declared_bots(header);
        conduct.declares_bots = bots.iter().any(|bot| !bot.is_empty());
        for (&seat, player) in header.seats.iter().zip(&header.players) {
            if player.is_empty() || conduct.seats.iter().any(|earlier| earlier.player == *player) {
                continue;
            }
            let moves = Vec::from_iter(watched.moves.iter().filter(|made| made.chooser == seat));
            // A bot may have stood in for the player, whose own games are no measure of it.
            let is_declared =
                bots.iter().any(|bot| bot == player || Seat::named(bot, header.seats) == Some(seat));
            let is_person = !is_declared && !is_built_in(header, player);
            conduct.seats.push(SeatConduct {
                player: player.clone(),
                fingerprint: hash([deal, hash_text(player)]),
                seat_bit: 1 << seat.index(),
                opponent_bits: watched.opponents[seat.index()],
                is_declared_bot: is_declared,
                luck: watched.unit_of_luck.and_then(|_| SeatLuck::of(&moves)),
                mistakes: watched.unit_of_cost.filter(|_| !is_declared).and_then(|_| Mistakes::of(&moves)),
                timing: Timing::of(seat, &watched.moves).filter(|_| is_person),
            });
        }
        Ok(conduct)
    }
}
