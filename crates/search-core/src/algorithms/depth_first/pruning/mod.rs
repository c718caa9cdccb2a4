//! Move pruning: sequences of moves that a depth-first search need not try.
//!
//! The earliest of the cheapest solutions survives, and so does the earliest of the shortest. Neither
//! visits a state twice, so the check of the branch is safe, and some shard always holds it. A
//! transposition table could skip that very path for a later one, whose continuation is pruned.

mod automaton;
mod learn;

pub(crate) use automaton::History;

use crate::heuristic::ledger::Ledger;
use crate::run::audit::{PRUNING_CURE, Pruning};
use crate::run::witness::show;
use crate::{Error, SearchSpace};
use automaton::Automaton;
use std::fmt;
use std::ops::Range;

/// The number of a move. Higher ones are never pruned, which keeps the automaton small.
type Move = u8;

/// Sequences of moves that are redundant, for [`DepthFirst::pruning`](crate::DepthFirst::pruning).
///
/// Moves are known by their [numbers](SearchSpace::move_number), of which those up to 255 count. A
/// sequence is *redundant* if, in every state where it is legal, an *earlier* sequence leads to the
/// same state at no greater cost. Earlier means shorter, or else as long and with the lower number
/// where they first differ. The earliest of the best solutions has no such part, and so survives.
/// [`Checker::pruning`](crate::check::Checker::pruning) tests that.
///
/// ```
/// use search_core::{DepthFirst, Limits, MovePruning, Search, from_fn, heuristic::Zero};
///
/// let plane = from_fn(|&(x, y): &(i32, i32)| [((x + 1, y), 1u32), ((x, y + 1), 1)], |&s| s == (20, 20));
/// let pruning = MovePruning::learn(&plane, [(0, 0)], 100)?;
/// assert!(pruning.rules().eq([[1, 0]])); // up and then right is right and then up
///
/// let outcome = DepthFirst::idastar(&plane, Zero).pruning(&pruning).start((0, 0)).run(&Limits::none())?;
/// assert_eq!(outcome.cost(), Some(40)); // which would otherwise take 10¹² nodes
/// # Ok::<(), search_core::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct MovePruning {
    /// Shortest first, each after its length.
    rules: Vec<u8>,
    automaton: Automaton,
    ledger: Ledger,
}

impl MovePruning {
    /// Prunes the move `next` after `previous` wherever `is_redundant(previous, next)`, among the
    /// moves numbered below `moves`. Of two moves that commute, keep the lower number first.
    pub fn declare(moves: usize, is_redundant: impl Fn(usize, usize) -> bool) -> Self {
        let numbers = || (0..=Move::MAX).take(moves);
        let pairs = numbers().flat_map(|previous| numbers().map(move |next| [previous, next]));
        let redundant = pairs.filter(|pair| is_redundant(pair[0].into(), pair[1].into()));
        Self::from_bytes(redundant.flat_map(|[previous, next]| [2, previous, next]).collect())
    }

    /// Tries about so many `sequences` from the `samples`, shortest first, and prunes those that
    /// are redundant in all of them. Ten thousand take a few milliseconds.
    ///
    /// That is sound if **every state behaves as some sample does**: the same short sequences are
    /// legal in both, at the same costs, and those that meet from the sample meet from the state.
    /// If moves permute distinct pieces, any one state will do. Sliding tiles need a sample for each
    /// place of the blank. A map with walls needs all its cells.
    ///
    /// The rules are then tried on a few other states, and each search that uses them is
    /// [audited](crate::table#what-is-checked). One that fails gives [`Error::Unsound`].
    pub fn learn<S: SearchSpace>(
        space: &S,
        samples: impl IntoIterator<Item = S::State>,
        sequences: usize,
    ) -> Result<Self, Error> {
        learn::learn(space, &samples.into_iter().collect::<Vec<_>>(), sequences)
    }

    /// The sequences that are pruned, as numbers of moves, shortest first.
    pub fn rules(&self) -> impl Iterator<Item = &[u8]> + Clone {
        split(&self.rules)
    }

    /// The rules for storing: each one's length, and then its moves.
    pub fn as_bytes(&self) -> &[u8] {
        &self.rules
    }

    /// Takes back what [`as_bytes`](Self::as_bytes) gave. Nothing is checked, so keep a checksum.
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        let automaton = Automaton::new(&split(&bytes));
        Self { rules: bytes, automaton, ledger: Ledger::default() }
    }

    /// For each move, the history that it leads to from this one.
    #[inline]
    pub(crate) fn after(&self, history: History) -> &[History] {
        self.automaton.row(history)
    }
}

impl<S: SearchSpace> Pruning<S> for MovePruning {
    fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    fn try_at(&self, space: &S, state: &S::State, budget: &mut usize) -> Result<(), Error> {
        let Some((moves, end)) = self.lost_sequence(space, state, budget)? else { return Ok(()) };
        let (from, to) = (show(state), show(&end));
        let finding = format!(
            "the moves with the numbers {moves:?} are pruned, but no earlier ones lead from {from} to {to} as cheaply"
        );
        Err(Error::unsound(finding, PRUNING_CURE))
    }

    fn first_pruned(&self, numbers: &[usize]) -> Option<Range<usize>> {
        let mut history = History::EMPTY;
        let end = 1 + numbers.iter().position(|&number| {
            history = History::after(self.after(history), number);
            history == History::REDUNDANT
        })?;
        let is_ending = |rule: &&[Move]| {
            numbers[end.saturating_sub(rule.len())..end]
                .iter()
                .copied()
                .eq(rule.iter().map(|&one| one.into()))
        };
        Some(end - self.rules().find(is_ending)?.len()..end)
    }
}

fn split(mut bytes: &[u8]) -> impl Iterator<Item = &[Move]> + Clone {
    std::iter::from_fn(move || {
        let (&len, rest) = bytes.split_first()?;
        let rule;
        (rule, bytes) = rest.split_at_checked(len.into())?;
        Some(rule)
    })
}

impl fmt::Debug for MovePruning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "MovePruning({} rules)", self.rules().count())
    }
}
