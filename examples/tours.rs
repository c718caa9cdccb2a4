//! The travelling salesman with time windows, as a command: `tours examples/inputs/tour.txt`.
//!
//! A van leaves place 0 at time 0, visits every other place once, and returns. It must reach each
//! place by the time that it closes, and waits if it is early. The cost is the travel time alone.
//!
//! A file holds whole numbers: the count of places, the travel times from each place to each, and each
//! place's opening and closing time. A `#` begins a comment.
use puzzle_text::{Numbers, ParseError};
use search_command::{Failure, Puzzle, Task};
use search_core::{Dominance, Rule, SearchSpace};

/// A set of places has a bit for each.
const MAX_PLACES: u32 = u128::BITS;
/// Up to this, no sum of times overflows.
const MAX_TIME: u32 = 10_000_000;

pub(crate) struct Tours {
    /// These two have a row for each place: the direct way from there, and the quickest.
    travel: Vec<Vec<u32>>,
    quickest: Vec<Vec<u32>>,
    opens: Vec<u32>,
    closes: Vec<u32>,
    /// The least travel into each place, and out of it.
    least: Vec<(u32, u32)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Van {
    /// The places that it has yet to visit, without place 0.
    left: u128,
    at: usize,
    time: u32,
    is_home: bool,
}

impl Van {
    /// All but the time.
    pub fn situation(&self) -> (u128, usize, bool) {
        (self.left, self.at, self.is_home)
    }
}

fn places(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

impl Tours {
    pub fn parse(text: &str) -> Result<(Self, Van), ParseError> {
        let mut numbers = Numbers::new(text);
        let count = numbers.next("the count of places", 1..=MAX_PLACES)? as usize;
        let (mut travel, mut opens, mut closes) = (vec![Vec::new(); count], Vec::new(), Vec::new());
        for (from, to) in (0..count * count).map(|index| (index / count, index % count)) {
            let what = format_args!("the travel time from place {from} to {to}");
            travel[from].push(numbers.next(what, 0..=MAX_TIME)?);
        }
        for at in 0..count {
            opens.push(numbers.next(format_args!("the time that place {at} opens"), 0..=MAX_TIME)?);
            let what = format_args!("the time that place {at} closes");
            closes.push(numbers.next(what, opens[at]..=MAX_TIME)?);
        }
        numbers.end("the last place's closing time")?;

        let mut quickest = travel.clone();
        for via in 1..count {
            for (from, to) in (0..count * count).map(|index| (index / count, index % count)) {
                let detour = quickest[from][via] + quickest[via][to];
                quickest[from][to] = quickest[from][to].min(detour);
            }
        }
        let least = (0..count).map(|at| {
            let ways = (0..count).filter(|&other| other != at);
            let (into, out) =
                (ways.clone().map(|from| travel[from][at]), ways.map(|to| travel[at][to]));
            (into.min().unwrap_or(0), out.min().unwrap_or(0))
        });
        let start =
            Van { left: (1..count).map(|at| 1 << at).sum(), at: 0, time: 0, is_home: false };
        Ok((Self { least: least.collect(), travel, quickest, opens, closes }, start))
    }

    fn arrival(&self, van: &Van, next: usize) -> u32 {
        self.opens[next].max(van.time + self.travel[van.at][next])
    }

    /// Each place that is left must be entered and left once.
    pub fn least_travel(&self, van: &Van) -> u32 {
        let ends = (self.least[0].0, self.least[van.at].1);
        let add = |(into, out), at: usize| (into + self.least[at].0, out + self.least[at].1);
        let (into, out) = places(van.left).fold(ends, add);
        if van.is_home { 0 } else { u32::max(into, out) }
    }
}

impl SearchSpace for Tours {
    type State = Van;
    type Action = usize; // the next place
    type Cost = u32;

    const HAS_UNDO: bool = false;

    fn actions(&self, van: &Van) -> impl Iterator<Item = usize> {
        let home = u128::from(van.left == 0 && !van.is_home);
        places(van.left | home).filter(|&next| {
            let (time, onward) = (self.arrival(van, next), &self.quickest[next]);
            let can_reach = |later: usize| time + onward[later] <= self.closes[later];
            time <= self.closes[next] && places(van.left & !(1 << next)).all(can_reach)
        })
    }
    fn apply(&self, van: &mut Van, next: usize) -> u32 {
        let (cost, time) = (self.travel[van.at][next], self.arrival(van, next));
        *van = Van { left: van.left & !(1 << next), at: next, time, is_home: next == 0 };
        cost
    }
    fn is_goal(&self, van: &Van) -> bool {
        van.is_home
    }
    fn dominance(&self) -> impl Dominance<Van> {
        Rule::new(Van::situation, |a, b| a.time <= b.time)
    }
}

impl Puzzle for Tours {
    const HEURISTICS: &[&str] = &["least-travel"];

    fn read(file: &str) -> Result<(Self, Van), Failure> {
        search_command::read_file(file.as_ref(), Self::parse)
    }
    fn write_move(&self, _: &Van, next: &usize) -> String {
        next.to_string()
    }
    fn solve(task: &mut Task<Self>) -> Result<(), Failure> {
        let tours = task.puzzle;
        task.search("least-travel", &|van: &Van| tours.least_travel(van))
    }
}

fn main() -> std::process::ExitCode {
    search_command::main::<Tours>("tours")
}

#[cfg(test)]
#[path = "tests/tours.rs"]
mod tests;
