//! The command port and the game log.

use cellmate_link::{
    Game, Refusal, Request, Response,
    gomoku::{Cell, Command, Configuration, LOG_PLIES, Opcode, Register, Reply, Row, Rule},
};
use cellmate_sim::{
    designs::Gomoku15,
    port::{CommandPort, bytes},
};

use crate::lockstep::{Lockstep, cells};

#[test]
fn the_log_and_the_rows_hold_the_game() {
    let mut both = Lockstep::new(20, Rule::Freestyle);
    let Reply::Identity(identity) = both.ask(Command::Identify) else { panic!() };
    assert_eq!(identity.game, Game::Gomoku);
    assert_eq!(Configuration::from_bits(identity.configuration), Configuration::with_size(20));

    let moves = cells("a20 t20 c20");
    moves.iter().for_each(|&cell| both.place(cell));
    let row = Row { black: 0b101, white: 1 << 19, winning: 0 };
    assert_eq!(both.ask(Command::ReadRow { row: 19 }), Reply::Row(row));
    assert_eq!(both.ask(Command::ReadLog { ply: 1 }), Reply::Played(moves[1]));
    let before = both.status();
    assert_eq!((before.plies, before.last, before.white_to_move), (3, moves[2], true));

    for (command, refusal) in [
        (Command::Place(moves[0]), Refusal::IllegalMove),
        (Command::Place(Cell::new(20, 0)), Refusal::IllegalMove),
        (Command::Place(Cell::new(0, 20)), Refusal::IllegalMove),
        (Command::ReadLog { ply: 3 }, Refusal::BadArgument),
        (Command::ReadRow { row: 20 }, Refusal::BadArgument),
        (Command::Search { level: 5 }, Refusal::BadArgument),
    ] {
        assert_eq!(both.ask(command), Reply::Refused(refusal), "{command:?}");
        assert_eq!(both.status(), before);
    }
    for &cell in moves.iter().rev() {
        assert_eq!(both.ask(Command::TakeBack), Reply::Played(cell));
    }
    assert_eq!(both.ask(Command::TakeBack), Reply::Refused(Refusal::NothingToUndo));
    for _ in 0..LOG_PLIES {
        both.ask(Command::Pass);
    }
    assert_eq!(both.ask(Command::Place(moves[0])), Reply::Refused(Refusal::LogFull));
}

#[test]
fn random_requests_are_answered_alike() {
    let mut random = fastrand::Rng::with_seed(2);
    for (mut both, _) in Lockstep::every_kind() {
        for _ in 0..3000 {
            let opcode = match random.u8(..10) {
                0 => random.u8(..),
                1 => random.u8(..4),
                2..=5 => Opcode::Place as u8,
                _ => *random.choice(Opcode::ALL).unwrap() as u8,
            };
            let arg = match random.u8(..4) {
                0 => random.u16(..),
                _ if opcode == Opcode::Place as u8 => {
                    Cell::new(random.u8(..8), random.u8(..8)).bits()
                }
                _ if opcode == Opcode::NewGame as u8 => random.u16(..40),
                _ => random.u16(..7),
            };
            let data = random.u64(..) >> random.u8(..64);
            let request = Request { id: random.u8(..), opcode, arg, data };
            match Command::decode(request) {
                // The model only estimates cycles.
                Ok(Command::ReadRegister { address: 3 }) => continue,
                Ok(Command::Search { .. }) => {
                    both.write(Register::CycleLimit, 0);
                    both.write(Register::NodeLimit, random.u64(1..300));
                }
                _ => {}
            }
            both.send(request);
        }
    }
}

/// Sends the commands, and takes each response only when `ready` says so.
fn converse(
    core: &mut Gomoku15,
    commands: &[Command],
    mut ready: impl FnMut() -> bool,
) -> Vec<Response> {
    let mut responses = Vec::new();
    for command in commands {
        core.offer(Some(command.encode(1)));
        while !core.cycle().0 {}
        core.offer(None);
        loop {
            let ready = ready();
            core.set_response_ready_i(ready);
            let (idle, response) = core.cycle();
            assert!(!idle, "ready for a request before the last response was taken");
            match response {
                Some(response) if !ready => {
                    assert_eq!(Response::from_bytes(bytes(core.response_o())), response);
                }
                Some(response) => responses.push(response),
                None => {}
            }
            if ready && response.is_some_and(|response| response.last) {
                break;
            }
        }
    }
    responses
}

#[test]
fn a_slow_host_and_a_reset_during_a_search_change_nothing() {
    let reset = |core: &mut Gomoku15| {
        core.set_reset(true);
        core.cycle();
        core.set_reset(false);
    };
    let mut commands: Vec<Command> = cells("h8 i9 j8").into_iter().map(Command::Place).collect();
    commands.extend([Command::Search { level: 2 }, Command::Evaluate, Command::Status]);
    let mut core = Gomoku15::default();
    core.offer(None);
    reset(&mut core);
    let prompt = converse(&mut core, &commands, || true);
    assert_eq!(prompt.len(), commands.len() + 3);

    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..8 {
        core.offer(Some(Command::Search { level: 4 }.encode(1)));
        core.cycle();
        core.offer(None);
        for _ in 0..random.u32(1000..5000) {
            core.cycle();
        }
        reset(&mut core);
        assert_eq!(converse(&mut core, &commands, || random.u16(..2000) == 0), prompt);
    }
}
