//! Sorts a stack of pancakes in the fewest flips. The state is large, so this puzzle is tuned: flips
//! are made and unmade in place, and the heuristic is updated rather than recomputed.
use search_core::check::Checker;
use search_core::duplicates::UndoOnly;
use search_core::{DepthFirst, Heuristic, Limits, Search, SearchSpace, Unmake};

/// A state lists the sizes 0, 1, 2, ... from the top down, with the plate last as the largest.
pub struct Pancakes;

impl SearchSpace for Pancakes {
    type State = Vec<u8>;
    /// How many pancakes are flipped.
    type Action = usize;
    type Cost = u32;

    fn actions(&self, stack: &Vec<u8>) -> impl Iterator<Item = usize> {
        2..stack.len()
    }

    fn apply(&self, stack: &mut Vec<u8>, count: usize) -> u32 {
        stack[..count].reverse();
        1
    }

    fn is_goal(&self, stack: &Vec<u8>) -> bool {
        stack.is_sorted()
    }

    fn undoes(&self, previous: &usize, count: &usize) -> bool {
        previous == count
    }

    fn detached_actions<'a>(
        &'a self,
        stack: &Vec<u8>,
        previous: Option<&usize>,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let undo = previous.copied().unwrap_or(0);
        (2..stack.len()).filter(move |&count| count != undo)
    }

    fn heap_bytes(&self, stack: &Vec<u8>) -> usize {
        stack.capacity()
    }
}

impl Unmake for Pancakes {
    type Undo = usize;

    fn make(&self, stack: &mut Vec<u8>, count: usize) -> (u32, usize) {
        (self.apply(stack, count), count)
    }

    fn unmake(&self, stack: &mut Vec<u8>, count: usize) {
        self.apply(stack, count);
    }
}

/// Counts the neighbours whose sizes do not follow each other. A flip parts only one pair.
pub struct Gaps;

fn gap(a: u8, b: u8) -> u32 {
    (a.abs_diff(b) > 1).into()
}

impl Heuristic<Pancakes> for Gaps {
    type Memo = u32;

    fn init(&self, stack: &Vec<u8>) -> u32 {
        stack.windows(2).map(|pair| gap(pair[0], pair[1])).sum()
    }

    fn update(&self, gaps: &u32, &count: &usize, flipped: &Vec<u8>) -> u32 {
        gaps - gap(flipped[0], flipped[count]) + gap(flipped[count - 1], flipped[count])
    }

    fn value(&self, gaps: &u32) -> Option<u32> {
        Some(*gaps)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Tuning is where mistakes creep in, so check it against all stacks of six.
    let checker = Checker::explore(&Pancakes, [(0..=6).collect()], 1000)?;
    checker.admissible(&Gaps)?;
    checker.incremental(&Gaps)?;
    checker.shortcuts()?;
    checker.unmake()?;

    let stack = vec![11, 3, 16, 7, 0, 19, 9, 14, 2, 18, 5, 12, 8, 1, 15, 4, 17, 10, 6, 13, 20];
    // Every stack can be sorted and no flip is free, so pruning only the undo is safe.
    let search = DepthFirst::idastar(&Pancakes, Gaps).duplicates(UndoOnly).in_place();
    let outcome = search.start(stack).run(&Limits::none())?;
    println!("flips: {:?}", outcome.solution.ok_or("no solution")?.actions);
    Ok(())
}
