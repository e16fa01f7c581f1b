//! The probes against the rules library, at every step of a search.

use cellmate_engine::chess::convert;
use cellmate_formats::{fen, notation};
use cellmate_link::chess::Move;
use serde_json::{Value, json};
use shakmaty::{Bitboard, Chess, Position, Role};

use super::{Inside, Stride};

/// Black is to move, so the core holds the board upside down.
const BUSY: &str = "r3k2r/pp1b1ppp/1qn1p3/3pPn2/Q2P4/P1N2N2/1P2BPPP/R1B2RK1 b kq - 2 11";

fn names(squares: Bitboard) -> Value {
    squares.into_iter().map(|square| square.to_string()).collect()
}

/// The position that the stack's moves lead to.
fn replay(view: &Value) -> Chess {
    let mut position = fen::parse(BUSY).unwrap().position;
    for row in view["stack"].as_array().unwrap() {
        match row[1].as_str().unwrap() {
            "" => {}
            "pass" => position = notation::after_null_move(&position).unwrap(),
            text => {
                let played = convert::move_from_link(text.parse::<Move>().unwrap(), &position);
                position.play_unchecked(played.expect(text));
            }
        }
    }
    position
}

#[test]
fn at_each_node_the_stack_leads_to_the_board_and_the_planes_are_its_attacks() {
    let mut inside = Inside::default();
    inside.look_at(BUSY, 6).unwrap();
    let mut deepest = 0;
    for node in 0..600 {
        let view = inside.view();
        let position = replay(&view);
        let board = position.board();
        let pieces = board.iter().map(|(at, piece)| (at.to_string(), piece.char().to_string()));
        assert_eq!((&view["board"], &view["nodes"]), (&pieces.collect(), &json!(node)));
        for (index, role) in Role::ALL.into_iter().enumerate() {
            let reach = position.our(role).into_iter().map(|from| board.attacks_from(from));
            let reach = reach.fold(Bitboard::EMPTY, |all, plane| all | plane);
            assert_eq!(view["array"]["attacks"][index], names(reach), "{role:?} in {view}");
        }
        if let Some(target) = view["arbiter"]["target"].as_str() {
            let planes = view["arbiter"]["remaining"].as_array().unwrap();
            assert!(planes.iter().any(|plane| plane.as_array().unwrap().contains(&json!(target))));
        }
        deepest = deepest.max(view["stack"].as_array().unwrap().len());
        inside.step(Stride::Node);
    }
    assert!(deepest > 4);
}

#[test]
fn capture_values_are_victim_minus_cheapest_aggressor() {
    let mut inside = Inside::default();
    inside.look_at("4k3/8/2q2p2/4R3/8/2N5/8/4K3 b - -", 1).unwrap();
    let view = inside.view();
    assert_eq!(view["captures"]["values"], json!({"e5": 4, "c3": -6}));
    assert_eq!(view["captures"]["winner"], "e5");
    assert_eq!(view["arbiter"]["winner"], "a pawn to e5");
    let tier = view["arbiter"]["tier"].as_u64().unwrap() as usize;
    assert_eq!(view["arbiter"]["tiers"][tier], "takes rook");

    // The same core turns to another position in the middle of its search.
    inside.look_at("7k/5Q2/6K1/8/8/8/8/8 b - -", 3).unwrap();
    inside.step(Stride::Run);
    let view = inside.view();
    assert_eq!(view["captures"]["values"], json!({}));
    assert_eq!(view["arbiter"]["winner"], "no move is left");
    assert_eq!(view["answer"], "Done: there is no move");
}
