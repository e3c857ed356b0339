//! Each game here differs from the first in one constant, and so must not compile.

macro_rules! game_with_constants {
    ($constants:literal) => {
        concat!(
            "use kibitzer::{CardGame, Deal, Picture, Seat, Settings, Switch};
            #[derive(Clone, Debug, PartialEq)]
            struct Idle;
            macro_rules! declare {
                ($name:expr, $seats:expr, $hand_size:expr, $switches:expr) => {
                    impl CardGame for Idle {
                        const NAME: &str = $name;
                        const SEATS: &[Seat] = &$seats;
                        const HAND_SIZE: usize = $hand_size;
                        const SWITCHES: &[Switch] = &$switches;
                        type Move = kibitzer::cards::Card;
                        fn start(_: &Deal, _: Settings<Self>) -> Self { Self }
                        fn to_act(&self) -> Option<Seat> { None }
                        fn legal(&self, _: Seat, _: &mut Vec<Self::Move>) {}
                        fn play(&mut self, _: Seat, _: Self::Move) {}
                        fn scores(&self) -> Vec<i64> { vec![0, 0] }
                        fn masked(&self, _: Seat) -> Self { Self }
                        fn show(&self, _: &mut Picture) {}
                    }
                };
            }
            declare!(",
            $constants,
            ");
            assert_eq!(<Idle as kibitzer::Game>::NAME.len(), 4);"
        )
    };
}

/// ```
#[doc = game_with_constants!(r#""idle", [Seat::P1, Seat::P2], 26, [Switch::new("aces", "high, low")]"#)]
/// ```
///
/// ```compile_fail,E0080
#[doc = game_with_constants!(r#""Idle", [Seat::P1, Seat::P2], 26, [Switch::new("aces", "high, low")]"#)]
/// ```
///
/// ```compile_fail,E0080
#[doc = game_with_constants!(r#""idle", [Seat::N, Seat::S], 26, [Switch::new("aces", "high, low")]"#)]
/// ```
///
/// ```compile_fail,E0080
#[doc = game_with_constants!(r#""idle", [Seat::P1, Seat::P2], 27, [Switch::new("aces", "high, low")]"#)]
/// ```
///
/// ```compile_fail,E0080
#[doc = game_with_constants!(r#""idle", [Seat::P1, Seat::P2], 26, [Switch::new("aces", "high,low")]"#)]
/// ```
///
/// ```compile_fail,E0080
#[doc = game_with_constants!(r#""idle", [Seat::P1, Seat::P2], 26, [Switch::new("aces", "high"), Switch::new("aces", "low")]"#)]
/// ```
struct BadConstants;
