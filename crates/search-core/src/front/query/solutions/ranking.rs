//! The solutions of an explicit graph in order of cost: Yen's algorithm, with Lawler's partition.
//!
//! The solutions not yet returned fall into classes, each with a fixed beginning and some nodes that
//! may not come next. One A* search finds the cheapest of a class, and is short because it knows each
//! node's distance to a goal. When that solution is returned, the rest of its class splits by where
//! a solution first leaves it.

use crate::Cost;
use crate::engine::{Halt, Total};
use crate::frontier::{BinaryHeap, Buckets, Frontier};
use crate::memory::{Budget, OutOfMemory};

/// The node before all starts.
pub(super) const SOURCE: u32 = 0;

#[derive(Clone, Copy)]
pub(super) struct Step<C> {
    pub from: u32,
    pub to: u32,
    pub cost: Total<C>,
}

/// Nodes from the source on, each with the cost so far.
pub(super) type NodeRoute<C> = Vec<(u32, Total<C>)>;

/// The limits of the whole list.
pub(super) trait Allowance {
    fn budget(&mut self) -> &mut Budget;
    fn count_expansion(&mut self) -> Result<(), Halt>;
}

struct Class<C> {
    /// The beginning, and then the rest of the cheapest solution if there is one.
    route: NodeRoute<C>,
    fixed: usize,
    barred_next: Vec<u32>,
}

/// What is known of a node.
#[derive(Clone, Copy)]
struct Mark<C> {
    to_goal: Total<C>,
    is_goal: bool,
    /// Where its steps begin. They end where those of the next node begin.
    first_step: usize,
    /// The rest holds only in the search of this number.
    search: u64,
    g: Total<C>,
    parent: u32,
    is_closed: bool,
}

pub(super) struct Ranking<C> {
    /// All that are known. After adding some, call [`Ranking::survey`].
    pub steps: Vec<Step<C>>,
    pub goals: Vec<u32>,
    marks: Vec<Mark<C>>,
    frontier: Buckets,
    searches: u64,
    /// Those that wait are `Some`. `order` holds the numbers of those with a solution.
    classes: Vec<Option<Class<C>>>,
    order: BinaryHeap,
    /// The class whose cheapest was returned last.
    returned: Option<Class<C>>,
}

impl<C: Cost> Ranking<C> {
    pub fn new() -> Self {
        let everything =
            Class { route: vec![(SOURCE, Total::ZERO)], fixed: 1, barred_next: Vec::new() };
        Self {
            steps: Vec::new(),
            goals: Vec::new(),
            marks: Vec::new(),
            frontier: Buckets::default(),
            searches: 0,
            classes: vec![Some(everything)],
            order: BinaryHeap::oldest_first(),
            returned: None,
        }
    }

    /// The cost of the next solution by the steps that are known.
    pub fn least_cost(&mut self, allowance: &mut dyn Allowance) -> Result<Option<Total<C>>, Halt> {
        if let Some(Class { route, fixed, mut barred_next }) = self.returned.take() {
            for length in fixed..route.len() {
                barred_next.push(route[length].0);
                let class = Class {
                    route: Vec::new(),
                    fixed: length,
                    barred_next: std::mem::take(&mut barred_next),
                };
                allowance.budget().charge(size_of_val(&class.barred_next[..]))?;
                let class = self.solve(class, &route[..length], self.classes.len(), allowance)?;
                allowance.budget().push(&mut self.classes, Some(class))?;
            }
            allowance.budget().free(route);
        }
        Ok(self.order.least().map(|least| Total::from_code(least.f)))
    }

    /// The solution that [`Ranking::least_cost`] spoke of.
    pub fn take_least(&mut self) -> Option<&NodeRoute<C>> {
        self.returned = self.classes[self.order.pop()? as usize].take();
        self.returned.as_ref().map(|class| &class.route)
    }

    /// Takes in the new steps and goals among `node_count` nodes, and solves each class again.
    pub fn survey(&mut self, node_count: usize, allowance: &mut dyn Allowance) -> Result<(), Halt> {
        let (to_goal, g) = (Total::UNBOUNDED, Total::ZERO);
        let blank = Mark {
            to_goal,
            is_goal: false,
            first_step: 0,
            search: 0,
            g,
            parent: SOURCE,
            is_closed: false,
        };
        allowance.budget().free(std::mem::take(&mut self.marks));
        self.marks = allowance.budget().filled(node_count + 1, blank)?;
        self.index_steps(|step| step.to, allowance.budget())?;
        self.measure_distances(allowance)?;
        self.index_steps(|step| step.from, allowance.budget())?;
        self.order.clear();
        for number in 0..self.classes.len() {
            if let Some(mut class) = self.classes[number].take() {
                let (old, fixed) = (std::mem::take(&mut class.route), class.fixed);
                self.classes[number] = Some(self.solve(class, &old[..fixed], number, allowance)?);
                allowance.budget().free(old);
            }
        }
        Ok(())
    }

    /// Sorts the steps by one of their ends, in linear time.
    fn index_steps(
        &mut self,
        end: impl Fn(&Step<C>) -> u32,
        budget: &mut Budget,
    ) -> Result<(), OutOfMemory> {
        self.marks.iter_mut().for_each(|mark| mark.first_step = 0);
        self.steps.iter().for_each(|step| self.marks[end(step) as usize].first_step += 1);
        let mut total = 0;
        for mark in &mut self.marks {
            total += mark.first_step;
            mark.first_step = total;
        }
        let mut sorted =
            budget.filled(total, Step { from: SOURCE, to: SOURCE, cost: Total::ZERO })?;
        for step in self.steps.iter().rev() {
            let place = &mut self.marks[end(step) as usize].first_step;
            *place -= 1;
            sorted[*place] = *step;
        }
        budget.free(std::mem::replace(&mut self.steps, sorted));
        Ok(())
    }

    fn steps_of(&self, node: u32) -> std::ops::Range<usize> {
        self.marks[node as usize].first_step..self.marks[node as usize + 1].first_step
    }

    /// Dijkstra's algorithm backwards from the goals.
    fn measure_distances(&mut self, allowance: &mut dyn Allowance) -> Result<(), Halt> {
        self.frontier.clear();
        for &goal in &self.goals {
            (self.marks[goal as usize].to_goal, self.marks[goal as usize].is_goal) =
                (Total::ZERO, true);
            self.frontier.push(goal, Total::<C>::ZERO.priority(Total::ZERO), allowance.budget())?;
        }
        while let Some(node) = self.frontier.pop() {
            if std::mem::replace(&mut self.marks[node as usize].is_closed, true) {
                continue;
            }
            allowance.count_expansion()?;
            for &Step { from, cost, .. } in &self.steps[self.steps_of(node)] {
                let distance = self.marks[node as usize].to_goal + cost;
                if distance < self.marks[from as usize].to_goal {
                    self.marks[from as usize].to_goal = distance;
                    self.frontier.push(from, distance.priority(Total::ZERO), allowance.budget())?;
                }
            }
        }
        Ok(())
    }

    /// Gives class `number` its route, and queues it if that is a solution.
    fn solve(
        &mut self,
        mut class: Class<C>,
        beginning: &[(u32, Total<C>)],
        number: usize,
        allowance: &mut dyn Allowance,
    ) -> Result<Class<C>, Halt> {
        let (last, _) = beginning[beginning.len() - 1];
        let goal = self.search(beginning, &class.barred_next, allowance)?;
        let parent = |&node: &u32| Some(self.marks[node as usize].parent).filter(|&up| up != last);
        let rest =
            std::iter::successors(goal, parent).map(|node| (node, self.marks[node as usize].g));
        allowance.budget().reserve(&mut class.route, beginning.len() + rest.clone().count())?;
        class.route.extend(beginning.iter().copied().chain(rest));
        class.route[beginning.len()..].reverse();
        if let Some(goal) = goal {
            self.order.push(
                number as u32,
                self.marks[goal as usize].g.priority(Total::ZERO),
                allowance.budget(),
            )?;
        }
        Ok(class)
    }

    /// A* from the end of `beginning`, and never back to it. Returns the goal.
    fn search(
        &mut self,
        beginning: &[(u32, Total<C>)],
        barred_next: &[u32],
        allowance: &mut dyn Allowance,
    ) -> Result<Option<u32>, Halt> {
        self.searches += 1;
        self.frontier.clear();
        for &(node, g) in beginning {
            let mark = &mut self.marks[node as usize];
            (mark.search, mark.g, mark.is_closed) = (self.searches, g, true);
        }
        let (mut node, mut barred) = (beginning[beginning.len() - 1].0, barred_next);
        while !self.marks[node as usize].is_goal {
            allowance.count_expansion()?;
            for &Step { to, cost, .. } in &self.steps[self.steps_of(node)] {
                let g = self.marks[node as usize].g + cost;
                let mark = &mut self.marks[to as usize];
                let is_better = mark.search != self.searches || !mark.is_closed && g < mark.g;
                if is_better && mark.to_goal != Total::UNBOUNDED && !barred.contains(&to) {
                    (mark.search, mark.g, mark.parent, mark.is_closed) =
                        (self.searches, g, node, false);
                    self.frontier.push(
                        to,
                        (g + mark.to_goal).priority(mark.to_goal),
                        allowance.budget(),
                    )?;
                }
            }
            barred = &[];
            while self.marks[node as usize].is_closed {
                let Some(next) = self.frontier.pop() else { return Ok(None) };
                node = next;
            }
            self.marks[node as usize].is_closed = true;
        }
        Ok(Some(node))
    }
}
