//! What a table says of itself, so that a search can audit it.

use super::ledger::Ledger;
use std::ops::BitOr;

/// The tables behind a heuristic.
pub(crate) struct Origin<'a, State> {
    /// That of the first table.
    pub ledger: &'a Ledger,
    pub facts: Facts,
    /// Some of the goals, if a builder has expanded them by the puzzle's own moves.
    pub goals: Option<&'a Goals<'a, State>>,
}

pub(crate) type Goals<'a, State> = dyn Fn() -> Vec<State> + Send + Sync + 'a;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Facts {
    /// It differs for other tables, and for another combination of the same.
    pub stamp: u64,
    /// Of the largest table.
    pub entries: u64,
    /// Whether each has an entry for every state of its own space.
    pub is_dense: bool,
    pub assumed: Assumed,
}

impl<'a, State> Origin<'a, State> {
    #[inline]
    pub fn of_dense_table(ledger: &'a Ledger, entries: u64, assumed: Assumed) -> Self {
        let facts = Facts { stamp: ledger.number(), entries, is_dense: true, assumed };
        Self { ledger, facts, goals: None }
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self { facts: self.facts.and(other.facts), goals: self.goals.or(other.goals), ..self }
    }
}

impl Facts {
    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self {
            stamp: stamp_of(self.stamp, other.stamp),
            entries: self.entries.max(other.entries),
            is_dense: self.is_dense && other.is_dense,
            assumed: self.assumed | other.assumed,
        }
    }

    #[inline]
    pub fn assuming(self, more: Assumed) -> Self {
        Self { stamp: stamp_of(self.stamp, more.0.into()), assumed: self.assumed | more, ..self }
    }
}

impl<State> Clone for Origin<'_, State> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<State> Copy for Origin<'_, State> {}

#[inline]
pub(crate) fn stamp_of(first: u64, second: u64) -> u64 {
    (first.rotate_left(29) ^ second).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// What a user has promised of some tables. If they overestimate, one of these promises is broken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Assumed(u8);

impl Assumed {
    pub const NOTHING: Self = Self(0);
    pub const SUM: Self = Self(1);
    pub const SYMMETRY: Self = Self(2);
    pub const PROJECTION: Self = Self(4);
    pub const RELAXED: Self = Self(8);
    pub const BACKWARD: Self = Self(16);
    pub const REVERSIBLE: Self = Self(32);
    pub const SAME_PUZZLE: Self = Self(64);

    /// How to keep each promise, the likeliest first.
    pub fn cures(self) -> impl Iterator<Item = &'static str> {
        [
            "In a sum each move may count in only one table: say which with `Plan::counting`, or \
             take `Table::max`.",
            "A symmetry must map goals to goals, and moves to moves that are no dearer: leave out \
             one that does not.",
            "A projection must keep all that decides which moves are legal and what they do: keep \
             more, or plan a smaller puzzle and use `Table::relaxed`.",
            "The puzzle that a table was built from must allow every real move at no greater cost, \
             and be solved whenever the real one is.",
            "A backward space needs a move from B to A wherever the puzzle has one from A to B.",
            "Every move needs an inverse of the same cost: if one has none, build the table from a \
             space of backward moves (`Plan::backward`).",
            "A table holds only for the moves and goals that it was built from: build it again, \
             and in a cache give it a new description.",
        ]
        .into_iter()
        .enumerate()
        .filter_map(move |(bit, cure)| (self.0 >> bit & 1 == 1).then_some(cure))
    }
}

impl BitOr for Assumed {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
