//! What the core's game log holds, so that a new position costs only the difference.

use cellmate_link::chess::{Command, LOG_PLIES, Move};

use super::{
    Game,
    convert::{move_to_link, set_up_commands},
};

/// The commands that set a position.
const SET_UP_COMMANDS: usize = 5;

/// The core's log is a stretch of the host's game, from `first_ply` on.
pub(super) struct Mirror {
    first_ply: usize,
    /// The commands that set the first position.
    first: Vec<Command>,
    moves: Vec<Move>,
}

impl Mirror {
    /// Adds the commands that bring a core from `held` to `game`, and returns what it then holds.
    pub fn update(held: Option<Self>, game: &Game, commands: &mut Vec<Command>) -> Self {
        let mut mirror = held.and_then(|held| held.rewind(game, commands)).unwrap_or_else(|| {
            let first_ply = game.first_repeatable_ply();
            let first = set_up_commands(&game.positions()[first_ply]);
            commands.extend(&first);
            Self { first_ply, first, moves: Vec::new() }
        });
        for &played in &game.moves()[mirror.first_ply + mirror.moves.len()..] {
            mirror.moves.push(move_to_link(played));
            commands.push(Command::Commit(move_to_link(played)));
        }
        mirror
    }

    /// Takes back the moves that `game` lacks. `None` when starting afresh is needed or cheaper.
    fn rewind(mut self, game: &Game, commands: &mut Vec<Command>) -> Option<Self> {
        let needed_from = game.first_repeatable_ply();
        if self.first_ply > needed_from
            || self.first != set_up_commands(&game.positions()[self.first_ply])
        {
            return None;
        }
        let wanted = &game.moves()[self.first_ply..];
        let same = |&(&held, &wanted): &(&Move, &shakmaty::Move)| held == move_to_link(wanted);
        let shared = self.moves.iter().zip(wanted).take_while(same).count();
        let surplus = self.moves.len() - shared;
        let afresh = SET_UP_COMMANDS + game.moves().len() - needed_from;
        if wanted.len() > LOG_PLIES.into() || surplus + wanted.len() - shared > afresh {
            return None;
        }
        commands.extend(std::iter::repeat_n(Command::TakeBack, surplus));
        self.moves.truncate(shared);
        Some(self)
    }
}
