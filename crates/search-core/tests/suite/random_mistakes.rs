//! Seeded random spaces, each with one random mistake or with none, against plain search.
//!
//! `MISTAKES=20000,500 cargo test --release -p search-core random_mistakes -- --nocapture` runs so many
//! small and large spaces, and counts what came of each mistake.

use fastrand::Rng;
use search_core::heuristic::ByRef;
use search_core::table::{BuildError, PatternDatabase, Table};
use search_core::{
    Algorithm, DepthFirst, Error, Limits, MovePruning, Rank, Search, SearchSpace, Status, Unrank,
    dijkstra,
};
use std::collections::BTreeMap;

/// The wheels of a lock, as digits. Each turns either way, so projections, sums and pruning are sound.
#[derive(Clone)]
struct Lock {
    wheels: u32,
    size: u64,
    costs: [u32; 4],
    /// Each of these spoils some of that.
    shortcuts: Vec<(u64, u64)>,
    walls: Vec<u64>,
    turns_two_wheels: bool,
    second_goal: u64,
}

impl Lock {
    fn turned(&self, state: u64, wheel: u32, is_up: bool) -> u64 {
        let (unit, step) = (self.size.pow(wheel), if is_up { 1 } else { self.size - 1 });
        let digit = state / unit % self.size;
        state - digit * unit + (digit + step) % self.size * unit
    }

    fn near(&self, state: u64, moves: u64, random: &mut Rng) -> u64 {
        (0..moves)
            .fold(state, |state, _| self.turned(state, random.u32(..self.wheels), random.bool()))
    }
}

impl SearchSpace for Lock {
    type State = u64;
    /// Its number, where it leads, and its cost.
    type Action = (usize, u64, u32);
    type Cost = u32;

    fn actions(&self, &state: &u64) -> impl Iterator<Item = Self::Action> {
        let turns = (0..2 * self.wheels).map(move |turn| {
            (
                turn as usize,
                self.turned(state, turn / 2, turn % 2 == 0),
                self.costs[turn as usize / 2],
            )
        });
        let both = move |is_up| self.turned(self.turned(state, 0, is_up), self.wheels - 1, is_up);
        let pairs = [true, false].into_iter().filter(|_| self.turns_two_wheels);
        let shortcuts = self.shortcuts.iter().filter(move |shortcut| shortcut.0 == state);
        let all = turns.chain(pairs.map(move |is_up| (8 + usize::from(is_up), both(is_up), 1)));
        all.chain(shortcuts.map(|&(_, to)| (10, to, 1)))
            .filter(|step| !self.walls.contains(&step.1))
    }
    fn apply(&self, state: &mut u64, (_, to, cost): Self::Action) -> u32 {
        *state = to;
        cost
    }
    fn is_goal(&self, &state: &u64) -> bool {
        state == 0 || state == self.second_goal
    }
    fn move_number(&self, action: &Self::Action, _: usize) -> usize {
        action.0
    }
}

impl Rank for Lock {
    fn rank_count(&self) -> u64 {
        self.size.pow(self.wheels)
    }
    fn rank(&self, &state: &u64) -> u64 {
        state
    }
}

impl Unrank for Lock {
    fn unrank(&self, rank: u64) -> u64 {
        rank
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Mistake {
    OneWay,
    OneWayDense,
    SecondGoal,
    CountedTwice,
    FalseSymmetry,
    ProjectionDropsShortcut,
    StaleTable,
    BackwardLacksMove,
    RelaxedLacksMove,
    PruningAtWalls,
}
use Mistake::{
    BackwardLacksMove, CountedTwice, FalseSymmetry, OneWay, OneWayDense, ProjectionDropsShortcut,
    PruningAtWalls, RelaxedLacksMove, SecondGoal, StaleTable,
};

const MISTAKES: [Mistake; 10] = [
    OneWay,
    OneWayDense,
    SecondGoal,
    CountedTwice,
    FalseSymmetry,
    ProjectionDropsShortcut,
    StaleTable,
    BackwardLacksMove,
    RelaxedLacksMove,
    PruningAtWalls,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Came {
    True,
    Refused,
    Lie,
}

/// The lock with the `mistake`, where it matters for the way from `start`.
fn spoiled(clean: &Lock, mistake: Mistake, start: u64, random: &mut Rng) -> Lock {
    let [from, to] = [start, 0].map(|end| clean.near(end, random.u64(..4 * clean.size), random));
    let mut lock = clean.clone();
    match mistake {
        OneWay | OneWayDense | BackwardLacksMove => lock.shortcuts.push((from, to)),
        ProjectionDropsShortcut | StaleTable | RelaxedLacksMove => {
            lock.shortcuts = vec![(from, to), (to, from)];
        }
        SecondGoal => lock.second_goal = from,
        CountedTwice => lock.turns_two_wheels = true,
        FalseSymmetry => {}
        PruningAtWalls => {
            lock.walls = (0..clean.size)
                .map(|_| clean.near(start, 5, random))
                .filter(|&it| it != start)
                .collect();
        }
    }
    lock
}

/// What is done with the tables is right for the `clean` lock.
fn table(
    [clean, lock]: [&Lock; 2],
    (mistake, is_made): (Mistake, bool),
    bytes: usize,
) -> Result<Table<'_, u64>, BuildError> {
    let (none, size) = (Limits::none(), clean.size);
    let dense = |lock| Ok(Table::dense(PatternDatabase::build(lock, [0], &none)?, |&state| state));
    let (lower, upper) = (move |state: &u64| state % size, move |state: &u64| state / size);
    let plan = |lock| Table::plan(lock, [0], bytes);
    match mistake {
        OneWay | SecondGoal => plan(lock).build(&none),
        OneWayDense => dense(lock),
        StaleTable => dense(clean),
        BackwardLacksMove => plan(clean).backward().build(&none),
        RelaxedLacksMove => {
            Ok(Table::relaxed(plan(clean).projection(upper).build(&none)?, |&it| it))
        }
        PruningAtWalls => Ok(Table::max([])),
        CountedTwice | ProjectionDropsShortcut => Ok(Table::sum([
            plan(lock).projection(lower).build(&none)?,
            plan(lock).projection(upper).build(&none)?,
        ])),
        FalseSymmetry => {
            let image = move |&state: &u64| {
                let digit = if is_made { 2 * state } else { size - state % size };
                state - state % size + digit % size
            };
            Ok(plan(lock).build(&none)?.with_symmetries([image]))
        }
    }
}

fn try_one(seed: u64, is_large: bool, is_made: bool) -> (Mistake, Came) {
    let (mut random, mistake) = (Rng::with_seed(seed), MISTAKES[seed as usize % MISTAKES.len()]);
    let (wheels, size) = if is_large { (4, 24) } else { (random.u32(2..=3), random.u64(3..=9)) };
    let costs = std::array::from_fn(|_| random.u32(1..=2));
    let clean = Lock {
        wheels,
        size,
        costs,
        shortcuts: vec![],
        walls: vec![],
        turns_two_wheels: false,
        second_goal: 0,
    };
    let start = random.u64(..clean.rank_count());
    let lock = if is_made { spoiled(&clean, mistake, start, &mut random) } else { clean.clone() };
    let bytes = if is_large { 1 << random.u32(14..23) } else { 1 << random.u32(6..14) };
    let table = match table([&clean, &lock], (mistake, is_made), bytes) {
        Err(BuildError::Search(Error::Unsound(_))) => return (mistake, Came::Refused),
        table => table.unwrap(),
    };
    let limits = Limits::none().nodes(if is_large { 1 << 20 } else { 1 << 12 });
    let result = if mistake == PruningAtWalls {
        let pruning = MovePruning::learn(&clean, [0], 50).unwrap();
        DepthFirst::idastar(&lock, ByRef(&table)).pruning(&pruning).start(start).run(&limits)
    } else {
        let guided: Vec<_> = Algorithm::ALL.iter().filter(|one| one.uses_heuristic()).collect();
        let algorithm = match *random.choice(guided).unwrap() {
            Algorithm::IdaStarWithTable(_) => Algorithm::IdaStarWithTable(1000),
            algorithm => algorithm,
        };
        algorithm.start(&lock, [start], &table).run(&limits)
    };
    let outcome = match result {
        Err(Error::Unsound(_)) => return (mistake, Came::Refused),
        result => result.unwrap(),
    };
    let truth = dijkstra(&lock, start).unwrap().cost();
    let lies = truth
        .is_some_and(|truth| outcome.status == Status::Exhausted || outcome.lower_bound > truth);
    (mistake, if lies { Came::Lie } else { Came::True })
}

fn tally(cases: u64, is_large: bool, is_made: bool) -> impl Fn(Came) -> usize {
    let mut counts = BTreeMap::new();
    (0..cases).for_each(|seed| *counts.entry(try_one(seed, is_large, is_made)).or_insert(0) += 1);
    println!("large: {is_large}, with a mistake: {is_made}, {counts:?}");
    move |came| counts.iter().filter(|(key, _)| key.1 == came).map(|(_, count)| count).sum()
}

fn cases() -> (u64, u64) {
    let wanted = std::env::var("MISTAKES").unwrap_or("1500,0".into());
    let (small, large) = wanted.split_once(',').unwrap();
    (small.parse().unwrap(), large.parse().unwrap())
}

#[test]
fn no_mistake_in_a_small_space_gives_a_lie() {
    let (small, large) = cases();
    let count = tally(small, false, true);
    assert_eq!(count(Came::Lie), 0);
    assert!(count(Came::Refused) as u64 > small / 2);
    assert!(tally(large, true, true)(Came::Lie) as u64 <= large / 4);
}

#[test]
fn tables_that_are_used_rightly_are_never_refused() {
    let (small, large) = cases();
    for (cases, is_large) in [(small / 2, false), (large / 2, true)] {
        assert_eq!(tally(cases, is_large, false)(Came::True) as u64, cases);
    }
}
