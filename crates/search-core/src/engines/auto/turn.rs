//! One turn of A*, and whether it has paid.

use crate::Stats;

/// Paths often meet if at least this share of A*'s successors are states that it knows.
const OFTEN: f64 = 0.2;
/// A turn has so many stints. If f rises in nearly each, depth-first passes would repeat much.
const STINTS: u64 = 8;
const MANY_RISES: u64 = 7;

pub(super) struct Turn {
    /// The expansions in all before it, and its own in each stint.
    began: u64,
    stint: u64,
    stints: u64,
    /// The successors generated and stored, before it and by now.
    before: (u64, u64),
    after: (u64, u64),
    floor: u64,
    rises: u64,
}

impl Turn {
    /// Before the first, A* is taken to pay.
    pub const NONE: Self =
        Self { began: 0, stint: 0, stints: 0, before: (0, 0), after: (0, 0), floor: 0, rises: 0 };

    /// A turn of about so many `expansions`, from an f of `floor`.
    pub fn new(expansions: u64, stats: &Stats, floor: u64) -> Self {
        let (began, counts) = (stats.expanded, (stats.generated, stats.stored));
        Self {
            began,
            stint: expansions / STINTS,
            before: counts,
            after: counts,
            floor,
            ..Self::NONE
        }
    }

    pub fn end_of_stint(&self) -> u64 {
        self.began + (self.stints + 1) * self.stint
    }

    /// Returns whether the turn is over.
    pub fn finish_stint(&mut self, stats: &Stats, floor: u64) -> bool {
        self.rises += u64::from(floor > self.floor);
        (self.after, self.floor) = ((stats.generated, stats.stored), floor);
        self.stints += 1;
        self.stints == STINTS
    }

    /// The share of its successors that it did not store.
    pub fn known_share(&self) -> f64 {
        let (generated, stored) = (self.after.0 - self.before.0, self.after.1 - self.before.1);
        (1.0 - stored as f64 / generated.max(1) as f64).max(0.0)
    }

    pub fn paths_often_meet(&self) -> bool {
        self.known_share() >= OFTEN
    }

    pub fn has_paid(&self) -> bool {
        self.paths_often_meet() || self.rises >= MANY_RISES
    }
}
