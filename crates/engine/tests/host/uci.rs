//! UCI: positions, searches and the order of answers.

use std::sync::mpsc;

use cellmate_engine::{
    backend::{Backend, LinkError},
    chess::{Game, bench, convert::move_to_text},
    protocol,
};
use cellmate_formats::text::MAX_LINE_BYTES;
use cellmate_link::chess::Command;

use crate::{
    MATE_IN_TWO, START, game,
    gui::{Gui, PATIENCE, assert_said, best_move, field, variations},
    long_game,
    spy::Fault,
};

const MOST_MOVES: &str = "3Q4/1Q4Q1/4Q3/2Q4R/Q4Q2/3Q4/1Q4Rp/1K1BBNNk w - -";

/// Runs one search, checks its lines, and returns its move with them.
#[track_caller]
pub fn search(gui: &mut Gui, fen: &str, moves: &str, go: &str) -> (String, Vec<String>) {
    let lines = gui.ask(&format!("position fen {fen} moves {moves}\n{go}"), "bestmove");
    (best_move(&game(fen, moves), &lines), lines)
}

fn last<'a>(lines: &'a [String], name: &str) -> &'a str {
    field(variations(lines).last().unwrap(), name).unwrap()
}

#[test]
fn isready_is_answered_during_a_search_which_goes_on() {
    let mut gui = Gui::start();
    gui.ask("go infinite", "info depth 1");
    let lines = gui.ask("isready", "readyok");
    assert!(!lines.iter().any(|line| line.starts_with("bestmove")));
    gui.assert_no("bestmove");
    best_move(&Game::default(), &gui.ask("stop", "bestmove"));
}

#[test]
fn a_finished_search_holds_its_move_until_it_is_released() {
    let mut gui = Gui::start();
    gui.send(&format!("position fen {MATE_IN_TWO}"));
    for (go, release) in [("infinite", "stop"), ("ponder", "ponderhit"), ("ponder", "stop")] {
        gui.ask(&format!("go {go} depth 8"), "info depth 8");
        gui.assert_no("bestmove");
        let lines = gui.ask(release, "bestmove");
        assert_said(&lines, "bestmove d2d8");
        assert_eq!(variations(&lines).len(), usize::from(go == "ponder"), "the score comes again");
    }
}

#[test]
fn the_deepest_ply_and_a_book_move_are_held_too() {
    let mut gui = Gui::start();
    gui.ask("position fen k7/8/8/8/8/8/8/K7 w - -\ngo infinite", "info depth 60");
    gui.assert_no("bestmove");
    gui.ask("stop\nposition startpos\nsetoption name OwnBook value true", "bestmove");
    gui.ask("go ponder wtime 1000", "info string book move");
    gui.assert_no("bestmove");
    best_move(&Game::default(), &gui.ask("ponderhit", "bestmove"));
}

#[test]
fn the_clock_waits_for_ponderhit() {
    let mut gui = Gui::start();
    gui.ask("go ponder wtime 1 btime 1", "info depth 9");
    best_move(&Game::default(), &gui.ask("ponderhit", "bestmove"));
}

#[test]
fn each_go_gets_one_bestmove_and_an_old_stop_touches_no_new_search() {
    let mut gui = Gui::start();
    for _ in 0..20 {
        gui.send(
            "position startpos\ngo infinite\nstop\nstop\nposition startpos moves e2e4\ngo depth 5",
        );
        best_move(&Game::default(), &gui.until("bestmove"));
        let lines = gui.until("bestmove");
        best_move(&game(START, "e4"), &lines);
        assert_eq!(last(&lines, "depth"), "5");
    }
    assert_eq!(gui.finish(), [""; 0]);
}

#[test]
fn a_second_go_ends_a_search_that_would_never_end() {
    let mut gui = Gui::start();
    gui.ask("go infinite\ngo depth 3", "bestmove");
    assert_eq!(last(&gui.until("bestmove"), "depth"), "3");
}

#[test]
fn no_limit_of_zero_or_less_means_forever() {
    let mut gui = Gui::start();
    let fields = "wtime 9000 btime -1500,wtime 100,binc 0 btime 0 movestogo -1,movetime 0,\
                  nodes 0,nodes -5,depth 0,depth -1,depth 2 nodes 1e30 wtime 99999999999999999999";
    for limit in fields.split(',') {
        let (_, lines) = search(&mut gui, START, "e2e4", &format!("go {limit}"));
        assert!(!variations(&lines).is_empty(), "{limit}");
    }
}

#[test]
fn depth_node_and_mate_limits_hold() {
    let mut gui = Gui::start();
    assert_eq!(last(&search(&mut gui, START, "", "go nodes 3000").1, "nodes"), "3000");
    assert_eq!(last(&search(&mut gui, START, "", "go depth 6").1, "depth"), "6");
    let (best, lines) = search(&mut gui, MATE_IN_TWO, "", "go mate 2");
    assert_eq!((best.as_str(), last(&lines, "mate")), ("d2d8", "2"));
    assert_eq!(last(&search(&mut gui, MATE_IN_TWO, "d2d8", "go depth 6").1, "mate"), "-1");
    assert_eq!(last(&search(&mut gui, START, "", "go mate 1").1, "depth"), "10");
}

#[test]
fn go_mate_finds_a_mate_that_pruning_hides_and_then_prunes_again() {
    let mut gui = Gui::start();
    let usual = search(&mut gui, START, "", "go depth 6").1;
    // The rook's sacrifice threatens nothing: Black is in zugzwang.
    let (best, lines) = search(&mut gui, "kbK5/pp6/1P6/8/8/8/8/R7 w - -", "", "go mate 2 depth 4");
    assert_eq!((best.as_str(), last(&lines, "mate")), ("a1a6", "2"));
    let again = search(&mut gui, START, "", "ucinewgame\ngo depth 6").1;
    assert_eq!(last(&again, "nodes"), last(&usual, "nodes"));
}

#[test]
fn loosely_written_positions_are_read_as_meant() {
    let mut gui = Gui::start();
    let board = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    for start in ["w KQkq -", "w KQkq - 0 0", " w  KQkq \t-  0  1 "] {
        let text =
            format!("joho position  fen {board} {start} moves f2f3  e7e5 g2g4\r\ngo depth 2\r");
        assert_eq!(gui.ask(&text, "bestmove").last().unwrap(), "bestmove d8h4");
    }
    let lines = gui.ask("position startpos moves 0000 e7e5\ngo depth 1", "bestmove");
    best_move(&game("rnbqkbnr/pppp1ppp/8/4p3/8/8/PPPPPPPP/RNBQKBNR w KQkq -", ""), &lines);
}

#[test]
fn a_bad_position_is_named_and_no_other_is_searched() {
    let mut gui = Gui::start();
    gui.ask("go depth 1", "bestmove");
    let endless = format!("startpos moves {}", "x".repeat(MAX_LINE_BYTES));
    for (position, cause) in [
        ("fen 8/8/8 w - -", "not 8 ranks"),
        ("startpos moves e2e4 e7e5 e1g1", "move 3: e1g1 is illegal"),
        ("startpos moves e2e4 banana", "`banana` is not a move"),
        ("startpos e2e4", "`moves` must come before"),
        ("", "`startpos` or `fen`"),
        ("fen 8/8/8/8/8/8/8/K7 w - -", "black has no king"),
        ("fen k6R/8/8/8/8/8/8/K7 w - -", "the side not to move is in check"),
        (&endless, "the line is longer than"),
    ] {
        gui.ask("position startpos\nisready", "readyok");
        assert_said(&gui.ask(&format!("position {position}"), "info string"), cause);
        let lines = gui.ask("go depth 3", "bestmove");
        assert_said(&lines, cause);
        assert_eq!(lines[1..], ["bestmove 0000"]);
    }
}

#[test]
fn an_en_passant_square_whose_capture_is_illegal_does_not_count_for_repetition() {
    // The pawn on b5 is pinned. The first position then stands for the third time after Kh8.
    let (best, lines) = search(
        &mut Gui::start(),
        "7k/8/8/KPp4r/8/8/8/6QQ w - c6 0 1",
        "g1f1 h8h7 f1g1 h7h8 g1f1 h8h7 f1g1",
        "go depth 6 searchmoves h7h8",
    );
    assert_eq!((best.as_str(), last(&lines, "cp")), ("h7h8", "0"));
    assert!(variations(&lines).last().unwrap().ends_with("pv h7h8"));
}

#[test]
fn with_no_legal_move_the_answer_is_0000() {
    let mut gui = Gui::start();
    for (board, score) in [("R6k/8/6K1/8/8/8/8/8", "mate"), ("7k/5Q2/6K1/8/8/8/8/8", "cp")] {
        let lines = gui.ask(&format!("position fen {board} b - -\ngo"), "bestmove");
        assert_eq!(lines, [&format!("info depth 0 score {score} 0"), "bestmove 0000"]);
    }
}

#[test]
fn a_lost_or_drawn_game_still_gets_a_legal_move() {
    let mut gui = Gui::start();
    for (fen, moves) in [
        (MATE_IN_TWO, "d2d8"),
        ("k7/8/8/8/8/8/8/KR6 w - - 100 90", ""),
        ("k7/8/8/8/8/8/8/KR6 w - - 4000000000 90", ""),
        ("k7/8/8/8/8/8/8/KN6 w - -", ""),
        (START, "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8"),
    ] {
        let (_, lines) = search(&mut gui, fen, moves, "go depth 5");
        assert!(!variations(&lines).is_empty(), "{lines:?}");
    }
}

#[test]
fn the_next_position_of_a_game_reaches_the_core_as_two_moves() {
    let mut gui = Gui::start();
    search(&mut gui, START, "e2e4", "go depth 1");
    gui.spy.take();
    search(&mut gui, START, "e2e4 d7d5 e4d5", "go depth 1");
    let commits = ["d7d5", "e4d5"].map(|text| Command::Commit(text.parse().unwrap()));
    assert_eq!(gui.spy.take()[..2], commits);
}

#[test]
fn games_of_800_and_20_000_plies_are_played() {
    let mut gui = Gui::start();
    for plies in [800, 20_000] {
        let moves: Vec<_> =
            long_game(plies).moves().iter().map(|&m| move_to_text(m).to_string()).collect();
        let (_, lines) = search(&mut gui, START, &moves.join(" "), "go depth 3");
        assert!(!variations(&lines).is_empty(), "{lines:?}");
    }
}

#[test]
fn perft_counts_every_branch() {
    let mut gui = Gui::start();
    let lines = gui.ask("go perft 3", "Nodes");
    assert_said(&lines, "e2e4: 600");
    assert_eq!(lines.last().unwrap(), "Nodes searched: 8902");
    assert_eq!(gui.ask("go perft 0", "Nodes"), ["", "Nodes searched: 1"]);
    let lines = gui.ask(&format!("position fen {MOST_MOVES}\ngo perft 1"), "Nodes");
    assert_eq!((lines.len(), lines[219].as_str()), (220, "Nodes searched: 218"));
    gui.ask("position startpos\ngo perft 40\nstop", "info string perft ended without a total");
}

#[test]
fn multipv_above_the_legal_moves_gives_each_a_line_to_full_depth() {
    let mut gui = Gui::start();
    gui.send("setoption name MultiPV value 500");
    for (fen, count) in [(START, 20), (MOST_MOVES, 218)] {
        let (_, lines) = search(&mut gui, fen, "", "go depth 3");
        let all = variations(&lines);
        let deepest = &all[all.len() - count..];
        assert!(deepest.iter().all(|line| field(line, "depth") == Some("3")));
        assert_eq!(field(deepest[0], "multipv"), Some("1"));
        let firsts: std::collections::HashSet<_> = deepest.iter().map(|l| field(l, "pv")).collect();
        assert_eq!(firsts.len(), count);
    }
}

#[test]
fn every_line_is_legal_and_starts_with_the_best_move_wherever_the_search_stops() {
    let mut gui = Gui::start();
    for (index, fen) in bench::POSITIONS.into_iter().enumerate() {
        gui.send(&format!("setoption name MultiPV value {}", 1 + index % 3));
        for go in [format!("go nodes {}", 1 + 700 * index), "go movetime 4".into()] {
            assert!(!variations(&search(&mut gui, fen, "", &go).1).is_empty());
        }
    }
}

#[test]
fn searchmoves_bars_the_rest_for_one_search() {
    let mut gui = Gui::start();
    let (best, lines) = search(&mut gui, MATE_IN_TWO, "", "go searchmoves d2d3 a1h8 d1e1 depth 6");
    assert!(best == "d2d3" || best == "d1e1");
    assert_said(&lines, "a1h8 is illegal");
    assert_eq!(search(&mut gui, MATE_IN_TWO, "", "go depth 8").0, "d2d8");
    let castling =
        search(&mut gui, "4k3/8/8/8/8/8/8/4K2R w K -", "", "go depth 1 searchmoves e1g1");
    assert_eq!(castling.0, "e1g1");
}

#[test]
fn the_end_of_input_stops_the_search_and_releases_the_backend() {
    let mut gui = Gui::start();
    gui.ask("go infinite", "info depth");
    assert_said(&gui.finish(), "bestmove");
}

#[test]
fn quit_does_not_wait_for_a_silent_port() {
    for input in ["isready\nquit\n", "go infinite\nquit\n", "xboard\nprotover 2\nquit\n"] {
        let (answer, silence) = mpsc::channel::<()>();
        let open = move |_: &Backend| {
            let _ = silence.recv_timeout(PATIENCE);
            Err(LinkError::Silent(PATIENCE).into())
        };
        let mut output = Vec::new();
        protocol::serve(Backend::Port("./port".into()), open, input.as_bytes(), &mut output)
            .unwrap();
        assert!(!String::from_utf8(output).unwrap().contains("failed"));
        assert!(answer.send(()).is_ok(), "the port has been waited for");
    }
}

#[test]
fn a_failing_backend_is_named_and_its_last_line_is_played() {
    for (fault, cause) in [(Fault::Unplugged, "the cable is out"), (Fault::Silent, "no answer")] {
        let mut gui = Gui::start();
        gui.spy.record().fault = Some((4, fault));
        gui.ask("go depth 6", "info depth 3");
        let mut lines = gui.until("info depth 4");
        lines.extend(gui.ask("stop", "bestmove"));
        best_move(&Game::default(), &lines);
        assert_said(&lines, "info string backend model failed");
        assert_said(&lines, cause);
        assert_eq!(last(&search(&mut gui, START, "", "go depth 6").1, "depth"), "6");
        gui.finish();
    }
}

#[test]
fn unknown_words_are_reported_on_one_line() {
    let mut gui = Gui::start();
    assert_eq!(gui.ask("fly\x0baway", "info"), ["info string unknown command `fly away`"]);
    assert_said(&gui.ask("go depth 1 nodes many", "bestmove"), "`nodes` needs a number");
}
