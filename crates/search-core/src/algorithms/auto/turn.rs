//! One turn of A*, and whether it has paid.

use crate::Stats;

/// Paths often meet if at least this share of A*'s successors are states that it knows.
const OFTEN: f64 = 0.2;
/// A turn has so many parts. If f rises in nearly each, depth-first passes would repeat much.
const PARTS: u64 = 8;
const MANY_RISES: u64 = 7;

pub(super) struct Turn {
    /// The expansions in all before it, and its own in each part.
    began: u64,
    part_len: u64,
    parts: u64,
    /// The successors generated and stored, before it and by now.
    before: (u64, u64),
    after: (u64, u64),
    least_f: u64,
    rises: u64,
}

impl Turn {
    /// Before the first, A* is taken to pay.
    pub const NONE: Self = Self {
        began: 0,
        part_len: 0,
        parts: 0,
        before: (0, 0),
        after: (0, 0),
        least_f: 0,
        rises: 0,
    };

    /// A turn of about so many `expansions`, from an f of `least_f`.
    pub fn new(expansions: u64, stats: &Stats, least_f: u64) -> Self {
        let (began, counts) = (stats.expanded, (stats.generated, stats.stored));
        Self {
            began,
            part_len: expansions / PARTS,
            before: counts,
            after: counts,
            least_f,
            ..Self::NONE
        }
    }

    pub fn end_of_part(&self) -> u64 {
        self.began + (self.parts + 1) * self.part_len
    }

    /// Returns whether the turn is over.
    pub fn finish_part(&mut self, stats: &Stats, least_f: u64) -> bool {
        self.rises += u64::from(least_f > self.least_f);
        (self.after, self.least_f) = ((stats.generated, stats.stored), least_f);
        self.parts += 1;
        self.parts == PARTS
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
