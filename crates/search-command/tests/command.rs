//! A stranger's puzzle with float costs and a cached table. With `AS_COMMAND` set, this program is
//! that puzzle's command, and otherwise it runs the command as a user would.

use search_command::{Failure, Puzzle, Recipe, Task};
use search_core::SearchSpace;
use search_core::table::PatternDatabase;
use serde_json::{Value, json};
use std::path::Path;
use std::process::{Command, ExitCode};

const ROAD: usize = 1 << 16;

/// Walks down to 0, by one for 0.1 or by three for 0.25.
struct Road;

impl SearchSpace for Road {
    type State = u16;
    type Action = u16;
    type Cost = f32;

    fn actions(&self, &km: &u16) -> impl Iterator<Item = u16> {
        [1, 3].into_iter().filter(move |&step| step <= km)
    }
    fn apply(&self, km: &mut u16, step: u16) -> f32 {
        *km -= step;
        if step == 1 { 0.1 } else { 0.25 }
    }
    fn is_goal(&self, &km: &u16) -> bool {
        km == 0
    }
}

impl Puzzle for Road {
    const HEURISTICS: &[&str] = &["table", "broken"];

    fn read(text: &str) -> Result<(Self, u16), Failure> {
        assert!(text != "boom", "planted in the reader");
        Ok((Self, text.trim().parse()?))
    }
    fn write_move(&self, before: &u16, step: &u16) -> String {
        format!("\"{}\"", before - step)
    }
    fn solve(task: &mut Task<Self>) -> Result<(), Failure> {
        assert!(*task.start != 13, "planted in the search");
        if task.heuristic() == Some("broken") && task.method().uses_heuristic() {
            return task.search("broken", &|_: &u16| -1.0);
        }
        let table = Recipe::new("strides v1", ROAD, |_, building| {
            building.report(1, ROAD as u64);
            Ok(PatternDatabase::from_bytes((0..ROAD).map(|km| (km / 3).min(200) as u8).collect()))
        });
        let tables = task.tables(&[table])?;
        task.search("table", &|&km: &u16| f32::from(tables[0].as_bytes()[usize::from(km)]) / 4.0)
    }
}

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Run {
    fn rows(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn row(&self, algorithm: &str) -> Value {
        self.rows().into_iter().find(|row| row["algorithm"] == algorithm).unwrap()
    }
}

fn run(folder: &Path, arguments: &str) -> Run {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(arguments.split(' ')).env("AS_COMMAND", "").env("XDG_CACHE_HOME", folder);
    let output = command.current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn answers_and_caches_under_its_own_name(folder: &Path) {
    let (cold, warm) = (run(folder, "6 --json"), run(folder, "4 --show"));
    let answer = cold.row("auto");
    assert_eq!(
        json!([answer["cost"], answer["optimal"], answer["moves"]]),
        json!([0.5, true, ["\"3\"", "\"0\""]])
    );
    assert!(cold.err.starts_with("long-road: building 64 KiB") && warm.err.is_empty());
    assert_eq!(std::fs::read_dir(folder.join("long-road")).unwrap().count(), 1);
    assert!(
        warm.out.contains("cost so far 0.35\n") && warm.out.contains("0.35 (optimal)"),
        "{}",
        warm.out
    );
}

fn has_the_exit_codes(folder: &Path) {
    for (arguments, code, phrase) in [
        ("north", 2, "invalid digit"),
        ("5 --heuristic other", 2, "table, broken"),
        ("5 --algorithm bidirectional", 2, "cannot be searched backwards"),
        ("--batch missing.txt", 1, "cannot read missing.txt"),
        ("500 --max-nodes 3", 3, "node limit"),
        ("5 --max-memory 9K", 3, "memory limit"),
    ] {
        let run = run(folder, arguments);
        assert!(run.code == code && run.err.contains(phrase), "{arguments}: {}", run.err);
    }
}

fn a_row_that_fails_says_why(folder: &Path) {
    let rows = run(folder, "5 --compare --json --heuristic broken");
    assert_eq!(
        json!([rows.code, rows.row("auto")["status"], rows.row("bfs")["status"]]),
        json!([0, "error", "solved"])
    );
    assert!(rows.row("astar")["message"].as_str().unwrap().contains("negative"));
    assert!(rows.rows().iter().all(|row| row["algorithm"] != "bidirectional"));
}

fn a_comparison_sums_up_a_batch(folder: &Path) {
    std::fs::write(folder.join("roads.txt"), "3\n6\nfar\n9000\n").unwrap();
    let arguments = "--batch roads.txt --compare --max-nodes 500";
    let sums = run(folder, &format!("{arguments} --json"));
    let keys = ["instances", "solved", "optimal", "limit", "cost", "length"];
    assert_eq!(json!(keys.map(|key| sums.row("astar")[key].clone())), json!([3, 2, 2, 1, 0.75, 3]));
    assert!(sums.code == 2 && sums.err.contains("roads.txt: line 3"));
    let table = run(folder, arguments).out;
    assert!(
        table.lines().any(|row| row.starts_with("astar") && row.ends_with("2 optimal, 1 limit")),
        "{table}"
    );
}

fn a_panic_costs_only_its_line(folder: &Path) {
    std::fs::write(folder.join("roads.txt"), "boom\n3\n13\n6\n").unwrap();
    for threads in [1, 3] {
        let batch = run(folder, &format!("--batch roads.txt --threads {threads}"));
        let statuses: Vec<_> = batch.rows().iter().map(|row| row["status"].clone()).collect();
        assert_eq!(
            json!([batch.code, statuses]),
            json!([2, ["error", "solved", "error", "solved"]])
        );
        assert!(batch.rows()[2]["message"].as_str().unwrap().contains("planted in the search"));
    }
    let sums = run(folder, "--batch roads.txt --compare --json").row("astar");
    assert_eq!(json!([sums["solved"], sums["error"]]), json!([2, 1]));
}

fn a_binary_batch_is_refused_once(folder: &Path) {
    let picture = [&b"\x89PNG\r\n\x1a\n"[..], &(0..=255).cycle().take(5000).collect::<Vec<u8>>()];
    std::fs::write(folder.join("roads.png"), picture.concat()).unwrap();
    let batch = run(folder, "--batch roads.png");
    assert_eq!((batch.code, &batch.out[..], batch.err.lines().count()), (2, "", 1));
    assert!(batch.err.contains("save it as"), "{}", batch.err);
}

fn main() -> ExitCode {
    if std::env::var_os("AS_COMMAND").is_some() {
        return search_command::main::<Road>("long-road");
    }
    let folder = tempfile::tempdir().unwrap();
    answers_and_caches_under_its_own_name(folder.path());
    has_the_exit_codes(folder.path());
    a_row_that_fails_says_why(folder.path());
    a_comparison_sums_up_a_batch(folder.path());
    a_panic_costs_only_its_line(folder.path());
    a_binary_batch_is_refused_once(folder.path());
    ExitCode::SUCCESS
}
