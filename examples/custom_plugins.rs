//! A frontier and a closed set of one's own, plugged into Dijkstra's algorithm.
use search_core::closed::ClosedSet;
use search_core::frontier::{Discipline, Frontier, NodeId, Priority};
use search_core::memory::{Budget, OutOfMemory};
use search_core::{BestFirst, Limits, Search, SearchSpace, from_fn};

/// A vector that is kept in order, best last. Among equals the oldest goes first.
#[derive(Default)]
struct SortedList(Vec<(Priority, NodeId)>);

impl Frontier for SortedList {
    fn push(
        &mut self,
        node: NodeId,
        priority: Priority,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        // Growing through the budget is what makes a memory limit hold.
        budget.reserve(&mut self.0, 1)?;
        let place = self.0.partition_point(|(other, _)| *other > priority);
        self.0.insert(place, (priority, node));
        Ok(())
    }

    fn pop(&mut self) -> Option<NodeId> {
        self.0.pop().map(|(_, node)| node)
    }

    fn waiting(&self) -> Vec<NodeId> {
        self.0.iter().rev().map(|&(_, node)| node).collect()
    }

    fn clear(&mut self) {
        self.0.clear();
    }

    // Without this promise the search would not call its solution the cheapest.
    fn discipline(&self) -> Discipline {
        Discipline::LowestFirst
    }
}

/// For states that are bytes: a slot for each of the 256.
struct ByteSet {
    states: Vec<u8>,
    nodes: [Option<NodeId>; 256],
}

impl<S: SearchSpace<State = u8>> ClosedSet<S> for ByteSet {
    fn find(&self, _: &S, _: u64, state: &u8) -> Option<NodeId> {
        self.nodes[usize::from(*state)]
    }

    fn make_room(&mut self, _: &S, budget: &mut Budget) -> Result<(), OutOfMemory> {
        budget.reserve(&mut self.states, 1)
    }

    fn insert(&mut self, _: &S, _: u64, state: u8) {
        self.nodes[usize::from(state)] = Some(self.states.len() as NodeId);
        self.states.push(state);
    }

    fn state(&self, node: NodeId) -> &u8 {
        &self.states[node as usize]
    }

    fn clear(&mut self) {
        self.states.clear();
        self.nodes.fill(None);
    }
}

fn main() -> Result<(), search_core::Error> {
    let bytes =
        from_fn(|&n: &u8| [(n.wrapping_add(1), 1u32), (n.wrapping_mul(3), 2)], |&n| n == 200);
    let outcome = BestFirst::dijkstra(&bytes)
        .frontier(SortedList::default())
        .closed(ByteSet { states: Vec::new(), nodes: [None; 256] })
        .start(0)
        .run(&Limits::none())?;
    assert!(outcome.is_optimal());
    assert_eq!(outcome.cost(), search_core::dijkstra(&bytes, 0)?.cost());
    println!("{:?}: {:?}", outcome.status, outcome.solution.map(|path| path.states));
    Ok(())
}
