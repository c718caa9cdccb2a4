//! The whole treatment for a hard puzzle: planned tables, cached, and IDA* with move pruning.

use crate::{Failure, Method, Puzzle, Recipe, Task};
use search_core::heuristic::ByRef;
use search_core::table::{Entries, Plan, Table};
use search_core::{Algorithm, DepthFirst, MovePruning, Portfolio, Search, StopReason};
use std::time::Duration;

/// The first try has tables of this share of their size, and an expansion for so many of the full
/// tables' bytes. Together that takes about a thirtieth of the time to build those.
const TRIAL_DIVISOR: usize = 256;
const BYTES_PER_TRIAL_NODE: usize = 1024;
/// With less time than this for each byte of the tables, building them could use it all.
const SECONDS_PER_BYTE: f64 = 5e-8;
/// Under a time limit that is too short for the full tables, smaller ones may take this share of it.
const SHARE_FOR_BUILDING: f64 = 0.4;
/// The prover's turns for each of the other search's: with little time, with more, and without a limit.
const PROVER_SHARES: [u32; 3] = [1, 4, 64];
const LITTLE_TIME: Duration = Duration::from_secs(20);

impl<'a, P: Puzzle> Task<'a, P> {
    /// Runs the method that was asked for, with the heuristic that `combine` makes of the tables of
    /// `plans`. It is [`with_tables`](Self::with_tables) and [`search_pruned`](Self::search_pruned).
    pub fn search_with_tables<const N: usize>(
        &mut self,
        description: &str,
        plans: &[Plan<'a, P>; N],
        pruning: &MovePruning,
        combine: impl Fn([Table<'a, P::State>; N]) -> Table<'a, P::State>,
    ) -> Result<(), Failure> {
        self.with_tables(description, plans, |task, tables| {
            task.search_pruned(&combine(tables), pruning, None)
        })
    }

    /// Calls `search` with the tables of `plans`, perhaps first with small versions of them. A method
    /// that uses no heuristic is run without it.
    ///
    /// The full tables are built when the small ones are not enough, halved until they fit the limits
    /// on memory and time, and cached. The `description` names their files: change it when the moves or
    /// the plans change.
    pub fn with_tables<'p, const N: usize>(
        &mut self,
        description: &str,
        plans: &[Plan<'p, P>; N],
        search: impl Fn(&mut Self, [Table<'p, P::State>; N]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if !self.method().uses_heuristic() {
            return self.search("tables", &Table::max([]));
        }
        let shrunk = |divisor| plans.each_ref().map(|plan| plan.shrunk(divisor));
        let search = |task: &mut Self, plans: &[Plan<'p, P>; N], entries: &[Entries]| {
            search(task, std::array::from_fn(|index| plans[index].table_of(&entries[index])))
        };
        let share = self.limits().max_memory().unwrap_or(usize::MAX);
        let memory = share.saturating_mul(self.job.batch.map_or(1, |batch| batch.shares));
        let mut divisors = (0..usize::BITS).map(|bits| 1usize << bits);
        let divisor = divisors.find(|&divisor| bytes_to_build(&shrunk(divisor)) < memory);
        let divisor = divisor.ok_or(Failure::stopped(StopReason::Memory))?;
        let time = self.job.limits.max_time().map(|time| time.mul_f64(SHARE_FOR_BUILDING));
        let in_time =
            time.and_then(|time| divisors.find(|&divisor| time_to_build(&shrunk(divisor)) < time));
        let (full, small) = (shrunk(divisor), shrunk(divisor.max(TRIAL_DIVISOR)));

        let if_needed =
            |task: &mut Self, plans: &[Plan<'p, P>; N], is_full, plain: &Plain<'_, 'a, P>| {
                let (recipes, trial) =
                    (recipes(description, plans, is_full), bytes_of(plans) / BYTES_PER_TRIAL_NODE);
                let entries =
                    task.tables_if_needed(&recipes, trial as u64, time_to_build(plans), plain)?;
                entries.map_or(Ok(()), |entries| search(task, plans, &entries))
            };
        let with_small_tables = |task: &mut Self| {
            let entries = task.tables(&recipes(description, &small, false))?;
            search(task, &small, &entries)
        };
        if_needed(self, &full, true, &|task| match in_time {
            _ if task.trial_end.is_some() => with_small_tables(task),
            // The batch tries this line again, with all the memory.
            _ if bytes_to_build(&full) >= share => Err(Failure::stopped(StopReason::Memory)),
            Some(divisor) if divisor < TRIAL_DIVISOR => {
                if_needed(task, &shrunk(divisor), false, &with_small_tables)
            }
            _ => with_small_tables(task),
        })
    }

    /// Runs the method that was asked for with `table`. `auto` is IDA* on all threads, and IDA* uses
    /// the `pruning`.
    ///
    /// With `auto`, a `quick` search for good solutions takes turns with it, such as one
    /// [by way of a subgoal](DepthFirst::start_via). A limit then leaves a solution and a lower bound.
    pub fn search_pruned(
        &mut self,
        table: &Table<P::State>,
        pruning: &MovePruning,
        quick: Option<Box<dyn Search<P> + '_>>,
    ) -> Result<(), Failure> {
        let threads = match self.method() {
            Method::Auto | Method::ParallelIdaStar => self.job.threads,
            Method::Library(Algorithm::IdaStar) => 1,
            _ => return self.search("tables", table),
        };
        let idastar = DepthFirst::idastar(self.puzzle, ByRef(table)).pruning(pruning);
        let mut prover = self.begin_idastar(idastar, threads);
        let Some(quick) = quick.filter(|_| self.method() == Method::Auto) else {
            return self.run("tables", &mut *prover);
        };
        let [hurried, limited, unlimited] = PROVER_SHARES;
        let share = match self.limits().max_time() {
            Some(time) if time < LITTLE_TIME => hurried,
            _ if self.may_stop_early() => limited,
            _ => unlimited,
        };
        self.run("tables", &mut Portfolio::new().with(1, quick).with(share, prover))
    }
}

type Plain<'f, 'a, P> = dyn Fn(&mut Task<'a, P>) -> Result<(), Failure> + 'f;

fn bytes_of<P: Puzzle>(plans: &[Plan<P>]) -> usize {
    plans.iter().map(|plan| plan.sizes().0).sum()
}

fn time_to_build<P: Puzzle>(plans: &[Plan<P>]) -> Duration {
    Duration::from_secs_f64(bytes_of(plans) as f64 * SECONDS_PER_BYTE)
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
