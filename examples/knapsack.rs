//! Maximising: the most valuable load that fits a knapsack.
//!
//! A search minimises, so leaving an item behind costs its value. An upper bound on the value that
//! can still be packed then becomes a lower bound on the cost.
use search_core::depth_first::Expansion;
use search_core::duplicates::UndoOnly;
use search_core::{DepthFirst, Limits, Search, SearchSpace};
use std::ops::Range;

/// Something to pack.
#[derive(Clone, Copy)]
pub struct Item {
    /// At least 1.
    pub weight: u32,
    /// What it is worth.
    pub value: u32,
}

/// Seeded items whose values go with their weights, which makes the choice hard. The best value
/// for its weight comes first.
pub fn items(count: usize, seed: u64) -> Vec<Item> {
    let mut random = fastrand::Rng::with_seed(seed);
    let item = |weight| Item { weight, value: weight + 100 };
    let mut items: Vec<_> = (0..count).map(|_| item(random.u32(1..1000))).collect();
    items.sort_by(|a, b| (b.value * a.weight).cmp(&(a.value * b.weight)));
    items
}

/// The most that `items` could add in `room` if one of them could be cut.
pub fn upper_bound(items: &[Item], mut room: u32) -> u32 {
    let mut value = 0;
    for item in items {
        if item.weight > room {
            return value + item.value * room / item.weight;
        }
        (value, room) = (value + item.value, room - item.weight);
    }
    value
}

/// How many of `items` come before the first that fits in `room`.
pub fn too_heavy(items: &[Item], room: u32) -> usize {
    items.iter().position(|item| item.weight <= room).unwrap_or(items.len())
}

/// A state is the next item that fits, and the room that is left.
pub(crate) struct Knapsack<'a> {
    items: &'a [Item],
    /// The value of all items from each one on.
    value_from: Vec<u32>,
}

const PACK_OR_LEAVE: Range<u8> = 0..2;

impl<'a> Knapsack<'a> {
    pub fn new(items: &'a [Item]) -> Self {
        let value_from =
            (0..=items.len()).map(|first| items[first..].iter().map(|item| item.value).sum());
        Self { items, value_from: value_from.collect() }
    }

    /// The value that no packing can avoid leaving behind.
    pub fn must_leave(&self, (next, room): (usize, u32)) -> u32 {
        self.value_from[next] - upper_bound(&self.items[next..], room)
    }
}

impl<'k> SearchSpace for Knapsack<'k> {
    type State = (usize, u32);
    type Action = u8;
    type Cost = u32;

    fn actions(&self, _: &(usize, u32)) -> impl Iterator<Item = u8> {
        PACK_OR_LEAVE
    }

    // The default would collect them in a vector.
    fn detached_actions<'a>(
        &'a self,
        _: &(usize, u32),
        _: Option<&u8>,
    ) -> impl Iterator<Item = u8> + use<'a, 'k> {
        PACK_OR_LEAVE
    }

    #[inline]
    fn apply(&self, (next, room): &mut (usize, u32), choice: u8) -> u32 {
        let mut first_left = *next;
        if choice == PACK_OR_LEAVE.start {
            *room -= self.items[*next].weight;
            first_left += 1;
        }
        *next += 1 + too_heavy(&self.items[*next + 1..], *room);
        self.value_from[first_left] - self.value_from[*next]
    }

    fn is_goal(&self, &(next, _): &(usize, u32)) -> bool {
        next == self.items.len()
    }
}

/// The greatest value that fits, and the number of choices that were tried.
pub fn best_load(items: &[Item], room: u32) -> Result<(u32, u64), search_core::Error> {
    let knapsack = Knapsack::new(items);
    let must_leave = |state: &(usize, u32)| knapsack.must_leave(*state);

    // Packing is tried first anyway, and no branch can repeat a state: so no sorting, and no check.
    let search = DepthFirst::dfbnb(&knapsack, must_leave).single_pass();
    let search = search.expansion(Expansion::Lazy).duplicates(UndoOnly);
    let first = too_heavy(items, room);
    let outcome = search.start((first, room)).run(&Limits::none())?;
    Ok((
        outcome.cost().map_or(0, |left| knapsack.value_from[first] - left),
        outcome.stats.generated,
    ))
}

fn main() -> Result<(), search_core::Error> {
    let (value, choices) = best_load(&items(40, 1), 10_000)?;
    println!("the best load is worth {value}; {choices} choices were tried");
    Ok(())
}
