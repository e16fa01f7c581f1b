//! The step commands, the game log, and requests that make no sense.

use cellmate_engine::chess::{bench, convert::position_to_link};
use cellmate_formats::fen;
use cellmate_link::{
    CommonOpcode, Core, Refusal, Request,
    chess::{
        CAN_MATE_ADDRESS, Command, LOG_PLIES, Move, Opcode, Outcome, Planes, Register, Reply, Role,
        STACK_PLIES, Square, State,
    },
};
use cellmate_model::chess::key;
use cellmate_sim::recorder::Recorder;
use shakmaty::{Color, Position};

use crate::pair::{Pair, position, replies, wander};

const SHUFFLE: [&str; 4] = ["g1f3", "g8f6", "f3g1", "f6g8"];

fn shuffle(ply: usize) -> Move {
    SHUFFLE[ply % 4].parse().unwrap()
}

fn moved(reply: Reply) -> Move {
    match reply {
        Reply::Played(played) => played.played,
        other => panic!("{other:?}"),
    }
}

#[test]
fn the_log_holds_a_long_game_through_a_search_and_gives_it_back() {
    let mut pair = Pair::new();
    let plies = usize::from(LOG_PLIES);
    for ply in 0..plies {
        assert_eq!(moved(pair.ask(Command::Commit(shuffle(ply)))), shuffle(ply));
    }
    assert_eq!(pair.ask(Command::Commit(shuffle(plies))), Reply::Refused(Refusal::LogFull));
    assert_ne!(pair.search(6, 0).best, Move::NONE);
    for ply in (0..plies).rev() {
        assert_eq!(moved(pair.ask(Command::ReadLog { ply: ply as u16 })), shuffle(ply));
        assert_eq!(moved(pair.ask(Command::TakeBack)), shuffle(ply));
        if ply <= 8 {
            assert_eq!(pair.status().outcome == Outcome::Repetition, ply == 8);
        }
    }
    assert_eq!(pair.ask(Command::TakeBack), Reply::Refused(Refusal::NothingToUndo));
    assert_eq!(pair.ask(Command::ReadKey), Reply::Value(key(Planes::START, State::START)));
}

#[test]
fn steps_end_safely_at_the_top_of_the_stack() {
    let mut pair = Pair::new();
    let start = pair.ask(Command::Evaluate);
    let most = usize::from(STACK_PLIES) - 2;
    for ply in 0..most {
        assert_eq!(moved(pair.ask(Command::Make(shuffle(ply)))), shuffle(ply));
    }
    assert_eq!(pair.ask(Command::MakeNext), Reply::Refused(Refusal::StackFull));
    assert_eq!(pair.ask(Command::Commit(shuffle(most))), Reply::Refused(Refusal::StepsOpen));
    assert_eq!(usize::from(pair.status().steps), most);
    for ply in (0..most).rev() {
        assert_eq!(moved(pair.ask(Command::Unmake)), shuffle(ply));
    }
    assert_eq!(pair.ask(Command::Evaluate), start);
}

#[test]
fn the_best_capture_is_the_victim_minus_its_cheapest_aggressor() {
    let mut pair = Pair::new();
    assert_eq!(pair.ask(Command::BestCapture), Reply::Exhausted);
    for (text, square, gain) in [
        // The queen is the dearest victim, but the pawn wins more by taking the rook.
        ("6k1/8/1r3q2/2P5/8/8/8/1R3QK1 w - -", 41, 4),
        ("6k1/8/8/q7/8/8/P7/6K1 b - -", 8, -8),
    ] {
        pair.set(&position(text));
        let target = Square::from_bits(square);
        assert_eq!(pair.ask(Command::BestCapture), Reply::Capture { target, gain }, "{text}");
    }
}

#[test]
fn the_sides_that_can_mate_are_those_of_the_rules_library() {
    let (mut pair, mut random) = (Pair::new(), fastrand::Rng::with_seed(8));
    let ask = Command::ReadRegister { address: CAN_MATE_ADDRESS };
    let mut seen = [0; 4];
    while seen.iter().any(|&count| count < 20) {
        let mut letters = vec!['K', 'k'];
        letters.extend(
            (0..random.u8(1..4)).flat_map(|_| random.choice(*b"PNNBBBRQpnnbbbrq").map(char::from)),
        );
        letters.resize(64, '1');
        random.shuffle(&mut letters);
        let ranks = Vec::from_iter(letters.chunks(8).map(String::from_iter));
        let side = if random.bool() { 'w' } else { 'b' };
        let Ok(read) = fen::parse(&format!("{} {side} - -", ranks.join("/"))) else { continue };
        let [white, black] = [Color::White, Color::Black]
            .map(|side| u64::from(!read.position.has_insufficient_material(side)));
        pair.set(&read.position);
        assert_eq!(pair.ask(ask), Reply::Value(white | black << 1), "{:?}", read.position);
        seen[(white | black << 1) as usize] += 1;
    }
    pair.tell(Command::SetPlane { index: 0, bits: 0 });
    assert_eq!(pair.ask(ask), Reply::Refused(Refusal::NoPosition));
}

#[test]
fn a_position_that_the_core_cannot_hold_is_refused_and_none_takes_its_place() {
    let mut pair = Pair::new();
    let with = |square: u8, role: Role, black: bool| {
        let mut planes = Planes::START;
        planes.put(Square::from_bits(square), role, black);
        planes
    };
    let mut role_seven = Planes::START;
    role_seven.0[..3].iter_mut().for_each(|plane| *plane |= 1);
    for planes in [
        Planes::default(),
        with(4, Role::Queen, false),
        with(3, Role::King, false),
        with(0, Role::Pawn, false),
        with(20, Role::Queen, false),
        // Black is in check with White to move.
        {
            let mut planes = with(52, Role::Queen, false);
            planes.put(Square::from_bits(8), Role::Pawn, true);
            planes
        },
        role_seven,
    ] {
        let replies = planes.commands(State::START).map(|command| pair.ask(command));
        assert_eq!(replies[4], Reply::Refused(Refusal::BadPosition), "{planes:x?}");
        let search = Command::Search { first_depth: 1, last_depth: 1 };
        assert_eq!(pair.ask(search), Reply::Refused(Refusal::NoPosition));
    }
    pair.tell(Command::NewGame);
    assert_eq!(pair.status().legal_moves, 20);
}

#[test]
fn a_waiting_request_stops_a_perft_and_leaves_the_position() {
    let mut pair = Pair::new();
    let start = pair.ask(Command::Evaluate);
    for core in [&mut pair.gateware as &mut dyn Core, &mut pair.model] {
        let mut host = Recorder { stop_after: Some(0), ..Recorder::default() };
        core.execute(Command::Perft { depth: 40 }.encode(1), &mut host);
        assert_eq!(replies(&host), [Reply::Refused(Refusal::Stopped)]);
    }
    assert_eq!(pair.ask(Command::Evaluate), start);
    assert_eq!(pair.ask(Command::Perft { depth: 2 }), Reply::Value(400));
}

#[test]
fn any_sequence_of_requests_is_answered_alike() {
    let (mut pair, mut random) = (Pair::new(), fastrand::Rng::with_seed(6));
    let (mut carried_out, mut remembered) = (0, Move::NONE);
    for start in bench::POSITIONS.iter().cycle().take(32) {
        pair.write(Register::NodeLimit, 200);
        // Any rights at all: the core must drop the false ones.
        let (planes, state) = position_to_link(&wander(&position(start), 9, &mut random));
        let state =
            State { black_to_move: state.black_to_move, ..State::from_bits(random.u16(..)) };
        planes.commands(state).into_iter().for_each(|command| pair.tell(command));

        for _ in 0..150 {
            let opcode = match random.u8(..20) {
                0 => random.u8(0x34..),
                1 => *random.choice(CommonOpcode::ALL).unwrap() as u8,
                2..5 => Opcode::MakeNext as u8,
                5..9 => Opcode::Unmake as u8,
                _ => *random.choice(Opcode::ALL).unwrap() as u8,
            };
            let arg = match Opcode::from_code(opcode) {
                // These end the position, so they come seldom.
                Some(
                    Opcode::NewGame | Opcode::SetPlane | Opcode::SetState | Opcode::WriteWeights,
                )
                | Some(Opcode::ClearTables | Opcode::FilterAll)
                    if random.u8(..16) > 0 =>
                {
                    continue;
                }
                Some(Opcode::Perft) => *random.choice(&[0, 1, 2, 61, 255]).unwrap(),
                Some(Opcode::Make | Opcode::Commit | Opcode::FilterMove) if random.u8(..4) > 0 => {
                    remembered.bits()
                }
                Some(Opcode::Search) => u16::from_le_bytes([random.u8(..3), random.u8(..64)]),
                // The limits stay, so that every search ends; the model only estimates cycles.
                None => random.u16(4..0x68),
                _ => random.u16(..) >> random.u8(..16),
            };
            let data = random.u64(..) >> random.u8(..64);
            match pair.request(Request { id: random.u8(..), opcode, arg, data }).last() {
                Some(Reply::Refused(_)) => continue,
                Some(Reply::Played(played)) => remembered = played.played,
                _ => {}
            }
            carried_out += 1;
        }
    }
    assert!(carried_out > 1500, "{carried_out}");
}
