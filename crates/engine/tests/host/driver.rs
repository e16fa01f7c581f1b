//! The chess driver: what it sends, and what it makes of the answers.

use std::time::Duration;

use cellmate_engine::{
    backend::Backend,
    chess::{
        Driver, Error, Found, Game, Limits, Settings, bench,
        convert::{move_from_link, move_to_link},
    },
    time::Budget,
};
use cellmate_formats::fen;
use cellmate_link::chess::{Command, LOG_PLIES, Move, Reply, Report, Score, Tunable};
use cellmate_model::chess::{ChessModel, Network};
use shakmaty::Position;

use crate::{
    MATE_IN_TWO, START, game, long_game,
    spy::{Fault, Spy},
};

fn direct() -> Driver {
    Driver::direct(ChessModel::default()).unwrap()
}

fn timeless(found: Found) -> Found {
    Found { elapsed: Duration::ZERO, ..found }
}

/// The commands that change the core's game.
fn changes(spy: &Spy) -> Vec<String> {
    let change = |command| match command {
        Command::Commit(played) => Some(played.to_string()),
        Command::TakeBack => Some("back".into()),
        Command::SetState(_) => Some("set".into()),
        _ => None,
    };
    spy.take().into_iter().filter_map(change).collect()
}

/// Makes the next search answer with this line.
fn script(spy: &Spy, line: &str) {
    let mut moves: Vec<Move> = line.split(' ').map(|text| text.parse().unwrap()).collect();
    moves.resize(moves.len().next_multiple_of(4), Move::NONE);
    let lines = (0..).step_by(4).zip(moves.chunks(4));
    spy.record().script = lines
        .map(|(first, moves)| Reply::Line { first, moves: moves.try_into().unwrap() })
        .chain([Reply::Report(Report { depth: 1, complete: true, ..Report::default() })])
        .chain([Reply::Best { best: moves[0], score: Score(0), nodes: 1 }])
        .collect();
}

#[test]
fn backends_are_told_from_typing_errors() {
    assert_eq!(" Model".parse(), Ok(Backend::Model));
    assert_eq!("COM3".parse(), Ok(Backend::Port("COM3".into())));
    assert_eq!("./a b".parse(), Ok(Backend::Port("./a b".into())));
    assert!(["", "simm", "computer"].iter().all(|text| text.parse::<Backend>().is_err()));
}

#[test]
fn exactly_the_legal_encodings_convert() {
    let position = game("r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6", "").position().clone();
    let mut legal: Vec<_> = position.legal_moves().into_iter().map(move_to_link).collect();
    legal.sort();
    let all = (0..=u16::MAX).map(Move::from_bits);
    assert_eq!(all.filter(|&m| move_from_link(m, &position).is_some()).collect::<Vec<_>>(), legal);
}

#[test]
fn a_move_costs_one_round_trip_and_only_the_difference() {
    let spy = Spy::default();
    let mut driver = spy.driver().unwrap();
    driver.search(&game(START, "Nf3 Nf6"), &Limits::depth(2)).unwrap();
    for (moves, expected) in [
        ("Nf3 Nf6 e4 e5", &["e2e4", "e7e5"][..]),
        ("Nf3 Nf6 e4 Nc6", &["back", "b8c6"]),
        ("Nf3 Nf6 e4 Nc6", &[]),
        ("d4 d5 c4 e6 Nc3", &["set", "b1c3"]),
        ("d4 d5 c4", &["set"]),
    ] {
        spy.take();
        driver.search(&game(START, moves), &Limits::depth(2)).unwrap();
        assert_eq!(spy.record().batches.len(), 1);
        assert_eq!(changes(&spy), expected);
    }
}

#[test]
fn the_root_filter_is_changed_move_by_move() {
    let spy = Spy::default();
    let mut driver = spy.driver().unwrap();
    let mate = game(MATE_IN_TWO, "");
    let mut others = mate.position().legal_moves().to_vec();
    others.retain(|&root| root != mate.parse_move("d2d8").unwrap());
    for (root_moves, changes) in [(vec![], 0), (others.clone(), 1), (others, 0), (vec![], 1)] {
        let mates = root_moves.is_empty();
        let found = driver.search(&mate, &Limits { root_moves, ..Limits::depth(6) }).unwrap();
        assert_eq!(found.lines[0].to_string().starts_with("d2d8"), mates);
        let is_filter =
            |c: &&Command| matches!(c, Command::FilterAll { .. } | Command::FilterMove { .. });
        assert_eq!(spy.take().iter().filter(is_filter).count(), changes);
    }
}

#[test]
fn the_core_judges_as_the_rules_do_through_a_game_longer_than_its_log() {
    let spy = Spy::default();
    let mut driver = spy.driver().unwrap();
    spy.take();
    let (mut played, mut random) = (Game::default(), fastrand::Rng::with_seed(2));
    let whole = long_game(usize::from(LOG_PLIES) + 300);
    while let Some(&next) = whole.moves().get(played.moves().len()) {
        played.play(next);
        if random.u8(..10) == 0 {
            (0..3).for_each(|_| _ = played.undo());
        }
        driver.set_game(&played).unwrap();
        let Reply::Status(status) = driver.call(Command::Status).unwrap() else { panic!() };
        assert_eq!(status.outcome, played.outcome(), "{}", fen::format(played.position()));
    }
    let commands = spy.take();
    assert_eq!(commands.iter().filter(|&&c| c == Command::NewGame).count(), 1, "it had to retry");
}

#[test]
fn a_fresh_core_is_given_the_history_that_repetition_needs() {
    let mut driver = direct();
    let drawn = game(START, "e4 e5 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8");
    driver.set_game(&drawn).unwrap();
    let Reply::Status(status) = driver.call(Command::Status).unwrap() else { panic!() };
    assert_eq!((status.outcome.name(), status.plies), ("Repetition", 8));
}

#[test]
fn the_thread_and_the_direct_way_give_the_same_bench() {
    let [threaded, direct] = [Driver::open(&Backend::Model).unwrap(), direct()]
        .map(|mut driver| bench::run(&mut driver, 4).unwrap().nodes);
    assert_eq!(threaded, direct);
    assert!(bench::POSITIONS.iter().all(|text| fen::parse(text).unwrap().warnings.is_empty()));
}

#[test]
fn after_a_reset_the_search_is_repeated_with_the_same_settings_and_network() {
    let [clean, disturbed] = [None, Some((3, Fault::Reset))].map(|fault| {
        let spy = Spy::default();
        let mut driver = spy.driver().unwrap();
        let mut settings = Settings::default();
        settings.set(Tunable::Tempo, 60).unwrap();
        driver.set_settings(&settings);
        let mut network = Network::first_guess(driver.configuration().network_width.into());
        network.piece_square[1][21].middle = 700;
        driver.set_network(Some(&network)).unwrap();
        spy.record().fault = fault;
        let found = driver.search(&game(START, "e4 e5 Nc3"), &Limits::nodes(5000)).unwrap();
        assert!(spy.record().fault.is_none());
        timeless(found)
    });
    assert_eq!(clean, disturbed);
}

#[test]
fn a_game_changed_by_another_user_of_the_core_is_set_again() {
    let spy = Spy::default();
    let mut driver = spy.driver().unwrap();
    for intruder in [Command::NewGame, Command::Commit("d2d3".parse().unwrap())] {
        driver.set_game(&game(MATE_IN_TWO, "")).unwrap();
        spy.record().intruder = Some(intruder);
        let found = driver.search(&game(MATE_IN_TWO, ""), &Limits::depth(8)).unwrap();
        assert_eq!(found.score().unwrap().mate_in_moves(), Some(2));
    }
}

#[test]
fn lines_are_cut_at_the_end_of_the_game_and_at_an_illegal_move() {
    let spy = Spy::default();
    let mut driver = spy.driver().unwrap();
    let shuffle = "g1f3 g8f6 f3g1 f6g8";
    for (fen, moves, sent, kept) in [
        (START, shuffle, "g1f3 g8f6 f3g1 f6g8 e2e4 e7e5", shuffle),
        (START, "", "e2e4 e7e5 e4e5 a7a6", "e2e4 e7e5"),
        ("k7/8/8/8/8/8/8/KR6 w - - 98 90", "", "b1b2 a8a7 b2b3", "b1b2 a8a7"),
        ("k7/8/8/8/8/8/1q6/K7 w - -", "", "a1b2 a8a7", "a1b2"),
        ("k7/8/8/8/8/8/P7/K7 w - - 100 90", "", "a2a3 a8a7", "a2a3"),
    ] {
        script(&spy, sent);
        let found = driver.search(&game(fen, moves), &Limits::depth(1)).unwrap();
        assert_eq!(found.lines[0].to_string(), kept);
    }
}

#[test]
fn an_illegal_or_barred_best_move_is_an_error() {
    let spy = Spy::default();
    let mut driver = spy.driver().unwrap();
    let start = Game::default();
    let limits = Limits { root_moves: vec![start.parse_move("d4").unwrap()], ..Limits::depth(1) };
    for line in ["e2e5", "e2e4"] {
        script(&spy, line);
        assert!(matches!(driver.search(&start, &limits), Err(Error::IllegalMove(_))));
    }
}

#[test]
fn the_soft_limit_ends_a_search_between_iterations() {
    let limits = Limits { soft_nodes: Some(2000), ..Limits::nodes(10_000_000) };
    let found = direct().search(&Game::default(), &limits).unwrap();
    assert!(found.lines[0].complete && (2000..100_000).contains(&found.nodes), "{found:?}");

    // With the hard limit out of reach, only the soft one can end this.
    let budget = Budget { soft: Duration::ZERO, hard: Duration::MAX };
    let mut driver = Driver::open(&Backend::Model).unwrap();
    assert!(driver.search(&Game::default(), &Limits::time(budget)).unwrap().best().is_some());
}

#[test]
fn what_the_core_cannot_do_is_refused() {
    let limits = Limits::time(Budget::default());
    assert!(matches!(direct().search(&Game::default(), &limits), Err(Error::NotInterruptible)));
}
