//! Whole endings with real Syzygy tables, from the folder `syzygy` of the public test data.

use std::path::PathBuf;

use cellmate_engine::{
    chess::{Driver, Game, Limits},
    tablebase::Tablebase,
};
use cellmate_formats::fen;
use cellmate_link::chess::Outcome;
use cellmate_model::chess::ChessModel;
use shakmaty::{Board, CastlingMode, Chess, FromSetup, Piece, Position, Setup, Square};
use shakmaty_syzygy::Dtz;

type Oracle = shakmaty_syzygy::Tablebase<Chess>;

const NODES: u64 = 200;

/// Those in which the first side can win.
const ENDINGS: [&str; 10] =
    ["KQk", "KRk", "KPk", "KQkr", "KQkq", "KQkp", "KQkn", "KRkn", "KRkb", "KRkp"];

fn folder() -> PathBuf {
    PathBuf::from(std::env::var_os("CELLMATE_DATA").expect("CELLMATE_DATA is set")).join("syzygy")
}

fn open() -> (Tablebase, Oracle, Driver) {
    let mut oracle = Oracle::new();
    oracle.add_directory(folder()).unwrap();
    (Tablebase::open(folder()), oracle, Driver::direct(ChessModel::default()).unwrap())
}

fn random_position(men: &str, random: &mut fastrand::Rng) -> Chess {
    loop {
        let mut squares = Square::ALL;
        random.shuffle(&mut squares);
        let pieces = men.chars().filter_map(Piece::from_char);
        let board = Board::from_iter(squares.into_iter().zip(pieces));
        let mut setup = Setup { board, ..Setup::empty() };
        if random.bool() {
            setup.mirror();
        }
        if let Ok(position) = Chess::from_setup(setup, CastlingMode::Standard) {
            return position;
        }
    }
}

/// The first position in which the mover's distance to a capture, pawn move or mate is as wanted.
fn find(
    oracle: &Oracle,
    men: &str,
    random: &mut fastrand::Rng,
    wanted: fn(i32) -> bool,
) -> (Chess, i32) {
    loop {
        let position = random_position(men, random);
        let Dtz(distance) = oracle.probe_dtz(&position).unwrap().ignore_rounding();
        if wanted(distance) {
            return (position, distance);
        }
    }
}

/// The engine has the first move, and the library's own choice answers it.
fn play_out(start: Chess, (tables, oracle, driver): &mut (Tablebase, Oracle, Driver)) -> Game {
    let mut game = Game::new(start);
    driver.new_game();
    while game.outcome() == Outcome::Ongoing {
        game.play(match game.moves().len() % 2 {
            0 => tables.search(driver, &game, &Limits::nodes(NODES)).unwrap().best().unwrap(),
            _ => oracle.best_move(game.position()).unwrap().unwrap().0,
        });
    }
    assert_eq!(tables.take_warnings(), [""; 0]);
    game
}

#[track_caller]
fn assert_won(game: &Game) {
    let won = game.outcome() == Outcome::Checkmate && game.moves().len() % 2 == 1;
    assert!(won, "{:?} from {}", game.outcome(), fen::format(&game.positions()[0]));
}

#[test]
#[ignore = "needs the public test data"]
fn shared_data_100_won_endings_are_won_against_best_defence() {
    let (mut players, mut random) = (open(), fastrand::Rng::with_seed(1));
    for men in ENDINGS.iter().cycle().take(100) {
        let (start, _) = find(&players.1, men, &mut random, |distance| distance > 0);
        assert_won(&play_out(start, &mut players));
    }
}

/// How often the search alone wins with a queen against a rook, at 500,000 nodes a move.
fn unaided_wins(games: usize) -> usize {
    let ((_, oracle, mut driver), mut random) = (open(), fastrand::Rng::with_seed(5));
    let is_won = |_: &usize| {
        let (start, _) = find(&oracle, "KQkr", &mut random, |distance| distance > 0);
        let mut game = Game::new(start);
        driver.new_game();
        while game.outcome() == Outcome::Ongoing {
            game.play(match game.moves().len() % 2 {
                0 => driver.search(&game, &Limits::nodes(500_000)).unwrap().best().unwrap(),
                _ => oracle.best_move(game.position()).unwrap().unwrap().0,
            });
        }
        game.outcome() == Outcome::Checkmate && game.moves().len() % 2 == 1
    };
    (0..games).filter(is_won).count()
}

#[test]
#[ignore = "needs the public test data"]
fn shared_data_a_queen_beats_a_rook_with_no_tables() {
    assert!(unaided_wins(5) >= 4);
}

#[test]
#[ignore = "needs the public test data, and takes minutes"]
fn a_queen_beats_a_rook_from_fifty_positions() {
    let wins = unaided_wins(50);
    println!("{wins} wins in 50");
    assert!(wins >= 45);
}

#[test]
#[ignore = "needs the public test data"]
fn shared_data_long_wins_are_won_with_one_ply_to_spare() {
    let (mut players, mut random) = (open(), fastrand::Rng::with_seed(2));
    for men in ["KRk", "KQkr", "KRkn", "KRkb"].iter().cycle().take(40) {
        let (start, distance) = find(&players.1, men, &mut random, |distance| distance > 14);
        let mut setup = start.to_setup(shakmaty::EnPassantMode::Legal);
        setup.halfmoves = 99 - distance as u32;
        assert_won(&play_out(setup.position(CastlingMode::Standard).unwrap(), &mut players));
    }
}

#[test]
#[ignore = "needs the public test data"]
fn shared_data_drawn_endings_are_held() {
    let (mut players, mut random) = (open(), fastrand::Rng::with_seed(3));
    for men in ["Kkp", "KNkr", "KBkr", "KPkr"].iter().cycle().take(40) {
        let (start, _) = find(&players.1, men, &mut random, |distance| distance == 0);
        assert_ne!(play_out(start, &mut players).outcome(), Outcome::Checkmate);
    }
}

#[test]
#[ignore = "needs the public test data"]
fn shared_data_a_mate_goes_before_a_nearer_capture_until_a_position_repeats() {
    let (tables, oracle, mut driver) = open();
    let mut game = Game::new(fen::parse("k7/8/2K5/8/8/8/8/5nQ1 w - -").unwrap().position);
    assert!(oracle.best_move(game.position()).unwrap().unwrap().0.is_capture());
    let line = tables.search(&mut driver, &game, &Limits::nodes(20_000)).unwrap().lines.remove(0);
    assert_eq!((line.score.mate_in_moves(), line.moves[0].is_capture()), (Some(2), false));

    for text in ["Kd6", "Kb8", "Kc6", "Ka8"] {
        game.play(game.parse_move(text).unwrap());
    }
    let found = tables.search(&mut driver, &game, &Limits::nodes(20_000)).unwrap();
    assert!(found.best().unwrap().is_capture());
}

#[test]
#[ignore = "needs the public test data"]
fn shared_data_no_damage_to_a_table_stops_play() {
    let (mut random, mut warned) = (fastrand::Rng::with_seed(4), 0);
    let mut driver = Driver::direct(ChessModel::default()).unwrap();
    let copy = tempfile::tempdir().unwrap();
    for round in 0..400 {
        for name in ["KRvK.rtbw", "KRvK.rtbz"] {
            let mut bytes = std::fs::read(folder().join(name)).unwrap();
            // Every other round strikes the header, where a byte matters most.
            let reach = if round % 2 == 0 { 64 } else { bytes.len() };
            (0..random.u8(..4)).for_each(|_| bytes[random.usize(..reach)] = random.u8(..));
            std::fs::write(copy.path().join(name), bytes).unwrap();
        }
        let (tables, game) =
            (Tablebase::open(copy.path()), Game::new(random_position("KRk", &mut random)));
        assert!(tables.search(&mut driver, &game, &Limits::depth(1)).unwrap().best().is_some());
        warned += tables.take_warnings().len();
    }
    assert!(warned > 100, "{warned}");
}
