//! The totals of a session's pairs or teams, from the best down.

use super::complaint::Complaint;
use super::gathering::Session;
use super::pairs::Entrant;
use super::points::Scheme;
use crate::analysis::costs::millionths;
use crate::games::contract_bridge::Method;
use crate::words::counted;

#[derive(Clone, Default)]
pub(crate) struct Placing {
    /// From 1. Equals share one.
    pub place: usize,
    pub entrant: Entrant,
    pub boards: u64,
    pub total: f64,
    /// Only for matchpoints.
    pub percent: Option<f64>,
    /// The tricks lost as declarer and in defence, once the boards are solved.
    pub lost: [u32; 2],
}

pub(crate) struct Standings {
    pub scheme: Scheme,
    pub placings: Vec<Placing>,
}

/// A mistyped number makes a new pair, which may well come first.
fn likely_slips(placings: &[Placing]) -> impl Iterator<Item = Complaint> {
    let most = placings.iter().map(|placing| placing.boards).max().unwrap_or(0);
    placings.iter().filter(move |placing| 4 * placing.boards <= most).map(
        move |Placing { entrant, boards, .. }| {
            let (who, boards) = (entrant.label(), counted(*boards, "board"));
            Complaint::Remark(format!(
                "{who} has {boards}, and others have {most}; is a number or a name mistyped?"
            ))
        },
    )
}

impl Session {
    /// Without a `method` or the number of `dropped` scores, it follows the files.
    pub(crate) fn score(&mut self, method: Option<Method>, dropped: Option<usize>) -> Standings {
        let (scheme, entrants) = self.give_points(method, dropped);
        let mut placings =
            Vec::from_iter(entrants.into_iter().map(|entrant| Placing { entrant, ..Placing::default() }));
        for played in self.boards.iter().flat_map(|board| &board.played) {
            for side in 0..2 {
                let Some((entrant, points)) = played.entrants[side].zip(played.points) else { continue };
                let is_declaring = played.result.outcome.declarer.is_some_and(|seat| seat.slot() % 2 == side);
                let (placing, role) = (&mut placings[entrant], usize::from(!is_declaring));
                placing.lost[role] += played.lost[role];
                if played.counts {
                    placing.boards += 1;
                    placing.total += points[side];
                }
            }
        }
        placings.retain(|placing| placing.boards > 0);
        self.complaints.extend(likely_slips(&placings));
        for placing in placings.iter_mut().filter(|_| scheme.method == Method::Matchpoints) {
            placing.percent = Some(100.0 * placing.total / (scheme.top() * placing.boards as f64));
        }
        // Pairs may have played different numbers of boards, so matchpoints go by percentage.
        let merit = |placing: &Placing| millionths(placing.percent.unwrap_or(placing.total));
        placings.sort_by_cached_key(|placing| {
            (-merit(placing), placing.entrant.id.len(), placing.entrant.id.clone())
        });
        let mut place = 1;
        for equals in placings.chunk_by_mut(|one, other| merit(one) == merit(other)) {
            equals.iter_mut().for_each(|placing| placing.place = place);
            place += equals.len();
        }
        Standings { scheme, placings }
    }
}
