//! Branch and bound on a knapsack, beside a recursion with the same order and bound.

#[allow(dead_code)]
#[path = "../../examples/knapsack.rs"]
mod example;

use crate::choosing;
use crate::table::{Found, Table};
use example::{Item, Knapsack, best_load, items, too_heavy, upper_bound};
use search_core::duplicates::UndoOnly;

pub fn compare(table: &mut Table) {
    const ROOM: u32 = 18_000;
    let instances: Vec<_> = (0..8).map(|seed| items(75, seed)).collect();
    table.group("knapsack DFBnB");
    table.row("by hand", || {
        let solve = |items: &Vec<Item>| {
            let mut found = Found::default();
            pack(items, ROOM, 0, &mut found);
            found
        };
        instances.iter().map(solve).sum()
    });
    table.row("search-core", || {
        let loads = instances.iter().map(|items| best_load(items, ROOM).unwrap());
        loads.map(|(value, generated)| Found::new(value, generated)).sum()
    });
    let spaces: Vec<_> = instances.iter().map(|items| Knapsack::new(items)).collect();
    let posed = spaces.iter().zip(&instances).map(|(space, items)| {
        (space, (too_heavy(items, ROOM), ROOM), |state: &(usize, u32)| space.must_leave(*state))
    });
    choosing::compare_with(table, "knapsack", &posed.collect::<Vec<_>>(), &UndoOnly);
}

fn pack(items: &[Item], room: u32, value: u32, best: &mut Found) {
    let items = &items[too_heavy(items, room)..];
    if u64::from(value + upper_bound(items, room)) <= best.cost {
        return;
    }
    let Some((item, rest)) = items.split_first() else { return best.cost = value.into() };
    best.generated += 2;
    pack(rest, room - item.weight, value + item.value, best);
    pack(rest, room, value, best);
}
