//! Counts legal lines in the core.

use cellmate_link::{
    Refusal,
    chess::{Command, Reply},
};
use shakmaty::Move;

use super::{Driver, Error, Game, convert::move_from_link, driver::decode};

impl Driver {
    /// The number of legal lines of this many plies, or `None` once `stop` returns true.
    pub fn perft(
        &mut self,
        game: &Game,
        depth: u8,
        mut stop: impl FnMut() -> bool,
    ) -> Result<Option<u64>, Error> {
        let command = Command::Perft { depth };
        self.retrying(|driver| {
            driver.send(game, &[], Some(command))?;
            match decode(command, driver.link.run(|_| stop())?) {
                Ok(Reply::Value(count)) => Ok(Some(count)),
                Err(Error::Refused { refusal: Refusal::Stopped, .. }) => Ok(None),
                other => Err(Error::Unexpected { command, reply: Some(other?) }),
            }
        })
    }

    /// Like [`perft`](Self::perft), and gives `each` the count after every first move.
    pub fn divide(
        &mut self,
        game: &Game,
        depth: u8,
        mut each: impl FnMut(Move, u64),
        mut stop: impl FnMut() -> bool,
    ) -> Result<Option<u64>, Error> {
        let Some(rest) = depth.checked_sub(1) else { return self.perft(game, 0, stop) };
        let mut game = game.recent();
        let mut total = 0;
        for first in self.retrying(|driver| driver.root_moves(&game))? {
            game.play(first);
            let Some(count) = self.perft(&game, rest, &mut stop)? else { return Ok(None) };
            game.undo();
            each(first, count);
            total += count;
        }
        Ok(Some(total))
    }

    /// Asked of the core, not of the rules library: a perft is a test of the core.
    fn root_moves(&mut self, game: &Game) -> Result<Vec<Move>, Error> {
        self.send(game, &[], None)?;
        let mut moves = Vec::new();
        while let Reply::Played(made) = self.call(Command::MakeNext)? {
            self.call(Command::Unmake)?;
            let fresh = move_from_link(made.played, game.position()).filter(|m| !moves.contains(m));
            moves.push(fresh.ok_or(Error::IllegalMove(made.played))?);
        }
        Ok(moves)
    }
}
