//! What the audits of one table have found, so that many small searches pay for one large check.

use crate::space::hash::StateMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The successors that may go into walking a small space again, and for each of its states at least:
/// because the space lies at another address, and because an answer has not agreed with the ledger.
const FOR_ANOTHER_ADDRESS: (u64, u64) = (1 << 18, 8);
const FOR_ANOTHER_ANSWER: (u64, u64) = (1 << 23, 32);
/// After so many successors in audits that a limit cut short, a space counts as large.
const FOR_CUT_AUDITS: u64 = 1 << 20;
const MOST_STAMPS: usize = 64;
pub(crate) const MOST_STATES: usize = 1 << 21;

/// Each state's true cost to a goal, by its hash.
pub(crate) type TrueCosts = StateMap<u64, f64>;

/// Clones share their entries. It plays no part in comparing tables.
#[derive(Clone)]
pub(crate) struct Ledger {
    number: u64,
    book: Arc<Mutex<Book>>,
}

#[derive(Default)]
struct Book {
    /// Of the states of small spaces that were walked to their end.
    costs: Arc<TrueCosts>,
    /// Where that space lay. A space at another address may be another space.
    address: usize,
    /// The combinations that have passed a thorough sample of a large space, and if that had a goal.
    sampled: Vec<(u64, bool)>,
    /// The successors of the audits that walked a space again, or were cut short.
    repeated: u64,
}

/// One search's request for an audit.
#[derive(Clone, Copy)]
pub(crate) struct Case {
    pub address: usize,
    pub stamp: u64,
    /// Whether the sample can include the surroundings of a goal.
    pub has_goal: bool,
}

/// The audit that a case is to get.
pub(crate) struct Scope {
    /// If not, it is a small share of the search's own work.
    pub is_thorough: bool,
    /// These states need not be walked again.
    pub known: Arc<TrueCosts>,
    /// Whether the ledger's costs may be of another space.
    doubts: bool,
}

/// How far an audit without a fault has come.
pub(crate) enum Coverage {
    Whole(Vec<(u64, f64)>),
    Sample,
    CutShort,
}

impl Ledger {
    /// One that grants no thorough audit, for a table that lasts only for one search.
    pub fn spent() -> Self {
        let ledger = Self::default();
        ledger.book().sampled.resize(MOST_STAMPS, (0, true));
        ledger
    }

    /// No other ledger has the same.
    #[inline]
    pub fn number(&self) -> u64 {
        self.number
    }

    fn book(&self) -> MutexGuard<'_, Book> {
        self.book.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` if the true cost from the `starts` is known, and the search `agrees` with it.
    pub fn consult(
        &self,
        case: Case,
        starts: &[u64],
        agrees: &dyn Fn(f64) -> bool,
    ) -> Option<Scope> {
        let book = self.book();
        let may_repeat =
            |(least, each): (u64, u64)| book.repeated < least.max(each * book.costs.len() as u64);
        let cost = starts
            .iter()
            .try_fold(f64::INFINITY, |least, start| Some(least.min(*book.costs.get(start)?)));
        let has_moved = book.address != case.address
            && !book.costs.is_empty()
            && may_repeat(FOR_ANOTHER_ADDRESS);
        if has_moved || cost.is_some_and(|cost| !agrees(cost)) {
            let is_thorough = may_repeat(FOR_ANOTHER_ANSWER);
            return Some(Scope { is_thorough, known: Arc::default(), doubts: true });
        }
        let covers =
            |&(stamp, had_goal): &(u64, bool)| stamp == case.stamp && had_goal >= case.has_goal;
        let is_thorough = book.sampled.len() < MOST_STAMPS && !book.sampled.iter().any(covers);
        cost.is_none().then(|| Scope { is_thorough, known: book.costs.clone(), doubts: false })
    }

    /// Enters an audit that has found no fault among so many `successors`.
    pub fn pass(&self, case: Case, scope: Scope, coverage: Coverage, successors: u64) {
        let Scope { is_thorough, known, doubts } = scope;
        drop(known);
        let book = &mut *self.book();
        let is_cut_short = matches!(coverage, Coverage::CutShort);
        if is_thorough && (doubts || is_cut_short) {
            book.repeated += successors;
        }
        if let Coverage::Whole(costs) = coverage {
            if doubts && is_thorough || book.costs.is_empty() {
                (book.costs, book.address) = (Arc::default(), case.address);
            }
            if book.costs.len() + costs.len() <= MOST_STATES {
                return Arc::make_mut(&mut book.costs).extend(costs);
            }
        }
        if is_thorough && (!is_cut_short || book.repeated > FOR_CUT_AUDITS) {
            book.sampled.push((case.stamp, case.has_goal));
        }
    }

    /// After a fault, the next search gets a thorough audit again.
    pub fn fail(&self) {
        let mut book = self.book();
        book.sampled.clear();
        book.repeated = 0;
    }
}

impl Scope {
    /// The same audit, without what is known.
    pub fn afresh(self) -> Self {
        Self { known: Arc::default(), doubts: true, ..self }
    }
}

impl Default for Ledger {
    fn default() -> Self {
        static LEDGERS: AtomicUsize = AtomicUsize::new(1);
        Self { number: LEDGERS.fetch_add(1, Ordering::Relaxed) as u64, book: Arc::default() }
    }
}

impl PartialEq for Ledger {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Ledger {}
