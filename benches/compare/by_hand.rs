//! The rivals on square sliding tiles with Manhattan distance: loops written for this puzzle alone,
//! and `pathfinding` on the same packed state with the same updated estimate.

use crate::table::Found;
use pathfinding::prelude as peer;
use std::cell::Cell;
use std::hash::{Hash, Hasher};
use tiles_domain::Board;

const NO_CELL: u8 = u8::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Position {
    nibbles: u64,
    blank: u8,
    estimate: u8,
}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.nibbles);
    }
}

pub struct Rivals {
    start: Position,
    /// For each cell, its neighbours in the order up, left, right, down, and how many they are.
    around: [([u8; 4], usize); 16],
    steps_home: [[u8; 16]; 16],
}

impl Rivals {
    /// For the goal 0, 1, 2, ...
    pub fn new(board: &Board) -> Self {
        let (side, tiles) = (board.shape().rows(), board.tiles());
        let apart = |a: usize, b: usize| {
            ((a / side).abs_diff(b / side) + (a % side).abs_diff(b % side)) as u8
        };
        let around = std::array::from_fn(|cell| {
            let near: Vec<_> = (0..tiles.len()).filter(|&other| apart(cell, other) == 1).collect();
            (
                std::array::from_fn(|index| near.get(index).map_or(NO_CELL, |&near| near as u8)),
                near.len(),
            )
        });
        let mut start = Position { nibbles: 0, blank: 0, estimate: 0 };
        for (cell, &tile) in tiles.iter().enumerate() {
            start.nibbles |= u64::from(tile) << (4 * cell);
            if tile == 0 {
                start.blank = cell as u8;
            } else {
                start.estimate += apart(cell, tile.into());
            }
        }
        let steps_home = std::array::from_fn(|tile| std::array::from_fn(|cell| apart(tile, cell)));
        Self { start, around, steps_home }
    }

    #[inline]
    fn children(&self, parent: Position, skipped: u8) -> impl Iterator<Item = Position> {
        let (cells, count) = &self.around[usize::from(parent.blank % 16)];
        cells[..*count].iter().filter(move |&&cell| cell != skipped).map(move |&cell| {
            let tile = (parent.nibbles >> (4 * cell)) % 16;
            let steps = |cell: u8| self.steps_home[tile as usize][usize::from(cell % 16)];
            Position {
                nibbles: parent.nibbles - (tile << (4 * cell)) + (tile << (4 * parent.blank)),
                blank: cell,
                estimate: parent.estimate - steps(cell) + steps(parent.blank),
            }
        })
    }

    pub fn idastar(&self) -> Found {
        let (mut bound, mut generated) = (self.start.estimate, 0);
        while !self.reaches_goal(self.start, NO_CELL, bound, &mut generated) {
            bound += 2;
        }
        Found::new(bound, generated)
    }

    fn reaches_goal(&self, at: Position, came_from: u8, moves: u8, generated: &mut u64) -> bool {
        for child in self.children(at, came_from) {
            *generated += 1;
            if child.estimate < moves
                && (child.estimate == 0 || self.reaches_goal(child, at.blank, moves - 1, generated))
            {
                return true;
            }
        }
        false
    }

    /// Stacks by f and h, 16-byte nodes in one vector, and an open-addressed table of their numbers.
    pub fn astar(&self) -> Found {
        #[derive(Clone, Copy)]
        struct Node {
            nibbles: u64,
            parent: u32,
            small: [u8; 4],
        }
        fn slot_for(nibbles: u64, table: &[u32], nodes: &[Node]) -> usize {
            let mut slot = (nibbles.wrapping_mul(0xD6E8_FEB8_6659_FD93)
                >> (64 - table.len().ilog2())) as usize;
            while table[slot] != 0 && nodes[table[slot] as usize].nibbles != nibbles {
                slot = (slot + 1) & (table.len() - 1);
            }
            slot
        }
        let node = |at: Position, parent, g, came_from| Node {
            nibbles: at.nibbles,
            parent,
            small: [at.blank, at.estimate, g, came_from],
        };
        let stack_of = |g: u8, h: u8| usize::from(g + h) * 64 + usize::from(h);

        // Node 0 is never used, so that 0 can mark a free slot.
        let mut nodes = vec![node(self.start, 0, 0, NO_CELL); 2];
        let (mut table, mut stacks) = (vec![0; 1024], vec![Vec::new(); 82 * 64]);
        let (mut lowest, mut generated) = (stack_of(0, self.start.estimate), 0);
        let slot = slot_for(self.start.nibbles, &table, &nodes);
        table[slot] = 1;
        stacks[lowest].push(1u32);
        loop {
            while stacks[lowest].is_empty() {
                lowest += 1;
            }
            let number = stacks[lowest].pop().unwrap_or_default();
            let Node { nibbles, parent, small: [blank, estimate, g, came_from] } =
                nodes[number as usize];
            if estimate == 0 {
                std::hint::black_box(parent);
                return Found::new(g, generated);
            }
            if stack_of(g, estimate) != lowest {
                continue;
            }
            for child in self.children(Position { nibbles, blank, estimate }, came_from) {
                generated += 1;
                let (slot, reached) =
                    (slot_for(child.nibbles, &table, &nodes), node(child, number, g + 1, blank));
                match table[slot] as usize {
                    0 => {
                        table[slot] = nodes.len() as u32;
                        nodes.push(reached);
                    }
                    known if g + 1 < nodes[known].small[2] => nodes[known] = reached,
                    _ => continue,
                }
                stacks[stack_of(g + 1, child.estimate)].push(table[slot]);
                lowest = lowest.min(stack_of(g + 1, child.estimate));
            }
            if 2 * nodes.len() > table.len() {
                table = vec![0; 4 * table.len()];
                for number in 1..nodes.len() {
                    let slot = slot_for(nodes[number].nibbles, &table, &nodes);
                    table[slot] = number as u32;
                }
            }
        }
    }

    fn counted<'a>(
        &'a self,
        at: Position,
        count: &'a Cell<u64>,
    ) -> impl Iterator<Item = Position> + 'a {
        self.children(at, NO_CELL).inspect(|_| count.set(count.get() + 1))
    }

    pub fn peer_idastar(&self) -> Found {
        let count = Cell::new(0);
        let steps = |at: &Position| self.counted(*at, &count).map(|child| (child, 1u32));
        let path =
            peer::idastar(&self.start, steps, |at| at.estimate.into(), |at| at.estimate == 0);
        Found::new(path.expect("a solvable board").1, count.get())
    }

    pub fn peer_astar(&self) -> Found {
        let count = Cell::new(0);
        let steps = |at: &Position| self.counted(*at, &count).map(|child| (child, 1u32));
        let path = peer::astar(&self.start, steps, |at| at.estimate.into(), |at| at.estimate == 0);
        Found::new(path.expect("a solvable board").1, count.get())
    }

    pub fn peer_bfs(&self) -> Found {
        let count = Cell::new(0);
        let path = peer::bfs(&self.start, |at| self.counted(*at, &count), |at| at.estimate == 0);
        Found::new(path.expect("a solvable board").len() as u64 - 1, count.get())
    }
}
