//! The switches and presets of Beast chess.

use crate::error::Result;
use crate::rulebook::{Setting, Switch, Switches, public_rules, yes_or_no};
use crate::words::whole_number;

/// The switches `blind_attack`, `leopard_slides`, `sacrifice` and `quiet_limit`. A preset's name parses.
///
/// ```
/// use kibitzer::beast::Rules;
///
/// let rules = Rules::default().with("blind_attack", "false")?.with("leopard_slides", "false")?;
/// assert_eq!(rules, "plain".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(super) blind_attack: bool,
    pub(super) leopard_slides: bool,
    pub(super) sacrifice: bool,
    pub(super) quiet_limit: u16,
}

const STANDARD: Rules = Rules { blind_attack: true, leopard_slides: true, sacrifice: false, quiet_limit: 40 };

public_rules!(Rules);

impl Switches for Rules {
    const SWITCHES: &'static [Switch] = &[
        Switch::new("blind_attack", "true, false")
            .with_help("A piece may attack one that is still face down."),
        Switch::new("leopard_slides", "true, false")
            .with_help("The leopard moves any distance in a straight line."),
        Switch::new("sacrifice", "false, true")
            .with_help("A piece may attack a stronger one, and is then lost."),
        Switch::new("quiet_limit", "40, or any of 1 to 1000")
            .with_help("The game is drawn after so many turns without a flip or an attack."),
    ];

    const PRESETS: &'static [(&'static str, Self)] =
        &[("standard", STANDARD), ("plain", Self { blind_attack: false, leopard_slides: false, ..STANDARD })];

    fn set_at(&mut self, place: usize, value: &str) -> Result<()> {
        match place {
            0 => self.blind_attack = yes_or_no(value)?,
            1 => self.leopard_slides = yes_or_no(value)?,
            2 => self.sacrifice = yes_or_no(value)?,
            _ => self.quiet_limit = whole_number(value, 1..=1000)?,
        }
        Ok(())
    }

    fn settings(&self) -> Vec<Setting> {
        let flags = [self.blind_attack, self.leopard_slides, self.sacrifice].map(Setting::Flag);
        flags.into_iter().chain([Setting::Number(self.quiet_limit.into())]).collect()
    }
}
