//! The chess games of a sitting, in one PGN file after any that it already holds.

use anyhow::{Context, ensure};
use cellmate_engine::chess::{Game, convert};
use cellmate_formats::{
    pgn,
    store::{GameFile, Kind, Scoresheet, today},
    text,
};
use cellmate_link::{
    Request, Response,
    chess::{Command, LOG_PLIES, Outcome, Reply},
};
use cellmate_sim::console::{Clocks, Ending, Motive, Snapshot, TimeControl, layout::Mode};
use shakmaty::{Chess, Color, KnownOutcome, Position};

use super::{Calendar, Progress, Source, Target, clock, position, warn};

const EVENT: &str = "Cellmate console";

pub struct ChessRecord {
    sheet: Scoresheet,
    game: Game,
    /// The planes of a position that is being given to the core.
    staged: [u64; 5],
    /// The players or a flag have ended the game.
    is_called: bool,
    /// The game has been in its file, even if all its moves were taken back.
    was_played: bool,
    /// The game's tag gets this with its next change.
    pub control: Option<TimeControl>,
    /// Where the games after this one go, if not to its file.
    pub next_file: Option<GameFile>,
    calendar: Calendar,
}

fn new_text(start: Chess, calendar: Calendar) -> pgn::Game {
    let mut text = pgn::Game::new(start, []);
    let [year, month, day] = calendar();
    text.set_tag("Event", EVENT);
    text.set_tag("Date", format!("{year}.{month:02}.{day:02}"));
    text.set_tag("White", "Human");
    text.set_tag("Black", "Human");
    text
}

fn check_playable(text: &pgn::Game) -> anyhow::Result<()> {
    let plies = text.main.plies.len();
    ensure!(text.moves().count() == plies, "a game with a null move cannot go on");
    ensure!(plies <= LOG_PLIES.into(), "{plies} plies, and the core's log holds {LOG_PLIES}");
    Ok(())
}

/// What puts a game into a core, in place of any other.
pub fn chess_requests(game: &Game) -> Vec<Request> {
    let start = convert::set_up_commands(&game.positions()[0]);
    let moves = game.moves().iter().map(|&played| Command::Commit(convert::move_to_link(played)));
    start.into_iter().chain(moves).map(|command| command.encode(0)).collect()
}

impl ChessRecord {
    pub fn new(file: GameFile) -> Self {
        Self::on(Scoresheet::new(file, new_text(Chess::default(), today)))
    }

    pub fn in_memory(text: Option<pgn::Game>, calendar: Calendar) -> anyhow::Result<Self> {
        text.iter().try_for_each(check_playable)?;
        let text = text.unwrap_or_else(|| new_text(Chess::default(), calendar));
        let mut sheet = Scoresheet::new(GameFile::in_memory(Kind::PGN), text);
        sheet.save()?;
        Ok(Self { calendar, ..Self::on(sheet) })
    }

    fn on(sheet: Scoresheet) -> Self {
        let mut game = Game::new(sheet.game().start.clone());
        sheet.game().moves().for_each(|played| game.play(played));
        Self {
            sheet,
            game,
            staged: [0; 5],
            is_called: false,
            was_played: false,
            control: None,
            next_file: None,
            calendar: today,
        }
    }

    pub fn resume(file: GameFile, Source { store, path, target }: Source) -> anyhow::Result<Self> {
        let name = path.display();
        let own = if target == Target::Same { file.last_game() } else { store.last_game(path) };
        let last = own?.with_context(|| format!("{name}: there is no game"))?;
        last.warnings.iter().for_each(|warning| warn(store, warning));
        check_playable(&last.game).with_context(|| name.to_string())?;
        let ours = last.game.tag("Event") == Some(EVENT) && text::is_plain_file(path);
        Ok(Self::on(match target {
            Target::Other => Scoresheet::new(file, last.game),
            Target::Unnamed if ours => Scoresheet::resume(store.game_file(path, Kind::PGN)?, last),
            Target::Unnamed | Target::Same => Scoresheet::resume(file, last),
        }))
    }

    pub fn black_to_move(&self) -> bool {
        self.game.position().turn() == Color::Black
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn text(&self) -> &pgn::Game {
        self.sheet.game()
    }

    pub fn take_closed(&mut self) -> String {
        self.sheet.take_closed()
    }

    pub fn has_ended(&self) -> bool {
        self.sheet.game().has_ended()
    }

    pub fn progress(&self) -> Option<Progress<'_>> {
        let (file, plies) = (self.sheet.file().path()?, self.game.moves().len());
        let is_blank = self.game == Game::default() && !self.has_ended() && !self.was_played;
        (!is_blank).then(|| Progress {
            file,
            plies,
            is_open: !self.has_ended() && self.game != Game::default(),
        })
    }

    /// Only the console's own games go on with their clocks.
    pub fn clocks(&self) -> Option<Clocks> {
        let text = self.sheet.game();
        clock::read(text).filter(|_| text.tag("Event") == Some(EVENT) && !text.has_ended())
    }

    pub fn begin(&mut self, start: Chess, control: Option<TimeControl>) {
        if let Some(file) = self.next_file.take() {
            *self = Self::new(file);
        }
        self.sheet.begin(new_text(start.clone(), self.calendar));
        (self.game, self.control) = (Game::new(start), control);
        (self.is_called, self.was_played) = (false, false);
    }

    /// `console` is as it was before the request, which leaves the clocks standing.
    pub fn note(
        &mut self,
        request: Request,
        response: Response,
        console: Snapshot,
    ) -> anyhow::Result<()> {
        let control = console.preferences().clock;
        match (Command::decode(request)?, Reply::decode(response)) {
            (Command::NewGame, _) => self.begin(Chess::default(), control),
            (Command::SetPlane { index, bits }, Some(Reply::Done)) => {
                self.staged[usize::from(index)] = bits
            }
            (Command::SetState(state), Some(Reply::Done)) => {
                self.begin(position::from_link(self.staged, state)?, control);
                self.change(None, |_| {})?;
            }
            (Command::Commit(played), Some(Reply::Played(_))) => {
                let legal = convert::move_from_link(played, self.game.position());
                let legal =
                    legal.with_context(|| format!("the core played the illegal move {played}"))?;
                let (mover, mut ply) = (self.game.position().turn(), pgn::Ply::new(legal));
                let left =
                    |clocks: Clocks| clocks.left[usize::from(mover.is_black())] + clocks.increment;
                ply.comments.extend(console.clocks().map(left).map(clock::command));
                self.game.play(legal);
                let computer = Some(mover).filter(|_| request.id == Motive::Computer as u8);
                self.change(computer, |text| text.main.plies.push(ply))?;
            }
            (Command::TakeBack, Some(Reply::Played(_))) => {
                self.game.undo();
                self.change(None, |text| drop(text.main.plies.pop()))?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Follows a resignation, an agreement or a flag, or its undoing.
    pub fn end(&mut self, console: Snapshot) -> anyhow::Result<()> {
        let ending = console.ending();
        let was_called = std::mem::replace(&mut self.is_called, ending != Ending::None);
        let outcome = match ending {
            Ending::None if was_called => return self.change(None, |_| {}),
            Ending::None => return Ok(()),
            Ending::WhiteResigned | Ending::WhiteFlagged => {
                KnownOutcome::Decisive { winner: Color::Black }
            }
            Ending::BlackResigned | Ending::BlackFlagged => {
                KnownOutcome::Decisive { winner: Color::White }
            }
            _ => KnownOutcome::Draw,
        };
        let computer = match console.preferences().mode {
            Mode::White => Some(Color::Black),
            Mode::Black => Some(Color::White),
            Mode::Two => None,
        };
        self.change(computer, |text| {
            text.outcome = outcome.into();
            if matches!(ending, Ending::WhiteFlagged | Ending::BlackFlagged | Ending::FlagDrawn) {
                text.set_tag("Termination", "time forfeit");
            }
        })
    }

    /// Saves a change, with the outcome that the rules give unless it sets another.
    fn change(
        &mut self,
        computer: Option<Color>,
        change: impl FnOnce(&mut pgn::Game),
    ) -> anyhow::Result<()> {
        let winner = !self.game.position().turn();
        let outcome = match self.game.outcome() {
            Outcome::Ongoing => shakmaty::Outcome::Unknown,
            Outcome::Checkmate => KnownOutcome::Decisive { winner }.into(),
            _ => KnownOutcome::Draw.into(),
        };
        self.was_played = true;
        Ok(self.sheet.change(|text| {
            text.outcome = outcome;
            if let Some(side) = computer {
                text.set_tag(side.fold_wb("White", "Black"), "Cellmate");
            }
            if let Some(control) = self.control {
                text.set_tag(clock::TAG, control);
            }
            change(text);
        })?)
    }

    pub fn save(&mut self) -> anyhow::Result<()> {
        Ok(self.sheet.save()?)
    }
}
