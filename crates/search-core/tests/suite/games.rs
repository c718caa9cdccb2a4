//! Searches across frames on a map that changes, flow fields, the nearest state, and both ends.

use fastrand::Rng;
use search_core::query::{Field, QueryError, Task};
use search_core::{Algorithm, Error, Limits, Query, Status, StopReason, Workspace};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

type Cell = (i32, i32);

const CHANGED: QueryError = QueryError::Search(Error::SpaceChanged);

/// What each cell costs to enter; 0 is a wall.
struct Map {
    side: i32,
    costs: Vec<u32>,
}

impl Map {
    fn random(side: i32, random: &mut Rng) -> Self {
        Self { side, costs: (0..side * side).map(|_| random.u32(..6)).collect() }
    }

    fn cost(&self, (x, y): Cell) -> u32 {
        let is_inside = (0..self.side).contains(&x) && (0..self.side).contains(&y);
        if is_inside { self.costs[(y * self.side + x) as usize] } else { 0 }
    }

    fn steps(&self, (x, y): Cell) -> Vec<(Cell, u32)> {
        let around = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].into_iter();
        around.map(|cell| (cell, self.cost(cell))).filter(|step| step.1 > 0).collect()
    }

    fn steps_into(&self, cell: Cell) -> Vec<(Cell, u32)> {
        self.steps(cell).into_iter().map(|(from, _)| (from, self.cost(cell))).collect()
    }

    fn free_cell(&self, random: &mut Rng) -> Cell {
        let mut any =
            std::iter::repeat_with(|| (random.i32(0..self.side), random.i32(0..self.side)));
        any.find(|&cell| self.cost(cell) > 0).unwrap()
    }

    fn cheapest(&self, from: Cell, to: Cell) -> Option<u32> {
        pathfinding::prelude::dijkstra(&from, |&cell| self.steps(cell), |&cell| cell == to)
            .map(|it| it.1)
    }
}

fn distance(from: Cell, to: Cell) -> u32 {
    from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
}

#[test]
fn what_a_game_keeps_is_send_sync_and_static() {
    fn component(_: &(impl Send + Sync + 'static)) {}
    let calls = std::cell::Cell::new(0);
    let query = Query::unweighted(0, move |&n: &u32| [n + 1 + calls.replace(0)]).goal(|&n| n == 3);
    let mut unit = (Task::astar(query), Workspace::default(), Field::<Cell, f32>::default());
    component(&unit);
    assert_eq!(unit.0.run(&Limits::none()).unwrap().cost(), Some(3));
}

#[test]
fn a_paused_task_hands_back_no_path_through_a_door_that_has_closed() {
    for &algorithm in Algorithm::ALL {
        for (toll, is_labelled) in [(0, false), (7, false), (0, true)] {
            let door = Arc::new(AtomicU32::new(1));
            let seen = Arc::clone(&door);
            let step = move |&n: &u32| {
                let cost = if n == 0 { seen.load(Relaxed) } else { 1 };
                (n < 5 && cost > 0).then_some((n + 1, cost))
            };
            let mut task = if is_labelled {
                let labelled = move |n: &u32| step(n).map(|(next, cost)| (next, cost, ()));
                Query::labelled(0, labelled).goal(|&n| n == 5).into_task(algorithm)
            } else {
                Query::weighted(0, step).goal(|&n| n == 5).into_task(algorithm)
            };
            task.run(&Limits::none().nodes(3)).unwrap();
            door.store(toll, Relaxed);
            // A search in passes may see the change in time.
            let now = (toll > 0).then_some(toll + 4);
            match task.run(&Limits::none()) {
                Ok(outcome) => assert_eq!(outcome.cost(), now, "{algorithm}"),
                Err(error) => assert_eq!(error, CHANGED, "{algorithm}"),
            }
            let through_door =
                |path: search_core::Path<_, _, u32>| path.states.len() > 1 && toll == 0;
            assert!(!task.most_promising().is_some_and(through_door), "{algorithm}");
        }
    }
}

#[test]
fn a_query_resumes_on_a_borrowed_map_and_its_paths_exist() {
    let (mut changed, mut workspace) = (0, Workspace::default());
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let mut map = Map::random(14, random);
        let [from, to] = [(); 2].map(|()| map.free_cell(random));
        let (is_changing, frame) = (seed % 2 == 0, Limits::none().nodes(9));
        let outcome = loop {
            let query = Query::weighted(from, |&cell| map.steps(cell)).goal(|&cell| cell == to);
            match query
                .heuristic(|&cell| distance(cell, to))
                .within(&frame)
                .resume_in(&mut workspace)
                .astar()
            {
                Ok(outcome) if outcome.status != Status::Stopped(StopReason::Nodes) => {
                    break outcome;
                }
                Ok(_) if is_changing => map.costs[random.usize(..14 * 14)] = random.u32(..3),
                Ok(_) => {}
                Err(error) => changed += u32::from(is_changing && error == CHANGED),
            }
        };
        if let Some(path) = &outcome.solution {
            assert!(path.states[1..].iter().all(|&cell| map.cost(cell) > 0));
            assert_eq!(path.states[1..].iter().map(|&cell| map.cost(cell)).sum::<u32>(), path.cost);
        }
        if !is_changing {
            let query = Query::weighted(from, |&cell| map.steps(cell)).goal(|&cell| cell == to);
            let whole = query.heuristic(|&cell| distance(cell, to)).astar().unwrap();
            assert_eq!(
                (outcome.solution, outcome.stats.expanded),
                (whole.solution, whole.stats.expanded)
            );
        }
    }
    assert!(changed > 10, "{changed}");
}

#[test]
fn a_workspace_begins_anew_for_another_start_a_restart_or_a_fresh_query() {
    let workspace = &mut Workspace::default();
    let walk = |from| {
        Query::unweighted(from, |&n: &u32| [n + 1])
            .goal(|&n| n == 1000)
            .within(&Limits::none().nodes(10))
    };
    let mut expanded = Vec::new();
    for turn in 0..6 {
        if turn == 3 {
            workspace.restart();
        }
        let query = walk(u32::from(turn > 1));
        let query =
            if turn == 5 { query.in_workspace(workspace) } else { query.resume_in(workspace) };
        expanded.push(query.dijkstra().unwrap().stats.expanded);
    }
    assert_eq!(expanded, [10, 20, 10, 10, 20, 10]);
}

#[test]
fn a_restarted_task_answers_the_new_question_in_the_old_memory() {
    let random = &mut Rng::with_seed(1);
    let map = &Map::random(40, random);
    let trip = |from, to: Cell| {
        let query = Query::weighted(from, |&cell| map.steps(cell)).goal(move |&cell| cell == to);
        query.heuristic(move |&cell| distance(cell, to))
    };
    let mut task = Task::astar(trip(map.free_cell(random), (-1, -1)));
    let large = task.run(&Limits::none()).unwrap().stats;
    for _ in 0..50 {
        let [from, to] = [(); 2].map(|()| map.free_cell(random));
        task.restart(trip(to, from));
        assert!(task.run(&Limits::none().nodes(5)).unwrap().stats.bytes >= large.bytes);
        task.restart(trip(from, to));
        assert_eq!(task.run(&Limits::none()).unwrap().cost(), map.cheapest(from, to));
    }
    assert!(large.stored > 1000);
}

#[test]
fn a_field_filled_in_frames_has_a_cheapest_next_step_for_each_cell() {
    let mut field = Field::default();
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let map = Map::random(9, random);
        let (home, edge) = (map.free_cell(random), if seed % 2 == 0 { 1000 } else { 9 });
        field.restart();
        assert_eq!(field.get(&home), None);
        let frame = Limits::none().nodes(7).cost(edge);
        let mut is_complete = false;
        while !is_complete {
            let query = Query::weighted(home, |&cell| map.steps_into(cell)).within(&frame);
            is_complete = query.fill(&mut field).unwrap();
            for cell in
                (0..81).map(|index| (index % 9, index / 9)).filter(|&cell| map.cost(cell) > 0)
            {
                let (known, cheapest) =
                    (field.get(&cell), map.cheapest(cell, home).filter(|&it| it <= edge));
                if known.is_some() || is_complete {
                    assert_eq!(known.as_ref().map(|here| here.cost), cheapest);
                }
                if let Some((next, cost)) = known.and_then(|here| Some((here.parent?, here.cost))) {
                    assert_eq!(distance(cell, next), 1);
                    assert_eq!(map.cost(next) + field.get(&next).unwrap().cost, cost);
                }
            }
        }
    }
}

#[test]
fn a_field_reports_faults_and_limits_that_would_not_pass() {
    let line = |limits| Query::weighted(0u32, |&n| [(n + 1, 100u8)]).within(&limits);
    let mut field = Field::default();
    assert_eq!(
        line(Limits::none().memory(10)).fill(&mut field),
        Err(QueryError::Stopped(StopReason::Memory))
    );
    assert_eq!(line(Limits::none()).fill(&mut field), Err(Error::CostOverflow.into()));
    assert_eq!(
        (line(Limits::none().cost(200)).fill(&mut field), field.get(&2).unwrap().parent),
        (Ok(true), Some(1))
    );
    let parents: Vec<_> =
        line(Limits::none().cost(200)).reachable().map(|it| it.unwrap().parent).collect();
    assert_eq!(parents, [None, Some(0), Some(1)]);
}

#[test]
fn every_algorithm_goes_as_near_as_possible_by_the_cheaper_way() {
    let ways = |&n: &u8| if n == 0 { vec![(1, 100u32), (2, 1)] } else { vec![] };
    let query =
        || Query::weighted(0, ways).goal(|_| false).heuristic(|&n| if n == 0 { 2 } else { 1 });
    let mut answers = Vec::new();
    for &algorithm in Algorithm::ALL {
        answers.push(query().or_nearest().solve(algorithm));
        answers.push(query().or_nearest().into_task(algorithm).run(&Limits::none()));
    }
    let near = || query().or_nearest();
    answers.extend([
        near().astar(),
        near().dijkstra(),
        near().bfs(),
        near().dfid(),
        near().idastar(),
    ]);
    answers.push(near().in_workspace(&mut Workspace::default()).bfs());
    answers
        .push(near().bidirectional(9, |&n| (n < 3).then_some((0, if n == 1 { 100 } else { 1 }))));
    #[cfg(feature = "parallel")]
    answers.extend([
        near().threads(2).bfs(),
        near().threads(2).idastar(),
        near().threads(2).anytime(),
    ]);
    for (number, answer) in answers.into_iter().enumerate() {
        let outcome = answer.unwrap();
        assert_eq!(
            (outcome.status, outcome.nearest.unwrap().states),
            (Status::Exhausted, vec![0, 2]),
            "{number}"
        );
    }
    for algorithm in [Algorithm::AStar, Algorithm::Dijkstra, Algorithm::Bfs] {
        let mut task = query().into_task(algorithm);
        assert_eq!(task.run(&Limits::none()).unwrap().nearest, None);
        assert_eq!(task.most_promising().unwrap().states, [0, 2]);
    }

    let endless =
        Query::unweighted(0u32, |&n| [n + 1]).goal(|&n| n == 99).heuristic(|n| n.abs_diff(99));
    let stopped = endless.or_nearest().within(&Limits::none().nodes(10)).dijkstra().unwrap();
    assert_eq!(stopped.nearest.unwrap().cost, 10);
}

#[test]
fn both_ends_meet_at_the_cheapest_cost_and_false_predecessors_are_refused() {
    let mut refused = 0;
    for seed in 0..200 {
        let random = &mut Rng::with_seed(seed);
        let map = Map::random(if seed < 6 { 150 } else { 10 }, random);
        let [from, to] = [(); 2].map(|()| map.free_cell(random));
        let query = || Query::weighted(from, |&cell| map.steps(cell));
        let (outcome, cheapest) = (
            query().bidirectional(to, |&cell| map.steps_into(cell)).unwrap(),
            map.cheapest(from, to),
        );
        assert_eq!((outcome.cost(), outcome.is_optimal()), (cheapest, cheapest.is_some()));
        // A map that charges for the cell entered is not its own mirror.
        match query().bidirectional(to, |&cell| map.steps(cell)) {
            Ok(outcome) => assert_eq!(outcome.cost(), cheapest, "{seed}"),
            Err(error) => refused += u32::from(error == Error::Irreversible.into()),
        }
    }
    assert!(refused > 150, "{refused}");
}
