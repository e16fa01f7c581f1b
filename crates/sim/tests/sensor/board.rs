//! The firmware's loop on the simulated board: its LEDs, its settings and its serial port.

use std::time::Duration;

use cellmate_sim::sensor::{Chip, SensorBoard};
use cellmate_tracker::START;
use shakmaty::Square::{self, A2, A8, E2, E3, E4, E5, E7, H2};

const BLUE: [u8; 3] = [0, 0, 63];
const GREEN: [u8; 3] = [0, 63, 0];
const WHITE: [u8; 3] = [63; 3];

fn board() -> SensorBoard {
    SensorBoard::new(Chip::Apa102, START.0)
}

fn wait(board: &mut SensorBoard, millis: u64) {
    board.run_until(board.now() + Duration::from_millis(millis));
    board.run_until_idle();
}

fn touch(board: &mut SensorBoard, squares: &[Square], then_wait: u64) {
    for square in squares {
        wait(board, 200);
        board.set_occupied(board.occupied() ^ 1 << square.to_u32());
    }
    wait(board, then_wait);
}

fn talk(board: &mut SensorBoard, lines: &str) -> Vec<String> {
    board.write(lines.as_bytes());
    board.run_until_idle();
    String::from_utf8(board.read()).unwrap().lines().map(str::to_owned).collect()
}

fn lit(board: &SensorBoard, colour: [u8; 3]) -> Vec<Square> {
    Square::ALL.into_iter().filter(|square| board.colours()[square.to_usize()] == colour).collect()
}

fn turn_in(said: &[String]) -> &str {
    said.last().unwrap().split(' ').nth(1).unwrap()
}

#[test]
fn both_chips_show_the_whole_frame() {
    for chip in [Chip::Apa102, Chip::Sk9822] {
        let mut board = SensorBoard::new(chip, START.0);
        assert_eq!(board.colours(), [BLUE; 64]);
        // The strip ends at a8.
        touch(&mut board, &[A8], 30);
        assert_eq!(lit(&board, WHITE), [A8]);
    }
}

#[test]
fn wiring_and_colour_order_are_settings() {
    let mut board = board();
    touch(&mut board, &[E2], 30);
    let green_leds = |board: &SensorBoard, green| -> Vec<usize> {
        (0..64).filter(|&led| board.strip().leds()[led] == green).collect()
    };
    assert_eq!(green_leds(&board, [0, 63, 0]), [20, 27]);
    assert_eq!(board.strip().leds()[0], [63, 0, 0]);
    talk(&mut board, "set wiring rows\nset order grb\n");
    assert_eq!(green_leds(&board, [63, 0, 0]), [20, 28]);
    assert_eq!(board.strip().leds()[0], [0, 0, 63]);
}

#[test]
fn the_strip_never_draws_more_than_its_limit() {
    let mut board = SensorBoard::new(Chip::Apa102, u64::MAX);
    talk(&mut board, "test on\nset brightness 100\n");
    for limit in [128.0, 400.0, 1500.0] {
        talk(&mut board, &format!("set milliamps {limit}\n"));
        let drawn = board.strip().milliamps();
        assert!(limit - 32.0 < drawn && drawn <= limit, "{drawn} mA of {limit}");
    }
    talk(&mut board, "set milliamps 4000\n");
    assert_eq!(board.colours(), [[255; 3]; 64]);
}

#[test]
fn two_people_can_play_with_nothing_attached() {
    let mut board = board();
    board.plug(false);
    touch(&mut board, &[E2], 30);
    assert_eq!(lit(&board, GREEN), [E3, E4]);
    touch(&mut board, &[E4, E7, E5], 1000);
    assert_eq!(board.read(), b"");

    board.plug(true);
    let said = talk(&mut board, "hello 9\r\n");
    let game = "game rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    assert_eq!(said[..4], ["cellmate-board 1 9", game, "move 1 e2e4", "move 2 e7e5"]);
    assert_eq!(said[4..], [format!("state {} play", turn_in(&said))]);
}

#[test]
fn the_board_is_green_until_the_reply_and_then_shows_it() {
    let mut board = board();
    let stale = talk(&mut board, "mode white\nhello\n");
    touch(&mut board, &[E2, E4], 1000);
    let said = talk(&mut board, &format!("reply {} e7e5\n", turn_in(&stale)));
    let turn = turn_in(&said);
    assert_eq!(said, ["move 1 e2e4".to_owned(), format!("state {turn} wait")]);
    assert_eq!(talk(&mut board, &format!("reply {turn} e7e4\n")), ["error the move is illegal"]);
    assert_eq!(board.colours(), [GREEN; 64]);
    talk(&mut board, &format!("reply {turn} e7e5\n"));
    assert_eq!((lit(&board, WHITE), lit(&board, GREEN)), (vec![E7], vec![E5]));
}

#[test]
fn a_board_whose_host_has_gone_is_played_by_two() {
    let mut board = board();
    talk(&mut board, "mode black\n");
    assert_eq!(board.colours(), [GREEN; 64]);
    board.plug(false);
    assert_eq!(board.colours(), [BLUE; 64]);
}

#[test]
fn bad_lines_are_refused_and_the_next_is_heard() {
    let mut board = board();
    board.write(b"\xff\xfe\n");
    let said = talk(&mut board, &format!("hello {}\nmode red\n\n\nhello 1\n", "0".repeat(500)));
    let not_text = "error expected a short line of text";
    assert_eq!(
        said[..4],
        [not_text, not_text, "error expected mode two, white or black", "cellmate-board 1 1"]
    );
}

#[test]
fn test_mode_shows_sensors_and_every_colour() {
    let mut board = SensorBoard::new(Chip::Apa102, 0);
    board.test_switch = true;
    talk(&mut board, "hello\n");
    touch(&mut board, &[A2, H2], 30);
    assert_eq!(talk(&mut board, ""), ["sensors 0000000000000100", "sensors 0000000000008100"]);
    assert_eq!(lit(&board, WHITE), [A2, H2]);
    for colour in [[63, 0, 0], GREEN, BLUE] {
        assert!(lit(&board, colour).len() >= 61);
        wait(&mut board, 1600);
    }
}
