//! Chess960 over both protocols.

use crate::gui::{Gui, assert_said};

/// Only castling mates, and the king goes one square.
const MATE_BY_CASTLING: &str = "4rkr1/4p1p1/8/8/8/8/8/5K1R w K - 0 1";

#[test]
fn uci_castles_onto_the_rook_once_the_option_is_on() {
    let mut gui = Gui::start();
    let usual = "position fen 4k3/8/8/8/8/8/8/4K2R w K -\ngo perft 1";
    assert_said(&gui.ask(usual, "Nodes searched"), "e1g1: 1");
    gui.send("setoption name UCI_Chess960 value true");
    assert_said(&gui.ask(usual, "Nodes searched"), "e1h1: 1");

    let lines = gui.ask(&format!("position fen {MATE_BY_CASTLING}\ngo depth 3"), "bestmove");
    assert_said(&lines, "pv f1h1");
    assert_said(&lines, "bestmove f1h1");
    for (played, answer) in [("f1h1", "score mate 0"), ("f1g1", "score cp")] {
        let position = format!("position fen {MATE_BY_CASTLING} moves {played}\ngo depth 1");
        assert_said(&gui.ask(&position, "bestmove"), answer);
    }
}

#[test]
fn xboard_castles_by_name_until_the_next_game() {
    let mut gui = Gui::start();
    assert_said(&gui.ask("xboard\nprotover 2", "feature done=1"), "normal,fischerandom");
    let set_up = format!("new\nvariant fischerandom\nforce\nsetboard {MATE_BY_CASTLING}\nsd 3");
    assert_said(&gui.ask(&format!("{set_up}\ngo"), "1-0"), "move O-O");
    gui.ask(&format!("{set_up}\nusermove O-O\ngo"), "1-0");
    let usual = "new\nforce\nsetboard 4rkr1/4p1p1/8/8/8/8/4P3/4K2R w K -\nanalyze\nexclude all";
    gui.ask(&format!("{usual}\nping 1"), "pong 1");
    assert_said(&gui.ask("include e1g1", "1 "), " e1g1");
}
