//! Looking back through a game, and its list of moves.

use cellmate_link::{
    Game,
    chess::{Command, Opcode},
};
use cellmate_sim::console::{
    Buttons, Key,
    layout::{Button, Mode},
};
use shakmaty::{CastlingMode, Chess, Color, Position, san::SanPlus};

use crate::{
    rig::{Rig, position_after, words},
    screen::{HINTED, LINE, LIST, LIST_ROWS, OPTIONS, SCORE, Screen},
};

const FOOLS_MATE: &str = "f2f3 e7e5 g2g4 d8h4";

/// A game's moves in the link's notation and, by an independent judge, in algebraic notation.
fn random_game(seed: u64, plies: usize) -> (Vec<String>, Vec<String>) {
    let (mut random, mut position) = (fastrand::Rng::with_seed(seed), Chess::default());
    let ply = |_| {
        let played = random.choice(position.legal_moves())?;
        let name = SanPlus::from_move_and_play_unchecked(&mut position, played);
        Some((played.to_uci(CastlingMode::Chess960).to_string(), name.to_string()))
    };
    (0..plies).map_while(ply).unzip()
}

/// Checks that the board shows the game after this many plies, and that the core still holds it all.
#[track_caller]
fn shows(rig: &mut Rig, game: &[String], plies: usize) -> Screen {
    let screen = rig.look();
    assert_eq!(&screen.board(false), position_after(&game[..plies]).board());
    assert_eq!(rig.moves(), game);
    screen
}

#[test]
fn buttons_keys_the_wheel_and_the_list_all_step_through_a_game() {
    let game = words("e2e4 d7d5 e4d5 c7c5 d5c6 b8c6 g1f3");
    let mut rig = Rig::after(&game, Mode::Two);
    let live = rig.look();
    for (button, plies) in [(Button::Previous, 6), (Button::First, 0), (Button::Next, 1)] {
        rig.push(button);
        assert_eq!(shows(&mut rig, &game, plies).chess_panel(1), "Reviewing");
    }
    rig.push(Button::Last);
    assert!(rig.look() == live);

    for (keys, plies) in
        [([Key::Home, Key::Left, Key::Right], 1), ([Key::End, Key::Right, Key::Left], 6)]
    {
        keys.into_iter().for_each(|key| rig.key(key));
        shows(&mut rig, &game, plies);
    }
    for (notches, plies) in [(-4, 2), (2, 4)] {
        rig.roll(notches);
        shows(&mut rig, &game, plies);
    }

    rig.click_at((590, 24 + 20 * LIST));
    let screen = shows(&mut rig, &game, 2);
    let is_accented =
        |left: i32| (0..16 * 16).any(|i| screen.at((left + i % 16, 96 + i / 16)) == 0xfc5);
    assert_eq!([520, 576].map(is_accented), [false, true]);
    rig.click_at((590, 24 + 20 * (LIST + 8)));
    assert!(rig.look() == live);
}

#[test]
fn nothing_done_while_reviewing_changes_the_game() {
    let game = words("e2e4 e7e5");
    let mut rig = Rig::after(&game, Mode::White);
    let live = rig.look();
    let attempts: [fn(&mut Rig); 4] = [
        |rig| rig.play("d2d4"),
        |rig| rig.tap(Buttons::RIGHT),
        |rig| rig.push(Button::Undo),
        |rig| rig.key(Key::Escape),
    ];
    for attempt in attempts {
        rig.key(Key::Home);
        attempt(&mut rig);
        assert!(rig.look() == live && rig.moves() == game);
    }
}

#[test]
fn the_computer_waits_while_the_player_looks_back() {
    let mut rig = Rig::after(&words("a2a4 h7h5"), Mode::White);
    rig.console.cores.ponder = true;
    rig.start_drag("a1a3");
    rig.console.run_frames(1).unwrap();
    rig.key(Key::Left);
    rig.console.cores.ponder = false;
    shows(&mut rig, &words("a2a4 h7h5 a1a3"), 2);
    rig.key(Key::Right);
    assert_eq!(rig.moves().len(), 4);
}

#[test]
fn the_list_scrolls_through_whole_games_in_standard_notation() {
    for seed in [1, 2] {
        let (game, names) = random_game(seed, 250);
        let mut rig = Rig::after(&game, Mode::Two);
        rig.key(Key::Home);
        let mut read = Vec::new();
        while read.len() < names.len() {
            let screen = rig.look();
            let top: usize = screen.text((488, 96), 3).parse().unwrap();
            assert!(2 * (top - 1) <= read.len());
            read.truncate(2 * (top - 1));
            read.extend(screen.listed());
            rig.roll(if top == 1 { 4 } else { 2 } * (LIST_ROWS - 1));
        }
        assert_eq!(read, names);
    }
}

#[test]
fn a_move_names_just_what_tells_it_from_its_rivals() {
    for (fen, played, name) in [
        ("7k/8/8/8/8/8/8/KN3N2 w - - 0 1", "b1d2", "Nbd2"),
        ("7k/8/8/R7/8/8/8/R3K3 w - - 0 1", "a1a3", "R1a3"),
        ("8/7k/8/8/8/Q7/1p6/Q1Q1K3 w - - 0 1", "a1b2", "Qa1xb2"),
        // The other knight is pinned.
        ("5r1k/8/8/8/8/5N2/8/1N3K2 w - - 0 1", "b1d2", "Nd2"),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8", "Ra8#"),
        ("6k1/5pp1/8/8/8/8/8/R3K3 w - - 0 1", "a1a8", "Ra8+"),
    ] {
        let mut rig = Rig::from_fen(fen, Mode::Two);
        rig.play(played);
        assert_eq!(rig.look().listed(), [name]);
    }
}

#[test]
fn a_click_shows_the_moves_that_a_host_has_changed() {
    let mut rig = Rig::after(&words("e2e4 e7e5"), Mode::Two);
    rig.console.cores.ask(Command::TakeBack);
    rig.console.cores.ask(Command::Commit("g8f6".parse().unwrap()));
    rig.click("a5");
    assert_eq!(rig.look_at_board().listed(), ["e4", "Nf6"]);
}

#[test]
fn after_the_end_the_computer_judges_each_position_on_view() {
    let game = words(FOOLS_MATE);
    let mut rig = Rig::after(&game, Mode::Two);
    rig.push(Button::Hint);
    rig.key(Key::Left);
    let screen = shows(&mut rig, &game, 3);
    assert_eq!(screen.chess_panel(SCORE), "Mate in 1");
    assert_eq!(screen.chess_panel(LINE), "d8-h4");
    assert_eq!(["d8", "h4"].map(|name| rig.ground(&screen, name)), [HINTED[0]; 2]);

    rig.key(Key::Home);
    assert!(shows(&mut rig, &game, 0).chess_panel(SCORE).starts_with("+0."));
    rig.push(Button::Hint);
    let searches = rig.console.cores.count(Opcode::Search as u8);
    rig.key(Key::Right);
    assert_eq!(rig.look().chess_panel(SCORE), "");
    assert_eq!(rig.console.cores.count(Opcode::Search as u8), searches);
}

#[test]
fn an_arrow_leaves_the_menu_at_the_end_and_it_stays_away() {
    let game = words(FOOLS_MATE);
    let mut rig = Rig::after(&game, Mode::Two);
    rig.key(Key::Escape);
    assert_eq!(rig.look().menu(OPTIONS, 2), ["Checkmate", "Black wins"]);
    rig.key(Key::Left);
    shows(&mut rig, &game, 3);
}

#[test]
fn gomoku_is_listed_and_reviewed_too() {
    let mut rig = Rig::new(Game::Gomoku, Mode::Two);
    rig.click("a1 o15 b1 j10 c1 j9 d1 h8 e1");
    let (stones, won) = (rig.console.cores.stones(), rig.look());
    assert_eq!([0, 1, 4].map(|row| won.gomoku_panel(LIST + row)), ["1 a1 o15", "2 b1 j10", "5 e1"]);

    rig.push(Button::Hint);
    rig.push(Button::Previous);
    let (screen, (x, y)) = (rig.look(), rig.at("e1"));
    assert_eq!(["e1", "h8"].map(|name| screen.stone(rig.at(name))), [None, Some(Color::White)]);
    assert_eq!((screen.at((x - 14, y - 14)), screen.gomoku_panel(SCORE)), (0x7ac, "in 1".into()));
    rig.click("k3");
    assert_eq!(rig.console.cores.stones(), stones);
}
