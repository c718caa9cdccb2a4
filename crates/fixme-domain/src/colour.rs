//! The colours, and what it costs to move each.

use puzzle_text::{ParseError, quoted};
use std::fmt;
use std::str::FromStr;

/// A ball's colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Colour {
    Red,
    Yellow,
    Blue,
    Green,
}

impl Colour {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Red, Self::Yellow, Self::Blue, Self::Green];

    /// `R`, `Y`, `B` or `G`.
    pub fn letter(self) -> char {
        ['R', 'Y', 'B', 'G'][self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        let is_named = |colour: &Self| name.eq_ignore_ascii_case(&colour.letter().to_string());
        Self::ALL.into_iter().find(is_named)
    }
}

/// The cost of one move for each colour that has one. The default prices no colour.
///
/// ```
/// use fixme_domain::{Colour, Costs, Edition};
///
/// let costs = Edition::Standard.costs().with(&"G=3,r=0".parse()?);
/// assert_eq!((costs.of(Colour::Green), costs.of(Colour::Blue)), (Some(3), Some(2)));
/// assert!("R=-1".parse::<Costs>().is_err());
/// # Ok::<(), fixme_domain::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Costs(pub(crate) [Option<u32>; 4]);

impl Costs {
    /// The highest cost of one move. It keeps every estimate within 32 bits.
    pub const MAX: u32 = 1_000_000;

    /// The cost of moving a ball of this colour.
    pub fn of(&self, colour: Colour) -> Option<u32> {
        self.0[colour as usize]
    }

    /// This table, with the costs that `changes` has in place of its own.
    #[must_use]
    pub fn with(&self, changes: &Self) -> Self {
        Self(Colour::ALL.map(|colour| changes.of(colour).or(self.of(colour))))
    }
}

impl FromStr for Costs {
    type Err = ParseError;

    /// Reads a list such as `R=1,G=10`.
    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut costs = Self::default();
        let tight: Vec<_> = text.split('=').map(str::trim).collect();
        for item in puzzle_text::cells(&tight.join("="))? {
            let fault = |cause: &str| ParseError::new(format!("{}: {cause}", quoted(&item)));
            let (name, cost) = item.split_once('=').ok_or_else(|| fault("expected COLOUR=COST"))?;
            let colour = Colour::named(name).ok_or_else(|| fault("expected R, Y, B or G"))?;
            let cost = cost.parse().ok().filter(|&cost| cost <= Self::MAX).ok_or_else(|| {
                fault(&format!("a cost is a whole number from 0 to {}, never negative", Self::MAX))
            })?;
            if costs.0[colour as usize].replace(cost).is_some() {
                return Err(fault("this colour already has a cost"));
            }
        }
        if costs == Self::default() {
            return Err(ParseError::new("no costs are given; expected a list such as R=1,G=10"));
        }
        Ok(costs)
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let item = |colour: Colour| Some(format!("{}={}", colour.letter(), self.of(colour)?));
        f.write_str(&Colour::ALL.into_iter().filter_map(item).collect::<Vec<_>>().join(","))
    }
}
