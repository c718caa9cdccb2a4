//! The whole treatment for a hard puzzle: planned tables, cached, and IDA* with move pruning.

use crate::{Failure, Method, Puzzle, Recipe, Task};
use search_core::heuristic::ByRef;
use search_core::table::{Entries, Plan, Table};
use search_core::{Algorithm, DepthFirst, MovePruning, StopReason};
use std::time::Duration;

/// The first try has tables of this share of their size, and an expansion for so many of the full
/// tables' bytes. Together that takes about a thirtieth of the time to build those.
const TRIAL_DIVISOR: usize = 256;
const BYTES_PER_TRIAL_NODE: usize = 1024;
/// With less time than this for each byte of the tables, building them could use it all.
const SECONDS_PER_BYTE: f64 = 5e-8;

impl<'a, P: Puzzle> Task<'a, P> {
    /// Runs the method that was asked for, with the heuristic that `combine` makes of the tables of
    /// `plans`. `auto` is IDA* on all threads, and IDA* uses the `pruning`.
    ///
    /// An easy instance is solved with small versions of the tables. The full ones are built when
    /// those are not enough, halved until they fit the memory limit, and cached. The `description`
    /// names their files: change it when the moves or the plans change.
    pub fn search_with_tables<const N: usize>(
        &mut self,
        description: &str,
        plans: &[Plan<'a, P>; N],
        pruning: &MovePruning,
        combine: impl Fn([Table<'a, P::State>; N]) -> Table<'a, P::State>,
    ) -> Result<(), Failure> {
        if !self.method().uses_heuristic() {
            return self.search("tables", &Table::max([]));
        }
        let shrunk = |divisor| plans.each_ref().map(|plan| plan.shrunk(divisor));
        let search = |task: &mut Self, plans: &[Plan<'a, P>; N], entries: &[Entries]| {
            let tables = std::array::from_fn(|index| plans[index].table_of(&entries[index]));
            task.search_pruned(&combine(tables), pruning)
        };
        let share = self.limits().max_memory().unwrap_or(usize::MAX);
        let memory = share.saturating_mul(self.job.batch.map_or(1, |batch| batch.shares));
        let mut divisors = (0..usize::BITS).map(|bits| 1usize << bits);
        let divisor = divisors.find(|&divisor| bytes_to_build(&shrunk(divisor)) < memory);
        let divisor = divisor.ok_or(Failure::stopped(StopReason::Memory))?;
        let (full, small) = (shrunk(divisor), shrunk(divisor.max(TRIAL_DIVISOR)));

        let with_small_tables = |task: &mut Self| {
            if task.trial_end.is_none() && bytes_to_build(&full) >= share {
                // The batch tries this line again, with all the memory.
                return Err(Failure::stopped(StopReason::Memory));
            }
            let entries = task.tables(&recipes(description, &small, false))?;
            search(task, &small, &entries)
        };
        let bytes: usize = full.iter().map(|plan| plan.sizes().0).sum();
        let entries = self.tables_if_needed(
            &recipes(description, &full, true),
            (bytes / BYTES_PER_TRIAL_NODE) as u64,
            Duration::from_secs_f64(bytes as f64 * SECONDS_PER_BYTE),
            &with_small_tables,
        )?;
        entries.map_or(Ok(()), |entries| search(self, &full, &entries))
    }

    fn search_pruned(
        &mut self,
        table: &Table<P::State>,
        pruning: &MovePruning,
    ) -> Result<(), Failure> {
        let threads = match self.method() {
            Method::Auto | Method::ParallelIdaStar => self.job.threads,
            Method::Library(Algorithm::IdaStar) => 1,
            _ => return self.search("tables", table),
        };
        let idastar = DepthFirst::idastar(self.puzzle, ByRef(table)).pruning(pruning);
        self.run("tables", &mut *self.begin_idastar(idastar, threads))
    }
}

/// Each table is built while those before it are held.
fn bytes_to_build<P: Puzzle>(plans: &[Plan<P>]) -> usize {
    let later_first = plans.iter().map(Plan::sizes).rev();
    later_first.fold(0, |later, (table, to_build)| to_build.max(table.saturating_add(later)))
}

fn recipes<'p, P: Puzzle>(
    description: &str,
    plans: &'p [Plan<P>],
    is_worth_a_file: bool,
) -> Vec<Recipe<'p, Entries>> {
    let recipe = |(plan, number): (&'p Plan<P>, usize)| Recipe {
        description: format!("{description} table {number} of {} bytes", plan.sizes().0),
        bytes: plan.sizes().0,
        is_worth_a_file,
        fits: Box::new(|entries| plan.has_made(entries)),
        build: Box::new(|limits, building| {
            plan.clone().threads(building.threads()).entries(limits, building)
        }),
    };
    plans.iter().zip(1..).map(recipe).collect()
}
