//! Compares algorithms, heuristics and plug-ins with each other, with the `pathfinding` crate, and
//! with loops written for one puzzle. docs/benchmarks.md describes the method.

mod building;
mod by_hand;
mod choosing;
mod everyday;
mod fixme;
mod games;
mod heap_meter;
mod hiriq;
mod knapsack;
mod roads;
mod styles;
mod table;
mod threads;
mod tiles;
mod topspin;
mod tours;

use std::process::ExitCode;

fn main() -> ExitCode {
    let mut table = table::Table::new();
    if let Some(path) = std::env::var_os("FIXME_INPUT") {
        // Cargo runs a benchmark in its own package's folder.
        let file = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(&path);
        if let Err(error) = fixme::compare_on_file(&mut table, &file) {
            eprintln!("FIXME_INPUT={}: {error}", path.display());
            return ExitCode::FAILURE;
        }
    } else if std::env::var_os("HIRIQ_BASELINE").is_some() {
        hiriq::compare_with_baseline(&mut table);
    } else {
        everyday::compare(&mut table);
        games::compare(&mut table);
        roads::compare(&mut table);
        threads::compare(&mut table);
        fixme::compare(&mut table);
        tiles::compare(&mut table);
        styles::compare(&mut table);
        tours::compare(&mut table);
        knapsack::compare(&mut table);
        hiriq::compare(&mut table);
        building::compare(&mut table);
        topspin::compare(&mut table).expect("sound tables and pruning");
    }
    table.print();
    ExitCode::SUCCESS
}
