//! Two writers, kills, take-backs, resumes and a full disk, all on one file.

use std::{fs, io::Write, mem, path::Path, thread, time::Duration};

use cellmate_formats::{
    notation,
    pgn::{self, Game},
    store::{Kind, Store},
};
use fastrand::Rng;
use shakmaty::Position;

use crate::{
    act, file_with, new_game, position,
    writer::{self, Writer},
};

const ROUNDS: usize = 500;
const TEST: &str = "crashes::no_finished_move_and_no_foreign_byte_is_ever_lost";

/// Another program's games, which no reader would write back as they are.
const FOREIGN: [&[u8]; 2] = [
    b"[Event \"\xca\xeb\xf3\xe1\"]\r\n\r\n1.d4   d5 1-0\r\n; a note\r\n",
    b"[Event \"adjourned\"]\n\n1.c4\n% sealed\nc5 *\n",
];

/// What the file must hold, by what the writer has answered.
#[derive(Default)]
struct Promises {
    /// One of each list must be in the file.
    sure: Vec<Vec<Game>>,
    /// The open game as last saved, and each form of it since.
    open: Vec<Game>,
    /// Games that the next save which works must bring along.
    owed: Vec<Game>,
    /// Every form that a game has had.
    all: Vec<Game>,
}

impl Promises {
    fn ordered(&mut self, game: &Game, is_new: bool) {
        if is_new {
            self.owed.extend(self.open.last().cloned());
            self.sure.push(mem::take(&mut self.open));
        }
        self.owed.extend(game.has_ended().then(|| game.clone()));
        self.open.push(game.clone());
        self.all.push(game.clone());
    }

    fn saved(&mut self) {
        self.open.drain(..self.open.len() - 1);
        self.sure.extend(self.owed.drain(..).map(|game| vec![game]));
    }

    fn check(mut self, before: &[Game], after: &[Game]) {
        let shows = |found: &Game, game: &Game, whole: bool| {
            let plies = if whole { usize::MAX } else { game.main.plies.len() };
            found.tag("Event") == game.tag("Event")
                && found.moves().take(plies).eq(game.moves())
                && (!whole || found.outcome == game.outcome)
        };
        let is_there = |game: &Game| {
            game.main.plies.is_empty() && !game.has_ended()
                || after.iter().any(|found| shows(found, game, game.has_ended()))
        };
        self.sure.push(self.open);
        for forms in self.sure.iter().filter(|forms| !forms.is_empty()) {
            assert!(forms.iter().any(is_there), "lost: {}", forms[0]);
        }
        for found in after {
            let mut known = self.all.iter().chain(before);
            assert!(known.any(|game| shows(found, game, true)), "never played: {found}");
        }
    }
}

/// How often each trouble came about.
#[derive(Debug, Default)]
struct Troubles {
    full_disks: usize,
    killed_in_a_save: usize,
    torn_files: usize,
    take_backs: usize,
    resumes: usize,
}

struct Trial<'a> {
    path: &'a Path,
    random: Rng,
    /// Where the other program's bytes are.
    foreign: Vec<(usize, &'static [u8])>,
    troubles: Troubles,
}

fn games_in(bytes: &[u8]) -> Vec<Game> {
    let games = pgn::Reader::new(cellmate_formats::text::Lines::new("games.pgn", bytes));
    games.map(|entry| entry.unwrap().game).collect()
}

impl Trial<'_> {
    fn bytes(&self) -> Vec<u8> {
        fs::read(self.path).unwrap()
    }

    fn add_foreign_game(&mut self) {
        let bytes = self.random.choice(FOREIGN).unwrap();
        self.foreign.push((self.bytes().len(), bytes));
        fs::File::options().append(true).open(self.path).unwrap().write_all(bytes).unwrap();
    }

    fn next_order(&mut self, game: &Game, name: String) -> String {
        let position = position(game);
        match (self.random.u8(..10), self.random.choice(position.legal_moves())) {
            (0, _) | (_, None) => format!("new {name}"),
            (1, _) if !game.has_ended() => "resign".into(),
            (2..=4, _) if !game.main.plies.is_empty() => "back".into(),
            (_, Some(legal)) => notation::san(&position, legal),
        }
    }

    /// Plays until the writer dies, or leaves it with an order under way.
    fn play(&mut self, writer: &mut Writer, mut game: Game, round: usize, promises: &mut Promises) {
        for orders_left in (0..self.random.usize(1..8)).rev() {
            let order = self.next_order(&game, format!("{round}.{orders_left}"));
            match self.random.u8(..16) {
                // Only a text that shrinks is written before the limit is met, and so can tear.
                10.. if order == "back" => {
                    writer.ask(&format!("room {}", self.bytes().len() - self.random.usize(..8)));
                }
                0 => self.add_foreign_game(),
                1..=2 => {
                    let room = self.bytes().len() + 20 - self.random.usize(..60);
                    writer.ask(&format!("room {room}"));
                }
                3 => drop(writer.ask(&format!("room {}", self.random.usize(..200)))),
                4..=9 => drop(writer.ask("room plenty")),
                _ => {}
            }
            match order.strip_prefix("new ") {
                Some(name) => game = new_game(name),
                None => act(&mut game, &order),
            }
            promises.ordered(&game, order.starts_with("new "));
            self.troubles.take_backs += usize::from(order == "back");
            if orders_left == 0 {
                writer.tell(&order);
                return thread::sleep(Duration::from_micros(self.random.u64(..2000)));
            }
            match writer.ask(&order) {
                Some(Ok(())) => promises.saved(),
                Some(Err(_)) => self.troubles.full_disks += 1,
                None => return,
            }
        }
    }

    /// Returns the rival that was refused, to be the next round's writer.
    fn round(&mut self, mut writer: Writer, round: usize) -> Writer {
        // What a kill leaves depends on timing, and must not change the later rounds' choices.
        self.random = Rng::with_seed(round as u64);
        let bytes = self.bytes();
        let last_start = bytes.windows(6).rposition(|window| window == b"[Event").unwrap();
        let last = games_in(&bytes[last_start..]).remove(0);
        let (resumes, mut promises) = (self.random.bool(), Promises::default());
        let settled = if resumes && !last.has_ended() { last_start } else { bytes.len() };
        let (order, game) = match resumes {
            true => ("resume".into(), last.clone()),
            false => (format!("new {round}"), new_game(&round.to_string())),
        };
        assert_eq!(writer.ask(&order), Some(Ok(())));
        self.troubles.resumes += usize::from(resumes);
        promises.ordered(&game, true);
        promises.saved();

        let mut rival = Writer::start(TEST, self.path, self.random.bool());
        let refusal = rival.ask(self.random.choice(["resume", "new rival"]).unwrap());
        assert!(refusal.unwrap().unwrap_err().ends_with("another program is using it"));
        self.play(&mut writer, game, round, &mut promises);
        drop(writer);

        if self.random.u8(..8) == 0 {
            self.add_foreign_game();
        }
        let files = || fs::read_dir(self.path.parent().unwrap()).unwrap().count();
        let as_left = self.bytes();
        self.troubles.killed_in_a_save += usize::from(files() > 1);
        drop(Store::default().game_file(self.path, Kind::PGN).unwrap());
        let after = self.bytes();
        self.troubles.torn_files += usize::from(after != as_left);

        assert_eq!(files(), 1, "a leftover stays");
        assert!(after.starts_with(&bytes[..settled]), "an earlier game has changed");
        assert!(self.foreign.iter().all(|&(at, bytes)| after[at..].starts_with(bytes)));
        let before = [vec![last], games_in(&FOREIGN.concat())].concat();
        promises.check(&before, &games_in(&after[last_start..]));
        rival
    }
}

#[test]
fn no_finished_move_and_no_foreign_byte_is_ever_lost() {
    if writer::serve_if_asked() {
        return;
    }
    // Long enough that a limit near its end leaves room for the note of a pending write.
    let (_folder, path) = file_with(FOREIGN[0].repeat(20));
    let (random, foreign, troubles) = (Rng::with_seed(0), Vec::new(), Troubles::default());
    let mut trial = Trial { path: &path, random, foreign, troubles };
    let first = Writer::start(TEST, &path, false);
    (0..ROUNDS).fold(first, |writer, round| trial.round(writer, round));

    println!("{:?}", trial.troubles);
    let Troubles { full_disks, killed_in_a_save, torn_files, take_backs, resumes } = trial.troubles;
    assert!(
        [full_disks, killed_in_a_save, torn_files, take_backs, resumes].iter().all(|&n| n >= 5)
    );
}
