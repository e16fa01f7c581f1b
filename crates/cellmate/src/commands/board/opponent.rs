//! The engine, on a thread of its own so that the board is heard while it thinks.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
        mpsc::{Receiver, RecvTimeoutError, Sender, channel},
    },
    thread,
    time::Duration,
};

use anyhow::{Result, bail};
use cellmate_engine::chess::{Control, Driver, Error, Found, Game, Limits, Watcher};
use cellmate_link::chess::MAX_SKILL;
use shakmaty::Move;

pub struct Engine {
    questions: Sender<(u64, Game, u8)>,
    answers: Receiver<(u64, Result<Found, Error>)>,
    /// The number of the only question that is still worth answering.
    current: Arc<AtomicU64>,
    thinking: bool,
    skill: u8,
}

struct WhileCurrent<'a>(u64, &'a AtomicU64);

impl Watcher for WhileCurrent<'_> {
    fn control(&mut self) -> Control {
        if self.1.load(Ordering::Relaxed) == self.0 { Control::Go } else { Control::Stop }
    }
}

impl Engine {
    pub fn start(mut driver: Driver, limits: Limits, skill: u8) -> Result<Self> {
        let (questions, asked) = channel::<(u64, Game, u8)>();
        let (answer, answers) = channel();
        let current = Arc::new(AtomicU64::new(0));
        let wanted = current.clone();
        thread::Builder::new().name("opponent".into()).spawn(move || {
            asked.iter().try_for_each(|(number, game, skill)| {
                driver.set_skill(skill);
                let found =
                    driver.search_watched(&game, &limits, &mut WhileCurrent(number, &wanted));
                answer.send((number, found)).ok()
            })
        })?;
        Ok(Self { questions, answers, current, thinking: false, skill })
    }

    pub fn cancel(&mut self) {
        self.current.fetch_add(1, Ordering::Relaxed);
        self.thinking = false;
    }

    pub fn think(&mut self, game: &Game) {
        self.ask(game, self.skill);
    }

    /// Thinks at full strength.
    pub fn advise(&mut self, game: &Game) {
        self.ask(game, MAX_SKILL);
    }

    fn ask(&mut self, game: &Game, skill: u8) {
        self.cancel();
        self.thinking = true;
        // If the thread has gone, `answer` says so.
        let _ = self.questions.send((self.current.load(Ordering::Relaxed), game.clone(), skill));
    }

    pub fn is_thinking(&self) -> bool {
        self.thinking
    }

    /// The move for the last question, if it comes in time.
    pub fn answer(&mut self, patience: Duration) -> Result<Option<Move>> {
        match self.answers.recv_timeout(patience) {
            Ok((number, found)) if number == self.current.load(Ordering::Relaxed) => {
                self.thinking = false;
                Ok(found?.best())
            }
            Ok(_) | Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!("the engine's thread has failed"),
        }
    }
}

#[cfg(test)]
mod tests {
    use cellmate_engine::backend::Backend;

    use super::*;

    #[test]
    fn a_new_question_cancels_an_endless_search() {
        let until_mate = Limits { mate: Some(1), ..Limits::default() };
        let mut engine =
            Engine::start(Driver::open(&Backend::Model).unwrap(), until_mate, MAX_SKILL).unwrap();
        let mut game = Game::default();
        engine.think(&game);
        for m in ["f3", "e5", "g4"] {
            game.play(game.parse_move(m).unwrap());
        }
        engine.think(&game);
        let mut answers = (0..2).map(|_| engine.answer(Duration::from_secs(60)).unwrap());
        assert_eq!(answers.find_map(|answer| answer), game.parse_move("Qh4").ok());
    }
}
