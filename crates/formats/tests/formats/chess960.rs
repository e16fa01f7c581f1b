//! Chess960's positions, moves and games.

use std::collections::HashSet;

use cellmate_formats::{chess960::Variant, epd, fen, notation, pgn};
use shakmaty::{Chess, Position};

use crate::lines;

fn rights(position: &Chess) -> String {
    fen::format(position).split(' ').nth(2).unwrap().to_owned()
}

#[test]
fn the_start_positions_have_their_usual_numbers() {
    let starts = Vec::from_iter((0..960).map(|number| Variant::Chess960.start(number)));
    assert_eq!(HashSet::<_>::from_iter(starts.iter().map(fen::format)).len(), 960);
    assert_eq!(starts[518], Chess::default());
    assert!(fen::format(&starts[959]).starts_with("rkrnnqbb/"));
    let double = Variant::Double960.start(959 + 960 * 518);
    assert_eq!(fen::format(&double), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RKRNNQBB w CAha - 0 1");
    for start in starts.iter().chain([&double]) {
        let as_x_fen = format!("{} w KQkq -", start.board());
        for text in [fen::format(start), as_x_fen] {
            let read = fen::parse(&text).unwrap();
            assert!(read.position == *start && read.warnings.is_empty(), "{text}");
        }
    }
}

#[test]
fn a_right_that_may_be_stale_counts_once_the_variant_is_named() {
    for (text, plain, named) in [
        ("r2k3r/8/8/8/8/8/8/R2K3R w KQkq -", "HAha", "HAha"),
        ("4k3/8/8/8/8/8/8/4K1RR w G -", "G", "G"),
        ("4k3/8/8/8/8/8/8/4K1R1 w K -", "-", "G"),
        ("4k3/8/8/8/8/8/8/4K1RR w GH -", "G", "G"),
    ] {
        assert_eq!(rights(&fen::parse(text).unwrap().position), plain, "{text}");
        assert_eq!(rights(&fen::parse_in(text, Variant::Chess960).unwrap().position), named);
    }
}

#[test]
fn a_kings_step_is_not_castling() {
    let position = epd::parse("4k3/8/8/8/8/8/8/R4K1R w HA - hmvc 3;").unwrap().position;
    let san = |text| notation::san(&position, notation::parse_move(&position, text).unwrap());
    assert_eq!(["f1g1", "f1h1", "O-O", "f1c1"].map(san), ["Kg1", "O-O", "O-O", "O-O-O"]);
    assert_eq!(position.halfmoves(), 3);
    assert_eq!(rights(&notation::after_null_move(&position).unwrap()), "HA");
}

#[test]
fn a_game_names_its_variant_before_or_after_its_position() {
    let (variant, start) =
        ("[Variant \"Fischerandom\"]", "[FEN \"4k3/8/8/8/8/8/8/4K1R1 w K - 0 1\"]");
    for text in [format!("{variant}\n{start}\n1. O-O *"), format!("{start}\n{variant}\n1. O-O *")] {
        let entry = pgn::Reader::new(lines(text.as_bytes())).next().unwrap().unwrap();
        assert!(entry.warnings.is_empty() && entry.game.to_string().contains(start));
        let written = pgn::Game::new(entry.game.start.clone(), entry.game.moves()).to_string();
        assert!(written.contains("[Variant \"Chess960\"]") && written.contains(" w G - "));
    }
}
