//! Fix me on the page.

use super::Registration;
use crate::page::{Description, Opened, Page, Posed, Saved, Setup};
use crate::page::{each_letter, fault_in, letters_in_cells, scramble};
use crate::refusal::Refusal;
use crate::typed::{Rows, preferred_size, size_text};
use fixme_domain::course::{Algorithm, Input, Output};
use fixme_domain::{Balls, Colour, Costs, Edition, ParseError, Puzzle, Shape, generate};
use search_command::{Answer, Instance, Method, Puzzle as _};

/// Its command is a program of its own.
pub const REGISTRATION: Registration = Registration {
    subcommands: Vec::new,
    page: Page {
        name: "fixme",
        heuristics: Puzzle::HEURISTICS,
        read,
        shuffle,
        open,
        likeness,
        save,
    },
};

/// Few enough that a big board is solved while people watch.
const SHUFFLE_MOVES: usize = 40;
/// The wrap-around edition has no price for yellow balls, and the page must stay usable with them.
const YELLOW_COST: &str = "Y=1";

fn read(setup: &Setup) -> Result<Posed, Refusal> {
    let puzzle = parse(setup, &setup.start)?;
    let is_unpriced = has(&puzzle, Colour::Yellow) && !has_price_for_yellow(setup)?;
    let note = format!("this edition has no cost for Y, so {YELLOW_COST} is assumed");
    let description = Description {
        rows: puzzle.shape().rows(),
        columns: puzzle.shape().columns(),
        start: each_letter(&puzzle.letters(&puzzle.start())),
        goal: each_letter(&puzzle.letters(&puzzle.goal())),
        costs: Colour::ALL.map(|colour| (colour.letter(), puzzle.cost(colour))).into(),
        notes: is_unpriced.then_some(("costs", note)).into_iter().collect(),
        unsolvable: (!puzzle.has_same_balls()).then(|| unequal_balls(&puzzle)),
        ..Description::default()
    };
    let posed = Posed::new(Instance::new(puzzle.clone(), puzzle.start()), description);
    let is_timed = !(setup.wrap && setup.no_time);
    Ok(Posed { write_answer: if is_timed { output::<true> } else { output::<false> }, ..posed })
}

#[allow(clippy::unnecessary_wraps)] // Other puzzles have none.
fn output<const IS_TIMED: bool>(answer: &Answer) -> Option<String> {
    let mut output = Output::of_answer(answer);
    output.seconds = output.seconds.filter(|_| IS_TIMED);
    Some(output.to_string())
}

/// Keeps the goal, or deals one where there is none.
fn shuffle(setup: &Setup) -> Result<Setup, Refusal> {
    let mut setup = setup.clone();
    if setup.goal.trim().is_empty() {
        let dealt = generate(chosen_shape(&setup)?, fastrand::u64(..), Some(0));
        setup.goal = rows(&dealt, dealt.goal());
        if !has_price_for_yellow(&setup)? {
            setup.goal = setup.goal.replace('Y', "B");
        }
    }
    let solved = parse(&setup, &setup.goal).map_err(Refusal::of_goal_as_start)?;
    setup.start = rows(&solved, scramble(&solved, &solved.goal(), SHUFFLE_MOVES));
    setup.size = size_text((solved.shape().rows(), solved.shape().columns()));
    Ok(setup)
}

fn open(text: &str) -> Result<Opened, ParseError> {
    let Input { algorithm, puzzle, shows_open_list, shows_time, .. } =
        Input::parse(text, &YELLOW_COST.parse()?)?;
    let setup = Setup {
        puzzle: REGISTRATION.page.name.into(),
        start: rows(&puzzle, puzzle.start()),
        goal: rows(&puzzle, puzzle.goal()),
        size: size_text((puzzle.shape().rows(), puzzle.shape().columns())),
        wrap: puzzle.edition() == Edition::WrapAround,
        with_open: shows_open_list,
        no_time: !shows_time,
        ..Setup::default()
    };
    Ok(Opened { algorithm: Some(algorithm.in_library().name()), ..Opened::new(setup) })
}

/// The header tells most: the course has also set numbered tiles under it.
fn likeness(file: &str) -> usize {
    let has_header = puzzle_text::words(file).iter().any(|word| word == "open");
    let is_row = |word: &str| word.chars().all(|letter| "RYBGX_".contains(letter));
    if has_header { usize::MAX } else { letters_in_cells(file, is_row) }
}

fn save(setup: &Setup, method: Method) -> Result<Saved, Refusal> {
    let puzzle = parse(setup, &setup.start)?;
    let named = Algorithm::ALL.into_iter().find(|one| Method::Library(one.in_library()) == method);
    let is_changed = |&colour: &Colour| {
        has(&puzzle, colour) && puzzle.edition().costs().of(colour) != Some(puzzle.cost(colour))
    };
    let changed = Colour::ALL.into_iter().filter(is_changed);
    let costs: Vec<_> =
        changed.map(|one| format!("{}={}", one.letter(), puzzle.cost(one))).collect();
    let mut notes = Vec::new();
    if named.is_none() {
        notes.push("the file names A*, since it knows only BFS, DFID, A*, IDA* and DFBnB".into());
    }
    if !costs.is_empty() {
        notes.push(format!("the file holds no costs; run fixme-cli --costs {}", costs.join(",")));
    }
    let mut input = Input::new(named.unwrap_or(Algorithm::AStar), puzzle);
    (input.shows_open_list, input.shows_time) = (setup.with_open, !setup.no_time);
    Ok(Saved { text: input.to_string(), notes })
}

fn parse(setup: &Setup, start: &str) -> Result<Puzzle, Refusal> {
    let yellow: Costs = YELLOW_COST.parse().map_err(fault_in("costs"))?;
    let shape = typed_shape(start, &setup.goal, chosen_shape(setup)?)?;
    let (start, costs) = (&start.replace('/', " "), yellow.with(&cost_changes(setup)?));
    let with_goal = |goal: &str, field: &'static str| {
        let goal = &goal.replace('/', " ");
        Puzzle::new(shape, edition(setup), start, goal, &costs).map_err(|error| {
            // The message stands beside its field, and need not name it.
            let message = error.to_string();
            Refusal::of_field(field, message.trim_start_matches(&format!("{field}: ")))
        })
    };
    with_goal(start, "start")?;
    let (size, goal) = ((shape.rows(), shape.columns()), typed_rows(&setup.goal));
    let other_size = goal.size().filter(|&its| its != size).map(size_text);
    let other_cells = (goal.cells() != shape.cells()).then(|| format!("{} cells", goal.cells()));
    let misfit = other_size.or(other_cells.filter(|_| puzzle_text::cells(&setup.goal).is_ok()));
    let misfit = misfit.map(|found| format!("{found}, and the start is {}", size_text(size)));
    match goal.unevenness().or(misfit) {
        Some(cause) => Err(Refusal::of_field("goal", cause)),
        None => with_goal(&setup.goal, "goal"),
    }
}

fn chosen_shape(setup: &Setup) -> Result<Shape, Refusal> {
    preferred_size(setup).parse().map_err(fault_in("size"))
}

fn typed_rows(board: &str) -> Rows {
    Rows::of(board, |words| words.iter().any(|word| word.chars().count() > 1))
}

/// The start's own size. One that is a cell short is no rectangle, so an odd size needs the goal's consent.
fn typed_shape(start: &str, goal: &str, chosen: Shape) -> Result<Shape, Refusal> {
    let (start, goal) = (typed_rows(start), typed_rows(goal));
    if let Some(cause) = start.unevenness() {
        return Err(Refusal::of_field("start", cause));
    }
    let (chosen, is_alike) = ((chosen.rows(), chosen.columns()), start.cells() == goal.cells());
    let of_start = start.size().or(goal.size().filter(|_| is_alike)).or(start.plain_size(chosen));
    let size = of_start.or(start.rectangle().filter(|_| is_alike)).or(goal.plain_size(chosen));
    let size @ (rows, columns) = size.unwrap_or(chosen);
    let too_large = || format!("the board is {}; expected at most 25 cells", size_text(size));
    let field = if start.cells() == rows * columns { "start" } else { "goal" };
    Shape::new(rows, columns).ok_or_else(|| Refusal::of_field(field, too_large()))
}

fn has(puzzle: &Puzzle, colour: Colour) -> bool {
    [puzzle.start(), puzzle.goal()]
        .iter()
        .any(|balls| puzzle.letters(balls).contains(colour.letter()))
}

fn has_price_for_yellow(setup: &Setup) -> Result<bool, Refusal> {
    Ok(edition(setup).costs().with(&cost_changes(setup)?).of(Colour::Yellow).is_some())
}

fn edition(setup: &Setup) -> Edition {
    if setup.wrap { Edition::WrapAround } else { Edition::Standard }
}

fn cost_changes(setup: &Setup) -> Result<Costs, Refusal> {
    if setup.costs.trim().is_empty() { Ok(Costs::default()) } else { setup.costs.parse() }
        .map_err(fault_in("costs"))
}

fn rows(puzzle: &Puzzle, balls: Balls) -> String {
    puzzle.draw(&balls).replace(',', "").lines().collect::<Vec<_>>().join(" ")
}

fn unequal_balls(puzzle: &Puzzle) -> String {
    let difference = |colour: Colour| {
        let letter = colour.letter();
        let count = |balls| puzzle.letters(&balls).matches(letter).count();
        let (start, goal) = (count(puzzle.start()), count(puzzle.goal()));
        (start != goal).then(|| format!("{start} {letter} where the goal has {goal}"))
    };
    let differences: Vec<_> = Colour::ALL.into_iter().filter_map(difference).collect();
    format!("the start has {}", differences.join(", and "))
}
