//! How long a pass of a depth-first search will take, going by those before it.

use search_core::Stats;
use std::time::Duration;

/// A shorter pass is over between two reports, so its size is not known.
const LEAST_EXPANSIONS: u64 = 100_000;

#[derive(Default)]
pub(super) struct Passes {
    number: u64,
    /// The expansions and the time at the beginning of the pass at hand.
    began: (u64, Duration),
    /// The expansions of the two before it, the earlier first.
    sizes: [u64; 2],
}

impl Passes {
    /// Takes a report. A pass is expected to grow as the last one did, and to keep its pace.
    pub fn time_left(&mut self, stats: &Stats) -> Option<Duration> {
        if stats.iterations != self.number {
            let is_next = stats.iterations == self.number + 1;
            let last = stats.expanded.saturating_sub(self.began.0);
            self.sizes = if is_next { [self.sizes[1], last] } else { [0; 2] };
            (self.number, self.began) = (stats.iterations, (stats.expanded, stats.elapsed));
        }
        let [earlier, last] = self.sizes.map(|size| size as f64);
        let done = stats.expanded.saturating_sub(self.began.0) as f64;
        let seconds = stats.elapsed.saturating_sub(self.began.1).as_secs_f64();
        let left =
            Duration::try_from_secs_f64((last * last / earlier - done) * seconds / done).ok();
        left.filter(|_| self.sizes[0] >= LEAST_EXPANSIONS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pass_is_expected_to_grow_as_the_last_one_did() {
        let mut passes = Passes::default();
        // A million expansions a second, in passes of 1, 5 and so perhaps 25 seconds.
        let left = [(1, 0), (2, 1), (2, 3), (3, 6), (3, 16), (3, 40)].map(|(pass, second)| {
            let mut stats = Stats::default();
            (stats.iterations, stats.expanded) = (pass, second * 1_000_000);
            stats.elapsed = Duration::from_secs(second);
            passes.time_left(&stats).map(|left| left.as_secs())
        });
        assert_eq!(left, [None, None, None, None, Some(15), None]);
    }
}
