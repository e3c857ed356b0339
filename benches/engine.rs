//! Games a second on one thread, through the public API: playing, writing records and verifying them.

use std::hint::black_box;

use criterion::{Criterion, Throughput};
use kibitzer::{Beast, Bridge, ContractBridge, Doudizhu, Playable, Table, Verdict, Zhajinhua};

const SEED: u64 = 42;
/// Enough different games that the processor cannot learn their branches.
const GAMES: u64 = 1000;

fn played<G: Playable>(index: u64) -> Table<G> {
    let mut table = Table::deal(G::Rules::default(), black_box(SEED), index);
    while table.play_random().is_some() {}
    table
}

fn first_seat_score<G: Playable>(table: &Table<G>) -> i64 {
    table.scores().expect("the game is over")[0]
}

/// Each path is checked against another: the simulator and the referee must agree with the tables.
fn game<G: Playable>(criterion: &mut Criterion) {
    let tables: Vec<_> = (0..GAMES).map(played::<G>).collect();
    let records: Vec<_> = tables.iter().map(Table::to_json).collect();
    let total_score: i64 = tables.iter().map(first_seat_score).sum();

    let mut group = criterion.benchmark_group(G::NAME);
    group.throughput(Throughput::Elements(GAMES));
    group.bench_function("simulate", |bencher| {
        bencher.iter(|| {
            let summary = kibitzer::simulate::<G>(G::Rules::default(), black_box(SEED), 0..GAMES);
            let first_seat = summary.rows().find(|row| row.metric == "score").expect("every game has scores");
            assert_eq!((first_seat.mean * GAMES as f64).round() as i64, total_score);
        });
    });
    group.bench_function("play", |bencher| {
        bencher.iter(|| {
            let scores = (0..GAMES).map(|index| first_seat_score(&played::<G>(index)));
            assert_eq!(scores.sum::<i64>(), total_score);
        });
    });
    group.bench_function("write", |bencher| {
        bencher.iter(|| {
            for (table, record) in tables.iter().zip(&records) {
                assert_eq!(&black_box(table).to_json(), record);
            }
        });
    });
    group.bench_function("verify", |bencher| {
        bencher.iter(|| {
            for (table, record) in tables.iter().zip(&records) {
                let judged = kibitzer::verify(black_box(record));
                assert_eq!((judged.verdict(), judged.scores()), (Verdict::Legal, table.scores()));
            }
        });
    });
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    game::<Bridge>(&mut criterion);
    game::<ContractBridge>(&mut criterion);
    game::<Doudizhu>(&mut criterion);
    game::<Beast>(&mut criterion);
    game::<Zhajinhua>(&mut criterion);
    criterion.final_summary();
}
