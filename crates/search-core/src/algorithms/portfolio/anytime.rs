//! The anytime search: beams that find better and better solutions, beside an A* that proves.

use super::team::{Series, Team};
use crate::algorithms::beams::{BeamsEngine, Threads, Widening};
use crate::algorithms::best_first::AStar;
use crate::run::{Ending, Engine, Halt, Run, Subject, Tracked};
use crate::{Heuristic, Limits, PathOf, SearchResult, SearchSpace};

pub(super) const BEAMS_SHARE: u32 = 4;
pub(super) const PROVER_SHARE: u32 = 1;

/// The two as a team that is lent its space and its heuristic.
pub(crate) struct AnytimeEngine<S: SearchSpace, H: Heuristic<S>> {
    team: Team<Half<S, H>>,
    starts: Vec<S::State>,
    best: Option<PathOf<S>>,
}

#[allow(clippy::large_enum_variant)] // A team boxes its members.
enum Half<S: SearchSpace, H: Heuristic<S>> {
    Widening(Tracked<S, Widening<S, H>>),
    Beams(Tracked<S, BeamsEngine<S, H>>),
    Prover(Tracked<S, AStar<S, H::Memo>>),
}

impl<S: SearchSpace, H: Heuristic<S>> AnytimeEngine<S, H> {
    pub fn new(space: &S, starts: Vec<S::State>) -> Self {
        let mut team = Team::new();
        team.add(
            BEAMS_SHARE,
            Box::new(Half::Widening(Tracked::new(Widening::new(starts.clone(), Threads::ONE)))),
        );
        team.add(
            PROVER_SHARE,
            Box::new(Half::Prover(Tracked::new(AStar::astar(space, starts.clone())))),
        );
        Self { team, starts, best: None }
    }
}

impl<S: SearchSpace, H: Heuristic<S>> Engine<S, H> for AnytimeEngine<S, H> {
    fn advance(&mut self, space: &S, heuristic: &H, run: &mut Run<S>) -> Result<Ending, Halt> {
        let ended = self.team.advance((space, heuristic), run);
        self.best = run.best().cloned();
        ended
    }

    fn most_promising(&self, space: &S, heuristic: &H) -> Option<PathOf<S>> {
        self.best.clone().or_else(|| self.team.most_promising((space, heuristic)))
    }

    fn starts(&self) -> Vec<S::State> {
        self.starts.clone()
    }
}

impl<S: SearchSpace, H: Heuristic<S>> Series<S, (&S, &H)> for Half<S, H> {
    fn run(&mut self, (space, heuristic): (&S, &H), limits: &Limits) -> SearchResult<S> {
        match self {
            Self::Widening(beams) => beams.run(&Subject::new(space, heuristic), limits, &mut ()),
            Self::Beams(beams) => beams.run(&Subject::new(space, heuristic), limits, &mut ()),
            Self::Prover(prover) => prover.run(&Subject::new(space, heuristic), limits, &mut ()),
        }
    }

    fn most_promising(&self, (space, heuristic): (&S, &H)) -> Option<PathOf<S>> {
        match self {
            Self::Widening(beams) => beams.engine.most_promising(space, heuristic),
            Self::Beams(beams) => beams.engine.most_promising(space, heuristic),
            Self::Prover(prover) => prover.engine.most_promising(space, heuristic),
        }
    }

    fn hear(&mut self, _: S::Cost, best: Option<&PathOf<S>>) {
        if let Self::Beams(beams) = self {
            beams.engine.hear(best);
        }
    }

    fn move_on(&mut self) -> bool {
        let Self::Widening(beams) = self else { return false };
        *self = Self::Beams(Tracked::new(BeamsEngine::new(beams.engine.starts(), Threads::ONE)));
        true
    }
}
