//! What a search must find.

use cellmate_engine::chess::convert::move_from_link;
use cellmate_link::chess::{Command, MAX_DEPTH, Move, Register, Role, STACK_PLIES, Score, Tunable};
use shakmaty::Position;

use crate::pair::{Pair, position};

#[test]
fn a_mate_comes_with_its_distance_and_its_whole_line() {
    let mut pair = Pair::new();
    for (text, moves) in [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w Q -", 1),
        ("5r1k/6pp/7N/8/8/1Q6/8/6K1 w - -", 2),
        ("7k/R7/8/8/8/8/8/1R4K1 b - -", -1),
        ("8/5P1k/5K2/8/8/8/8/8 w - -", 2),
    ] {
        let mut now = position(text);
        pair.set(&now);
        let found = pair.search(14, 0);
        assert_eq!(found.score.mate_in_moves(), Some(moves), "{text}");
        for played in found.line {
            now.play_unchecked(move_from_link(played, &now).unwrap());
        }
        assert!(now.is_checkmate(), "{text}");
    }
}

#[test]
fn a_game_that_is_over_has_no_best_move() {
    let mut pair = Pair::new();
    for (text, score) in
        [("R6k/8/6K1/8/8/8/8/8 b - -", -Score::MATE), ("7k/5Q2/6K1/8/8/8/8/8 b - -", 0)]
    {
        pair.set(&position(text));
        let found = pair.search(5, 0);
        assert_eq!((found.best, found.score), (Move::NONE, Score(score)));
    }
}

#[test]
fn the_losing_side_finds_a_repetition_of_the_game_and_the_fifty_move_rule() {
    let mut pair = Pair::new();
    pair.set(&position("6k1/8/8/8/8/8/q7/4N2K w - -"));
    assert!(pair.search(4, 0).score < Score(-300));
    pair.play("h1g1 g8h8 g1h1 h8g8");
    let found = pair.search(4, 0);
    assert_eq!((found.best.to_string().as_str(), found.score), ("h1g1", Score(0)));

    pair.set(&position("6k1/8/8/8/8/8/q7/4N2K w - - 99 80"));
    assert_eq!(pair.search(4, 0).score, Score(0));
}

#[test]
fn the_root_filter_decides_which_moves_are_searched() {
    let mut pair = Pair::new();
    pair.set(&position("8/P6k/8/8/8/8/8/K7 w - -"));
    pair.tell(Command::FilterAll { allow: false });
    assert_eq!(pair.search(4, 0).best, Move::NONE);
    for text in ["a7a8n", "a7a8r", "a7a8q"] {
        pair.tell(Command::FilterMove { root_move: text.parse().unwrap(), allow: true });
        assert_eq!(pair.search(4, 0).best.to_string(), text);
    }
}

#[test]
fn a_line_that_reaches_the_top_of_the_stack_ends_there() {
    let mut pair = Pair::new();
    pair.tell(Command::WriteRegister { address: Tunable::MissingHintDepth.address(), value: 0 });
    pair.write(Register::NodeLimit, 20_000);
    pair.all(Command::Search { first_depth: MAX_DEPTH, last_depth: MAX_DEPTH });
    assert_eq!(pair.deepest, STACK_PLIES - 1);
    assert_eq!(pair.status().steps, 0);
}

#[test]
fn level_zero_plays_any_legal_move_and_promotes_to_a_queen() {
    let mut pair = Pair::new();
    pair.set(&position("7k/P7/6K1/8/8/8/8/8 w - -"));
    pair.write(Register::Skill, 0);
    let mut played = std::collections::BTreeSet::new();
    for seed in 0..100 {
        pair.write(Register::Seed, seed * 40_503);
        played.insert(pair.search(MAX_DEPTH, 0).best);
    }
    // Six king moves, and one promotion.
    assert_eq!(played.len(), 7);
    assert!(played.iter().filter_map(|played| played.promotion()).eq([Role::Queen]));
}
