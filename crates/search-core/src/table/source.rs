//! What a table keeps for its audits.

use crate::heuristic::ledger::Ledger;
use crate::heuristic::origin::{Assumed, Facts, Goals, Origin, stamp_of};
use crate::space::hash::hash_key;
use std::sync::Arc;

/// An [`Origin`] that owns its parts.
pub(super) struct Source<'a, State> {
    pub ledger: Ledger,
    pub facts: Facts,
    pub goals: Option<Arc<Goals<'a, State>>>,
}

impl<State> Source<'_, State> {
    #[inline]
    pub fn origin(&self) -> Origin<'_, State> {
        let goals = self.goals.as_deref().map(|goals| goals as _);
        Origin { ledger: &self.ledger, facts: self.facts, goals }
    }

    pub fn and(self, other: Self) -> Self {
        Self { facts: self.facts.and(other.facts), goals: self.goals.or(other.goals), ..self }
    }

    /// After a step that takes the closure `F`, and a promise.
    pub fn assuming<F>(mut self, more: Assumed) -> Self {
        self.facts = self.facts.assuming(more);
        self.facts.stamp = stamp_of(self.facts.stamp, hash_key(&std::any::type_name::<F>()));
        self
    }
}

impl<State> Clone for Source<'_, State> {
    fn clone(&self) -> Self {
        Self { ledger: self.ledger.clone(), facts: self.facts, goals: self.goals.clone() }
    }
}
