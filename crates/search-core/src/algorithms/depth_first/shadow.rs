//! Follows a lazy walk from outside, so that its loop need not report the successors that it cuts off.

use super::moving::Untried;
use crate::SearchSpace;
use crate::run::step::Fate;
use crate::run::{Run, Shown};

pub(super) struct Shadow<S: SearchSpace, I> {
    /// The nodes of the branch, each with the actions that have not been shown.
    branch: Vec<(Shown<S>, I)>,
    /// The search's counts, as far as they have been shown.
    expanded: u64,
    generated: u64,
}

impl<S: SearchSpace, I: Untried<S>> Shadow<S, I> {
    pub fn new() -> Self {
        Self { branch: Vec::new(), expanded: 0, generated: 0 }
    }

    pub fn clear(&mut self) {
        self.branch.clear();
    }

    /// The walk is about to expand `node`. After a pause it may say so again.
    #[cold]
    #[inline(never)]
    pub fn show_expansion(&mut self, node: Shown<S>, actions: I, run: &mut Run<S>) {
        if self.expanded == run.stats().expanded {
            self.expanded += 1;
            run.show_removed((&node.state, node.g, node.depth), Fate::Closed);
            self.branch.push((node, actions));
        }
    }

    /// Shows what the walk has made since the last call. It went on after all but the `last`.
    #[cold]
    #[inline(never)]
    pub fn show_successors(
        &mut self,
        space: &S,
        estimate: &dyn Fn(&S::State) -> Option<S::Cost>,
        last: Fate,
        run: &mut Run<S>,
    ) {
        while self.generated < run.stats().generated && run.watches_tree {
            let Some((parent, actions)) = self.branch.last_mut() else { return };
            let Some(action) = actions.next_action(space) else {
                self.branch.pop();
                continue;
            };
            self.generated += 1;
            let child = parent.child(space, action);
            let fate = if self.generated == run.stats().generated { last } else { Fate::Pruned };
            run.show_created(&child, estimate(&child.state), fate, false);
        }
    }
}
