//! The model mates a bare king that it also defends, within the fifty-move rule.

use cellmate_link::chess::{
    Command, MAX_DEPTH, Outcome, Planes, Register, Reply, Role, Square, State,
};
use cellmate_model::chess::ChessModel;

/// A tenth of a second of board time is some four times this.
const NODES: u64 = 100_000;

fn last(model: &mut ChessModel, command: Command) -> Reply {
    *model.ask(command).last().unwrap()
}

/// Sets up White's king and these pieces against Black's king, at random, with White to move.
fn scatter(model: &mut ChessModel, pieces: &[Role], random: &mut fastrand::Rng) {
    loop {
        let mut squares: Vec<u8> = (0..64).collect();
        random.shuffle(&mut squares);
        let mut planes = Planes::default();
        let roles = [Role::King].iter().chain(pieces).chain(&[Role::King]);
        for (index, (&role, &square)) in roles.zip(&squares).enumerate() {
            planes.put(Square::from_bits(square), role, index > pieces.len());
        }
        let replies = planes.commands(State::default()).map(|command| last(model, command));
        if replies[4] == Reply::Done && outcome(model) == Outcome::Ongoing {
            return;
        }
    }
}

fn outcome(model: &mut ChessModel) -> Outcome {
    match last(model, Command::Status) {
        Reply::Status(status) => status.outcome,
        other => panic!("{other:?}"),
    }
}

fn mates(pieces: &[Role], games: usize) {
    let (mut model, mut random) = (ChessModel::default(), fastrand::Rng::with_seed(1));
    model.ask(Command::WriteRegister { address: Register::NodeLimit.address(), value: NODES });
    for game in 0..games {
        scatter(&mut model, pieces, &mut random);
        while outcome(&mut model) == Outcome::Ongoing {
            let search = Command::Search { first_depth: 1, last_depth: MAX_DEPTH };
            let Reply::Best { best, .. } = last(&mut model, search) else { panic!() };
            model.ask(Command::Commit(best));
        }
        assert_eq!(outcome(&mut model), Outcome::Checkmate, "game {game} with {pieces:?}");
    }
}

#[test]
fn with_a_queen() {
    mates(&[Role::Queen], 4);
}

#[test]
fn with_a_rook() {
    mates(&[Role::Rook], 4);
}
