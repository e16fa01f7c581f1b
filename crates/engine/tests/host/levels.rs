//! The levels below full strength. No test here depends on what a network happens to prefer.

use std::collections::HashSet;

use cellmate_engine::chess::{Driver, Game, Limits, Line, rating::RATINGS};
use cellmate_link::chess::{MAX_SKILL, Outcome};
use cellmate_model::chess::{ChessModel, LEVELS};
use shakmaty::Position;

use crate::{
    START, game,
    gui::{Gui, assert_said, field, variations},
};

/// The level's line with each of twenty seeds.
fn choices(level: u8, game: &Game) -> Vec<Line> {
    let mut driver = Driver::direct(ChessModel::default()).unwrap();
    driver.set_skill(level);
    let choose = |seed: u32| {
        driver.new_game();
        driver.set_seed(seed.wrapping_mul(0x9e37_79b9));
        driver.search(game, &Limits::default()).unwrap().lines.remove(0)
    };
    (0..20).map(choose).collect()
}

#[test]
fn every_level_takes_a_knight_back() {
    let game = game(START, "e4 e5 Nf3 Nc6 d4 exd4 Nxd4 Nxd4");
    for level in 1..=5 {
        let lines = choices(level, &game);
        assert!(lines.iter().all(|line| line.to_string().starts_with("d1d4")), "{lines:?}");
    }
}

#[test]
fn the_first_level_misses_a_mate_that_a_later_one_sees_coming() {
    let game = game("6k1/r4ppp/8/8/8/8/5PPP/3R2K1 b - -", "");
    let mated = |level| {
        let allows_mate = |line: &&Line| {
            let after = game.position().clone().play(line.moves[0]).unwrap();
            let mates = |reply| after.clone().play(reply).unwrap().is_checkmate();
            after.legal_moves().into_iter().any(mates)
        };
        choices(level, &game).iter().filter(allows_mate).count()
    };
    assert!(mated(1) > 0);
    assert_eq!(mated(5), 0);
}

#[test]
fn a_levels_score_is_the_true_one_of_its_move_and_within_its_margin() {
    let mut driver = Driver::direct(ChessModel::default()).unwrap();
    let mut truth = |root_moves| {
        driver.new_game();
        let limits = Limits { root_moves, ..Limits::depth(1) };
        driver.search(&Game::default(), &limits).unwrap().score().unwrap()
    };
    let best = truth(Vec::new());
    for level in 0..=1 {
        let lines = choices(level, &Game::default());
        for line in &lines {
            assert_eq!(line.score, truth(vec![line.moves[0]]));
            assert!(level == 0 || best.0 - line.score.0 < LEVELS[1].margin.into());
        }
        assert!(HashSet::<_>::from_iter(lines.iter().map(|line| line.moves[0])).len() > 3);
    }
}

#[test]
fn the_lowest_levels_mate_with_a_queen_or_a_rook() {
    let [mut ours, mut theirs] = [(); 2].map(|()| Driver::direct(ChessModel::default()).unwrap());
    for (level, start) in [(1, "8/8/8/4k3/8/8/8/KQ6 w - -"), (2, "8/8/8/4k3/8/8/8/KR6 w - -")] {
        ours.set_skill(level);
        let mut game = game(start, "");
        while game.outcome() == Outcome::Ongoing {
            let (driver, limits) = match game.position().turn().is_white() {
                // What `cellmate play` gives the level.
                true => (&mut ours, Limits::nodes(400_000 >> (MAX_SKILL - level))),
                false => (&mut theirs, Limits::nodes(5000)),
            };
            game.play(driver.search(&game, &limits).unwrap().best().unwrap());
        }
        assert_eq!(game.outcome(), Outcome::Checkmate, "{start}");
    }
}

#[test]
fn a_rating_chooses_the_nearest_level_once_the_strength_is_limited() {
    assert!(RATINGS.is_sorted());
    let mut gui = Gui::start();
    let depth =
        |lines: &[String]| field(variations(lines).last().unwrap(), "depth").unwrap().parse();
    gui.send(&format!("setoption name UCI_Elo value {}", RATINGS[3] + 1));
    assert_eq!(depth(&gui.ask("go depth 7", "bestmove")), Ok(7));
    let lines = gui.ask("setoption name UCI_LimitStrength value true\ngo depth 7", "bestmove");
    assert_said(&lines, "is played as level 4");
    assert_eq!(depth(&lines), Ok(LEVELS[4].depth));
}
