//! Maximising: the most valuable load that fits a knapsack.
//!
//! A search minimises, so leaving an item behind costs its value. An upper bound on the value that
//! can still be packed then becomes a lower bound on the cost.
use search_core::depth_first::Expansion;
use search_core::duplicates::UndoOnly;
use search_core::{DepthFirst, Limits, Search, from_fn};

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

/// The greatest value that fits, and the number of choices that were tried.
pub fn best_load(items: &[Item], room: u32) -> Result<(u32, u64), search_core::Error> {
    let value_from: Vec<u32> =
        (0..=items.len()).map(|first| items[first..].iter().map(|item| item.value).sum()).collect();

    // A state is the next item to decide on, and the room that is left.
    let choices = |&(next, room): &(usize, u32)| {
        let Item { weight, value } = items[next];
        let pack = room.checked_sub(weight).map(|rest| ((next + 1, rest), 0));
        pack.into_iter().chain([((next + 1, room), value)])
    };
    let space = from_fn(choices, |&(next, _)| next == items.len());
    let must_leave =
        |&(next, room): &(usize, u32)| value_from[next] - upper_bound(&items[next..], room);

    // Packing is tried first anyway, and no branch can repeat a state: so no sorting, and no check.
    let search = DepthFirst::dfbnb(&space, must_leave).single_pass();
    let search = search.expansion(Expansion::Lazy).duplicates(UndoOnly);
    let outcome = search.start((0, room)).run(&Limits::none())?;
    Ok((outcome.cost().map_or(0, |left| value_from[0] - left), outcome.stats.generated))
}

fn main() -> Result<(), search_core::Error> {
    let (value, choices) = best_load(&items(40, 1), 10_000)?;
    println!("the best load is worth {value}; {choices} choices were tried");
    Ok(())
}
