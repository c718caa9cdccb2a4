//! Searches in a game: many units within a frame's budget, and a flow field.

use crate::table::{Found, Table};
use fastrand::Rng;
use search_core::query::{Field, QueryError, Task};
use search_core::{Error, Limits, Outcome, Query, Status, Workspace};
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::time::{Duration, Instant};

const SIDE: u16 = 512;
const UNITS: usize = 200;
const FRAMES: usize = 5000;
const NEW_WALLS: usize = 100;
const BUDGET: Duration = Duration::from_millis(2);
const ALLOWED: Duration = Duration::from_micros(2200);

type Cell = (u16, u16);
type Answer = Result<Outcome<Cell, (), u32>, QueryError>;

/// A cell costs from 1 to 9 to enter, and 0 is a wall. They are atomic for the tasks' sake alone.
struct Map(Vec<AtomicU8>);

impl Map {
    /// Patches of terrain, and one wall in ten cells.
    fn new(random: &mut Rng) -> Self {
        let patches: Vec<_> = (0..32 * 32).map(|_| random.u8(1..=9)).collect();
        let cost = |(x, y): Cell| patches[usize::from(y / 16 * 32 + x / 16)];
        Self(cells().map(|cell| (cost(cell) * u8::from(random.u8(..10) > 0)).into()).collect())
    }

    fn at(&self, (x, y): Cell) -> &AtomicU8 {
        &self.0[usize::from(y) * usize::from(SIDE) + usize::from(x)]
    }

    fn cost(&self, cell: Cell) -> u32 {
        if cell.0 < SIDE && cell.1 < SIDE { self.at(cell).load(Relaxed).into() } else { 0 }
    }

    fn steps(&self, (x, y): Cell) -> impl Iterator<Item = (Cell, u32)> + use<> {
        let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        around.map(|cell| (cell, self.cost(cell))).into_iter().filter(|step| step.1 > 0)
    }

    fn free_cell(&self, random: &mut Rng) -> Cell {
        let mut any = std::iter::repeat_with(|| (random.u16(..SIDE), random.u16(..SIDE)));
        any.find(|&cell| self.cost(cell) > 0).unwrap()
    }
}

fn cells() -> impl Iterator<Item = Cell> {
    (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y)))
}

fn distance(from: Cell, to: Cell) -> u32 {
    (from.0.abs_diff(to.0) + from.1.abs_diff(to.1)).into()
}

/// Each unit in turn gets what is left of the frame, and one that has its answer sets out for
/// elsewhere. Each frame a wall is built, and one falls. `search` hears whether the unit's trip is new.
fn play<Unit: Default>(
    search: impl Fn(&mut Unit, &Arc<Map>, [Cell; 2], bool, &Limits) -> Answer,
) -> String {
    let random = &mut Rng::with_seed(1);
    let map = Arc::new(Map::new(random));
    let mut units: Vec<_> = (0..UNITS).map(|_| (Unit::default(), None)).collect();
    let (mut turns, mut times, mut answers, mut changed) = ((0..UNITS).cycle(), Vec::new(), 0, 0);
    let mut walls = VecDeque::new();
    for _ in 0..FRAMES {
        let site = map.free_cell(random);
        walls.push_back((site, map.at(site).swap(0, Relaxed)));
        for (site, cost) in walls.drain(..walls.len().saturating_sub(NEW_WALLS)) {
            map.at(site).store(cost, Relaxed);
        }

        let began = Instant::now();
        while let Some(left) = BUDGET.checked_sub(began.elapsed()) {
            let (unit, trip) = &mut units[turns.next().unwrap()];
            let is_new = trip.is_none();
            let ends = *trip.get_or_insert_with(|| [(); 2].map(|()| map.free_cell(random)));
            match search(unit, &map, ends, is_new, &Limits::none().time(left)) {
                Ok(Outcome { status: Status::Stopped(_), .. }) => break,
                Ok(_) => answers += 1,
                Err(QueryError::Search(Error::SpaceChanged)) => changed += 1,
                Err(error) => panic!("{error}"),
            }
            *trip = None;
        }
        times.push(began.elapsed());
    }
    times.sort();
    let kept = 100.0 * times.partition_point(|&time| time <= ALLOWED) as f64 / FRAMES as f64;
    let (high, worst) = (times[FRAMES * 99 / 100], times[FRAMES - 1]);
    let mean = times.iter().sum::<Duration>() / FRAMES as u32;
    format!(
        "{kept:.2}% of {FRAMES} frames within {ALLOWED:?}; mean {mean:.2?}, 99% within {high:.2?}, all \
         within {worst:.2?}; {answers} answers, and {changed} paths that had changed"
    )
}

pub fn compare(table: &mut Table) {
    table.group("games: 200 units");
    table.note("resume_in", || {
        play(|workspace: &mut Workspace, map, [from, to], _, limits| {
            let query = Query::weighted(from, |&cell| map.steps(cell)).goal(|&cell| cell == to);
            query.heuristic(|&cell| distance(cell, to)).within(limits).resume_in(workspace).astar()
        })
    });
    table.note("tasks", || {
        play(|task: &mut Option<Task<'static, Cell, (), u32>>, map, [from, to], is_new, limits| {
            if is_new {
                let map = Arc::clone(map);
                let query = Query::weighted(from, move |&cell| map.steps(cell));
                let query =
                    query.goal(move |&cell| cell == to).heuristic(move |&cell| distance(cell, to));
                match task {
                    Some(task) => task.restart(query),
                    None => *task = Some(Task::astar(query)),
                }
            }
            task.as_mut().unwrap().run(limits)
        })
    });

    table.group("games: a flow field");
    let random = &mut Rng::with_seed(2);
    let map = Map::new(random);
    let home = map.free_cell(random);
    // A step into `cell` costs what that cell does.
    let steps_into = |&cell: &Cell| {
        let cost = map.cost(cell);
        map.steps(cell).map(move |(from, _)| (from, cost))
    };
    // Each side then reads the next step and the cost of every cell.
    let read = |get: &dyn Fn(&Cell) -> Option<(Cell, u32)>| {
        let known = cells().filter_map(|cell| std::hint::black_box(get(&cell)));
        Found::new(known.map(|(_, cost)| cost).max().unwrap(), 0)
    };
    table.row("pathfinding", || {
        let parents = pathfinding::prelude::dijkstra_all(&home, steps_into);
        read(&|cell| parents.get(cell).copied())
    });
    table.row("Field", || {
        let mut field = Field::default();
        assert!(Query::weighted(home, steps_into).fill(&mut field).unwrap());
        read(&|cell| field.get(cell).and_then(|here| Some((here.parent?, here.cost))))
    });
}
