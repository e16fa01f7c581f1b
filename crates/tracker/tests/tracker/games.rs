//! Whole games, and noise.

use std::{env, fs, path::Path};

use cellmate_formats::pgn;
use cellmate_tracker::{
    MAX_PLIES, Mode, Orientation, Report, START, State, Tracker, timing::QUIET,
};
use fastrand::Rng;
use shakmaty::{Bitboard, CastlingMode, Chess, Move, Position, Square, uci::UciMove};

use crate::actor::{Change, act, random_game};

/// What differs between `moves` and their record, with the sensors' changes around it.
fn mistake(seed: u64, moves: &[Move]) -> Option<String> {
    let mut tracker = Tracker::default();
    let turned = seed % 2 == 1;
    tracker.set_orientation(if turned { Orientation::Far } else { Orientation::Auto });
    let changes = act(seed, &Chess::default(), moves);
    let end = changes.last().map_or((QUIET, START), |&(at, occupied)| (at + QUIET, occupied));
    // For each ply, the change at which it was last recorded.
    let mut recorded_at = vec![changes.len(); MAX_PLIES];
    for (index, &(at, occupied)) in [(0, START)].iter().chain(&changes).chain(&[end]).enumerate() {
        tracker.sense(at, if turned { occupied.rotate_180() } else { occupied });
        while let Some(report) = tracker.report() {
            if let Report::Move(ply, _) = report {
                recorded_at[ply - 1] = index.min(changes.len());
            }
        }
    }
    let wanted: Vec<_> = moves.iter().map(|&m| UciMove::from_standard(m).to_string()).collect();
    let got: Vec<_> = tracker.game().moves().map(|m| m.to_string()).collect();
    (got != wanted).then(|| {
        let ply = got.iter().zip(&wanted).take_while(|(got, wanted)| got == wanted).count();
        let [wanted, got] = [wanted, got].map(|all| all[ply..all.len().min(ply + 3)].join(" "));
        let index = recorded_at[ply.saturating_sub(1)];
        let around = describe(&changes[index.saturating_sub(12)..changes.len().min(index + 36)]);
        format!("seed {seed}, after ply {ply}: wanted {wanted}, got {got}, around {around}")
    })
}

fn describe(changes: &[Change]) -> String {
    let word = |pair: &[Change]| {
        let ((before_at, before), (at, after)) = (pair[0], pair[1]);
        let square = (before ^ after).first().expect("it is a change");
        format!("{} {}{square}", at - before_at, if after.contains(square) { '+' } else { '-' })
    };
    changes.windows(2).map(word).collect::<Vec<_>>().join(" ")
}

fn assert_recorded(games: impl Iterator<Item = (u64, Vec<Move>)>) {
    let (mut count, mut plies, mut mistakes) = (0, 0, Vec::new());
    for (seed, moves) in games {
        mistakes.extend(mistake(seed, &moves));
        count += 1;
        plies += moves.len();
    }
    println!("{count} games, {plies} plies, {} recorded wrongly", mistakes.len());
    assert!(count > 0 && mistakes.is_empty(), "{}", mistakes[..mistakes.len().min(8)].join("\n\n"));
}

fn seeded(seed: u64) -> (u64, Vec<Move>) {
    let mut rng = Rng::with_seed(!seed);
    let plies = rng.usize(20..=300);
    (seed, random_game(&mut rng, plies))
}

#[test]
fn a_thousand_seeded_games_are_recorded_exactly() {
    assert_recorded((0..1000).map(seeded));
}

#[test]
#[ignore = "takes a while"]
fn ten_thousand_other_games_are_recorded_exactly() {
    assert_recorded((1000..11_000).map(seeded));
}

#[test]
#[ignore = "needs the public test data"]
fn shared_data_games_are_recorded_exactly() {
    let folder = Path::new(&env::var("CELLMATE_DATA").expect("CELLMATE_DATA is set")).join("pgn");
    let mut games = Vec::new();
    for file in fs::read_dir(folder).unwrap() {
        let standard = |game: &pgn::Game| game.start == Chess::default();
        let read = pgn::open(file.unwrap().path()).unwrap().flatten().map(|entry| entry.game);
        games.extend(read.filter(standard).map(|game| game.moves().collect::<Vec<_>>()));
    }
    assert_eq!(games.len(), 55);
    assert_recorded((0..10).flat_map(|seed| games.iter().map(move |moves| (seed, moves.clone()))));
}

/// A listener's copy of the game, which takes nothing on trust.
#[derive(Default)]
struct Referee {
    positions: Vec<Chess>,
    moves_seen: usize,
}

impl Referee {
    fn listen(&mut self, tracker: &mut Tracker, rng: &mut Rng) {
        while let Some(report) = tracker.report() {
            match report {
                Report::NewGame => self.positions = vec![tracker.game().start().clone()],
                Report::Back(plies) => self.positions.truncate(plies + 1),
                Report::Move(ply, m) => {
                    assert_eq!(ply, self.positions.len());
                    let before = self.positions[ply - 1].clone();
                    let legal = m.to_move(&before).expect("only legal moves are recorded");
                    self.positions.push(before.play(legal).unwrap());
                    self.moves_seen += 1;
                }
                Report::State { turn, state } => {
                    let position = self.positions.last().unwrap();
                    assert_eq!(position, tracker.game().position());
                    if state == State::Wait {
                        let reply = rng.choice(position.legal_moves()).unwrap();
                        tracker.reply(turn, reply.to_uci(CastlingMode::Standard)).unwrap();
                    }
                }
            }
        }
    }
}

#[test]
fn noise_never_panics_or_records_an_illegal_move() {
    let mut referee = Referee::default();
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let mut tracker = Tracker::default();
        tracker.set_mode([Mode::Two, Mode::Two, Mode::White, Mode::Black][seed as usize % 4]);
        let (mut now, mut occupied) = (0, START);
        for _ in 0..2000 {
            tracker.sense(now, occupied);
            tracker.lights();
            referee.listen(&mut tracker, &mut rng);
            let longest = rng.choice([2, 60, 400, 3000]).unwrap();
            now += rng.u64(..longest);
            // Pure noise would freeze the game for good, so most of it stays near legal play.
            let position = tracker.game().position();
            let goal = position.board().occupied();
            let legal = rng.choice(position.legal_moves());
            occupied = match (rng.u32(..200), legal) {
                (0, _) => Bitboard(rng.u64(..)),
                (1..40, _) => goal,
                (40..90, Some(m)) => position.clone().play(m).unwrap().board().occupied(),
                (90..150, Some(m)) => {
                    occupied ^ if rng.bool() { m.to() } else { m.from().unwrap() }
                }
                _ => occupied ^ Square::new(rng.u32(..64)),
            };
        }
    }
    println!("600000 changes, {} moves recorded", referee.moves_seen);
    assert!(referee.moves_seen > 3000, "the noise made only {} moves", referee.moves_seen);
}
