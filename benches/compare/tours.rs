//! Tours with time windows, beside `rpid`. Both sides call the example's own moves and estimate.

#[allow(dead_code, unused_imports)]
#[path = "../../examples/tours.rs"]
mod example;

use crate::table::{Found, Table};
use example::{Tours, Van};
use rpid::solvers::{self, CabsParameters, Search, SearchParameters};
use search_core::{Dominance, Query, SearchSpace};
use std::cmp::Ordering;
use std::fmt::Write;
use std::sync::Arc;

/// A file of places in a square, whose windows lie around the times of a random tour.
fn instance(count: usize, window: u32, seed: u64) -> String {
    let mut random = fastrand::Rng::with_seed(seed);
    let places: Vec<_> = (0..count).map(|_| (random.f64() * 50.0, random.f64() * 50.0)).collect();
    let travel =
        |a: usize, b: usize| (places[a].0 - places[b].0).hypot(places[a].1 - places[b].1) as u32;
    let (mut text, mut time) = (format!("{count}\n"), 0);
    for pair in 0..count * count {
        write!(text, "{} ", travel(pair / count, pair % count)).unwrap();
    }
    text += "\n0 100000\n";
    for place in 1..count {
        time += travel(place - 1, place);
        let (early, late) = (random.u32(..window), random.u32(..window));
        writeln!(text, "{} {}", time.saturating_sub(early), time + late).unwrap();
    }
    text
}

#[derive(Clone)]
struct Peer(Arc<Tours>, Van);

impl rpid::Dp for Peer {
    type State = Van;
    type CostType = i32;
    type Label = usize;

    fn get_target(&self) -> Van {
        self.1.clone()
    }

    fn get_successors(&self, van: &Van) -> impl IntoIterator<Item = (Van, i32, usize)> {
        self.0.actions(van).map(|next| {
            let (moved, cost) = self.0.apply_to_copy(van, next);
            (moved, cost as i32, next)
        })
    }

    fn get_base_cost(&self, van: &Van) -> Option<i32> {
        self.0.is_goal(van).then_some(0)
    }
}

impl rpid::Dominance for Peer {
    type State = Van;
    type Key = (u128, usize, bool);

    fn get_key(&self, van: &Van) -> Self::Key {
        van.situation()
    }

    fn compare(&self, one: &Van, other: &Van) -> Option<Ordering> {
        let rule = self.0.dominance();
        Some(rule.is_no_worse(one, other).cmp(&rule.is_no_worse(other, one)))
    }
}

impl rpid::Bound for Peer {
    type State = Van;
    type CostType = i32;

    fn get_dual_bound(&self, van: &Van) -> Option<i32> {
        Some(self.0.least_travel(van) as i32)
    }
}

pub fn compare(table: &mut Table) {
    let read = |seed| Tours::parse(&instance(40, 240, seed)).unwrap();
    let all: Vec<_> = (0..3).map(read).map(|(tours, start)| Peer(Arc::new(tours), start)).collect();
    let theirs = |solver: &dyn Fn(Peer) -> Box<dyn Search<CostType = i32, Label = usize>>| {
        let solved = all.iter().map(|peer| solver(peer.clone()).search());
        solved.map(|it| Found::new(it.cost.filter(|_| it.is_optimal).unwrap() as u32, 0)).sum()
    };
    let ours = |solver: &dyn Fn(&Tours, Van) -> Found| {
        all.iter().map(|it| solver(&it.0, it.1.clone())).sum()
    };
    let (quiet, beams) =
        (|| SearchParameters { quiet: true, ..Default::default() }, CabsParameters::default);

    table.group("tours: A*");
    table.row("rpid", || theirs(&|peer| solvers::create_astar(peer, quiet())));
    table.row("search-core", || {
        ours(&|tours, start| {
            let query = Query::in_space(tours, start).heuristic(|van| tours.least_travel(van));
            Found::of(&query.astar().unwrap())
        })
    });
    for threads in [1, 2] {
        table.group(&format!("tours: anytime on {threads}, to the proof"));
        table.row("rpid", || {
            theirs(&|peer| match threads {
                1 => solvers::create_cabs(peer, quiet(), beams()),
                _ => solvers::create_parallel_cabs(peer, quiet(), beams(), threads),
            })
        });
        table.row("search-core", || {
            ours(&|tours, start| {
                let query = Query::in_space(tours, start).heuristic(|van| tours.least_travel(van));
                Found::of(&query.threads(threads).anytime().unwrap())
            })
        });
    }
}
