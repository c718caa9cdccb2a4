//! Additive pattern databases: this module describes the abstractions, and search-core builds,
//! adds and maximises the tables.
//!
//! ```
//! use search_core::{Limits, idastar};
//! use tiles_domain::patterns::PatternSet;
//! use tiles_domain::{Board, Moves, Puzzle, Tiles};
//!
//! let start = Board::parse("8,6,4,2,1,3,5,7,0", None)?;
//! let puzzle = Puzzle::new(start.clone(), Board::ordered(start.shape()), Moves::four_way())?;
//! let set = PatternSet::standard(&puzzle);
//! let built = set.patterns().iter().map(|pattern| pattern.build(&Limits::none(), |_| {}));
//! let tables = built.collect::<Result<Vec<_>, _>>()?;
//!
//! let space = Tiles::<u64>::new(&puzzle).unwrap();
//! assert_eq!(idastar(&space, space.start(), set.heuristic(&tables))?.cost(), Some(26));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod abstraction;
mod lookup;
mod partition;

pub use abstraction::Pattern;

use crate::{Puzzle, Tiles, Word};
use lookup::Lookup;
use search_core::Heuristic;
use search_core::heuristic::Max;
use search_core::table::{Additive, PatternDatabase};

/// A split of a puzzle's tiles into disjoint patterns.
#[derive(Clone, Debug)]
pub struct PatternSet {
    patterns: Vec<Pattern>,
    direct: Lookup,
    mirrored: Lookup,
}

impl PatternSet {
    /// The split whose tables build in seconds: 6-6-3 for 4x4, and 5-5-5-5-4 for 5x5.
    pub fn standard(puzzle: &Puzzle) -> Self {
        Self::new(puzzle, &partition::standard(puzzle.shape()))
    }

    /// The 7-8 split of a 4x4 puzzle: far stronger, but its tables take 550 MiB and minutes to build.
    pub fn seven_eight(puzzle: &Puzzle) -> Option<Self> {
        partition::seven_eight(puzzle.shape()).map(|labels| Self::new(puzzle, &labels))
    }

    fn new(puzzle: &Puzzle, labels: &[u8]) -> Self {
        let (shape, blank) = (puzzle.shape(), puzzle.goal().cells_by_tile()[0]);
        let groups = partition::groups(shape, labels, blank);
        let describe =
            |cells: &Vec<usize>| Pattern::new(shape, puzzle.moves(), cells.clone(), blank);
        Self {
            patterns: groups.iter().map(describe).collect(),
            direct: Lookup::new(puzzle, &groups, &(0..shape.cells()).collect::<Vec<_>>()),
            mirrored: Lookup::new(puzzle, &groups, &partition::mirror(shape, blank)),
        }
    }

    /// The patterns, in the order in which [`heuristic`](Self::heuristic) wants their tables.
    pub fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    /// The sum of the tables, or their sum for the mirrored board if that is larger. The mirror is
    /// a symmetry that keeps the goal's blank in place, if there is one.
    ///
    /// # Panics
    ///
    /// If `tables` are not one for each pattern, of that pattern's size.
    pub fn heuristic<'a, W: Word>(
        &'a self,
        tables: &'a [PatternDatabase],
    ) -> impl Heuristic<Tiles<W>, Memo: Send> + Sync + use<'a, W> {
        let sizes = tables.iter().map(|table| table.as_bytes().len());
        assert!(sizes.eq(self.patterns.iter().map(Pattern::table_bytes)), "foreign tables");
        Max(Additive::new(&self.direct, tables), Additive::new(&self.mirrored, tables))
    }
}
