//! Searches as people write them, with closures and nothing tuned: on `pathfinding`, through
//! `compat`, and as a `Query`.

use crate::table::{Found, Table};
use pathfinding::prelude as peer;
use search_core::{Query, compat};
use std::cell::Cell;
use std::hash::{Hash, Hasher};

type Point = (i32, i32);

const FOUR_WAYS: [Point; 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];
const EIGHT_WAYS: [Point; 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// A group of three rows. `$call` is on the library `api`; both it and `$query` give the cost.
macro_rules! group {
    ($table:ident, $name:expr, $cases:expr, |$case:pat_param, $api:ident| $call:expr, $query:expr) => {
        $table.group($name);
        group!(@row $table, "pathfinding", $cases, $case, { use peer as $api; $call });
        group!(@row $table, "compat", $cases, $case, { use compat as $api; $call });
        group!(@row $table, "query", $cases, $case, $query);
    };
    (@row $table:ident, $name:expr, $cases:expr, $case:pat_param, $cost:expr) => {
        $table.row($name, || {
            let cost = $cases.into_iter().map(|$case| u64::try_from($cost).unwrap()).sum::<u64>();
            Found::new(cost, GENERATED.take())
        });
    };
}

thread_local! {
    static GENERATED: Cell<u64> = const { Cell::new(0) };
}

/// Counts successors, at the same price for every library.
fn counted<T>(successors: impl IntoIterator<Item = T>) -> impl Iterator<Item = T> {
    successors.into_iter().inspect(|_| GENERATED.set(GENERATED.get() + 1))
}

/// A square whose cells cost 1 to 9; one in five is a wall, but none on the edge.
struct Terrain {
    side: i32,
    prices: Vec<u32>,
}

impl Terrain {
    fn new(side: i32) -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let is_edge = |at| at == 0 || at == side - 1;
        let price = |cell| {
            random.u32(1..=9)
                * u32::from(random.u8(..5) > 0 || is_edge(cell % side) || is_edge(cell / side))
        };
        Self { side, prices: (0..side * side).map(price).collect() }
    }

    fn price(&self, (x, y): Point) -> Option<u32> {
        let is_inside = (0..self.side).contains(&x) && (0..self.side).contains(&y);
        is_inside.then(|| self.prices[(y * self.side + x) as usize]).filter(|&price| price > 0)
    }

    fn steps(&self, (x, y): Point) -> impl Iterator<Item = (Point, u32)> {
        let around = FOUR_WAYS.into_iter().map(move |(dx, dy)| (x + dx, y + dy));
        counted(around.filter_map(|to| Some((to, self.price(to)?))))
    }
}

pub fn compare(table: &mut Table) {
    let (small, large) = (Terrain::new(40), Terrain::new(600));
    compare_on_terrain(table, &small, &large);
    compare_lists(table, &Terrain::new(100));
    compare_other_states(table, &large);
}

fn compare_on_terrain(table: &mut Table, small: &Terrain, large: &Terrain) {
    for map in [small, large] {
        let (name, corner) = (
            format!("everyday: {0}x{0} terrain, Dijkstra", map.side),
            (map.side - 1, map.side - 1),
        );
        let (steps, is_goal) = (|&at: &Point| map.steps(at), |&at: &Point| at == corner);
        group!(
            table,
            &name,
            [(0, 0)],
            |start, api| api::dijkstra(&start, steps, is_goal).unwrap().1,
            Query::weighted(start, steps).goal(is_goal).dijkstra().unwrap().cost().unwrap()
        );
    }

    let (next, is_goal) =
        (|&at: &Point| large.steps(at).map(|step| step.0), |&at: &Point| at == (599, 599));
    group!(
        table,
        "everyday: 600x600 maze, BFS",
        [(0, 0)],
        |start, api| api::bfs(&start, next, is_goal).unwrap().len() - 1,
        Query::unweighted(start, next).goal(is_goal).bfs().unwrap().cost().unwrap()
    );

    let steps = |&(x, y): &Point| {
        let around = EIGHT_WAYS
            .into_iter()
            .map(move |(dx, dy)| ((x + dx, y + dy), if dx * dy == 0 { 70 } else { 99 }));
        counted(around.filter(|step| large.price(step.0).is_some()))
    };
    let octile = |&(x, y): &Point| 70 * (599 - x).max(599 - y) + 29 * (599 - x).min(599 - y);
    group!(
        table,
        "everyday: 600x600 maze, eight-way A*",
        [(0, 0), (0, 300), (200, 0)],
        |start, api| api::astar(&start, steps, octile, is_goal).unwrap().1,
        Query::weighted(start, steps)
            .goal(is_goal)
            .heuristic(octile)
            .astar()
            .unwrap()
            .cost()
            .unwrap()
    );

    let (steps, to_origin) =
        (|&at: &Point| small.steps(at).map(|step| (step.0, 1)), |&(x, y): &Point| x + y);
    group!(
        table,
        "everyday: short trips, A*",
        (0..100).map(|trip| (trip % 10, 0)),
        |start, api| api::astar(&start, steps, to_origin, |&at| at == (0, 0)).unwrap().1,
        Query::weighted(start, steps)
            .goal(|&at| at == (0, 0))
            .heuristic(to_origin)
            .astar()
            .unwrap()
            .cost()
            .unwrap()
    );
}

fn compare_lists(table: &mut Table, map: &Terrain) {
    let (steps, is_goal) = (|&at: &Point| map.steps(at), |&at: &Point| at == (99, 99));
    group!(
        table,
        "everyday: every distance",
        [(0, 0)],
        |start, api| api::dijkstra_reach(&start, steps).map(|item| item.total_cost).sum::<u32>(),
        Query::weighted(start, steps).reachable().map(|item| item.unwrap().cost).sum::<u32>()
    );
    group!(
        table,
        "everyday: all cheapest paths",
        [(0, 0)],
        |start, api| api::astar_bag(&start, steps, |_| 0, is_goal).unwrap().0.count(),
        Query::weighted(start, steps).goal(is_goal).all_cheapest().unwrap().unwrap().iter().count()
    );
    let is_goal = |&at: &Point| at == (0, 30);
    group!(
        table,
        "everyday: ten cheapest paths",
        [(0, 0)],
        |start, api| api::yen(&start, steps, is_goal, 10).iter().map(|path| path.1).sum::<u32>(),
        Query::weighted(start, steps)
            .goal(is_goal)
            .solutions()
            .take(10)
            .map(|path| path.unwrap().cost)
            .sum::<u32>()
    );
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Gear {
    Walking,
    Riding { fuel: u8 },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Traveller {
    at: Point,
    gear: Gear,
}

/// Its `Hash` skips the heading.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Cart {
    at: Point,
    heading: usize,
}

impl Hash for Cart {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.at.hash(hasher);
    }
}

/// States that no small box holds, or that share its cells.
fn compare_other_states(table: &mut Table, map: &Terrain) {
    const APART: i64 = 1_000_003;
    let steps = |&(x, y): &(i64, i64)| {
        let near = map.steps(((x / APART) as i32, (y / APART) as i32));
        near.map(|((x, y), price)| ((i64::from(x) * APART, i64::from(y) * APART), price))
    };
    for (name, row) in
        [("everyday: far-apart points, near", 40), ("everyday: far-apart points, far", 400)]
    {
        let is_goal = |&at: &(i64, i64)| at == (0, row * APART);
        group!(
            table,
            name,
            [(0, 0)],
            |start, api| api::dijkstra(&start, steps, is_goal).unwrap().1,
            Query::weighted(start, steps).goal(is_goal).dijkstra().unwrap().cost().unwrap()
        );
    }

    let presses =
        |&lights: &u64| counted((0..15).map(move |button| lights ^ 0x1_0087 << (3 * button)));
    let all_pressed = (0..12).fold(0, |lights, button| lights ^ 0x1_0087u64 << (3 * button));
    group!(
        table,
        "everyday: bit masks, BFS",
        [all_pressed],
        |start, api| api::bfs(&start, presses, |&lights| lights == 0).unwrap().len() - 1,
        Query::unweighted(start, presses)
            .goal(|&lights| lights == 0)
            .bfs()
            .unwrap()
            .cost()
            .unwrap()
    );

    let travels = |&Traveller { at, gear }: &Traveller| {
        let onward = map.steps(at).map(|(at, price)| match gear {
            Gear::Riding { fuel: fuel @ 1.. } => {
                (Traveller { at, gear: Gear::Riding { fuel: fuel - 1 } }, 2)
            }
            _ => (Traveller { at, gear: Gear::Walking }, price),
        });
        onward.chain([(Traveller { at, gear: Gear::Riding { fuel: 3 } }, 6)]).collect::<Vec<_>>()
    };
    let (walker, has_arrived) =
        (Traveller { at: (0, 0), gear: Gear::Walking }, |one: &Traveller| one.at == (0, 150));
    group!(
        table,
        "everyday: a struct with an enum",
        [walker],
        |start, api| api::dijkstra(&start, travels, has_arrived).unwrap().1,
        Query::weighted(start, travels).goal(has_arrived).dijkstra().unwrap().cost().unwrap()
    );

    let drives = |&Cart { at, heading }: &Cart| {
        let ahead = (at.0 + FOUR_WAYS[heading].0, at.1 + FOUR_WAYS[heading].1);
        let turns = [1, 3].map(|turn| (Cart { at, heading: (heading + turn) % 4 }, 3));
        counted(
            turns
                .into_iter()
                .chain(map.price(ahead).map(|price| (Cart { at: ahead, heading }, price))),
        )
    };
    let (parked, has_arrived) =
        (Cart { at: (0, 0), heading: 0 }, |cart: &Cart| cart.at == (0, 150));
    group!(
        table,
        "everyday: a Hash that skips a field",
        [parked],
        |start, api| api::dijkstra(&start, drives, has_arrived).unwrap().1,
        Query::weighted(start, drives).goal(has_arrived).dijkstra().unwrap().cost().unwrap()
    );

    let swaps = |word: &String| {
        let swapped = |index| {
            let mut letters = word.clone().into_bytes();
            letters.swap(index - 1, index);
            String::from_utf8(letters).unwrap()
        };
        counted((1..word.len()).map(swapped).collect::<Vec<_>>())
    };
    group!(
        table,
        "everyday: strings, BFS",
        ["searchin"],
        |start, api| api::bfs(&start.to_owned(), swaps, |word| word == "inchares").unwrap().len()
            - 1,
        Query::unweighted(start.to_owned(), swaps)
            .goal(|word| word == "inchares")
            .bfs()
            .unwrap()
            .cost()
            .unwrap()
    );
}
