//! The standings and the results of a session, for a person and as CSV.

use super::csv::{Rows, figure};
use super::style::{BOLD, DIM, paint};
use crate::analysis::{Board, Complaint, Placing, Played, Scheme, Session, Standings};
use crate::games::contract_bridge::Method;
use crate::words::{counted, printable};

const LOSS_COLUMNS: [&str; 2] = ["lost_declaring", "lost_defending"];
/// Longer names push their row's figures to the right.
const WIDEST_CELL: usize = 48;

/// Such as "16 pairs, 21 boards and 167 results".
pub(super) fn size(session: &Session, standings: &Standings) -> String {
    let is_scored = |played: &&Played| played.points.is_some();
    let results = |board: &Board| {
        board.played.iter().filter(is_scored).map(|played| u64::from(played.result.copies)).sum::<u64>()
    };
    let entrant = if standings.scheme.method == Method::Teams { "team" } else { "pair" };
    format!(
        "{}, {} and {}",
        counted(standings.placings.len() as u64, entrant),
        counted(session.boards.iter().filter(|board| results(board) > 0).count() as u64, "board"),
        counted(session.boards.iter().map(results).sum(), "result"),
    )
}

/// A sentence about the method, and why it was used.
pub(super) fn method(scheme: Scheme) -> String {
    let what = match (scheme.method, scheme.dropped) {
        (Method::Matchpoints, _) => format!("A top is {}.", scheme.top()),
        (Method::CrossImps, _) => "A board gives the mean of the IMPs against the other tables.".to_owned(),
        (Method::Butler, 0) => "A board gives the IMPs against its mean.".to_owned(),
        (Method::Butler, 1) => {
            "A board gives the IMPs against its mean, without the highest and the lowest score.".to_owned()
        }
        (Method::Butler, dropped) => format!(
            "A board gives the IMPs against its mean, without the {dropped} highest and lowest scores."
        ),
        (Method::Teams, _) => "A total is the IMPs won less those lost.".to_owned(),
    };
    let reason = scheme.reason.map(|reason| format!(", {reason}")).unwrap_or_default();
    format!("The method is `{}`{reason}. {what}", scheme.method)
}

/// Whole IMPs have no decimals, unless some artificial score has made fractions.
pub(super) fn points(points: f64, method: Method) -> String {
    let points = (100.0 * points).round() / 100.0 + 0.0;
    match method {
        Method::Matchpoints => format!("{points:.2}"),
        Method::CrossImps if points != 0.0 => format!("{points:+.2}"),
        _ if points == 0.0 => "0".to_owned(),
        _ => format!("{points:+}"),
    }
}

/// The headings and the rows, as a person reads them. A column that is empty throughout is left out.
pub(super) fn standings_table(
    standings: &Standings,
    is_solved: bool,
) -> (Vec<&'static str>, Vec<Vec<String>>) {
    const HEADINGS: [&str; 8] =
        ["place", "id", "names", "boards", "total", "percent", "lost declaring", "lost defending"];
    let mut rows = Vec::new();
    for Placing { place, entrant, boards, total, percent, lost } in &standings.placings {
        let [declaring, defending] =
            lost.map(|tricks| if is_solved { tricks.to_string() } else { String::new() });
        let (total, percent) =
            (points(*total, standings.scheme.method), percent.map(|percent| format!("{percent:.2}")));
        let (id, names) = (entrant.id.clone(), entrant.names.clone());
        rows.push([
            place.to_string(),
            id,
            names,
            boards.to_string(),
            total,
            percent.unwrap_or_default(),
            declaring,
            defending,
        ]);
    }
    let kept =
        Vec::from_iter((0..HEADINGS.len()).filter(|&column| rows.iter().any(|row| !row[column].is_empty())));
    let rows = rows.into_iter().map(|row| kept.iter().map(|&column| row[column].clone()).collect()).collect();
    (kept.into_iter().map(|column| HEADINGS[column]).collect(), rows)
}

pub(crate) fn text(session: &Session, standings: &Standings, is_solved: bool) -> String {
    let title =
        if session.title.is_empty() { String::new() } else { format!("{}: ", printable(&session.title)) };
    let mut text = format!(
        "{}\n{}\n",
        paint(BOLD, title + &size(session, standings)),
        paint(DIM, method(standings.scheme))
    );
    let (headings, rows) = standings_table(standings, is_solved);
    let widest = |column: usize| {
        rows.iter().map(|row| row[column].chars().count()).fold(headings[column].len(), usize::max)
    };
    let widths = Vec::from_iter((0..headings.len()).map(|column| widest(column).min(WIDEST_CELL)));
    let line = |cells: &mut dyn Iterator<Item = &str>| -> String {
        let padded = |(cell, (&heading, &width)): (&str, (&&str, &usize))| match heading {
            "names" => format!("  {:<width$}", printable(cell)),
            _ => format!("  {:>width$}", printable(cell)),
        };
        cells.zip(headings.iter().zip(&widths)).map(padded).collect()
    };
    if !rows.is_empty() {
        text += &format!("\n{}\n", paint(DIM, line(&mut headings.iter().copied())));
        text.extend(rows.iter().map(|row| line(&mut row.iter().map(String::as_str)) + "\n"));
    }
    let mut slips = session.complaints.iter().filter_map(Complaint::slip).peekable();
    if slips.peek().is_some() {
        text += &format!(
            "\n{}\n",
            paint(BOLD, "These scores stand, but are slips unless the director gave them:")
        );
        text.extend(slips.map(|slip| format!("  {}\n", printable(slip))));
    }
    text
}

pub(crate) fn standings_csv(standings: &Standings, is_solved: bool) -> Vec<u8> {
    let losses = if is_solved { LOSS_COLUMNS.len() } else { 0 };
    let mut rows = Rows::default();
    rows.push(["place", "id", "names", "boards", "total", "percent"].iter().chain(&LOSS_COLUMNS[..losses]));
    for Placing { place, entrant, boards, total, percent, lost } in &standings.placings {
        let cells = [
            place.to_string(),
            entrant.id.clone(),
            entrant.names.clone(),
            boards.to_string(),
            figure(*total),
            percent.map(figure).unwrap_or_default(),
        ];
        rows.push(cells.into_iter().chain(lost[..losses].iter().map(u32::to_string)));
    }
    rows.into_bytes()
}

/// What a table of results calls the pair or the team on one side.
pub(super) fn side_name(session: &Session, played: &Played, side: usize) -> String {
    played.pairs[side]
        .map_or(played.result.sitters[side].team.as_str(), |pair| session.pairs[pair].short_name())
        .to_owned()
}

pub(crate) fn results_csv(session: &Session) -> Vec<u8> {
    let mut rows = Rows::default();
    rows.push("board,ns,ew,contract,declarer,tricks,score_ns,points_ns,points_ew,par_ns".split(','));
    for board in &session.boards {
        for played in &board.played {
            let outcome = played.result.outcome;
            let [north_south, east_west] = played.points.map(|points| points.map(figure)).unwrap_or_default();
            let cells = [
                board.name.clone(),
                side_name(session, played, 0),
                side_name(session, played, 1),
                outcome.contract_name(),
                outcome.declarer.map(|seat| seat.to_string()).unwrap_or_default(),
                outcome.tricks.map(|tricks| tricks.to_string()).unwrap_or_default(),
                played.result.awards[0].to_string(),
                north_south,
                east_west,
                board.solved.as_ref().map(|table| table.par.to_string()).unwrap_or_default(),
            ];
            (0..played.result.copies).for_each(|_| rows.push(&cells));
        }
    }
    rows.into_bytes()
}
