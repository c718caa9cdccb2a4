//! The cheapest way across a map on which each cell has its own cost to enter.
use search_core::{SearchSpace, astar};

/// A square map. A cell costs from 1 to 9, and 0 is a wall.
pub struct Grid {
    /// The cells in a row.
    pub side: u16,
    /// The costs, row by row.
    pub costs: Vec<u8>,
    /// The column and the row to reach.
    pub goal: (u16, u16),
}

impl Grid {
    /// The cost of entering a cell, or 0 if that is not possible.
    pub fn cost(&self, (x, y): (u16, u16)) -> u32 {
        let index = usize::from(y) * usize::from(self.side) + usize::from(x);
        if x < self.side && y < self.side { self.costs[index].into() } else { 0 }
    }

    /// No step costs less than 1, so this never overestimates.
    pub fn steps_to_goal(&self, (x, y): (u16, u16)) -> u32 {
        (x.abs_diff(self.goal.0) + y.abs_diff(self.goal.1)).into()
    }
}

impl SearchSpace for Grid {
    type State = (u16, u16);
    /// The cell to enter.
    type Action = (u16, u16);
    type Cost = u32;

    fn actions(&self, &(x, y): &(u16, u16)) -> impl Iterator<Item = (u16, u16)> {
        let around = [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))];
        around.into_iter().filter(|&cell| self.cost(cell) > 0)
    }

    fn apply(&self, at: &mut (u16, u16), cell: (u16, u16)) -> u32 {
        *at = cell;
        self.cost(cell)
    }

    fn is_goal(&self, at: &(u16, u16)) -> bool {
        *at == self.goal
    }
}

fn main() -> Result<(), search_core::Error> {
    let map = ["119111", "109101", "111101", "900001", "111911", "190111"];
    let costs = map.concat().bytes().map(|digit| digit - b'0').collect();
    let grid = Grid { side: 6, costs, goal: (0, 5) };

    let outcome = astar(&grid, (0, 0), |cell: &(u16, u16)| grid.steps_to_goal(*cell))?;
    match outcome.solution {
        Some(path) => println!("cost {}: {:?}", path.cost, path.actions),
        None => println!("there is no way"),
    }
    Ok(())
}
