//! The passes of a depth-first search: how the bound grows, and what each pass proves.

use super::walk::{Node, Pass, Walk};
use crate::cost::{Arithmetic, UNBOUNDED, level_of_length};
use crate::ledger::{Halt, Ledger, Meter};
use crate::memory::Budget;
use crate::path::replay;
use crate::{
    Cost, Guarantee, Heuristic, Limits, Observer, PathOf, Search, SearchResult, SearchSpace, Status,
};

/// How the bound of the next pass is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Schedule {
    /// One more move.
    Depth,
    /// The least f that was cut off.
    Least,
    /// A step that doubles until the work does.
    DoublingWork,
    /// The first f plus a margin that doubles, exclusive.
    Margin,
}

pub(super) struct Deepening<'a, S: SearchSpace, H, W> {
    engine: Engine<'a, S, H, W>,
    ledger: Ledger<S>,
}

struct Engine<'a, S: SearchSpace, H, W> {
    space: &'a S,
    heuristic: H,
    schedule: Schedule,
    starts: Vec<S::State>,
    next_start: usize,
    walk: W,
    pass: Pass,
    /// No solution has a lower f than this.
    floor: u64,
    first_floor: u64,
    /// The margin or the step, as a level.
    stride: u64,
    expanded_before_pass: u64,
    last_pass_work: u64,
}

impl<'a, S: SearchSpace, H: Heuristic<S>, W: Walk<S, H>> Deepening<'a, S, H, W> {
    pub fn new(
        space: &'a S,
        heuristic: H,
        schedule: Schedule,
        starts: Vec<S::State>,
        walk: W,
    ) -> Self {
        let engine = Engine {
            space,
            heuristic,
            schedule,
            next_start: starts.len(),
            starts,
            walk,
            pass: Pass::new(0, schedule == Schedule::Depth),
            floor: 0,
            first_floor: 0,
            stride: 0,
            expanded_before_pass: 0,
            last_pass_work: 0,
        };
        Self { engine, ledger: Ledger::new(Budget::default()) }
    }
}

impl<S: SearchSpace, H: Heuristic<S>, W: Walk<S, H>> Search<S> for Deepening<'_, S, H, W> {
    fn run_observed(&mut self, limits: &Limits, observer: &mut dyn Observer<S>) -> SearchResult<S> {
        self.ledger.run(limits, observer, |ledger, meter| self.engine.advance(ledger, meter))
    }

    fn most_promising(&self) -> Option<PathOf<S>> {
        let Engine { space, heuristic, walk, .. } = &self.engine;
        let mut states = walk.branch();
        let estimates = states.iter().map(|state| heuristic.value(&heuristic.init(state)));
        let (_, len) = estimates.zip(1..).filter_map(|(h, len)| Some((h?.level(), len))).min()?;
        states.truncate(len);
        replay(*space, states).ok()
    }
}

impl<S: SearchSpace, H: Heuristic<S>, W: Walk<S, H>> Engine<'_, S, H, W> {
    fn advance(&mut self, ledger: &mut Ledger<S>, meter: &mut Meter<S>) -> Result<Status, Halt> {
        if ledger.stats.iterations == 0 {
            // The first bound is the least f of a start, as if a pass had cut them all off.
            for index in 0..self.starts.len() {
                self.pass.least_cut = self.pass.least_cut.min(self.root(index)?.1);
            }
        }
        loop {
            let mut goal = self.walk.next_goal(&self.heuristic, &mut self.pass, ledger, meter)?;
            if goal.is_none() && self.next_start < self.starts.len() {
                let (root, f) = self.root(self.next_start)?;
                self.next_start += 1;
                if f > self.pass.limit {
                    self.pass.least_cut = self.pass.least_cut.min(f);
                } else if self.space.is_goal(&root.state) {
                    goal = Some(vec![root.state]);
                } else {
                    self.walk.begin(root);
                }
            } else if goal.is_none() {
                if ledger.best.is_some() {
                    return Ok(self.solved());
                }
                if self.pass.least_cut == UNBOUNDED {
                    return Ok(Status::Exhausted);
                }
                self.begin_pass(ledger);
            }
            if let Some(states) = goal {
                let path = replay(self.space, states)?;
                let cost = path.cost.level();
                ledger.offer(path, meter);
                let is_settled = match self.schedule {
                    Schedule::Depth | Schedule::Least => true,
                    Schedule::DoublingWork => cost <= self.floor,
                    Schedule::Margin => cost == 0,
                };
                if is_settled {
                    return Ok(self.solved());
                }
                self.pass.limit = self.pass.limit.min(cost - 1);
            }
        }
    }

    /// A start as a node, and its f: [`UNBOUNDED`] for a dead end.
    fn root(&self, index: usize) -> Result<(Node<S, H::Memo>, u64), Halt> {
        let state = self.starts[index].clone();
        let memo = self.heuristic.init(&state);
        let f = self.pass.f(self.space, &state, 0, self.heuristic.value(&memo))?;
        Ok((
            Node { state, g: S::Cost::ZERO, depth: 0, memo, previous: None },
            f.unwrap_or(UNBOUNDED),
        ))
    }

    fn begin_pass(&mut self, ledger: &mut Ledger<S>) {
        let is_first = ledger.stats.iterations == 0;
        let work = ledger.stats.expanded - self.expanded_before_pass;
        let doubled = S::Cost::add_levels(self.stride, self.stride);
        self.floor = self.pass.least_cut;
        let limit = match self.schedule {
            Schedule::Depth | Schedule::Least => self.floor,
            Schedule::DoublingWork if is_first => self.floor,
            Schedule::DoublingWork => {
                if work < 2 * self.last_pass_work {
                    self.stride =
                        doubled.max(S::Cost::subtract_levels(self.floor, self.pass.limit));
                } else if work > 4 * self.last_pass_work {
                    self.stride = S::Cost::scale_level(self.stride, 0.5);
                }
                self.floor.max(S::Cost::add_levels(self.pass.limit, self.stride))
            }
            Schedule::Margin => {
                if is_first {
                    self.first_floor = self.floor;
                }
                // A margin that cannot grow has reached the top of the range, which is searched too.
                let is_exclusive = is_first || doubled > self.stride;
                self.stride = if is_first { S::Cost::whole_level(1) } else { doubled };
                S::Cost::add_levels(self.first_floor, self.stride) - u64::from(is_exclusive)
            }
        };
        if self.pass.counts_moves {
            ledger.raise_lower(level_of_length(self.space.least_action_cost(), self.floor));
        } else if self.heuristic.is_admissible() {
            ledger.raise_lower(self.floor);
        }
        ledger.stats.iterations += 1;
        (self.expanded_before_pass, self.last_pass_work) = (ledger.stats.expanded, work);
        self.pass = Pass::new(limit, self.pass.counts_moves);
        self.next_start = 0;
        self.walk.new_pass();
    }

    fn solved(&self) -> Status {
        Status::Solved(match self.schedule {
            Schedule::Depth => Guarantee::FewestMoves,
            _ if self.heuristic.is_admissible() => Guarantee::Cheapest,
            _ => Guarantee::None,
        })
    }
}
