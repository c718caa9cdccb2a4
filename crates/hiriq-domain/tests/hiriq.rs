//! The published facts about HiRiQ, the word-parallel moves, and the readers.

use hiriq_domain::heuristics::Pegs;
use hiriq_domain::{Board, HiRiQ, UpToSymmetry};
use search_core::heuristic::Zero;
use search_core::table::DistanceTable;
use search_core::{
    Heuristic, Limits, Observer, Rank, Search, SearchSpace, Side, Stats, Unrank, bidirectional,
    distances,
};

const BOARDS_BY_DISTANCE: [u64; 10] = [1, 4, 16, 70, 372, 1900, 8701, 36412, 139_439, 482_456];

fn random_board(random: &mut fastrand::Rng) -> Board {
    (0..33).map(|_| if random.bool() { 'W' } else { 'B' }).collect::<String>().parse().unwrap()
}

fn successors(board: Board) -> Vec<Board> {
    let after = |step| {
        let mut child = board;
        HiRiQ.apply(&mut child, step);
        child
    };
    HiRiQ.actions(&board).map(after).collect()
}

#[test]
fn a_plain_search_counts_the_boards_by_distance() {
    let limits = Limits::none().nodes(BOARDS_BY_DISTANCE[..9].iter().sum());
    let mut counts = [0; 10];
    for (board, distance) in distances(&HiRiQ, [Board::GOAL], &limits).unwrap().iter() {
        counts[distance as usize] += 1;
        assert!(
            Heuristic::<HiRiQ>::value(&Pegs, &Heuristic::<HiRiQ>::init(&Pegs, board))
                <= Some(distance)
        );
    }
    assert_eq!(counts, BOARDS_BY_DISTANCE);
}

/// The boards that were done before each layer.
struct Layers(Vec<u64>);

impl Observer<HiRiQ> for Layers {
    fn progress(&mut self, stats: &Stats, _: u32) {
        self.0.push(stats.expanded);
    }
}

#[test]
fn the_complete_table_has_the_published_counts_and_distances() {
    let mut layers = Layers(Vec::new());
    let table = DistanceTable::build(&HiRiQ, [Board::GOAL], &Limits::none(), &mut layers).unwrap();
    let counts: Vec<_> = layers.0.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert_eq!((&counts[..10], layers.0.len()), (&BOARDS_BY_DISTANCE[..], 32));

    // The test for solvability rests on this: only the 8 boards without a move are left out.
    let planes = table
        .as_bytes()
        .chunks_exact(2)
        .zip(0u64..)
        .filter(|(planes, _)| planes[0] | planes[1] != 255);
    let left_out = planes.flat_map(|(planes, index)| {
        (0..8)
            .filter(move |bit| (planes[0] | planes[1]) >> bit & 1 == 0)
            .map(move |bit| HiRiQ.unrank(index * 8 + bit))
    });
    assert_eq!(left_out.map(Board::is_solvable).collect::<Vec<_>>(), [false; 8]);

    for (config, weight, moves) in
        [(1626, 6, 5), (-1_140_868_948, 10, 11), (-411_153_748, 13, 14), (-2_147_450_879, 32, 31)]
    {
        let board = Board::from_config(config, weight).unwrap();
        assert_eq!(table.solve(&HiRiQ, board).unwrap().cost(), Some(moves));
    }
    assert!(!Board::from_config(4_403_916, 11).unwrap().is_solvable());

    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..40 {
        let board = (0..11).fold(Board::GOAL, |board, _| random.choice(successors(board)).unwrap());
        let sides = (
            Side::new(&UpToSymmetry, [board], Pegs),
            Side::new(&UpToSymmetry, [Board::GOAL], Zero),
        );
        let path = bidirectional(sides.0, sides.1).run(&Limits::none()).unwrap().solution.unwrap();
        assert_eq!(Some(path.cost), table.solve(&HiRiQ, board).unwrap().cost());
        assert!(path.states.windows(2).all(|pair| successors(pair[0]).contains(&pair[1])));
    }
}

#[test]
fn ranks_and_word_parallel_moves_agree_with_plain_moves() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut sets = [(); 3].map(|()| vec![0u64; 1 << 23]);
    let [layer, expected, spread] = &mut sets;
    let mark = |set: &mut [u64], rank: u64| set[rank as usize / 64] |= 1 << (rank % 64);
    let boards =
        std::iter::repeat_with(|| random_board(&mut random)).filter(|board| board.is_solvable());
    for board in boards.take(2000) {
        assert_eq!(HiRiQ.unrank(HiRiQ.rank(&board)), board);
        mark(layer, HiRiQ.rank(&board));
        for child in successors(board) {
            assert!(child.is_solvable());
            mark(expected, HiRiQ.rank(&child));
        }
    }
    assert!(HiRiQ.spread(layer, spread) && spread == expected);
}

#[test]
fn a_move_names_the_end_of_the_middles_colour_first() {
    let names =
        |board: Board| HiRiQ.actions(&board).map(|step| step.notation(board)).collect::<Vec<_>>();
    assert_eq!(names(Board::GOAL), ["4B16", "14B16", "18B16", "28B16"]);
    let pair: Board = format!("{}WW{}", "B".repeat(17), "B".repeat(14)).parse().unwrap();
    assert!(
        ["18W16", "17W19", "5B17"].iter().all(|name| names(pair).contains(&(*name).to_owned()))
    );
}

#[test]
fn a_board_reads_in_each_of_its_forms() {
    let mut random = fastrand::Rng::with_seed(3);
    for board in (0..500).map(|_| random_board(&mut random)) {
        let numbers = format!("{}, {}", board.config(), board.weight());
        let saved = board.to_string().to_lowercase().replace("    ", ",,").replace(' ', ",");
        for text in [board.letters(), board.to_string(), numbers, saved] {
            assert_eq!(text.parse(), Ok(board), "{text}");
        }
    }
    assert_eq!(Board::from_config(0, 2).unwrap().letters(), format!("W{}W", "B".repeat(31)));
}

#[test]
fn a_bad_board_says_why() {
    for (text, message) in [
        (&*"W".repeat(32), "the board has 32 letters; expected 33"),
        (&"W".repeat(70), "the board has 70 letters"),
        ("WWé", "pixel 2 is \"é\"; expected W or B"),
        ("1626 9", "weight 9 contradicts config 1626"),
        ("1 -9223372036854775808", "weight -9223372036854775808 contradicts"),
        ("0 1", "config 0 with weight 1 is ambiguous"),
        ("-2147483648 1", "config -2147483648 is out of range"),
    ] {
        let error = text.parse::<Board>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}
