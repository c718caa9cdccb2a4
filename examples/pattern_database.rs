//! Pattern databases for a new puzzle: the Towers of Hanoi with four pegs.
//!
//! Leaving discs out gives a smaller puzzle of the same kind. A move shifts one disc, so the costs
//! of disjoint groups of discs can be added.
use search_core::table::{Additive, PatternDatabase, Patterns};
use search_core::{Limits, Rank, SearchSpace, Unrank, astar};

/// A state has two bits for each disc's peg, smallest disc first. The goal is peg 0.
pub(crate) struct Hanoi {
    pub discs: u32,
}

impl SearchSpace for Hanoi {
    type State = u64;
    /// A disc, and the peg that it goes to.
    type Action = (u32, u64);
    type Cost = u32;

    fn actions(&self, pegs: &u64) -> impl Iterator<Item = (u32, u64)> {
        let top_of = |peg| (0..self.discs).find(|disc| pegs >> (2 * disc) & 3 == peg);
        let tops = [0, 1, 2, 3].map(top_of);
        let fits = move |&(disc, peg): &(u32, u64)| tops[peg as usize].is_none_or(|top| top > disc);
        tops.into_iter().flatten().flat_map(|disc| (0..4).map(move |peg| (disc, peg))).filter(fits)
    }

    fn apply(&self, pegs: &mut u64, (disc, peg): (u32, u64)) -> u32 {
        *pegs = *pegs & !(3 << (2 * disc)) | peg << (2 * disc);
        1
    }

    fn is_goal(&self, pegs: &u64) -> bool {
        *pegs == 0
    }
}

impl Rank for Hanoi {
    fn rank_count(&self) -> u64 {
        4u64.pow(self.discs)
    }

    fn rank(&self, pegs: &u64) -> u64 {
        *pegs
    }
}

impl Unrank for Hanoi {
    fn unrank(&self, rank: u64) -> u64 {
        rank
    }
}

/// Pattern 0 is the 2 smallest discs, and pattern 1 the others.
struct SmallAndLarge;

impl Patterns<Hanoi> for SmallAndLarge {
    type View = u64;

    fn view(&self, pegs: &u64) -> u64 {
        *pegs
    }

    fn entry(&self, pegs: &u64, pattern: usize) -> usize {
        [pegs % 16, pegs / 16][pattern] as usize
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let table = |discs| PatternDatabase::build(&Hanoi { discs }, [0], &Limits::none());
    let tables = [table(2)?, table(8)?];

    let (puzzle, all_on_peg_3) = (Hanoi { discs: 10 }, 4u64.pow(10) - 1);
    let guided = astar(&puzzle, all_on_peg_3, Additive::new(SmallAndLarge, &tables))?;
    let blind = search_core::bfs(&puzzle, all_on_peg_3)?;
    assert_eq!(guided.cost(), blind.cost());
    let (moves, with, without) = (guided.cost(), guided.stats.expanded, blind.stats.expanded);
    println!(
        "{} moves, after {with} nodes with the tables and {without} without",
        moves.ok_or("no way")?
    );
    Ok(())
}
