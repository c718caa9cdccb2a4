//! `stored store FOLDER` keeps a table of each kind, and `stored open FOLDER` checks that they give the
//! right distances. `.ci/release` does the first with a release, and the second with today's library.
use search_core::table::{DistanceTable, PatternDatabase};
use search_core::{Limits, Rank, SearchSpace, Unrank};
use std::error::Error;
use std::fs;
use std::path::Path;

const SIDE: u64 = 20;

/// A grid whose edges are joined, with the goal in cell 0.
struct Torus;

fn distance(cell: u64) -> u32 {
    [cell / SIDE, cell % SIDE].map(|place| place.min(SIDE - place) as u32).iter().sum()
}

impl SearchSpace for Torus {
    type State = u64;
    type Action = (u64, u64);
    type Cost = u32;

    fn actions(&self, _: &u64) -> impl Iterator<Item = (u64, u64)> {
        [(1, 0), (0, 1), (SIDE - 1, 0), (0, SIDE - 1)].into_iter()
    }
    fn apply(&self, cell: &mut u64, (down, right): (u64, u64)) -> u32 {
        *cell = (*cell / SIDE + down) % SIDE * SIDE + (*cell + right) % SIDE;
        1
    }
    fn is_goal(&self, cell: &u64) -> bool {
        *cell == 0
    }
}

impl Rank for Torus {
    fn rank_count(&self) -> u64 {
        SIDE * SIDE
    }
    fn rank(&self, cell: &u64) -> u64 {
        *cell
    }
}

impl Unrank for Torus {
    fn unrank(&self, rank: u64) -> u64 {
        rank
    }
}

fn dense_tables(folder: &Path, is_storing: bool) -> Result<(), Box<dyn Error>> {
    let (patterns, distances, limits) =
        (folder.join("patterns"), folder.join("distances"), Limits::none());
    if is_storing {
        fs::write(&patterns, PatternDatabase::build(&Torus, [0], &limits)?.as_bytes())?;
        fs::write(&distances, DistanceTable::build(&Torus, [0], &limits, &mut ())?.as_bytes())?;
    }
    let patterns = PatternDatabase::from_bytes(fs::read(patterns)?);
    let distances = DistanceTable::from_bytes(fs::read(distances)?);
    for cell in 0..SIDE * SIDE {
        assert_eq!(patterns.get(cell as usize).map(u32::from), Some(distance(cell)));
        assert_eq!(distances.solve(&Torus, cell)?.cost(), Some(distance(cell)));
    }
    Ok(())
}

#[cfg(not(dense_only))]
fn cached_tables(folder: &Path, is_storing: bool) -> Result<(), Box<dyn Error>> {
    use search_core::table::{Cache, Table};
    use search_core::{DepthFirst, Heuristic, MovePruning, Search};

    // Without nodes, nothing can be built again.
    let limits = if is_storing { Limits::none() } else { Limits::none().nodes(0) };
    let cache = Cache::new(folder);
    let table = cache.table("torus of 20", &Table::plan(&Torus, [0], 1 << 20), &limits)?;
    let pruning = cache.load_or_build("moves on a torus", || {
        assert!(is_storing, "the pruning was not found");
        Ok(MovePruning::learn(&Torus, [0], 1000).expect("moves that commute"))
    })?;
    for cell in 0..SIDE * SIDE {
        let estimate = Heuristic::<Torus>::value(&table, &Heuristic::<Torus>::init(&table, &cell));
        assert!(estimate.is_some_and(|estimate| estimate <= distance(cell)));
        // Without the pruning this would take 4^20 nodes.
        let mut search = DepthFirst::dfid(&Torus).pruning(&pruning).start(cell);
        assert_eq!(search.run(&Limits::none().nodes(100_000))?.cost(), Some(distance(cell)));
    }
    assert_eq!(search_core::astar(&Torus, 210, table)?.stats.expanded, 20);
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().collect();
    let (is_storing, folder) = (arguments[1] == "store", Path::new(&arguments[2]));
    fs::create_dir_all(folder)?;
    #[cfg(not(dense_only))]
    cached_tables(folder, is_storing)?;
    dense_tables(folder, is_storing)
}
