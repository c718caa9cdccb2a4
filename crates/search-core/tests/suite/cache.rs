//! Tables on disk.

use crate::graph::Graph;
use search_core::table::{BuildError, Cache, PatternDatabase, Table};
use search_core::{Heuristic, Limits};
use std::fs;
use std::path::PathBuf;

fn database() -> PatternDatabase {
    PatternDatabase::from_bytes((0..9000).map(|index| (index % 251) as u8).collect())
}

/// The table, and whether it had to be built.
fn fetch(cache: &Cache, description: &str) -> (PatternDatabase, bool) {
    let mut was_built = false;
    let table = cache.load_or_build(description, || {
        was_built = true;
        Ok(database())
    });
    (table.unwrap(), was_built)
}

fn stored() -> (tempfile::TempDir, Cache, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let cache = Cache::new(folder.path().join("new"));
    assert_eq!(fetch(&cache, "a table"), (database(), true));
    let path = fs::read_dir(folder.path().join("new")).unwrap().next().unwrap().unwrap().path();
    (folder, cache, path)
}

#[test]
fn a_table_comes_back_whole_and_byte_by_byte() {
    let (_folder, cache, _) = stored();
    assert_eq!(fetch(&cache, "a table"), (database(), false));
    let mut reader = cache.file("a table").open().unwrap();
    for index in [8999, 0, 4096, 4095, 9000, 1 << 20, u64::MAX] {
        assert_eq!(reader.byte(index), database().as_bytes().get(index as usize).copied());
    }
}

#[test]
fn a_damaged_or_foreign_file_is_built_again() {
    let (_folder, cache, path) = stored();
    let sound = fs::read(&path).unwrap();
    let flipped = (0..40).chain((40..sound.len()).step_by(397)).map(|index| {
        let mut bytes = sound.clone();
        bytes[index] ^= 0x81;
        bytes
    });
    let resized = [vec![], sound[..sound.len() - 1].to_vec(), [&sound[..], &[0]].concat()];
    for bytes in flipped.chain(resized) {
        fs::write(&path, bytes).unwrap();
        assert_eq!(fetch(&cache, "a table"), (database(), true));
    }
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 1);
}

#[test]
fn each_description_has_its_own_file() {
    let (_folder, cache, _) = stored();
    let (long, longer) = ("a".repeat(400), "a".repeat(401));
    for is_built in [true, false] {
        for description in ["moves +1", "moves -1", "Moves -1", "לוח", "קשה", "", &long, &longer]
        {
            assert_eq!(fetch(&cache, description), (database(), is_built), "{description}");
        }
    }
}

#[test]
fn a_file_that_is_named_by_its_description_alone_is_found() {
    let (_folder, cache, path) = stored();
    fs::rename(&path, path.with_file_name("a-table.table")).unwrap();
    assert_eq!([fetch(&cache, "a table").1, fetch(&cache, "a+table").1], [false, true]);
}

#[test]
fn writers_may_race() {
    let (_folder, cache, path) = stored();
    std::thread::scope(|scope| {
        for description in ["another table"; 3] {
            scope.spawn(|| {
                (0..20).for_each(|_| assert_eq!(fetch(&cache, description).0, database()));
            });
        }
    });
    assert_eq!(fs::read_dir(path.parent().unwrap()).unwrap().count(), 2);
}

#[test]
fn a_folder_that_cannot_be_written_is_reported_before_the_build() {
    let (_folder, _, path) = stored();
    let refusal =
        Cache::new(path).load_or_build::<PatternDatabase>("a table", || panic!("built in vain"));
    assert!(matches!(refusal, Err(BuildError::Cache(_))));
}

#[test]
fn a_planned_table_is_loaded_unless_the_plan_has_changed() {
    let (_folder, cache, _) = stored();
    let line =
        |cost: u32| Graph::new(9, (1..9).flat_map(|n| [(n - 1, n, cost), (n, n - 1, cost)]), 0);
    let (cheap, dear) = (line(1), line(3));
    let estimate = |graph, limits| {
        let table = cache.table("a table", &Table::plan(graph, [0], 1 << 16), &limits).ok()?;
        Heuristic::<Graph<u32>>::value(&table, &Heuristic::<Graph<u32>>::init(&table, &7))
    };
    let without_building = || Limits::none().nodes(0);
    assert_eq!(estimate(&dear, without_building()), None);
    assert_eq!(estimate(&dear, Limits::none()), Some(21));
    assert_eq!(estimate(&dear, without_building()), Some(21));
    assert_eq!(estimate(&cheap, without_building()), None);
    assert_eq!(estimate(&cheap, Limits::none()), Some(7));
}
