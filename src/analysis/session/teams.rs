//! Telling which team sat where, and which two results of a board make a match.

use std::collections::HashMap;

use super::found::{AND, Board};
use super::gathering::Session;
use super::pairs::Entrant;

/// For each pair, another of its team. The chain ends at one that is its own.
struct Teammates(Vec<usize>);

impl Teammates {
    fn first(&mut self, mut pair: usize) -> usize {
        while self.0[pair] != pair {
            self.0[pair] = self.0[self.0[pair]];
            pair = self.0[pair];
        }
        pair
    }

    /// On a board of two tables, those who hold different cards in different rooms are one team.
    fn of(session: &Session) -> Self {
        let mut teammates = Self((0..session.pairs.len()).collect());
        for board in &session.boards {
            let [one, other] = &board.played[..] else { continue };
            for (pair, teammate) in
                [0, 1].into_iter().filter_map(|side| one.pairs[side].zip(other.pairs[1 - side]))
            {
                let [pair, teammate] = [pair, teammate].map(|pair| teammates.first(pair));
                teammates.0[pair.max(teammate)] = pair.min(teammate);
            }
        }
        teammates
    }
}

/// Fills in the `entrants` of every result, and returns the teams. One that the file does not name goes by its players.
pub(super) fn identify_teams(session: &mut Session) -> Vec<Entrant> {
    let mut teammates = Teammates::of(session);
    let mut players: HashMap<usize, Vec<String>> = HashMap::new();
    for (place, pair) in session.pairs.iter().enumerate() {
        players.entry(teammates.first(place)).or_default().extend(pair.label().split(AND).map(str::to_owned));
    }
    let listed = session.listed.iter().filter(|(_, listed)| listed.is_team);
    let names_by_id = HashMap::<_, _>::from_iter(listed.map(|(_, team)| (team.id.as_str(), &team.names)));
    let (mut places, mut teams) = (HashMap::new(), Vec::new());
    for played in session.boards.iter_mut().flat_map(|board| &mut board.played) {
        for side in 0..2 {
            let name = &played.result.sitters[side].team;
            let first_pair = played.pairs[side].filter(|_| name.is_empty()).map(|pair| teammates.first(pair));
            let team = || match (
                first_pair.and_then(|pair| players.remove(&pair)),
                names_by_id.get(name.as_str()),
            ) {
                (Some(mut players), _) => {
                    players.dedup();
                    Entrant { id: String::new(), names: players.join(AND) }
                }
                (None, Some(&names)) => Entrant { id: name.clone(), names: names.clone() },
                (None, None) => Entrant { id: String::new(), names: name.clone() },
            };
            let is_known = first_pair.is_some() || !name.is_empty();
            played.entrants[side] = is_known.then(|| {
                *places.entry((name.clone(), first_pair)).or_insert_with(|| {
                    teams.push({ team }());
                    teams.len() - 1
                })
            });
        }
    }
    teams
}

/// For each result of a board, the one from the other room, where the same two teams held the other cards.
pub(super) fn other_rooms(board: &Board) -> Vec<Option<usize>> {
    let mut others = vec![None; board.played.len()];
    let mut waiting: HashMap<[usize; 2], Vec<usize>> = HashMap::new();
    for (place, played) in board.played.iter().enumerate() {
        let [Some(north_south), Some(east_west)] = played.entrants else { continue };
        match waiting.get_mut(&[east_west, north_south]).and_then(Vec::pop) {
            Some(other) => (others[place], others[other]) = (Some(other), Some(place)),
            None if north_south != east_west => {
                waiting.entry([north_south, east_west]).or_default().push(place)
            }
            None => {}
        }
    }
    others
}
