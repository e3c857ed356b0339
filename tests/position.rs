//! Positions, and what a record gives, through the public API.

use kibitzer::contract_bridge::Vulnerable;
use kibitzer::{Beast, Bridge, ContractBridge, Doudizhu, ErrorKind, Playable, Position, Rule, Seat, Table};

fn each_event_of_a_record_gives_the_position_of_its_table<G: Playable>() {
    let mut table = Table::<G>::deal(G::Rules::default(), 3, 5);
    let mut positions = vec![table.position().clone()];
    while table.play_random().is_some() {
        positions.push(table.position().clone());
    }
    let record = kibitzer::verify(table.to_json());
    let mut reached: Vec<Position<G>> = (1..).map_while(|event| record.position(event).ok()).collect();
    // An outcome shares the position of the decision after it.
    reached.dedup();
    assert_eq!(reached, positions);

    let mut again = Position::<G>::from_deal(G::Rules::default(), &record.deal().unwrap()).unwrap();
    assert_eq!(again, Position::deal(G::Rules::default(), 3, 5));
    for (_, choice) in record.moves() {
        again.play(choice.parse().unwrap()).unwrap();
    }
    assert_eq!((again.to_act(), again.scores()), (None, record.scores()));
}

#[test]
fn a_record_gives_its_deal_its_moves_and_every_position() {
    each_event_of_a_record_gives_the_position_of_its_table::<Bridge>();
    each_event_of_a_record_gives_the_position_of_its_table::<ContractBridge>();
    each_event_of_a_record_gives_the_position_of_its_table::<Doudizhu>();
    each_event_of_a_record_gives_the_position_of_its_table::<Beast>();
}

#[test]
fn a_record_gives_its_players_and_meta() {
    let record = kibitzer::read("fixtures/boards.pbn").next().unwrap().unwrap();
    assert_eq!(record.players(), ["Nora", "Emil", "Sam", "Wanda"]);
    assert!(record.meta().unwrap().contains(r#""event":"Tuesday pairs""#));
}

#[test]
fn an_illegal_record_leads_to_the_position_of_its_fault() {
    let record = kibitzer::read("fixtures/illegal/must_follow_suit.jsonl").next().unwrap().unwrap();
    let event = record.event().unwrap() as usize;
    let mut position = record.position::<Bridge>(event).unwrap();
    let refusal = position.play("S10".parse().unwrap()).unwrap_err();
    assert_eq!((refusal.rule(), refusal.rule_name()), (Rule::MustFollowSuit, "must_follow_suit"));
    assert_eq!(record.position::<Bridge>(event + 1).unwrap_err().kind(), ErrorKind::InvalidValue);
    assert!(record.position::<Beast>(1).is_err());
}

#[test]
fn errors_have_kinds() {
    let deal = Position::<Beast>::from_deal;
    assert_eq!(
        deal(Default::default(), r#"{"board":["red_rat"]}"#).unwrap_err().kind(),
        ErrorKind::BrokenRule
    );
    assert_eq!(
        deal(Default::default(), r#"{"board":["red_ant"]}"#).unwrap_err().kind(),
        ErrorKind::UnknownName
    );
    assert_eq!(deal(Default::default(), "{").unwrap_err().kind(), ErrorKind::InvalidValue);
    assert_eq!(kibitzer::read("no/such/file").next().unwrap().unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn a_seat_of_another_game_is_not_taken_for_one_of_this() {
    let mut table = Table::<Bridge>::deal(Default::default(), 1, 0);
    while table.play_random().is_some() {}
    let view = table.view(Seat::N).unwrap();
    assert!(table.position().view(Seat::P1).is_none());
    assert_eq!([Seat::P1, Seat::P2, Seat::P3, Seat::P4].map(|seat| view.tricks_won(seat)), [0; 4]);
    let position = Position::<Doudizhu>::deal(Default::default(), 1, 0);
    assert_eq!([Seat::N, Seat::P5].map(|seat| position.view(Seat::P1).unwrap().left(seat)), [0; 2]);
    assert!(!Vulnerable::All.includes(Seat::P1));
}
