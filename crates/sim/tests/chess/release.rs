//! Today's host on the first release's gateware, which the build takes from git's history.

use cellmate_engine::chess::{Driver, Game, Limits, Settings};
use cellmate_formats::chess960::Variant;
use cellmate_link::chess::{Build, Configuration, Knob, Planes, State, Tunable};
use cellmate_model::chess::Network;
use cellmate_sim::{designs::ReleasedChess, port::Simulated};

const RELEASED: Build = Build::new(Configuration { table_bits: 15, network_width: 32 }, 0);

fn released() -> Driver {
    let driver = Driver::direct(Simulated::<ReleasedChess>::default()).unwrap();
    assert_eq!((driver.link_version(), driver.build()), (1, RELEASED));
    driver
}

#[test]
fn the_host_plays_a_game_on_it() {
    let (mut driver, mut game, mut settings) = (released(), Game::default(), Settings::default());
    settings.set(Tunable::Tempo, 20).unwrap();
    driver.set_settings(&settings);
    driver.set_network(Some(&Network::first_guess(32))).unwrap();
    assert_eq!(driver.set_hash(16), 0);
    for _ in 0..40 {
        let Some(best) = driver.search(&game, &Limits::nodes(1500)).unwrap().best() else { break };
        game.play(best);
    }
    assert!(game.moves().len() > 20);
}

#[test]
fn a_knob_that_it_lacks_is_named_once_it_is_turned() {
    let (mut driver, mut settings) = (released(), Settings::default());
    settings.turn(Knob::MEMORY_DEPTH, 5).unwrap();
    driver.set_settings(&settings);
    let error = driver.prepare().unwrap_err().to_string();
    assert!(error.contains("too old for MemoryDepth"), "{error}");
    driver.set_settings(&Settings::default());
    driver.prepare().unwrap();
}

#[test]
fn it_refuses_chess960_and_plays_on() {
    let mut driver = released();
    let error = driver.search(&Game::new(Variant::Chess960.start(0)), &Limits::depth(1));
    assert!(error.unwrap_err().to_string().contains("too old for Chess960"));
    assert!(driver.search(&Game::default(), &Limits::depth(1)).unwrap().best().is_some());
}

#[test]
fn it_takes_a_narrower_network_and_refuses_a_pooled_one() {
    let (mut driver, game) = (released(), Game::default());
    let error = driver.set_network(Some(&Network::built_in())).unwrap_err().to_string();
    assert!(error.contains("128 neurons wide"), "{error}");
    driver.set_network(Some(&Network::narrow())).unwrap();
    let expected = Network::narrow().evaluate(Planes::START, State::START);
    assert_eq!(i32::from(driver.evaluate(&game).unwrap().0), expected);
}
