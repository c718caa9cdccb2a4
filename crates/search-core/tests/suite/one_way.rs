//! Tables from backward moves and from relaxed puzzles, on Sokoban and the Towers of Hanoi.

use search_core::heuristic::ByRef;
use search_core::table::Table;
use search_core::{Error, Limits, SearchSpace, Status, astar, bfs, from_fn, idastar};

/// The player's cell, and a bit for each box. Rows have 8 cells.
type Crates = (i32, u64);

struct Sokoban {
    floor: u64,
    targets: u64,
    pulls: bool,
}

impl Sokoban {
    fn read(level: &str, pulls: bool) -> (Self, Crates) {
        let cells = |marks: &str| -> u64 {
            let rows = level.split('/').zip(1..);
            let all = rows.flat_map(|(row, y)| row.chars().zip(8 * y + 1..));
            all.filter(|(mark, _)| marks.contains(*mark)).map(|(_, cell)| 1 << cell).sum()
        };
        let start = (cells("@").trailing_zeros() as i32, cells("$*"));
        (Self { floor: cells(" .@$*"), targets: cells(".*"), pulls }, start)
    }

    fn goals(&self) -> impl Iterator<Item = Crates> {
        (0..64)
            .filter(|cell| (self.floor & !self.targets) >> cell & 1 == 1)
            .map(|cell| (cell, self.targets))
    }
}

impl SearchSpace for Sokoban {
    type State = Crates;
    type Action = Crates;
    type Cost = u32;

    fn actions(&self, &(at, boxes): &Crates) -> impl Iterator<Item = Crates> {
        let has = |cells: u64, cell: i32| (0..64).contains(&cell) && cells >> cell & 1 == 1;
        let (free, shift) =
            (self.floor & !boxes, move |from: i32, to: i32| boxes ^ 1 << from ^ 1 << to);
        [-8, -1, 1, 8].into_iter().flat_map(move |way| {
            let to = at + way;
            let with_box = if self.pulls {
                (has(free, to) && has(boxes, at - way)).then(|| shift(at - way, at))
            } else {
                (has(boxes, to) && has(free, to + way)).then(|| shift(to, to + way))
            };
            [has(free, to).then_some(boxes), with_box]
                .into_iter()
                .flatten()
                .map(move |boxes| (to, boxes))
        })
    }
    fn apply(&self, state: &mut Crates, next: Crates) -> u32 {
        *state = next;
        1
    }
    fn is_goal(&self, &(_, boxes): &Crates) -> bool {
        boxes == self.targets
    }
    fn least_action_cost(&self) -> u32 {
        1
    }
}

const LEVELS: [&str; 5] = [
    "@ $ .",
    ".  #/ $  / @$ /#  .",
    "    . / $ #  / @$   /## # .",
    ".    ./ $##$ /  @   / $#   /.     ",
    "$  ./ @  /    ",
];

#[test]
fn pulls_give_sokoban_its_table_and_pushes_never_a_false_answer() {
    let (none, mut solved) = (Limits::none(), 0);
    for level in LEVELS {
        let [(pushes, start), (pulls, _)] = [false, true].map(|pulls| Sokoban::read(level, pulls));
        let plain = bfs(&pushes, start).unwrap();
        for bytes in [1 << 10, 1 << 22] {
            let table = Table::plan(&pulls, pulls.goals(), bytes).backward().build(&none).unwrap();
            let guided = astar(&pushes, start, table).unwrap();
            assert_eq!(guided.cost(), plain.cost(), "{level}");
            assert_eq!(guided.status == Status::Exhausted, plain.status == Status::Exhausted);
            let is_exact = |cost| guided.stats.expanded < 2 * u64::from(cost);
            assert!(bytes == 1 << 10 || plain.cost().is_none_or(is_exact), "{level}");
        }
        solved += usize::from(plain.cost().is_some());

        let unmarked = Table::plan(&pulls, pulls.goals(), 1 << 20).build(&none).unwrap_err();
        assert!(unmarked.to_string().contains("`Plan::backward`"), "{unmarked}");
        if let Ok(table) = Table::plan(&pushes, pushes.goals(), 1 << 20).build(&none) {
            match astar(&pushes, start, table) {
                Ok(outcome) => assert_eq!(outcome.cost(), plain.cost(), "{level}"),
                Err(error) => assert!(matches!(error, Error::Unsound(_))),
            }
        }
    }
    assert!((3..LEVELS.len()).contains(&solved), "{solved}");
}

/// Two bits for each disc's peg, smallest disc first. The goal is peg 0.
fn hanoi(discs: u32) -> impl SearchSpace<State = u32, Action: std::fmt::Debug, Cost = u32> + Sync {
    let steps = move |&pegs: &u32| {
        let mut tops = [discs; 4];
        (0..discs).rev().for_each(|disc| tops[(pegs >> (2 * disc) & 3) as usize] = disc);
        let pairs = (0..16u32).map(|pair| (pair / 4, pair % 4));
        let legal = pairs.filter(move |&(from, to)| tops[from as usize] < tops[to as usize]);
        legal.map(move |(from, to)| (pegs ^ (from ^ to) << (2 * tops[from as usize]), 1))
    };
    from_fn(steps, |&pegs| pegs == 0)
}

#[test]
fn smaller_towers_give_hanoi_its_known_distances() {
    let (none, smaller) = (Limits::none(), [hanoi(7), hanoi(1), hanoi(2)]);
    let table = |space| Table::plan(space, [0], 1 << 20).build(&none).unwrap();
    let large = table(&smaller[0]);
    // The Frame-Stewart numbers.
    for (small, distance) in [(1, 33), (2, 41)] {
        let sum = Table::sum([
            Table::relaxed(large.clone(), move |pegs: &u32| pegs >> (2 * small)),
            Table::relaxed(table(&smaller[small as usize]), move |pegs| pegs % 4u32.pow(small)),
        ]);
        let outcome = astar(&hanoi(7 + small), 4u32.pow(7 + small) - 1, ByRef(&sum)).unwrap();
        assert_eq!((outcome.cost(), outcome.is_optimal()), (Some(distance), true));
    }
    assert_eq!(idastar(&smaller[0], 0x3FFF, large).unwrap().cost(), Some(25));

    let towers = hanoi(6);
    let forgetful = Table::plan(&towers, [0], 1 << 20).projection(|pegs| pegs >> 4).build(&none);
    let error = forgetful.unwrap_err().to_string();
    assert!(
        error.contains("has no counterpart from") && error.contains("`Table::relaxed`"),
        "{error}"
    );
}
