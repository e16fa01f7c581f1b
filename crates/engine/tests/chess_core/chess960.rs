//! Castling from any files, judged by shakmaty.

use cellmate_engine::chess::convert::{move_from_link, position_to_link};
use cellmate_formats::chess960::Variant;
use cellmate_link::chess::{CASTLING_PLANE, Command, MAX_DEPTH, Reply, State};
use fastrand::Rng;
use shakmaty::{CastlingMode, Chess, Color, EnPassantMode, Position, Role};

use crate::pair::{Pair, position, wander};

/// A double Fischer random start with open first ranks, some plies on, in which castling remains.
fn with_rights(random: &mut Rng) -> Chess {
    loop {
        let mut setup = Variant::Double960.start(random.u32(..)).to_setup(EnPassantMode::Legal);
        for square in setup.board.occupied() & !setup.board.kings() & !setup.board.rooks() {
            if random.u8(..4) > 0 {
                setup.board.discard_piece_at(square);
            }
        }
        setup.turn = Color::from_white(random.bool());
        let Ok(start) = setup.position::<Chess>(CastlingMode::Chess960) else { continue };
        if start.legal_moves().is_empty() {
            continue;
        }
        let now = wander(&start, random.usize(..6), random);
        if now.castles().any() {
            return now;
        }
    }
}

fn assert_holds(pair: &mut Pair, now: &Chess) {
    let (planes, state) = position_to_link(now);
    for (index, plane) in (0..).zip(planes.0.into_iter().chain([now.castles().castling_rights().0]))
    {
        assert_eq!(pair.ask(Command::ReadPlane { index }), Reply::Value(plane), "{now:?}");
    }
    assert_eq!(pair.ask(Command::ReadState), Reply::Value(state.to_bits().into()), "{now:?}");
}

/// Checks perft, each castling and its undoing, and a search in lockstep.
fn check(positions: impl Iterator<Item = Chess>, depth: u8, nodes: u64) -> usize {
    let mut pair = Pair::new();
    let (mut count, mut total, mut searched, mut castlings) = (0, 0, 0, 0);
    for now in positions {
        pair.set(&now);
        let lines = shakmaty::perft(&now, depth.into());
        assert_eq!(pair.ask(Command::Perft { depth }), Reply::Value(lines), "{now:?}");
        for castling in now.legal_moves().into_iter().filter(|played| played.is_castle()) {
            pair.commit(castling);
            assert_holds(&mut pair, &now.clone().play(castling).unwrap());
            pair.ask(Command::Evaluate);
            pair.ask(Command::TakeBack);
            castlings += 1;
        }
        assert_holds(&mut pair, &now);
        let found = pair.search(MAX_DEPTH, nodes);
        assert!(move_from_link(found.best, &now).is_some());
        (count, total, searched) = (count + 1, total + lines, searched + found.nodes);
    }
    println!(
        "{count} positions, {total} lines, {castlings} castlings, {searched} nodes in lockstep"
    );
    castlings
}

fn starts() -> impl Iterator<Item = Chess> {
    (0..960).map(|number| Variant::Chess960.start(number))
}

fn seeded(count: usize) -> impl Iterator<Item = Chess> {
    let mut random = Rng::with_seed(960);
    (0..count).map(move |_| with_rights(&mut random))
}

#[test]
fn some_positions_agree_with_the_rules_library() {
    assert!(check(starts().step_by(60).chain(seeded(80)), 2, 500) > 20);
}

#[test]
#[ignore = "takes minutes"]
fn all_start_positions_and_two_thousand_others_agree_with_the_rules_library() {
    check(starts(), 2, 1000);
    check(seeded(2000), 2, 1000);
}

#[test]
fn the_odd_castlings_agree_with_the_rules_library() {
    let odd = [
        // The king stays; the rook stays; they change places; the king castles long to the east.
        "4k3/8/8/8/8/8/8/6KR w H -",
        "4k3/8/8/8/8/8/8/3RK3 w D -",
        "5kr1/8/8/8/8/8/8/4K3 b g -",
        "4k3/8/8/8/8/8/8/RK6 w A -",
        // The rook shields the king's landing; it is the inner of two; it is about to be taken.
        "4k3/8/8/8/8/8/8/rRK5 w B -",
        "4k3/8/8/8/8/8/8/1K1R3R w D -",
        "1r2k3/8/8/8/8/8/8/1R2K3 w Bb -",
    ];
    assert_eq!(check(odd.into_iter().map(position), 3, 500), 6);
}

#[test]
fn marks_count_for_one_position_and_only_on_rooks_beside_their_king() {
    let (mut pair, mut random) = (Pair::new(), Rng::with_seed(1));
    let rooks = Command::ReadPlane { index: CASTLING_PLANE };
    for now in seeded(40) {
        let (planes, state) = position_to_link(&now);
        let marks = random.u64(..) | now.board().kings().0;
        pair.tell(Command::SetPlane { index: CASTLING_PLANE, bits: marks });
        let all_rights = State { castling: 15, ..state };
        planes.commands(all_rights).into_iter().for_each(|command| pair.tell(command));
        let Reply::Value(kept) = pair.ask(rooks) else { panic!("no plane") };
        assert_eq!(kept & !(marks & now.board().by_role(Role::Rook).0), 0);
        pair.ask(Command::Perft { depth: 1 });
    }
    let (planes, state) = position_to_link(&position("4k3/8/8/8/8/8/8/R2K3R w HA -"));
    planes.commands(state).into_iter().for_each(|command| pair.tell(command));
    assert_eq!(pair.ask(rooks), Reply::Value(0));

    pair.tell(Command::SetPlane { index: CASTLING_PLANE, bits: 2 });
    pair.tell(Command::NewGame);
    assert_holds(&mut pair, &Chess::default());
}
