//! The keys here are python-chess's.

use cellmate_engine::book::{Book, BookError};
use cellmate_formats::{fen, notation};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use shakmaty::{Chess, Position, Square};

const START: u64 = 0x463b_9618_1691_fc9c;

fn entry(key: u64, from: Square, to: Square, promotion: u16, weight: u16) -> Vec<u8> {
    let code = promotion << 12 | (from as u16) << 6 | to as u16;
    [&key.to_be_bytes()[..], &code.to_be_bytes(), &weight.to_be_bytes(), &[0; 4]].concat()
}

fn moves(bytes: Vec<u8>, position: &Chess) -> Result<Vec<String>, BookError> {
    let found = Book::from_polyglot("b", bytes)?.moves(position)?;
    Ok(found.iter().map(|entry| notation::san(position, entry.played)).collect())
}

#[test]
fn keys_and_moves_follow_the_format() {
    use Square::*;
    let castles = ("r3k2r/8/8/8/8/8/8/R3K2R w KQkq -", 0xfda2_39cc_692a_6053);
    for ((text, key), from, to, promotion, san) in [
        (castles, E1, A1, 0, "O-O-O"),
        (castles, E1, H1, 0, "O-O"),
        (castles, E1, G1, 0, "O-O"),
        (("3k4/8/8/8/8/8/8/4R1K1 w - -", 0x7f3c_a8ea_498a_c861), E1, A1, 0, "Ra1"),
        (("8/P3k3/8/8/8/8/8/4K3 w - -", 0x3320_06fa_9cbe_c9b3), A7, A8, 1, "a8=N"),
        // The pawn alongside counts, although it is pinned.
        (("8/8/8/KPp4r/8/8/8/4k3 w - c6", 0x3d66_5cc1_f5da_1059), B5, B6, 0, "b6"),
        (("8/8/8/KPp4r/8/8/8/4k3 w - -", 0x3d5c_cf19_475a_793b), B5, B6, 0, "b6"),
    ] {
        let position = fen::parse(text).unwrap().position;
        assert_eq!(moves(entry(key, from, to, promotion, 1), &position).unwrap(), [san]);
    }
}

#[test]
fn damage_is_named() {
    let e4 = entry(START, Square::E2, Square::E4, 0, 1);
    for (bytes, cause) in [
        (Vec::new(), "it holds no move"),
        (vec![0; 32], "it holds no move"),
        (e4[..15].to_vec(), "its 15 bytes are not a whole number of entries"),
        ([e4, entry(1, Square::E2, Square::E4, 0, 1)].concat(), "entry 2 is out of order"),
        (entry(1, Square::E2, Square::E4, 7, 1), "entry 1 holds no valid move"),
        (entry(START, Square::E2, Square::E5, 0, 1), "its move e2e5 is illegal in rnbqkbnr/"),
    ] {
        let error = moves(bytes, &Chess::default()).unwrap_err().to_string();
        assert!(error.starts_with("the book b is damaged") && error.contains(cause), "{error}");
    }
}

#[test]
fn moves_are_drawn_by_weight_from_those_allowed() {
    let weights = [(Square::E4, 3), (Square::E3, 1)]
        .map(|(to, weight)| entry(START, Square::E2, to, 0, weight));
    let bytes = [weights.concat(), entry(START, Square::A2, Square::A3, 0, 0)].concat();
    let (book, start) = (Book::from_polyglot("b", bytes).unwrap(), Chess::default());
    let [e4, e3, a3] = ["e4", "e3", "a3"].map(|text| notation::parse_move(&start, text).unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    let mut draw = |allowed: &[_]| book.choose(&start, allowed, &mut random).unwrap();
    assert!((700..800).contains(&(0..1000).filter(|_| draw(&[]) == Some(e4)).count()));
    assert!((0..20).all(|_| draw(&[e3, a3]) == Some(e3)));
    assert_eq!(draw(&[a3]), None);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_move_is_found_among_any_other_entries(mut keys in vec(any::<u64>(), 0..40)) {
        keys.push(START);
        keys.sort_unstable();
        let to = |key| if key == START { Square::E4 } else { Square::E3 };
        let bytes = keys.into_iter().flat_map(|key| entry(key, Square::E2, to(key), 0, 1)).collect();
        prop_assert_eq!(moves(bytes, &Chess::default())?, ["e4"]);
    }

    #[test]
    fn any_entry_gives_a_legal_move_or_an_error(code in 0..1u16 << 11, rest in any::<[u8; 6]>()) {
        let start = Chess::default();
        let bytes = [&START.to_be_bytes()[..], &code.to_be_bytes(), &rest].concat();
        let found = Book::from_polyglot("b", bytes).and_then(|book| book.moves(&start));
        prop_assert!(found.iter().all(|found| found.len() == 1 && start.is_legal(found[0].played)));
    }
}
