use std::fs::{self, File};

use cellmate_formats::{
    pgn::{self, Game},
    text::Lines,
};

use crate::{Desk, GAMES, finish};

const SCHOLAR: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n";

fn games(text: &str) -> Vec<Game> {
    pgn::Reader::new(Lines::new("out", text.as_bytes())).map(|entry| entry.unwrap().game).collect()
}

#[test]
fn all_that_a_game_held_is_kept() {
    let desk = Desk::with(&[("a.pgn", GAMES)]);
    let run =
        finish(desk.command("analyse - --depth 3").stdin(File::open(desk.path("a.pgn")).unwrap()));
    let (given, mut written) = (games(GAMES), games(&run.out));
    assert_eq!((written.len(), run.status), (given.len(), 0));
    for (given, written) in given.iter().zip(&mut written) {
        for (old, new) in given.main.plies.iter().zip(&mut written.main.plies) {
            new.comments.retain(|comment| old.comments.contains(comment));
            new.nags.retain(|glyph| old.nags.contains(glyph));
            new.variations.truncate(old.variations.len());
            for (old, new) in old.variations.iter().zip(&mut new.variations) {
                new.afterword.truncate(old.afterword.len());
            }
        }
    }
    assert_eq!(written, given);
}

#[test]
fn a_blunder_gets_its_mark_and_the_better_line() {
    let run = Desk::with(&[("a.pgn", SCHOLAR)]).run("analyse a.pgn --depth 4");
    let plies = games(&run.out).remove(0).main.plies;
    assert!(plies[..6].iter().all(|ply| ply.comments[0].starts_with("[%eval ")));
    assert_eq!((&plies[5].nags[..], plies[5].comments[0].as_str()), (&[4][..], "[%eval #1]"));
    assert!(plies[5].comments[1].starts_with("Blunder. Allows mate in 1: Qxf7#. "));
    assert_ne!(plies[5].variations[0].plies[0].played, plies[5].played);
    assert!(plies[6].nags.is_empty());
}

#[test]
fn a_missed_mate_is_named_with_its_line_however_far_ahead_its_player_stays() {
    let game = "[FEN \"k7/8/2K5/8/8/8/1P6/7R w - - 0 1\"]\n\n1. b3 *";
    let run = Desk::with(&[("a.pgn", game)]).run("analyse a.pgn --nodes 5000");
    let ply = games(&run.out).remove(0).main.plies.remove(0);
    assert!(ply.comments[1].contains(". Missed mate in 2: K") && ply.comments[1].ends_with("#."));
    assert_eq!((ply.nags.len(), ply.variations[0].plies.len()), (1, 3), "{}", run.out);
}

#[test]
fn a_game_ends_with_a_summary_for_each_side() {
    // White mates at once, after Black's one move threw away a mate of its own.
    let game = "[FEN \"1r4k1/5ppp/8/8/8/8/R4PPP/6K1 b - - 0 1\"]\n\n1... Ra8 2. Rxa8# 1-0";
    let run = Desk::with(&[("a.pgn", game)]).run("analyse a.pgn --depth 4");
    let expected = [
        "White: accuracy 100%, mean loss 0 cp, 0 inaccuracies, 0 mistakes, 0 blunders.",
        "Black: accuracy 1%, mean loss 2000 cp, 0 inaccuracies, 0 mistakes, 1 blunder.",
    ];
    assert_eq!(games(&run.out)[0].main.plies[1].comments, expected);
}

#[test]
fn repeating_a_won_position_is_a_blunder_only_when_it_draws() {
    let shuffles = "1. Qd3 Rf8 2. Qd1 Re8 3. Qd3 Rf8 4. Qd1 *";
    let game = format!("[FEN \"4r1k1/5ppp/8/8/8/7P/5PP1/3Q2K1 w - - 0 1\"]\n\n{shuffles}");
    let run = Desk::with(&[("a.pgn", &game)]).run("analyse a.pgn --depth 5");
    let plies = games(&run.out).remove(0).main.plies;
    let blunders = (0..plies.len()).filter(|&ply| plies[ply].nags == [4]);
    assert_eq!(Vec::from_iter(blunders), [6], "{}", run.out);
}

#[test]
fn a_game_that_ends_in_an_illegal_move_is_done_without_it_and_fails() {
    let run = Desk::with(&[("a.pgn", "1. e4 e5 2. Ke4 1-0")]).run("analyse a.pgn --depth 1");
    assert_eq!((games(&run.out)[0].moves().count(), run.status), (2, 1));
    assert!(run.err.contains("Ke4 is illegal at move 2; the moves before it are used"));
}

#[test]
fn the_flags_that_messages_name_read_the_file() {
    let desk = Desk::with(&[]);
    fs::write(desk.path("a.pgn"), b"[White \"\xd2\xe0\xeb\xfc\"]\n\n1. Sf3 *").unwrap();
    let plain = desk.run("analyse a.pgn --depth 1");
    assert!(
        plain.status == 1 && plain.err.contains("--encoding") && plain.err.contains("--language")
    );
    let told = desk.run("analyse a.pgn --depth 1 --encoding windows-1251 --language de");
    assert!(
        told.status == 0 && told.out.contains("Таль") && told.out.contains("1. Nf3"),
        "{told:?}"
    );
}

#[test]
fn a_second_analysis_replaces_the_first() {
    let desk =
        Desk::with(&[("a.pgn", &SCHOLAR.replace("e4", "e4 {good [%eval 9.99] [%clk 0:01:00]}"))]);
    let once = desk.run("analyse a.pgn --depth 3");
    assert!(once.out.contains("{ good [%clk 0:01:00] }") && !once.out.contains("9.99"));
    assert!(once.err.contains("old [%eval] values are replaced"));
    assert_eq!(Desk::with(&[("a.pgn", &once.out)]).run("analyse a.pgn --depth 3").out, once.out);
}

#[test]
fn a_position_is_scored_from_whites_side() {
    let desk = Desk::with(&[]);
    let comments = |fen: &str| {
        games(&finish(desk.command("analyse --depth 5").arg(fen)).out).remove(0).main.comments
    };
    assert_eq!(comments("K7/8/1k6/8/8/8/8/7r w - -"), ["[%eval #-1]", "Best line: Kb8 Rh8#"]);
    assert_eq!(comments("k7/2Q5/1K6/8/8/8/8/8 b - -"), ["[%eval 0.00]", "Stalemate."]);
    assert!(comments("3qk3/8/8/8/8/8/8/4K3 b - -")[0].starts_with("[%eval -"));
}

#[test]
fn the_games_around_a_bad_one_are_done_and_plotted() {
    let text = format!("{SCHOLAR}\n1. e5 *\n\n[White \"<b>&\\\"\"]\n\n{SCHOLAR}");
    let desk = Desk::with(&[("a.pgn", &text)]);
    let run = desk.run("analyse a.pgn --nodes 200 --plot a.svg");
    assert_eq!((games(&run.out).len(), run.status), (2, 1));
    assert!(run.err.contains("error: a.pgn:3: game 2: e5 is illegal at move 1\n"), "{run:?}");
    let plot = desk.read("a.svg");
    assert!(plot.matches("<polyline").count() == 2 && plot.contains("&lt;b&gt;&amp;&quot;"));
}
