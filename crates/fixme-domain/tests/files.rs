//! Input and output files, as people save and mistype them.

use fixme_domain::course::{Algorithm, Input, Output};
use fixme_domain::heuristics::Matching;
use fixme_domain::{Costs, Puzzle, Shape, generate};
use search_core::{Limits, Search};

const SAMPLE: &str = "BFS\nno open\nsmall\nR,R,_\nB,B,_\nG,G,_\nGoal state:\nR,R,B\nB,G,_\nG,_,_\n";
const WRAPPING: &str =
    "A*\nwith time\nno open\nR,R,_\nB,B,_\nG,G,X\nGoal state:\nG,R,R\nB,B,_\n_,G,X\n";
const ANSWER: &str =
    "(2,2):B:(2,3)--(2,3):B:(1,3)--(3,2):G:(2,2)\nNum: 47\nCost: 14\n0.002 seconds\n";

fn parse(text: &str) -> Result<Input, String> {
    Input::parse(text, &Costs::default()).map_err(|error| error.to_string())
}

#[test]
fn the_wrap_around_sample_has_its_published_answer() {
    let Input { algorithm, puzzle, .. } = parse(WRAPPING).unwrap();
    let outcome = algorithm.start(&puzzle, &Matching::new(&puzzle)).run(&Limits::none()).unwrap();
    let path = outcome.solution.unwrap();
    let moves: Vec<_> = path.actions.iter().map(|&step| puzzle.notation(step)).collect();
    assert_eq!((moves.join("--").as_str(), path.cost), ("(1,1):R:(1,3)--(3,1):G:(1,1)", 13));
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let changes: [fn(&str) -> String; 19] = [
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| text.trim_end().to_owned(),
        |text| format!("\u{feff}{text}"),
        str::to_lowercase,
        str::to_uppercase,
        |text| text.replace(',', " "),
        |text| text.replace(',', "\t"),
        |text| text.replace(',', " ; "),
        |text| text.replace(',', ""),
        |text| text.replace(',', ",\u{a0}").replace("o o", "o\u{a0}o"),
        |text| text.replace('\n', "\u{200e}\n\u{200f}"),
        |text| text.replace('\n', ",, \n,,,\n\n"),
        |text| {
            text.lines()
                .flat_map(|line| ["\"", &line.replace(',', "\",\""), "\"\n"].map(String::from))
                .collect()
        },
        |text| format!("Exercise 1, a small board\n\n{text}"),
        |text| format!("{text}\nA* - Num: 3\nR,R,R\nwith open\n"),
        |text| text.replace("Goal state:", "Goal state"),
        |text| text.replace("Goal state:", "state Goal:").replace("no open", "open no"),
        |text| text.replace("with time", "time with").replace("A*", "*A"),
    ];
    for text in [SAMPLE, WRAPPING] {
        let expected = parse(text).unwrap();
        assert_eq!(expected.to_string(), text);
        for changed in changes.map(|change| change(text)) {
            assert_eq!(parse(&changed).as_ref(), Ok(&expected), "{changed:?}");
        }
    }
    for (name, algorithm) in [
        ("IDAstar", Algorithm::IdaStar),
        ("IDA", Algorithm::IdaStar),
        ("DFID*", Algorithm::Dfid),
        ("a star", Algorithm::AStar),
    ] {
        assert_eq!(parse(&SAMPLE.replace("BFS", name)).unwrap().algorithm, algorithm);
    }
}

#[test]
fn a_bad_file_gets_its_line_its_cause_and_what_was_expected() {
    for (text, from, to, message) in [
        (SAMPLE, "BFS", "BSF", "line 1: found \"BSF\"; expected BFS, DFID"),
        (SAMPLE, "BFS\n", "", "line 1: found \"no open\"; expected BFS"),
        (SAMPLE, "BFS", "BFS\nA*", "line 2: line 1 names an algorithm too"),
        (SAMPLE, "no open", "open", "line 2: found \"open\"; expected \"with open\""),
        (SAMPLE, "small", "6x5", "line 3: \"6x5\" is no size; expected small, big"),
        (
            SAMPLE,
            "R,R,_",
            "R,R,_,_,_",
            "line 4: the row has 5 cells; expected 3, because the size is small",
        ),
        (SAMPLE, "B,B,_", "B,,B", "line 5: nothing stands between two separators after cell 1"),
        (SAMPLE, "B,B,_", "B,Q,_", "line 5: \"Q\" is no cell; expected R, Y, B, G or _"),
        (SAMPLE, "B,B,_", "B,X,_", "line 5: X is a wall"),
        (SAMPLE, "B,B,_\n", "", "line 6: found \"Goal state:\"; expected row 3 of the start's 3"),
        (SAMPLE, "Goal state:\n", "", "line 7: found \"R,R,B\"; expected \"Goal state:\""),
        (SAMPLE, "G,_,_\n", "", "line 9: the file ends here; expected row 3 of the goal's 3"),
        (SAMPLE, SAMPLE, "", "line 1: the file ends here; expected BFS"),
        (WRAPPING, "_,G,X", "X,G,_", "line 10: only one board has a wall at (3,1)"),
        (WRAPPING, "R,R,_", "Y,R,_", "line 4: Y has no cost in the wrap-around edition"),
        (
            WRAPPING,
            "no open",
            "no open\nsmall",
            "line 4: found \"small\"; expected the start's first row",
        ),
        (WRAPPING, "Goal state:", "Gaol", "line 7: found \"Gaol\"; expected \"Goal state:\""),
    ] {
        let error = parse(&text.replacen(from, to, 1)).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
    assert!(Input::parse(&WRAPPING.replace('R', "Y"), &"Y=4".parse().unwrap()).is_ok());
}

#[test]
fn a_batch_line_reads_in_any_form_or_says_why_not() {
    let expected = parse(SAMPLE).unwrap().puzzle;
    for line in ["RR_BB_GG_ RRBBG_G__", "\"rr_bb_gg_\";\"rrbbg_g__\";;", "RR_,BB_,GG_\tRRB,BG_,G__"]
    {
        assert_eq!(Puzzle::parse_line(line).as_ref(), Ok(&expected));
    }
    for (line, message) in [
        ("RR_BB_GG RRBBG_G___", "the start has 8 cells and the goal 10"),
        ("RR_BB_GG_", "found 9 letters"),
        ("RR_BB_GG_ RRBBG_G_é", "goal: \"é\" is no cell"),
    ] {
        assert!(Puzzle::parse_line(line).unwrap_err().to_string().starts_with(message), "{line}");
    }
}

#[test]
fn a_bad_cost_table_is_refused() {
    assert_eq!("r = 0; G=7".parse::<Costs>().unwrap().to_string(), "R=0,G=7");
    for text in ["", "R", "R=", "R=-1", "R=1.5", "R=NaN", "Q=1", "R=1,R=2", "R=1000001", "R=1,,G=2"]
    {
        assert!(text.parse::<Costs>().is_err(), "{text}");
    }
}

#[test]
fn an_output_is_replayed_to_its_first_fault() {
    let puzzle = parse(SAMPLE).unwrap().puzzle;
    let replay = |text: &str| {
        Output::parse(text).unwrap().replay(&puzzle).map_err(|fault| fault.to_string())
    };
    assert_eq!(Output::parse(ANSWER).unwrap().to_string(), ANSWER);
    for text in
        [ANSWER, &ANSWER.to_lowercase().replace('\n', " \r\n\r\n"), "path no\nNum: 3\nCost: inf"]
    {
        assert_eq!(replay(text), Ok(()));
    }
    for (from, to, message) in [
        (
            "(2,3):B:(1,3)",
            "(2,3):R:(1,3)",
            "move 2, \"(2,3):R:(1,3)\", is illegal: there is no R ball at (2,3)",
        ),
        ("B:(2,3)", "B:(1,2)", "move 1, \"(2,2):B:(1,2)\", is illegal: (1,2) is not empty"),
        (
            "B:(2,3)",
            "B:(1,3)",
            "move 1, \"(2,2):B:(1,3)\", is illegal: the cells are not neighbours",
        ),
        ("B:(2,3)", "B:(2,4)", "move 1, \"(2,2):B:(2,4)\", is illegal: (2,4) is off the board"),
        ("--(3,2):G:(2,2)", "", "the moves do not reach the goal"),
        ("14", "13", "wrong cost: the file says 13, but the moves cost 14"),
    ] {
        let fault = replay(&ANSWER.replacen(from, to, 1)).unwrap_err();
        assert!(fault.starts_with(message), "{fault}");
    }
    assert_eq!(Output::parse("\nNum: 0\nCost: 0\n").unwrap().moves, Some(vec![]));
    assert_eq!(Output::parse(&ANSWER.replace("14", "-14")).unwrap_err().line(), Some(3));
}

#[test]
fn mangled_text_never_panics_and_what_is_accepted_is_written_back_alike() {
    let big = Input::new(Algorithm::Dfbnb, generate(Shape::BIG, 1, None)).to_string();
    let puzzle = parse(SAMPLE).unwrap().puzzle;
    let alphabet: Vec<char> = "RYBGX_,;: \n\r\"x0159-()*é\u{200e}\0".chars().collect();
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(4), 0);
    for _ in 0..20_000 {
        let original =
            random.choice([SAMPLE, WRAPPING, &big, ANSWER, "RR_BB_GG_ RRBBG_G__"]).unwrap();
        let mut text: Vec<char> = original.chars().collect();
        for _ in 0..random.usize(1..4) {
            let (at, new) = (random.usize(..=text.len()), alphabet[random.usize(..alphabet.len())]);
            text.splice(at..text.len().min(at + random.usize(..3)), random.bool().then_some(new));
        }
        let text = String::from_iter(text);
        let _ =
            (Puzzle::parse_line(&text), Output::parse(&text).map(|output| output.replay(&puzzle)));
        if let Ok(input) = parse(&text) {
            assert_eq!(parse(&input.to_string()), Ok(input), "{text:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 500);
}

#[test]
fn one_more_row_under_the_goal_is_refused_unless_something_parts_them() {
    let error = |text: &str| parse(text).unwrap_err();
    assert!(error(&format!("{SAMPLE}G,_,_")).starts_with("line 11: the goal has one more row"));
    assert!(error(&WRAPPING.replacen("B,B,_\n", "", 1)).starts_with("line 9: the goal has one"));
    for ignored in ["\nG,_,_", "Another:\nG,_,_", "R,G", "a b c"] {
        assert_eq!(parse(&format!("{SAMPLE}{ignored}")), parse(SAMPLE));
    }
}

#[test]
fn numbered_tiles_are_named_as_another_puzzle() {
    for header in ["with time\nno open\n2x2", "no time\nno open\n3x4\nBlack: 1", "no open\n2x2"] {
        let error = parse(&format!("A*\n{header}\n1,2\n_,3\nGoal state:\n1,2\n3,_")).unwrap_err();
        assert!(error.contains("another puzzle") && error.contains("wrap-around"), "{error}");
    }
}
