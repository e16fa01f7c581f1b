//! The ULX3S's engine build at its pins, with the chess core's gateware.

use std::time::Duration;

use cellmate_engine::chess::{Driver, Limits, bench, convert::move_to_link};
use cellmate_link::{Game, chess::Build};
use cellmate_model::chess::ChessModel;
use cellmate_sim::{
    board::{self, Bench, BoardPins},
    designs::scrambled,
};

use crate::{cable::Cable, faults};

/// Holds a search to the model's, and the LCD to its line. Returns the LEDs that are then lit.
pub fn search_and_show<Design: BoardPins + Send + 'static>(
    machine: Bench<Design>,
    model: impl FnOnce(Build) -> ChessModel,
) -> u8 {
    let cable = Cable::new(machine);
    cable.state().machine.start();
    let started = cable.state().machine.now();
    let board = cable.connect(Game::Chess).board();
    assert!(board.plays(Game::Chess) && !board.plays(Game::Gomoku));
    assert_eq!(cable.state().machine.design.khz(), [25_000, board.core_khz, 0]);

    // Black is to move, and the display's score is White's.
    let (mut game, limits) = (cellmate_engine::chess::Game::default(), Limits::depth(4));
    game.play(game.parse_move("e4").unwrap());
    let mut driver = cable.driver();
    let found = driver.search(&game, &limits).unwrap();
    let expected = Driver::direct(model(driver.build())).unwrap().search(&game, &limits).unwrap();
    assert_eq!((&found.lines, found.nodes), (&expected.lines, expected.nodes));

    // The display starts 50 ms after the machine, and then catches up.
    let mut state = cable.state();
    let machine = &mut state.machine;
    machine.run((started + Duration::from_millis(70)).saturating_sub(machine.now()));
    let line = &found.lines[0];
    let moves: Vec<_> = line.moves.iter().take(3).map(|&m| move_to_link(m).to_string()).collect();
    let score = format!("depth 4 {:+.2}", f64::from(-line.score.0) / 100.0);
    assert_eq!(machine.lcd.text().map(|row| row.trim_end().to_owned()), [moves.join(" "), score]);
    assert_eq!((machine.lcd.violation(), machine.sdram.violation()), (None, None));
    machine.design.pins().leds
}

#[test]
fn it_searches_as_the_model_does_and_shows_its_line() {
    assert_eq!(search_and_show(board::ulx3s(), |_| ChessModel::default()), 0b011);
}

#[test]
fn from_random_bits_it_does_the_same() {
    (1..=2).for_each(|seed| scrambled(seed, it_searches_as_the_model_does_and_shows_its_line));
}

#[test]
fn its_reset_button_loses_no_search() {
    let cable = Cable::new(board::ulx3s());
    faults::search_through_resets(&cable);
    assert_eq!(cable.state().machine.sdram.violation(), None);
}

#[test]
fn with_a_broken_sdram_it_says_so_and_plays_from_the_chip() {
    let mut machine = board::ulx3s();
    machine.sdram.flaws.dead_data_lines = 1 << 9;
    let mut driver = Cable::new(machine).driver();
    let build = driver.build();
    assert_eq!((build.memory_bits, build.memory_failed), (0, true));

    let (game, limits) = (bench::games().nth(2).unwrap(), Limits::depth(5));
    let found = driver.search(&game, &limits).unwrap();
    let expected = Driver::direct(ChessModel::of(build)).unwrap().search(&game, &limits).unwrap();
    assert_eq!((&found.lines, found.nodes), (&expected.lines, expected.nodes));
}

#[test]
#[ignore = "takes minutes"]
fn a_thousand_searches_over_a_damaged_line_to_the_whole_board() {
    faults::search_over_a_damaged_line(&Cable::new(board::ulx3s()), 1000);
}
