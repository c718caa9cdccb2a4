//! What `auto` adds to IDA* with tables: those tables spread out, and learned move pruning.

use crate::patterns::{Pattern, PatternSet};
use crate::{Tiles, Word};
use search_command::{Building, Failure, Method, Recipe, Task};
use search_core::MovePruning;
use search_core::table::{BuildError, PatternDatabase};
use std::sync::Arc;
use std::time::Duration;

/// The 7-8 tables would take 4 GiB when spread out.
const MOST_TABLE_BYTES: usize = 1 << 28;
/// A single board is first tried without, for about as long as setting up takes.
const BYTES_PER_TRIAL_NODE: usize = 32;
const TIME_PER_BYTE: Duration = Duration::from_nanos(10);
/// The sequences to learn from, for each cell: few take milliseconds, and many half a second. Still
/// more give rules that miss the processor's cache as often as they save a node.
const FEW: usize = 1000;
const MANY: usize = 40_000;
const AMPLE_TIME: Duration = Duration::from_secs(10);
const BYTES_PER_SEQUENCE: usize = 256;
/// The rules for each sequence take less than this.
const BYTES_OF_RULES: usize = 4;

pub(super) struct Tuning {
    pub tables: Arc<Vec<PatternDatabase>>,
    pub pruning: Arc<Vec<MovePruning>>,
}

impl Tuning {
    /// `None` if `plain` has had the last word: for a named algorithm, which keeps its counts, for an
    /// easy board, and where the memory is too little.
    pub fn if_needed<W: Word>(
        task: &mut Task<Tiles<W>>,
        (set, tables): (&PatternSet, &[PatternDatabase]),
        plain: &dyn Fn(&mut Task<Tiles<W>>) -> Result<(), Failure>,
    ) -> Result<Option<Self>, Failure> {
        let sizes = || set.patterns().iter().map(Pattern::spread_bytes);
        if task.job().method != Method::Auto || sizes().any(|one| one > MOST_TABLE_BYTES) {
            return plain(task).map(|()| None);
        }
        let recipes = set.patterns().iter().zip(tables).map(|(pattern, table)| {
            let description = pattern.description() + " spread";
            Recipe::new(description, pattern.spread_bytes(), |_, _| pattern.spread(table))
                .without_file()
        });
        let (recipes, bytes) = (recipes.collect::<Vec<_>>(), sizes().sum::<usize>());
        let trial_nodes = if task.job().is_in_batch() { 0 } else { bytes / BYTES_PER_TRIAL_NODE };
        let time = TIME_PER_BYTE * bytes as u32;
        let Some(tables) = task.tables_if_needed(&recipes, trial_nodes as u64, time, plain)? else {
            return Ok(None);
        };
        Ok(Some(Self { tables, pruning: pruning(task)? }))
    }
}

fn pruning<W: Word>(task: &mut Task<Tiles<W>>) -> Result<Arc<Vec<MovePruning>>, Failure> {
    let (space, room) = (task.puzzle, task.limits().max_memory().unwrap_or(usize::MAX));
    let is_hurried = task.limits().max_time().is_some_and(|left| left < AMPLE_TIME);
    let cells = space.puzzle().shape().cells();
    let takes_few = is_hurried || room / BYTES_PER_SEQUENCE < MANY * cells;
    let sequences = cells * if takes_few { FEW } else { MANY };
    let order: Vec<_> = space.puzzle().moves().directions().iter().map(|way| way.name()).collect();
    let description = format!(
        "tiles v1 {} moves {} pruning {sequences}",
        space.puzzle().shape(),
        order.join(" ")
    );
    let learn =
        |_: &_, _: &mut Building| space.learn_pruning(sequences).map_err(BuildError::Search);
    let recipe = Recipe::new(description, BYTES_OF_RULES * sequences, learn).or_smaller();
    task.tables(&[if takes_few { recipe.without_file() } else { recipe }])
}
