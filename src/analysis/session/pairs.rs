//! Telling which pair sat where. A number counts within its file, and names count through all the files.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::found::{AND, Board, Played};
use crate::formats::{Listed, Sitters};
use crate::words::joined;

const SIDES: [&str; 2] = ["North-South", "East-West"];

/// A pair or a team.
#[derive(Clone, Default)]
pub(crate) struct Entrant {
    /// The file's own number, if it has one.
    pub id: String,
    pub names: String,
}

impl Entrant {
    pub(crate) fn label(&self) -> String {
        if self.names.is_empty() { format!("pair {}", self.id) } else { self.names.clone() }
    }

    /// As a table of results calls it.
    pub(crate) fn short_name(&self) -> &str {
        if self.id.is_empty() { &self.names } else { &self.id }
    }
}

/// A file, a number in it, and the side if each side has its own numbers.
type Number = (Arc<str>, String, Option<usize>);

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Number(Number),
    Names(String),
}

/// The same in either order and any letter case.
fn sorted_names(names: &str) -> String {
    let names = names.to_lowercase().replace(" & ", AND);
    let mut names = Vec::from_iter(names.split(AND).map(str::trim));
    names.sort_unstable();
    joined(names, AND)
}

/// The files in which North-South and East-West both count from 1, as in many a Mitchell movement. It shows in their
/// lists of pairs, or in numbers that play a board on both sides too often for a slip.
fn files_numbered_by_side(boards: &[Board], listed: &[(Arc<str>, Listed)]) -> HashSet<Arc<str>> {
    let mut counts: HashMap<&Arc<str>, (usize, usize)> = HashMap::new();
    for board in boards {
        fn number(played: &Played, side: usize) -> (&Arc<str>, &str) {
            (&played.file, &played.result.sitters[side].id)
        }
        let east_west = HashSet::<_>::from_iter(board.played.iter().map(|played| number(played, 1)));
        for played in board.played.iter().filter(|played| !number(played, 0).1.is_empty()) {
            let (rows, on_both_sides) = counts.entry(&played.file).or_default();
            *rows += 1;
            *on_both_sides += usize::from(east_west.contains(&number(played, 0)));
        }
    }
    let by_rows = counts
        .into_iter()
        .filter(|&(_, (rows, on_both_sides))| 2 * on_both_sides > rows)
        .map(|(file, _)| file);
    let places = HashSet::<_>::from_iter(listed.iter().map(|(file, pair)| (file, &pair.id, pair.side)));
    let by_lists =
        places.iter().filter(|&&(file, id, side)| side == Some(0) && places.contains(&(file, id, Some(1))));
    by_rows.chain(by_lists.map(|&(file, ..)| file)).cloned().collect()
}

/// Where each section counts from 1, a number gets its section before it. Elsewhere a pair may move between sections.
pub(super) fn number_by_section(boards: &mut [Board], listed: &mut [(Arc<str>, Listed)]) {
    let mut files = HashSet::new();
    for board in boards.iter() {
        let mut sections = HashMap::new();
        for Played { file, result, .. } in &board.played {
            for Sitters { id, section, .. } in result.sitters.iter().filter(|sitters| !sitters.id.is_empty())
            {
                if *sections.entry((file, id)).or_insert(section) != section {
                    files.insert(Arc::clone(file));
                }
            }
        }
    }
    for played in
        boards.iter_mut().flat_map(|board| &mut board.played).filter(|played| files.contains(&played.file))
    {
        for sitters in played.result.sitters.iter_mut().filter(|sitters| !sitters.id.is_empty()) {
            sitters.id.insert_str(0, &sitters.section);
        }
    }
    for (_, pair) in listed.iter_mut().filter(|(file, listed)| files.contains(file) && !listed.is_team) {
        pair.id.insert_str(0, &pair.section);
    }
}

/// Fills in the `pairs` of every result, and returns the pairs in the order in which they come.
pub(super) fn identify_pairs(boards: &mut [Board], listed: &[(Arc<str>, Listed)]) -> Vec<Entrant> {
    let by_side = files_numbered_by_side(boards, listed);
    let number = |file: &Arc<str>, id: &str, side: Option<usize>| {
        (Arc::clone(file), id.to_owned(), side.filter(|_| by_side.contains(file)))
    };
    let mut names: HashMap<Number, String> = HashMap::new();
    for (file, pair) in listed.iter().filter(|(_, listed)| !listed.is_team) {
        names.entry(number(file, &pair.id, pair.side)).or_insert_with(|| pair.names.clone());
    }
    for played in boards.iter().flat_map(|board| &board.played) {
        for (side, sitters) in played.result.sitters.iter().enumerate() {
            if !sitters.id.is_empty() && !sitters.names.is_empty() {
                names
                    .entry(number(&played.file, &sitters.id, Some(side)))
                    .or_insert_with(|| sitters.names.clone());
            }
        }
    }
    // Two numbers of a file are two pairs, even if both are called `Robot - Robot`.
    let mut uses: HashMap<(&Arc<str>, String), usize> = HashMap::new();
    for ((file, ..), names) in &names {
        *uses.entry((file, sorted_names(names))).or_default() += 1;
    }
    let identify = |played: &Played, side: usize| {
        let sitters = &played.result.sitters[side];
        if sitters.id.is_empty() {
            let by_room = (!played.room.is_empty()).then(|| format!("{}, {}", played.room, SIDES[side]));
            let names = Some(sitters.names.clone()).filter(|names| !names.is_empty()).or(by_room)?;
            return Some((Identity::Names(sorted_names(&names)), names));
        }
        let number = number(&played.file, &sitters.id, Some(side));
        Some(match names.get(&number) {
            Some(names) if uses[&(&played.file, sorted_names(names))] == 1 => {
                (Identity::Names(sorted_names(names)), names.clone())
            }
            Some(names) => (Identity::Number(number), names.clone()),
            None if number.2.is_some() => {
                (Identity::Number(number), format!("{} {}", SIDES[side], sitters.id))
            }
            None => (Identity::Number(number), String::new()),
        })
    };
    let (mut places, mut pairs) = (HashMap::new(), Vec::new());
    for played in boards.iter_mut().flat_map(|board| &mut board.played) {
        for side in 0..2 {
            let Some((identity, names)) = identify(played, side) else { continue };
            played.pairs[side] = Some(*places.entry(identity).or_insert_with(|| {
                pairs.push(Entrant { id: played.result.sitters[side].id.clone(), names });
                pairs.len() - 1
            }));
        }
    }
    pairs
}
