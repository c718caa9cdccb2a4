//! Building tables, beside a sweep over a byte array with the same space and rank.

#[allow(dead_code)]
#[path = "../../examples/pattern_database.rs"]
mod hanoi;

use crate::table::{Found, Table as Rows};
use search_core::rank::{MixedRadix, Permutations, Ranking};
use search_core::table::{DistanceTable, PatternDatabase};
use search_core::{Limits, Rank, SearchSpace, Unrank};

/// The 2x2x2 cube with one corner held still, in quarter and half turns of three faces.
struct PocketCube;

/// Which corner is in each place, and its twist.
type Corners = ([u8; 7], [u8; 7]);

const RANKING: (Permutations<7>, MixedRadix<6>) = (Permutations, MixedRadix([3; 6]));
/// For each face, where each place gets its corner from, and how that is twisted on the way.
const FACES: [Corners; 3] = [
    ([3, 0, 1, 2, 4, 5, 6], [0; 7]),
    ([4, 1, 2, 0, 6, 5, 3], [2, 0, 0, 1, 1, 0, 2]),
    ([1, 5, 2, 3, 0, 4, 6], [1, 2, 0, 0, 2, 1, 0]),
];
const TURNS: [Corners; 9] = {
    let (mut turns, mut turn) = ([FACES[0]; 9], 0);
    while turn < 9 {
        let face = &FACES[turn / 3];
        turns[turn] = if turn % 3 == 0 { *face } else { turned(&turns[turn - 1], face) };
        turn += 1;
    }
    turns
};

const fn turned((corners, twists): &Corners, (from, twist): &Corners) -> Corners {
    let (mut after, mut place) = (([0; 7], [0; 7]), 0);
    while place < 7 {
        after.0[place] = corners[from[place] as usize];
        after.1[place] = (twists[from[place] as usize] + twist[place]) % 3;
        place += 1;
    }
    after
}

impl SearchSpace for PocketCube {
    type State = Corners;
    type Action = usize;
    type Cost = u32;

    fn actions(&self, _: &Corners) -> impl Iterator<Item = usize> {
        0..TURNS.len()
    }
    fn apply(&self, corners: &mut Corners, turn: usize) -> u32 {
        *corners = turned(corners, &TURNS[turn]);
        1
    }
    fn is_goal(&self, corners: &Corners) -> bool {
        self.rank(corners) == 0
    }
}

impl Rank for PocketCube {
    fn rank_count(&self) -> u64 {
        RANKING.count()
    }
    fn rank(&self, &(corners, [twists @ .., _]): &Corners) -> u64 {
        RANKING.rank(&(corners, twists))
    }
}

impl Unrank for PocketCube {
    fn unrank(&self, rank: u64) -> Corners {
        let (corners, twists) = RANKING.unrank(rank);
        let last = 2 * twists.iter().sum::<u8>() % 3;
        (corners, std::array::from_fn(|place| twists.get(place).copied().unwrap_or(last)))
    }
}

/// The goal has rank 0.
fn by_hand(space: &impl Unrank) -> Vec<u8> {
    let mut table = vec![u8::MAX; space.rank_count() as usize];
    table[0] = 0;
    for distance in 0.. {
        let mut has_grown = false;
        for rank in 0..table.len() {
            if table[rank] == distance {
                let state = space.unrank(rank as u64);
                for action in space.actions(&state) {
                    let mut child = state.clone();
                    space.apply(&mut child, action);
                    let entry = &mut table[space.rank(&child) as usize];
                    if *entry == u8::MAX {
                        (*entry, has_grown) = (distance + 1, true);
                    }
                }
            }
        }
        if !has_grown {
            break;
        }
    }
    table
}

fn compare_on(rows: &mut Rows, name: &str, space: &(impl Unrank + Sync)) {
    // The greatest distance stands for the cost, and the sum of all for the nodes.
    let summary = |table: &[u8]| {
        let distances = table.iter().map(|&distance| u64::from(distance));
        Found::new(distances.clone().max().unwrap_or(0), distances.sum())
    };
    let (goals, none) = (|| [space.unrank(0)], Limits::none());
    rows.group(name);
    rows.row("by hand", || summary(&by_hand(space)));
    rows.row("pattern database", || {
        summary(PatternDatabase::build(space, goals(), &none).unwrap().as_bytes())
    });
    rows.row("that, on all threads", || {
        let table = PatternDatabase::build_in_parallel(space, goals(), 1, None, &none, &mut ());
        summary(table.unwrap().as_bytes())
    });
    rows.row("distance table", || {
        std::hint::black_box(DistanceTable::build(space, goals(), &none, &mut ()).unwrap());
        Found::default()
    });
}

pub fn compare(rows: &mut Rows) {
    compare_on(rows, "building, pocket cube", &PocketCube);
    for discs in [10, 12] {
        compare_on(rows, &format!("building, Hanoi with {discs} discs"), &hanoi::Hanoi { discs });
    }
}
