//! Chess against the computer.

use cellmate_link::{
    CommonOpcode, Game,
    chess::{Command, MAX_SKILL, Opcode, Register},
};
use cellmate_sim::{
    chess::ChessCore,
    console::{
        Buttons, Key,
        layout::{MENU_BUTTON, Mode, Setup},
    },
    gomoku::GomokuCore15,
};
use shakmaty::Position;

use crate::{
    rig::{Rig, Twins, position_after},
    screen::{LINE, SCORE, Screen},
};

const BOOK: &str = include_str!("../../../engine/src/book/built_in.txt");

/// White wins a rook or more, whatever it does.
const WHITE_AHEAD: &str = "6k1/5ppp/8/8/8/8/5PPP/QR4K1 b - - 0 1";

fn in_book(moves: &[String]) -> bool {
    BOOK.lines().any(|line| line.split(' ').skip(1).eq(moves))
}

fn count(rig: &Rig, opcode: u8) -> usize {
    rig.console.cores.count(opcode)
}

/// At level 0, which has no book, so that every reply is a search.
fn pondering() -> Rig {
    let setup = Setup { game: Game::Chess, mode: Mode::White, level: Some(0), resume: false };
    let mut rig: Rig = Rig::with(Twins::models(), setup);
    rig.console.cores.ponder = true;
    rig
}

/// The pixels of the evaluation bar that are White's.
fn white_share(screen: &Screen) -> usize {
    (16..464).filter(|&y| screen.at((475, y)) == 0xeee).count()
}

#[test]
fn with_black_the_board_flips_and_the_computer_opens_from_its_book() {
    let mut rig = Rig::new(Game::Chess, Mode::Black);
    let opening = rig.moves();
    assert!(opening.len() == 1 && in_book(&opening) && count(&rig, Opcode::Search as u8) == 0);
    let screen = rig.look_at_board();
    assert_eq!(
        (screen.piece((44, 436)), screen.chess_panel(SCORE)),
        (Some('r'), "Book move".into())
    );
    assert_eq!([screen.text((4, 428), 1), screen.text((40, 464), 1)], ["8", "h"]);

    // The opening move has no pair to go back with.
    rig.tap(Buttons::RIGHT);
    assert_eq!((rig.moves(), count(&rig, Opcode::TakeBack as u8)), (opening.clone(), 0));
    rig.play("g8h6");
    assert_eq!((rig.moves().len(), count(&rig, Opcode::Search as u8)), (3, 1));
    rig.tap(Buttons::RIGHT);
    assert_eq!(rig.moves(), opening);
}

#[test]
fn the_book_varies_with_the_moment_of_the_click() {
    let mut rig = Rig::new(Game::Chess, Mode::White);
    let mut replies = std::collections::BTreeSet::new();
    for _ in 0..6 {
        rig.play("e2e4");
        assert!(in_book(&rig.moves()));
        replies.insert(rig.moves());
        rig.tap(Buttons::RIGHT);
    }
    assert!(replies.len() > 1);
}

#[test]
fn the_cursor_lives_while_it_thinks_and_its_piece_glides() {
    let mut rig = pondering();
    rig.start_drag("g1h3");
    rig.start_drag("e7e5");
    rig.console.go((123, 234), Buttons::NONE);
    rig.console.run_frames(1).unwrap();
    let screen = rig.glance();
    assert!(screen.has_cursor_at((123, 234)));
    assert_eq!((screen.chess_panel(1), rig.moves().len()), ("Thinking".into(), 1));

    rig.console.go((600, 60), Buttons::NONE);
    rig.console.cores.ponder = false;
    let screen = rig.glance();
    let moves = rig.moves();
    let (from, to) = (rig.at(&moves[1][..2]), rig.at(&moves[1][2..]));
    let piece = position_after(&moves).board().piece_at(moves[1][2..].parse().unwrap()).unwrap();
    let first_step = (from.0 + (to.0 - from.0) / 4, from.1 + (to.1 - from.1) / 4);
    let mut nearby = (0..25).map(|i| (first_step.0 + i % 5 - 2, first_step.1 + i / 5 - 2));
    assert!(nearby.any(|at| screen.piece(at) == Some(piece.char())) && screen.piece(to).is_none());
    rig.look_at_board();
}

#[test]
fn a_right_click_or_the_menu_stops_the_thinking() {
    let mut rig = pondering();
    rig.start_drag("g1h3");
    rig.console.run_frames(1).unwrap();
    rig.tap(Buttons::RIGHT);
    assert_eq!((rig.moves().len(), count(&rig, CommonOpcode::Stop as u8)), (0, 1));

    rig.start_drag("g1h3");
    rig.console.run_frames(1).unwrap();
    rig.click_at(MENU_BUTTON);
    assert_eq!((rig.moves().len(), count(&rig, CommonOpcode::Stop as u8)), (1, 2));
    rig.console.cores.ponder = false;
    rig.click_at((240, 208));
    assert_eq!(rig.moves().len(), 2);
}

#[test]
fn the_bar_and_the_line_show_what_the_computer_thinks() {
    let mut rig = Rig::from_fen(WHITE_AHEAD, Mode::White);
    let screen = rig.look();
    assert!(
        screen.chess_panel(SCORE).starts_with("Mate in")
            || screen.chess_panel(SCORE).starts_with('+')
    );
    let reply = &rig.moves()[0];
    assert!(screen.chess_panel(LINE).starts_with(&format!("{}-{} ", &reply[..2], &reply[2..])));
    assert!(white_share(&screen) > 400 && screen.at((475, 460)) == 0xeee);

    let mut rig = Rig::from_fen("r5k1/8/8/8/8/8/5PPP/6K1 b - - 0 1", Mode::White);
    let screen = rig.look();
    assert_eq!(
        [0, SCORE, LINE].map(|row| screen.chess_panel(row)),
        ["Black wins", "Mate in 1", "a8-a1"]
    );
    assert_eq!(white_share(&screen), 0);
}

#[test]
fn each_level_sets_the_skill_and_the_nodes() {
    for level in 0..=MAX_SKILL {
        let setup =
            Setup { game: Game::Chess, mode: Mode::White, level: Some(level), resume: true };
        let mut twins = Twins::models();
        for out_of_book in ["a2a4", "h7h5", "a1a3", "h8h6"] {
            twins.ask(Command::Commit(out_of_book.parse().unwrap()));
        }
        let mut rig: Rig = Rig::with(twins, setup);
        rig.start_drag("g1h3");
        while rig.moves().len() < 6 && rig.console.is_busy() {
            rig.console.step();
        }
        let written = [Register::Skill, Register::NodeLimit].map(|r| rig.console.cores.written(r));
        assert_eq!(written, [Some(level.into()), Some(400_000 >> (MAX_SKILL - level) | 1)]);
        assert_eq!(rig.moves().len(), 6);
    }
}

#[test]
fn the_real_cores_play_the_same_games_as_their_twins() {
    let games =
        [Twins::new(ChessCore::default(), GomokuCore15::default()), Twins::models()].map(|twins| {
            let setup =
                Setup { game: Game::Chess, mode: Mode::White, level: Some(2), resume: false };
            let mut rig: Rig = Rig::with(twins, setup);
            rig.play("e2e4 g1h3");
            let listed = rig.look_at_board().listed();
            rig.key(Key::Home);
            rig.tap(Buttons::MIDDLE);
            rig.start(Setup { game: Game::Gomoku, level: None, ..setup });
            rig.click("a1 o15");
            rig.key(Key::Home);
            (rig.moves(), rig.console.cores.stones(), listed)
        });
    assert_eq!((games[0].0.len(), games[0].1.len()), (4, 5));
    assert_eq!(games[0], games[1]);
}
