//! TopSpin in the fewest moves, with no heuristic written: 20 tokens lie in a ring, and a move
//! reverses four neighbours.
use search_core::{DepthFirst, Limits, MovePruning, Search, SearchSpace, table::Table};

pub(crate) struct TopSpin;
pub(crate) type Ring = [u8; 20];
pub(crate) const SOLVED: Ring = *b"abcdefghijklmnopqrst";

impl SearchSpace for TopSpin {
    type State = Ring;
    type Action = usize; // the first of the four places
    type Cost = u32;

    fn actions(&self, _: &Ring) -> impl Iterator<Item = usize> {
        0..20
    }
    fn apply(&self, ring: &mut Ring, first: usize) -> u32 {
        ring.swap(first, (first + 3) % 20);
        ring.swap((first + 1) % 20, (first + 2) % 20);
        1
    }
    fn is_goal(&self, ring: &Ring) -> bool {
        *ring == SOLVED
    }
    fn least_action_cost(&self) -> u32 {
        1
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let near = Table::plan(&TopSpin, [SOLVED], 32 << 20).build(&Limits::none())?;
    let pruning = MovePruning::learn(&TopSpin, [SOLVED], 10_000)?;
    let start = *b"fsbtagkoihndlpqjmrce";
    let mut search = DepthFirst::idastar(&TopSpin, near).pruning(&pruning).start(start);
    let outcome = search.run(&Limits::none())?;
    println!("{}: {:?}", outcome.status, outcome.solution.ok_or("no way")?.actions);
    Ok(())
}
