//! The solutions of an explicit graph in order of cost: Yen's algorithm, with Lawler's partition.
//!
//! The solutions not yet returned fall into classes, each with the beginning of an earlier solution
//! and some steps that may not come next. A class waits with a lower bound, and in its turn one A*
//! search finds its cheapest solution. That search is short, because it knows each node's distance to
//! a goal. When the solution is returned, the rest of its class splits by where a solution first
//! leaves it.

use crate::Cost;
use crate::frontier::{BinaryHeap, Buckets, Frontier, Priority};
use crate::memory::{Budget, OutOfMemory};
use crate::run::{Halt, Total, Work};

/// The node before all starts.
pub(super) const SOURCE: u32 = 0;

/// An action between two nodes.
#[derive(Clone, Copy)]
pub(super) struct Hop<C: Cost> {
    pub from: u32,
    pub to: u32,
    /// Hops from one node that agree in this are the same.
    pub choice: u32,
    pub cost: Total<C>,
}

struct Class<C: Cost> {
    /// It begins with the first `fixed` hops of this solution, which lead to `node` for `g`.
    solution: usize,
    fixed: usize,
    node: u32,
    g: Total<C>,
    barred_choices: Vec<u32>,
}

/// What is known of a node.
#[derive(Clone, Copy)]
struct Mark<C: Cost> {
    to_goal: Total<C>,
    is_goal: bool,
    /// Where its hops begin. They end where those of the next node begin.
    first_hop: usize,
    /// A solution that it lies on, and after how many hops.
    place: (usize, usize),
    /// The rest holds only in the search of this number.
    search: u64,
    g: Total<C>,
    last_hop: usize,
    is_closed: bool,
}

/// What comes next among the known hops.
pub(super) enum Next<'a, C: Cost> {
    Solution(&'a [Hop<C>]),
    /// The code of a lower bound, which is more than was allowed.
    Dearer(u64),
    Nothing,
}

pub(super) struct Yen<C: Cost> {
    /// All that are known. After adding some, call [`Yen::take_stock`].
    pub hops: Vec<Hop<C>>,
    pub goals: Vec<u32>,
    marks: Vec<Mark<C>>,
    frontier: Buckets,
    searches: u64,
    /// An empty one, and then those that were returned.
    solutions: Vec<Vec<Hop<C>>>,
    /// The one whose nodes all have their places.
    marked: usize,
    /// Those that wait are `Some`. `order` holds the numbers of those that may have a solution.
    classes: Vec<Option<Class<C>>>,
    order: BinaryHeap,
}

impl<C: Cost> Yen<C> {
    pub fn new() -> Self {
        let everything = Class {
            solution: 0,
            fixed: 0,
            node: SOURCE,
            g: Total::ZERO,
            barred_choices: Vec::new(),
        };
        Self {
            hops: Vec::new(),
            goals: Vec::new(),
            marks: Vec::new(),
            frontier: Buckets::default(),
            searches: 0,
            solutions: vec![Vec::new()],
            marked: 0,
            classes: vec![Some(everything)],
            order: BinaryHeap::oldest_first(),
        }
    }

    /// The next solution, if the code of its cost is at most `most`.
    pub fn next(&mut self, most: u64, work: &mut Work) -> Result<Next<'_, C>, Halt> {
        while let Some(Priority { f: bound, .. }) = self.order.least() {
            if bound > most {
                return Ok(Next::Dearer(bound));
            }
            let Some(number) = self.order.pop() else { break };
            let Some(class) = self.classes[number as usize].take() else { continue };
            if let Some(goal) = self.search(&class, work)? {
                let cost = self.marks[goal as usize].g;
                if cost.code <= self.order.least().map_or(most, |rival| rival.f.min(most)) {
                    self.split(class, goal, &mut work.budget)?;
                    return Ok(Next::Solution(&self.solutions[self.solutions.len() - 1]));
                }
                self.order.push(number, cost.priority(Total::ZERO), &mut work.budget)?;
            }
            self.classes[number as usize] = Some(class);
        }
        Ok(Next::Nothing)
    }

    /// Takes in the new hops and goals among `node_count` nodes, and gives each class its bound again.
    pub fn take_stock(&mut self, node_count: usize, work: &mut Work) -> Result<(), Halt> {
        let (to_goal, g) = (Total::UNBOUNDED, Total::ZERO);
        let blank = Mark {
            to_goal,
            is_goal: false,
            first_hop: 0,
            place: (0, usize::MAX),
            search: 0,
            g,
            last_hop: 0,
            is_closed: false,
        };
        work.budget.free(std::mem::take(&mut self.marks));
        (self.marks, self.marked) = (work.budget.filled(node_count + 1, blank)?, 0);
        self.index_hops(|hop| hop.to, &mut work.budget)?;
        self.measure_distances(work)?;
        self.index_hops(|hop| hop.from, &mut work.budget)?;
        self.order.clear();
        Ok((0..self.classes.len()).try_for_each(|number| self.queue(number, &mut work.budget))?)
    }

    /// Sorts the hops by one of their ends, in linear time.
    fn index_hops(
        &mut self,
        end: impl Fn(&Hop<C>) -> u32,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        self.marks.iter_mut().for_each(|mark| mark.first_hop = 0);
        self.hops.iter().for_each(|hop| self.marks[end(hop) as usize].first_hop += 1);
        let mut total = 0;
        for mark in &mut self.marks {
            total += mark.first_hop;
            mark.first_hop = total;
        }
        let mut sorted =
            budget.filled(total, Hop { from: SOURCE, to: SOURCE, choice: 0, cost: Total::ZERO })?;
        for hop in self.hops.iter().rev() {
            let place = &mut self.marks[end(hop) as usize].first_hop;
            *place -= 1;
            sorted[*place] = *hop;
        }
        budget.free(std::mem::replace(&mut self.hops, sorted));
        Ok(())
    }

    fn hops_of(&self, node: u32) -> std::ops::Range<usize> {
        self.marks[node as usize].first_hop..self.marks[node as usize + 1].first_hop
    }

    /// Dijkstra's algorithm backwards from the goals.
    fn measure_distances(&mut self, work: &mut Work) -> Result<(), Halt> {
        self.frontier.clear();
        for &goal in &self.goals {
            let mark = &mut self.marks[goal as usize];
            (mark.to_goal, mark.is_goal) = (Total::ZERO, true);
            self.frontier.push(goal, mark.to_goal.priority(Total::ZERO), &mut work.budget)?;
        }
        while let Some(node) = self.next_open() {
            work.check()?;
            work.stats.expanded += 1;
            for &Hop { from, cost, .. } in &self.hops[self.hops_of(node)] {
                let distance = self.marks[node as usize].to_goal + cost;
                if distance < self.marks[from as usize].to_goal {
                    self.marks[from as usize].to_goal = distance;
                    self.frontier.push(from, distance.priority(Total::ZERO), &mut work.budget)?;
                }
            }
        }
        Ok(())
    }

    fn next_open(&mut self) -> Option<u32> {
        let Self { frontier, marks, .. } = self;
        std::iter::from_fn(|| frontier.pop())
            .find(|&node| !std::mem::replace(&mut marks[node as usize].is_closed, true))
    }

    fn mark_places(&mut self, solution: usize) {
        if std::mem::replace(&mut self.marked, solution) != solution {
            for (hop, place) in self.solutions[solution].iter().zip(1..) {
                self.marks[hop.to as usize].place = (solution, place);
            }
        }
    }

    /// A lower bound on the solutions of `class` that take `hop` after `g`, if there can be any.
    fn bound_by(&self, class: &Class<C>, g: Total<C>, hop: &Hop<C>) -> Option<Priority> {
        let Mark { to_goal, is_goal, place: (solution, place), .. } = self.marks[hop.to as usize];
        let is_barred = solution == class.solution && place <= class.fixed
            || hop.from == class.node && class.barred_choices.contains(&hop.choice);
        // The same costs, added up from the other end, may round to less.
        let f = g + hop.cost + to_goal;
        let least = if is_goal { f } else { Total::from_code(f.least()) };
        (!is_barred && to_goal != Total::UNBOUNDED).then(|| least.priority(to_goal))
    }

    /// Lets a class wait for its turn, if it may have a solution.
    fn queue(&mut self, number: usize, budget: &mut Budget) -> Result<(), OutOfMemory> {
        let Some(class) = self.classes[number].take() else { return Ok(()) };
        self.mark_places(class.solution);
        let hops = self.hops[self.hops_of(class.node)].iter();
        let bound = hops.filter_map(|hop| self.bound_by(&class, class.g, hop)).min();
        self.classes[number] = Some(class);
        bound.map_or(Ok(()), |bound| self.order.push(number as u32, bound, budget))
    }

    /// A* from the end of a class's beginning, and never back to it. Returns the goal.
    fn search(&mut self, class: &Class<C>, work: &mut Work) -> Result<Option<u32>, Halt> {
        self.mark_places(class.solution);
        self.searches += 1;
        self.frontier.clear();
        let mut node = class.node;
        self.marks[node as usize].g = class.g;
        while !self.marks[node as usize].is_goal {
            work.check()?;
            work.stats.expanded += 1;
            for index in self.hops_of(node) {
                let (hop, g) = (self.hops[index], self.marks[node as usize].g);
                let Some(bound) = self.bound_by(class, g, &hop) else { continue };
                let mark = &mut self.marks[hop.to as usize];
                if mark.search != self.searches || g + hop.cost < mark.g {
                    (mark.search, mark.g, mark.last_hop, mark.is_closed) =
                        (self.searches, g + hop.cost, index, false);
                    self.frontier.push(hop.to, bound, &mut work.budget)?;
                }
            }
            let Some(next) = self.next_open() else { return Ok(None) };
            node = next;
        }
        Ok(Some(node))
    }

    /// Keeps the solution that the last search has found, and makes classes of the others in its own.
    fn split(
        &mut self,
        mut class: Class<C>,
        goal: u32,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        let (mut hops, mut node) = (Vec::new(), goal);
        while node != class.node {
            budget.push(&mut hops, self.hops[self.marks[node as usize].last_hop])?;
            node = hops[hops.len() - 1].from;
        }
        budget.reserve(&mut hops, class.fixed)?;
        hops.extend(self.solutions[class.solution][..class.fixed].iter().rev());
        hops.reverse();
        let (solution, len, mut g) = (self.solutions.len(), hops.len(), class.g);
        budget.push(&mut self.solutions, hops)?;
        for fixed in class.fixed..len {
            let (hop, mut barred_choices) =
                (self.solutions[solution][fixed], std::mem::take(&mut class.barred_choices));
            budget.charge(size_of::<[u32; 8]>())?;
            barred_choices.push(hop.choice);
            budget.push(
                &mut self.classes,
                Some(Class { solution, fixed, node: hop.from, g, barred_choices }),
            )?;
            self.queue(self.classes.len() - 1, budget)?;
            g = g + hop.cost;
        }
        Ok(())
    }
}
