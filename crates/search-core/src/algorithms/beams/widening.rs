//! Ever wider beams from the starts, for a space whose paths never turn back and all come to an end,
//! as in tours, schedules and packings. There a beam is A* on the best states of each depth:
//!
//! ```text
//! for widths that grow fourfold:
//!     run a beam in order of g + h, for a solution that is cheaper than the best
//!     no solution costs less than the least g + h that it has discarded
//!     if that is no less than the best solution: end
//! ```
//!
//! It leaves as soon as a space turns out to be of another kind, or a beam does not fit.

use super::beam::OneBeam;
use super::plan::Stretch;
use super::threads::Threads;
use crate::run::path::path_along;
use crate::run::{Ending, Engine, Evidence, Halt, Run, Total};
use crate::{Heuristic, PathOf, SearchSpace, StopReason};

const GROWTH: usize = 4;
const MAX_WIDTH: usize = 1 << 30;
/// The layers that a beam goes on for without coming nearer to a goal.
const PATIENCE: u64 = 256;
const CAUTIOUS_PATIENCE: u64 = 4;

pub(crate) struct Widening<S: SearchSpace, H: Heuristic<S>> {
    starts: Vec<S::State>,
    plan: Stretch,
    beam: Option<OneBeam<S, H::Memo>>,
    threads: Threads<S, H>,
    /// The beams that have ended since one found a better solution.
    pub beams_in_vain: u32,
}

impl<S: SearchSpace, H: Heuristic<S>> Widening<S, H> {
    pub fn new(starts: Vec<S::State>, threads: Threads<S, H>) -> Self {
        Self { starts, plan: Stretch::by_f(PATIENCE), beam: None, threads, beams_in_vain: 0 }
    }

    /// It then goes only where the heuristic leads it. A space that was written for A* may not expect
    /// to be asked about states far beyond the cheapest solution.
    pub fn cautious(self) -> Self {
        Self { plan: Stretch::by_f(CAUTIOUS_PATIENCE), ..self }
    }

    pub fn free(self, run: &mut Run<S>) {
        self.beam.into_iter().for_each(|beam| beam.free(run.budget()));
    }

    /// Takes in what a beam has found, and returns the ending unless a wider one is to follow.
    fn conclude(
        &mut self,
        beam: &OneBeam<S, H::Memo>,
        space: &S,
        run: &mut Run<S>,
    ) -> Result<Option<Ending>, Halt> {
        self.beams_in_vain += 1;
        if let Some(route) = beam.route() {
            run.offer(path_along(space, route)?);
            self.beams_in_vain = 0;
        }
        let findings = beam.findings();
        if beam.has_given_up {
            return Ok(Some(Ending::Incomplete));
        }
        let bound = findings.least_lost.min(run.best_cost().unwrap_or(Total::UNBOUNDED));
        if bound == Total::UNBOUNDED {
            return Ok(Some(Ending::Exhausted));
        }
        run.prove(Evidence::no_solution_below(bound));
        if run.is_settled() {
            return Ok(Some(Ending::Found));
        }
        self.plan.width *= GROWTH;
        self.plan.usual_depth = self.plan.usual_depth.max(beam.depth);
        let goes_on = findings.was_too_narrow && !findings.has_turned_back;
        Ok((!goes_on || self.plan.width >= MAX_WIDTH).then_some(Ending::Incomplete))
    }
}

impl<S: SearchSpace, H: Heuristic<S>> Engine<S, H> for Widening<S, H> {
    fn advance(&mut self, space: &S, heuristic: &H, run: &mut Run<S>) -> Result<Ending, Halt> {
        loop {
            run.check()?;
            let mut beam = self.beam.take().unwrap_or_else(|| {
                let limit = Total::from_code(run.work.left_out.max_cost);
                let most = run.best_cost().map_or(Some(limit), Total::just_below);
                let ends = (self.starts.clone(), None);
                OneBeam::new(self.plan, ends, most, None, self.threads.count(run))
            });
            let ending = match beam.advance((space, heuristic), self.threads, run) {
                Ok(()) => self.conclude(&beam, space, run)?,
                Err(Halt::Stop(StopReason::Memory)) => Some(Ending::Incomplete),
                Err(halt) => {
                    self.beam = Some(beam);
                    return Err(halt);
                }
            };
            beam.free(run.budget());
            if let Some(ending) = ending {
                return Ok(ending);
            }
        }
    }

    fn most_promising(&self, space: &S, heuristic: &H) -> Option<PathOf<S>> {
        path_along(space, self.beam.as_ref()?.most_promising(heuristic)?).ok()
    }

    fn starts(&self) -> Vec<S::State> {
        self.starts.clone()
    }
}
