//! The program as a user runs it.

#[cfg(target_os = "linux")]
mod on_linux;

use serde_json::{Value, json};
use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};
use tempfile::TempDir;

const SAMPLE: &str = "BFS\nno open\nsmall\nR,R,_\nB,B,_\nG,G,_\nGoal state:\nR,R,B\nB,G,_\nG,_,_";
const ANSWER: &str = "(2,2):B:(2,3)--(2,3):B:(1,3)--(3,2):G:(2,2)\nNum: 47\nCost: 14\n";
const EASY_LINE: &str = "RR_BB_GG_ RRBBG_G__";

/// A folder with an input.txt, and an output.txt that says "old".
struct Folder(TempDir);

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Run {
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

impl Folder {
    fn new(input: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("input.txt", input);
        folder.write("output.txt", "old");
        folder
    }

    /// A random big board that names BFS, which can never finish it.
    fn deep() -> Self {
        let folder = Self::new("");
        folder.write(
            "input.txt",
            folder.run("generate --size big --seed 3").out.replace("A*", "BFS"),
        );
        folder
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_fixme-cli"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    fn feed(&self, arguments: &str, input: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    #[track_caller]
    fn assert_fails(&self, arguments: &str, code: i32, phrases: &[&str]) {
        let run = self.run(arguments);
        assert!(
            run.code == code && phrases.iter().all(|phrase| run.err.contains(phrase)),
            "{}: {}",
            run.code,
            run.err
        );
        assert_eq!(self.read("output.txt"), "old");
    }
}

#[test]
fn a_file_is_solved_in_silence() {
    let folder = Folder::new("");
    folder.write(
        "input.txt",
        format!("\u{feff}{SAMPLE}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    let run = folder.run("");
    assert_eq!((run.code, run.out, run.err), (0, String::new(), String::new()));
    let output = folder.read("output.txt");
    assert!(output.starts_with(ANSWER) && output.ends_with(" seconds\n"), "{output}");
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 2);
}

#[test]
fn odd_but_valid_boards_get_their_answers() {
    let row = |text: &str| format!("{text:_<25}");
    for algorithm in ["BFS", "DFID", "A*", "IDA*", "DFBnB"] {
        for (header, start, goal, flags, answer) in [
            ("no open\n1x25", row("R"), row("__R"), "", "(1,1):R:(1,2)--(1,2):R:(1,3)\nNum: "),
            ("no open\n1x2", "R_".into(), "R_".into(), "", "\nNum: 0\nCost: 0\n"),
            ("no open\n1x2", "R_".into(), "B_".into(), "", "no path\nNum: 0\nCost: inf\n"),
            ("no open\n1x2", "RB".into(), "BR".into(), "", "no path\nNum: 0\nCost: inf\n"),
            (
                "no open\n1x2",
                "G_".into(),
                "_G".into(),
                "--costs G=0",
                "(1,1):G:(1,2)\nNum: 1\nCost: 0\n",
            ),
            ("no time\nno open", "B\n_\n_".into(), "_\n_\nB".into(), "", "(1,1):B:(3,1)\nNum: "),
            ("no time\nno open", "G_\nXX".into(), "_G\nXX".into(), "", "(1,1):G:(1,2)\nNum: "),
        ] {
            let text = format!("{algorithm}\n{header}\n{start}\nGoal state:\n{goal}");
            let run = Folder::new("").feed(&format!("- -o - {flags}"), &text);
            assert!(run.out.starts_with(answer), "{text}\n{}{}", run.out, run.err);
            assert_eq!(run.out.contains("seconds"), !header.contains("no time"));
        }
    }
}

#[test]
fn with_open_prints_each_list_where_the_answer_is_not() {
    let folder = Folder::new(&SAMPLE.replace("BFS\nno", "A*\nwith"));
    let (to_file, to_output) = (folder.run(""), folder.run("-o -"));
    assert!(to_file.out.starts_with("=== Open list: 1 ===\nR,R,_\nB,B,_\nG,G,_\ng=0 h=14 f=14\n"));
    assert_eq!((to_file.out.matches("===\n").count(), &to_file.out), (4, &to_output.err));
    assert!(to_output.out.contains("Cost: 14") && !to_output.out.contains("==="));
}

#[test]
fn show_draws_every_move() {
    let run = Folder::new(SAMPLE).run("--show");
    assert!(
        run.out.ends_with("move 3 of 3: (3,2):G:(2,2), cost so far 14\nR,R,B\nB,G,_\nG,_,_\n\n"),
        "{}",
        run.out
    );
}

#[test]
fn bad_input_leaves_the_output_alone() {
    let folder = Folder::new(&SAMPLE.replace("B,B", "B,Q"));
    folder.assert_fails(
        "",
        2,
        &["input.txt: line 5", "expected R, Y", "output.txt was left untouched"],
    );
    folder.assert_fails("missing.txt", 1, &["cannot read missing.txt"]);
    folder.write("input.txt", SAMPLE);
    folder.assert_fails("-o nowhere/output.txt", 1, &["cannot write nowhere/output.txt"]);
    folder.assert_fails("-o ./input.txt", 2, &["is the input file"]);
    for flag in [
        "--costs R=-1",
        "--heuristic-weight NaN",
        "--timeout -1",
        "--max-memory lots",
        "--threads 0",
        "--algorithm b*",
    ] {
        folder.assert_fails(flag, 2, &[flag.split(' ').next().unwrap()]);
    }
}

#[test]
fn a_limit_is_named_with_the_bound_and_advice() {
    let folder = Folder::deep();
    for (flag, name) in [
        ("--max-memory 20M", "memory limit of 20 MiB"),
        ("--max-nodes 9", "node limit"),
        ("--timeout 0.01", "time limit"),
    ] {
        folder.assert_fails(flag, 3, &[name, "lower bound", "--algorithm auto", "left untouched"]);
    }
    let run = folder.run("--algorithm auto --max-nodes 1500 --json");
    let answer = &run.json()[0];
    assert_eq!(
        (run.code, &answer["status"], &answer["optimal"]),
        (3, &json!("limit"), &json!(false))
    );
    assert!(answer["cost"].as_u64() > answer["lower_bound"].as_u64() && answer["moves"].is_array());
}

#[test]
fn compare_runs_every_algorithm() {
    let folder = Folder::new(SAMPLE);
    let rows = folder.run("--compare --json --threads 2").json();
    assert_eq!(rows.len(), 16);
    assert!(
        rows.iter()
            .all(|row| row["status"] == "solved" && (row["optimal"] == false || row["cost"] == 14))
    );
    assert_eq!(
        (folder.run("--compare --threads 2").out.lines().count(), folder.read("output.txt")),
        (17, "old".into())
    );
}

#[test]
fn a_batch_keeps_its_order_and_goes_on_after_a_bad_line() {
    let lines = ["RR_BB_GG_ _GG_BB_RR", EASY_LINE, "RR_BB_GG_ RRR______", "#REF!"];
    let text = format!(
        "My boards\nstart,goal\n# four kinds\n\n{}",
        (lines.join("\r\n") + "\n").repeat(150)
    );
    let folder = Folder::new(&text);
    let run = folder.run("--batch input.txt --threads 4");
    let results: Vec<_> =
        run.json().iter().map(|answer| json!([answer["status"], answer["cost"]])).collect();
    let expected = [
        json!(["solved", 70]),
        json!(["solved", 14]),
        json!(["no_path", null]),
        json!(["error", null]),
    ];
    assert!(
        run.code == 2 && results.len() == 600 && results.chunks(4).all(|chunk| chunk == expected)
    );
    assert!(run.json()[3]["message"].as_str().unwrap().starts_with("input.txt: line 8: "));
    assert_eq!(folder.feed("--batch - --algorithm bfs --max-nodes 1", EASY_LINE).code, 3);
}

#[test]
fn a_mistyped_board_above_the_header_is_no_title() {
    let folder = Folder::new(&format!("Week 3\nRR_BB_GQ_ RRBBG_G__\nstart,goal\n{EASY_LINE}"));
    let run = folder.run("--batch input.txt");
    assert!(run.code == 2 && run.json().len() == 2 && run.err.contains("line 2"), "{}", run.err);
}

#[test]
fn a_batch_line_that_outgrows_its_share_gets_all_the_memory() {
    let run = Folder::new("").feed(
        "--batch - --algorithm bfs --threads 8 --max-memory 32M",
        "RYBG_____________________ __RY_BG__________________",
    );
    assert_eq!(run.code, 0, "{}", run.err);
}

#[test]
fn check_passes_only_the_best_legal_answer() {
    let folder = Folder::new(SAMPLE);
    let longer = ANSWER
        .replace("(2,2):B:(2,3)", "(1,2):R:(1,3)--(1,3):R:(1,2)--(2,2):B:(2,3)")
        .replace("14", "16");
    for (algorithm, answer, code, phrase) in [
        ("BFS", ANSWER, 0, "correct"),
        ("A*", ANSWER, 0, "correct"),
        ("BFS", &longer, 1, "a better solution has length 3"),
        ("A*", &longer, 1, "a better solution has cost 14"),
        ("A*", &ANSWER.replace(":G:", ":R:"), 1, "move 3"),
        ("A*", "no path\nNum: 1\nCost: inf", 1, "it says no path"),
        ("A*", "nonsense", 2, "answer.txt: line 1"),
    ] {
        folder.write("answer.txt", answer);
        let run = folder.feed("check - answer.txt", &SAMPLE.replace("BFS", algorithm));
        assert!(
            run.code == code && (run.out + &run.err).contains(phrase),
            "{algorithm} {answer}: {}",
            run.err
        );
    }
    let folder = Folder::deep();
    folder.write("input.txt", folder.read("input.txt").replace("BFS", "A*"));
    assert_eq!(folder.run("--algorithm auto -o answer.txt").code, 0);
    folder.assert_fails("check input.txt answer.txt --max-nodes 10", 3, &["not checked"]);
    assert_eq!(folder.run("check input.txt answer.txt").code, 0);
}

#[test]
fn a_seed_always_generates_the_same_file() {
    let folder = Folder::new("");
    let text = folder.run("generate --size small --seed 1 --scramble 5").out;
    assert_eq!(text, "A*\nno open\nsmall\nG,R,R\n_,B,_\nG,B,_\nGoal state:\n_,_,R\nG,_,R\nG,B,B\n");
    assert!(folder.run("completions zsh").out.contains("--max-memory"));
}

#[test]
fn the_oldest_node_can_win_ties() {
    let folder = Folder::new(&SAMPLE.replace("BFS", "A*"));
    assert_eq!(folder.run("--ties oldest --heuristic manhattan").code, 0);
    assert!(folder.read("output.txt").starts_with(&ANSWER.replace("47", "23")));
    assert!(folder.run("--ties oldest --algorithm bfs").err.contains("bfs ignores it"));
}

#[test]
fn only_the_default_heuristic_grows_and_the_json_says_so() {
    let run = |flags: &str| {
        let arguments = format!("--batch - --algorithm idastar --max-nodes 1500000 {flags}");
        let answer = &Folder::new("").feed(&arguments, "RGBR_G_B_ BGR_G__RB").json()[0];
        json!([answer["heuristic"], answer["cost"], answer["generated"].as_u64() > Some(3_000_000)])
    };
    assert_eq!(run(""), json!(["exact", 46, true]));
    assert_eq!(run("--heuristic matching"), json!(["matching", null, true]));
}

#[test]
fn a_path_too_dear_for_32_bits_is_an_answer() {
    for (algorithm, goal) in [("dfs", "BGRY_YGRB"), ("greedy --heuristic zero", "YB_GRRBGY")] {
        let costs = "R=1000000,Y=1000000,B=1000000,G=1000000";
        let arguments = format!("--batch - --algorithm {algorithm} --costs {costs}");
        let answer = &Folder::new("").feed(&arguments, &format!("RRYYBBGG_ {goal}")).json()[0];
        let cost = 1_000_000 * answer["moves"].as_array().unwrap().len() as u64;
        assert!(cost > u32::MAX.into() && answer["cost"] == cost && answer["optimal"] == false);
    }
}

#[test]
fn a_trace_leaves_the_answer_as_it_is_and_is_written_before_a_limit() {
    let folder = Folder::new(SAMPLE);
    assert_eq!(folder.run("--trace tree.dot").code, 0);
    assert!(folder.read("output.txt").starts_with(ANSWER));
    assert_eq!(folder.read("tree.dot").matches(" -> ").count(), 47);

    let folder = Folder::deep();
    let run = folder.run("--trace tree.dot --max-nodes 5000");
    assert!(run.code == 3 && run.err.contains("output.txt was left untouched"), "{}", run.err);
    assert!(folder.read("tree.dot").contains("The first 1000 nodes"));
}
