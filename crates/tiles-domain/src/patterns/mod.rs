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
mod spread;

pub use abstraction::Pattern;

use crate::{Puzzle, Tiles, Word};
use lookup::{Group, Lookup};
use search_core::Heuristic;
use search_core::heuristic::Max;
use search_core::table::{Additive, PatternDatabase};
use spread::Spread;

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
        Self::new(puzzle, &partition::standard(puzzle.shape()), false)
    }

    /// The 7-8 split of a 4x4 puzzle: far stronger, but its tables take 550 MiB and minutes to build.
    pub fn seven_eight(puzzle: &Puzzle) -> Option<Self> {
        partition::seven_eight(puzzle.shape()).map(|labels| Self::new(puzzle, &labels, false))
    }

    /// Korf and Felner's 6-6-6-6 split of a 5x5 puzzle. Groups of one shape share a table, so with the
    /// blank in a corner there are two, which take 243 MiB and minutes to build.
    pub fn six_six_six_six(puzzle: &Puzzle) -> Option<Self> {
        partition::six_six_six_six(puzzle.shape()).map(|labels| Self::new(puzzle, &labels, true))
    }

    fn new(puzzle: &Puzzle, labels: &[u8], shares_tables: bool) -> Self {
        let (shape, blank) = (puzzle.shape(), puzzle.goal().cells_by_tile()[0]);
        let identity: Vec<_> = (0..shape.cells()).collect();
        let (mut patterns, mut groups) = (Vec::<Pattern>::new(), Vec::new());
        for homes in partition::groups(shape, labels, blank) {
            let own = Pattern::new(shape, puzzle.moves(), homes, blank);
            let shared = partition::symmetries(shape).filter(|_| shares_tables).find_map(|image| {
                Some((patterns.iter().position(|known| known.is_image_of(&own, &image))?, image))
            });
            let (table, image) = shared.unwrap_or_else(|| {
                patterns.push(own);
                (patterns.len() - 1, identity.clone())
            });
            groups.push(Group { table, homes: patterns[table].homes().to_vec(), image });
        }
        Self {
            patterns,
            direct: Lookup::new(puzzle, &groups, &identity),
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

    /// The same estimates as [`heuristic`](Self::heuristic) and faster, from tables that are
    /// [spread](Pattern::spread).
    ///
    /// # Panics
    ///
    /// If `tables` are not one for each pattern, of that pattern's size when spread.
    pub fn spread_heuristic<'a, W: Word>(
        &self,
        tables: &'a [PatternDatabase],
    ) -> impl Heuristic<Tiles<W>, Memo: Send> + Sync + use<'a, W> {
        let sizes = tables.iter().map(|table| table.as_bytes().len());
        assert!(sizes.eq(self.patterns.iter().map(Pattern::spread_bytes)), "foreign tables");
        Spread::new([&self.direct, &self.mirrored], &self.patterns, tables)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Moves, Shape};
    use search_core::Limits;
    use search_core::check::Checker;

    fn puzzle(side: usize, blank: usize) -> Puzzle {
        let mut tiles: Vec<u8> = (0..(side * side) as u8).collect();
        tiles.swap(0, blank);
        let goal = Board::new(Shape::new(side, side).unwrap(), tiles).unwrap();
        Puzzle::new(goal.clone(), goal, Moves::four_way()).unwrap()
    }

    #[test]
    fn groups_that_share_a_table_get_the_estimates_of_their_own() {
        let mut saved = 0;
        for (labels, blank) in [b"-abcabcdd", b"-abacbcdd"]
            .into_iter()
            .flat_map(|it| (0..9).map(move |blank| (it, blank)))
        {
            let puzzle = puzzle(3, blank);
            let sets = [false, true].map(|shares| PatternSet::new(&puzzle, labels, shares));
            let build = |pattern: &Pattern| pattern.build(&Limits::none(), |_| {}).unwrap();
            let tables =
                sets.each_ref().map(|set| set.patterns.iter().map(build).collect::<Vec<_>>());
            saved += tables[0].len() - tables[1].len();
            let [own, shared] = [0, 1].map(|which| sets[which].heuristic::<u64>(&tables[which]));
            let space = Tiles::<u64>::new(&puzzle).unwrap();
            for (board, _) in
                Checker::sample(&space, [space.goal()], 2000, 1).unwrap().exact_costs()
            {
                assert_eq!(shared.value(&shared.init(board)), own.value(&own.init(board)));
            }
        }
        assert!(saved > 9, "{saved}");
        assert_eq!(PatternSet::six_six_six_six(&puzzle(5, 24)).unwrap().patterns.len(), 2);
    }
}
