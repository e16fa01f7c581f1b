//! Leads that cannot be won score as draws, and their near neighbours do not.

use cellmate_engine::chess::{Driver, Game, Limits};
use cellmate_formats::fen;
use cellmate_model::chess::ChessModel;
use shakmaty::{CastlingMode, EnPassantMode, Position};

fn game(text: &str) -> Game {
    Game::new(fen::parse(text).unwrap().position)
}

/// White's score, which must not depend on the colours.
fn score(text: &str) -> i16 {
    let (mut driver, game) = (Driver::direct(ChessModel::default()).unwrap(), game(text));
    let mut mirrored = game.position().to_setup(EnPassantMode::Legal);
    mirrored.mirror();
    let mirrored = Game::new(mirrored.position(CastlingMode::Standard).unwrap());
    let score = driver.evaluate(&game).unwrap().0;
    assert_eq!(driver.evaluate(&mirrored).unwrap().0, score, "{text}");
    score * game.position().turn().fold_wb(1, -1)
}

#[test]
fn a_lead_that_cannot_be_won_is_worth_little() {
    for (drawn, won) in [
        // Two knights, and the wrong bishop at either edge.
        ("8/8/8/8/8/8/4N3/3KN2k", "8/8/8/8/8/8/4N3/3KB2k"),
        ("1k6/8/8/P7/8/4B3/P7/2K5", "1k6/8/8/P7/8/3B4/P7/2K5"),
        ("6k1/8/8/7P/8/3B4/8/2K5", "2k5/8/8/7P/8/3B4/8/2K5"),
        // A minor piece ahead, with no pawns.
        ("4k3/1r6/8/8/8/2N5/6R1/4K3", "4k3/1r6/8/8/8/2N1P3/6R1/4K3"),
        ("4k3/1b6/8/8/8/8/5R2/4K3", "4k3/1b6/8/8/8/8/5Q2/4K3"),
    ] {
        for side in ["w", "b"] {
            let [drawn, won] = [drawn, won].map(|men| score(&format!("{men} {side} - -")));
            assert!(drawn.abs() < 60 && won > 200, "{drawn} and {won}");
        }
    }
}

#[test]
fn opposite_bishops_and_the_fifty_move_count_shrink_a_lead() {
    let like = score("4k3/4bp2/8/8/8/2P1B3/1P3P2/4K3 w - - 0 1");
    assert!(score("4k3/3b1p2/8/8/8/2P1B3/1P3P2/4K3 w - - 0 1") < like * 2 / 3);
    let late = score("4k3/4bp2/8/8/8/2P1B3/1P3P2/4K3 w - - 80 60");
    assert!(late.abs_diff(like * 11 / 16) <= 1, "{late} of {like}");
}

#[test]
fn the_search_keeps_a_pawn_off_the_wrong_bishops_file() {
    let (mut driver, game) =
        (Driver::direct(ChessModel::default()).unwrap(), game("1k6/8/8/p7/1P6/4B3/P7/2K5 w - -"));
    let best = driver.search(&game, &Limits::nodes(50_000)).unwrap().best();
    assert_eq!(best, game.parse_move("b5").ok());
}
