//! The values of `--by`.

use clap::builder::PossibleValue;

use crate::analysis::By;

impl clap::ValueEnum for By {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::NAMED
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let help = match self {
            Self::Nothing => return None,
            Self::Lineup => "The names in seat order",
            Self::Player => "Each name, with its score and win rate",
        };
        Some(PossibleValue::new(self.name()?).help(help))
    }
}
