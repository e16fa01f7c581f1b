//! Gomoku.

use cellmate_link::{
    Game,
    gomoku::{Cell, Command},
};
use cellmate_sim::console::{
    Buttons, Motive,
    layout::{MENU_BUTTON, Mode, RULE_BUTTON, Setup, Start, gomoku_cell},
};
use shakmaty::Color;

use crate::{
    rig::{Rig, Twins},
    screen::Screen,
};

const CELL: u16 = 0xdb7;
const LINE: u16 = 0xa74;
const RED: u16 = 0xf00;

fn ground(screen: &Screen, cell: Cell) -> u16 {
    let (x, y) = gomoku_cell(cell);
    screen.at((x - 14, y - 14))
}

fn names(cells: impl IntoIterator<Item = Cell>) -> String {
    cells.into_iter().map(|cell| cell.to_string()).collect::<Vec<_>>().join(" ")
}

/// Checks that the stones on the screen are those of the core's log.
fn look_at_stones(rig: &mut Rig) -> Screen {
    let (screen, log) = (rig.look(), rig.console.cores.stones());
    for cell in Cell::all(15) {
        let colour = log.iter().position(|&c| c == cell).map(|ply| Color::from_black(ply % 2 == 0));
        assert_eq!(screen.stone(gomoku_cell(cell)), colour, "{cell}");
    }
    screen
}

#[test]
fn the_board_is_centred_with_cells_of_28_and_lines_of_2() {
    let mut rig = Rig::new(Game::Gomoku, Mode::Two);
    let screen = rig.look();
    let grid = || (0..452).map(|at| if at % 30 < 2 { LINE } else { CELL });
    assert!((94..546).map(|x| screen.at((x, 20))).eq(grid()));
    assert!((14..466).map(|y| screen.at((100, y))).eq(grid()));
    assert_eq!([(93, 20), (546, 20), (100, 13), (100, 466)].map(|at| screen.at(at)), [0x223; 4]);
    assert_eq!([screen.text((74, 442), 2), screen.text((526, 464), 1)], ["15", "o"]);

    // The corner pixels of cells belong to them.
    for at in [(96, 16), (543, 463), (333, 226), (336, 253), (90, 100), (550, 100)] {
        rig.click_at(at);
    }
    assert_eq!(names(rig.console.cores.stones()), "a1 o15 h8 i8");
}

#[test]
fn stones_hover_and_the_last_move_show_and_all_can_be_taken_back() {
    let mut rig = Rig::new(Game::Gomoku, Mode::Two);
    let empty = rig.look();
    assert_eq!([0, 1].map(|row| empty.gomoku_panel(row)), ["Black", "to move"]);
    rig.click("h8 h8 i9 h8 c12");
    assert_eq!(names(rig.console.cores.stones()), "h8 i9 c12");
    let screen = look_at_stones(&mut rig);
    let marked = Cell::all(15).filter(|&cell| ground(&screen, cell) != CELL);
    assert_eq!((names(marked), screen.gomoku_panel(0)), ("c12".into(), "White".into()));

    let (x, y) = rig.at("k3");
    rig.go((x + 5, y + 5), Buttons::NONE);
    let hover = rig.glance();
    assert!(hover.has_cursor_at((x + 5, y + 5)) && hover.at((x, y)) != CELL);
    assert_eq!(hover.stone((x, y)), None);

    (0..4).for_each(|_| rig.tap(Buttons::RIGHT));
    assert!(rig.look() == empty);
}

#[test]
fn five_in_each_direction_wins_in_red() {
    for line in ["k1 l1 m1 n1 o1", "a11 a12 a13 a14 a15", "f6 g7 h8 i9 j10", "o3 n4 m5 l6 k7"] {
        let mut rig = Rig::new(Game::Gomoku, Mode::Two);
        for (black, white) in line.split(' ').zip(["c2", "e2", "g2", "i2", "k2"]) {
            rig.click(&format!("{black} {white}"));
        }
        let screen = look_at_stones(&mut rig);
        assert_eq!(rig.console.cores.stones().len(), 9);
        assert_eq!(names(Cell::all(15).filter(|&cell| ground(&screen, cell) == RED)), line);
        assert_eq!([0, 1].map(|row| screen.gomoku_panel(row)), ["Black", "wins"]);
    }
}

#[test]
fn six_in_a_row_wins_only_in_a_game_begun_with_five_or_more() {
    let mut rig = Rig::new(Game::Gomoku, Mode::Two);
    let six = "a1 a9 b1 c9 c1 e9 e1 g9 f1 i9 d1";
    let panel = |rig: &mut Rig| {
        let screen = rig.look();
        [0, 1, 3].map(|row| screen.gomoku_panel(row))
    };
    rig.tap(Buttons::MIDDLE);
    [RULE_BUTTON, Start::Resume.right()].into_iter().for_each(|at| rig.click_at(at));
    rig.click(six);
    assert_eq!(panel(&mut rig), ["Black", "wins", ""]);

    rig.tap(Buttons::MIDDLE);
    rig.click_at(Start::NewGame.right());
    rig.click(six);
    assert_eq!(panel(&mut rig), ["White", "to move", "Exactly 5"]);
}

#[test]
fn a_full_board_is_a_draw() {
    let mut rig = Rig::new(Game::Gomoku, Mode::Two);
    let (black, white): (Vec<_>, Vec<_>) =
        Cell::all(15).partition(|cell| (cell.column() / 2 + cell.row()) % 2 == 0);
    rig.click(&names((0..225).map(|ply| [&black, &white][ply % 2][ply / 2])));
    let screen = look_at_stones(&mut rig);
    assert_eq!(
        [0, 1, 15].map(|row| screen.gomoku_panel(row)),
        ["Draw", "Full board", "Stones 225"]
    );
    rig.click_at(MENU_BUTTON);
    assert_eq!(rig.look().menu((192, 128), 2), ["Full board", "Draw"]);
}

#[test]
fn the_computer_takes_either_colour_at_its_level_and_pairs_go_back() {
    for (mode, level, first) in [(Mode::Black, 0, 0), (Mode::White, 3, 1)] {
        let setup = Setup { game: Game::Gomoku, mode, level: Some(level), resume: false };
        let mut rig: Rig = Rig::with(Twins::models(), setup);
        rig.click("a1 o15");
        look_at_stones(&mut rig);
        assert!(
            rig.console
                .cores
                .requests
                .contains(&Command::Search { level }.encode(Motive::Computer as u8))
        );
        for stones in [first + 4, first + 2, first, first] {
            assert_eq!(rig.console.cores.stones().len(), stones);
            rig.tap(Buttons::RIGHT);
        }

        rig.console.cores.ponder = true;
        rig.console.drag(rig.at("a1"), rig.at("a1"), Buttons::LEFT);
        assert_eq!(rig.glance().gomoku_panel(1), "Thinking");
        rig.tap(Buttons::RIGHT);
        assert_eq!(rig.console.cores.stones().len(), first);
    }
}
