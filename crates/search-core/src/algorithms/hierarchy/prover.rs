//! Answers "is this state's excess at most this slack?", on a stack of its own so that it can pause.
//!
//! Every answer is a fact about the state alone, whatever path led to it, so it can be remembered
//! or forgotten at will. That holds with skipped steps too: a step is skipped only where it is known
//! to fail. If `a` fails from a state and commutes with `b`, then `b` and `a` in turn fail as well.
//! And no slack is ever asked above a state's excess, so going straight back to it can only fail.

use super::Hierarchy;
use super::bounds::{Bounds, BoundsTable};
use super::exchange::Exchange;
use crate::SearchSpace;
use crate::memory::OutOfMemory;
use crate::run::Work;
use crate::space::hash::hash_key;

/// Frames that are paid for in one go. The stack then need not grow when the table of bounds has
/// taken the rest of the memory.
const FRAMES_AT_ONCE: usize = 256;

/// Without slack, a state's parts are looked at only once its steps have taken so many expansions.
const EXPANSIONS_BEFORE_PARTS: u64 = 16;

struct Question<State> {
    state: State,
    slack: u32,
    failed: u128,
    /// Whether the steps from the first state are wanted, and not only the answer.
    wants_path: bool,
}

/// A question that waits for the answer to another.
struct Frame<State, Key> {
    question: Question<State>,
    key: Key,
    /// Where the excesses of its parts begin in [`Inquiry::excesses`].
    first_excess: usize,
    phase: Phase,
    /// The count of expansions from which its parts are worth a look, if they have had none.
    weighs_at: u64,
    /// The count of expansions before its own.
    opened_at: u64,
}

#[derive(Clone, Copy)]
enum Phase {
    /// Finding the excess of its next part, which is at least `low`.
    Weighing { low: u32 },
    /// Trying `step`, and then the `untried` ones.
    Stepping { step: u32, untried: u128 },
}

enum Next<State> {
    Ask(Question<State>),
    Answer(bool),
}

pub(super) enum Finding<State> {
    /// With the states on the way, if the path was wanted.
    Within(Vec<State>),
    Beyond,
    Paused,
}

/// The work in progress on one question.
pub(super) struct Inquiry<State, Key> {
    stack: Vec<Frame<State, Key>>,
    excesses: Vec<u32>,
    pending: Option<Question<State>>,
}

impl<State, Key> Inquiry<State, Key> {
    pub fn new() -> Self {
        Self { stack: Vec::new(), excesses: Vec::new(), pending: None }
    }

    /// Drops the current question for a new one. The state's excess must be at least `slack`.
    pub fn ask(&mut self, state: State, slack: u32, wants_path: bool) {
        self.stack.clear();
        self.excesses.clear();
        self.pending = Some(Question { state, slack, failed: 0, wants_path });
    }
}

pub(super) struct Prover<S: SearchSpace, H: Hierarchy<S>> {
    pub hierarchy: H,
    pub table: BoundsTable<H::Key>,
    pub inquiry: Inquiry<S::State, H::Key>,
    pub exchange: Option<Exchange<H::Key>>,
}

impl<S: SearchSpace, H: Hierarchy<S>> Prover<S, H> {
    pub fn new(hierarchy: H) -> Self {
        Self { hierarchy, table: BoundsTable::new(), inquiry: Inquiry::new(), exchange: None }
    }

    /// The most that a split is known to need, and whether all are known exactly.
    pub fn bound_from_parts(&self, state: &S::State) -> (u32, bool) {
        let of_part = |index| {
            let part = self.hierarchy.part(state, index);
            let Bounds { low, high } = self.table.get(&self.hierarchy.key(&part));
            (low, low >= high || self.hierarchy.is_solved(&part))
        };
        let splits = (0..self.hierarchy.split_count(state)).map(|split| [2 * split, 2 * split + 1]);
        splits.map(|parts| parts.map(of_part)).fold((0, true), |(most, all), [a, b]| {
            (most.max(a.0.saturating_add(b.0)), all && a.1 && b.1)
        })
    }

    /// Swaps answers with the other searches, and drops the work that theirs make needless.
    pub fn confer(&mut self, work: &mut Work) {
        let Some(exchange) = &mut self.exchange else { return };
        for heard in exchange.swap().chunks(32) {
            for (key, _) in heard {
                self.table.prefetch(key);
            }
            for &(key, proved) in heard {
                self.table.tighten(key, proved, &mut work.budget);
            }
        }
        let is_answered = |Frame { question, key, .. }: &Frame<_, _>| {
            let Bounds { low, high } = self.table.get(key);
            low > question.slack || (high <= question.slack && !question.wants_path)
        };
        let Inquiry { stack, excesses, pending } = &mut self.inquiry;
        if let Some(frame) =
            stack.iter().position(is_answered).and_then(|top| stack.drain(top..).next())
        {
            // Asked again, it finds its answer in the table.
            excesses.truncate(frame.first_excess);
            *pending = Some(frame.question);
        }
    }

    /// Works on the question until the count reaches `last_expansion`.
    pub fn advance(
        &mut self,
        last_expansion: u64,
        work: &mut Work,
    ) -> Result<Finding<S::State>, OutOfMemory> {
        let Some(mut question) = self.inquiry.pending.take() else { return Ok(Finding::Paused) };
        loop {
            let is_solved = self.hierarchy.is_solved(&question.state);
            if is_solved && question.wants_path {
                let above = self.inquiry.stack.drain(..).map(|frame| frame.question.state);
                return Ok(Finding::Within(above.chain([question.state]).collect()));
            }
            let is_due = work.stats.expanded >= last_expansion;
            if is_due || self.inquiry.stack.len() == self.inquiry.stack.capacity() {
                let room = work
                    .budget
                    .reserve(&mut self.inquiry.stack, if is_due { 0 } else { FRAMES_AT_ONCE });
                if is_due || room.is_err() {
                    self.inquiry.pending = Some(question);
                    return room.map(|()| Finding::Paused);
                }
            }
            let mut next = if is_solved { Next::Answer(true) } else { self.open(question, work) };
            question = loop {
                match next {
                    Next::Ask(question) => break question,
                    Next::Answer(true) if self.inquiry.stack.is_empty() => {
                        return Ok(Finding::Within(Vec::new()));
                    }
                    Next::Answer(false) if self.inquiry.stack.is_empty() => {
                        return Ok(Finding::Beyond);
                    }
                    Next::Answer(is_within) => next = self.resume(is_within, work),
                }
            };
        }
    }

    #[inline]
    fn open(&mut self, question: Question<S::State>, work: &mut Work) -> Next<S::State> {
        let Question { ref state, slack, failed, wants_path } = question;
        let key = self.hierarchy.key(state);
        self.table.prefetch(&key);
        for index in 0..if slack > 0 { 2 * self.hierarchy.split_count(state) } else { 0 } {
            self.table.prefetch(&self.hierarchy.key(&self.hierarchy.part(state, index)));
        }
        // Without slack the steps cost less to find than a look-up does, and often there are none.
        let untried =
            if slack == 0 { self.hierarchy.steps(state, 0, &[], failed) & !failed } else { 0 };
        if slack == 0 && untried == 0 {
            return Next::Answer(false);
        }
        let Bounds { low, high } = self.table.get(&key);
        if low > slack || (high <= slack && !wants_path) {
            return Next::Answer(low <= slack);
        }
        work.stats.expanded += 1;
        if wants_path {
            work.stats.max_depth = work.stats.max_depth.max(self.inquiry.stack.len() as u64 + 1);
        }
        let (first_excess, phase) = (self.inquiry.excesses.len(), Phase::Weighing { low: 0 });
        let has_parts_left = slack == 0 && self.hierarchy.split_count(state) > 0;
        let weighs_at =
            if has_parts_left { work.stats.expanded + EXPANSIONS_BEFORE_PARTS } else { u64::MAX };
        self.inquiry.stack.push(Frame {
            question,
            key,
            first_excess,
            phase,
            weighs_at,
            opened_at: work.stats.expanded - 1,
        });
        if slack == 0 { self.step(untried, work) } else { self.weigh(0, work) }
    }

    /// Hands the top frame the answer that it waits for.
    #[inline]
    fn resume(&mut self, is_within: bool, work: &mut Work) -> Next<S::State> {
        let top = self.inquiry.stack.len() - 1;
        let frame = &mut self.inquiry.stack[top];
        match frame.phase {
            Phase::Weighing { low } if is_within => {
                self.inquiry.excesses.push(low);
                self.weigh(0, work)
            }
            Phase::Weighing { low } => self.weigh(self.hierarchy.next_slack(low), work),
            Phase::Stepping { .. } if is_within => self.close(true, work),
            Phase::Stepping { step, untried } => {
                frame.question.failed |= 1 << step;
                if untried == 0 || work.stats.expanded < frame.weighs_at {
                    return self.step(untried, work);
                }
                frame.weighs_at = u64::MAX;
                self.weigh(0, work)
            }
        }
    }

    /// Finds the excesses of the top frame's remaining parts, of which the next is at least
    /// `floor`, and then goes on to its steps.
    fn weigh(&mut self, mut floor: u32, work: &mut Work) -> Next<S::State> {
        let top = self.inquiry.stack.len() - 1;
        let frame = &mut self.inquiry.stack[top];
        let Question { ref state, slack, failed, .. } = frame.question;
        let known = self.inquiry.excesses.len() - frame.first_excess;
        for index in known..2 * self.hierarchy.split_count(state) {
            let spent = if index % 2 == 1 {
                self.inquiry.excesses[self.inquiry.excesses.len() - 1]
            } else {
                0
            };
            let part = self.hierarchy.part(state, index);
            let bounds = self.table.get(&self.hierarchy.key(&part));
            let low = bounds.low.max(std::mem::take(&mut floor));
            if low > slack - spent {
                return self.close(false, work);
            }
            if low < bounds.high {
                frame.phase = Phase::Weighing { low };
                return Next::Ask(Question {
                    state: part,
                    slack: low,
                    failed: 0,
                    wants_path: false,
                });
            }
            self.inquiry.excesses.push(low);
        }
        let steps = self.hierarchy.steps(
            state,
            slack,
            &self.inquiry.excesses[frame.first_excess..],
            failed,
        );
        self.inquiry.excesses.truncate(frame.first_excess);
        self.step(steps & !failed, work)
    }

    /// Takes the first of the top frame's `untried` steps that its slack can pay for.
    #[inline]
    fn step(&mut self, mut untried: u128, work: &mut Work) -> Next<S::State> {
        let top = self.inquiry.stack.len() - 1;
        let Frame { question, phase, key, .. } = &mut self.inquiry.stack[top];
        let number = self.exchange.as_ref().map_or(0, |exchange| exchange.number);
        while untried != 0 {
            let mut offered = untried;
            // All searches but the first begin somewhere else, where a subtree may be large.
            if number > 0 && question.slack > 0 {
                let count = u64::from(untried.count_ones());
                for _ in 0..hash_key(&(*key, number, count)) % count {
                    offered ^= 1 << self.hierarchy.next_step(&question.state, offered);
                }
            }
            let step = self.hierarchy.next_step(&question.state, offered);
            let mut state = question.state.clone();
            untried ^= 1 << step;
            work.stats.generated += 1;
            if let Some(slack) = question.slack.checked_sub(self.hierarchy.take(&mut state, step)) {
                *phase = Phase::Stepping { step, untried };
                let failed =
                    question.failed & self.hierarchy.commuting(step) | self.hierarchy.undoing(step);
                return Next::Ask(Question {
                    state,
                    slack,
                    failed,
                    wants_path: question.wants_path,
                });
            }
            question.failed |= 1 << step;
        }
        self.close(false, work)
    }

    /// Remembers the top frame's answer, and passes it on.
    #[inline]
    fn close(&mut self, is_within: bool, work: &mut Work) -> Next<S::State> {
        if let Some(Frame {
            question: Question { slack, .. }, key, first_excess, opened_at, ..
        }) = self.inquiry.stack.pop()
        {
            self.inquiry.excesses.truncate(first_excess);
            let proved = if is_within {
                Bounds { high: slack, ..Bounds::UNKNOWN }
            } else {
                Bounds { low: self.hierarchy.next_slack(slack), ..Bounds::UNKNOWN }
            };
            work.stats.stored += u64::from(self.table.tighten(key, proved, &mut work.budget));
            if let Some(exchange) = &mut self.exchange
                && work.stats.expanded - opened_at >= exchange.least_expansions()
            {
                exchange.outbox.push((key, proved));
            }
        }
        Next::Answer(is_within)
    }
}
