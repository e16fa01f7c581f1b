//! Properties of the protocols' parsers, and of whole conversations made of their words.

use std::time::Duration;

use cellmate_engine::protocol::{uci, xboard};
use proptest::{prelude::*, sample::select};

use crate::{MATE_IN_TWO, gui::Gui};

const VALUES: &str = "0 1 2 -1 0.5 1e308 nan 4:57 : 99999999999999999999 e2e4 e7e5 d2d8 0000 é all";
const UCI_COMMANDS: &str = "uci|isready|ucinewgame|stop|ponderhit|go|go|go|position startpos|\
                            position startpos moves|position fen|setoption name MultiPV value";
const GO_FIELDS: &str =
    "wtime btime winc binc movestogo movetime depth nodes mate infinite ponder searchmoves";
const XBOARD_COMMANDS: &str = "new|force|go|playother|?|result|level|st|sd|nps|time|post|hard|easy|\
                               analyze|exit|include|exclude|hint|bk|undo|remove|usermove|setboard|\
                               e2e4|e7e5|option MultiPV=3|variant";

fn line(commands: &'static str) -> impl Strategy<Value = String> {
    let words: Vec<_> =
        VALUES.split(' ').chain(GO_FIELDS.split(' ')).chain([MATE_IN_TWO]).collect();
    let commands: Vec<_> = commands.split('|').collect();
    (select(commands), prop::collection::vec(select(words), 0..4))
        .prop_map(|(command, words)| format!("{command} {}", words.join(" ")))
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn no_text_upsets_a_parser(
        start in prop_oneof![line(UCI_COMMANDS), line(XBOARD_COMMANDS), Just(String::new())],
        rest in "(\\PC|\\s| value | moves ){0,12}",
    ) {
        // Spaces around a line never change its meaning.
        let (text, padded) = (format!("{start}{rest}"), format!(" \t{start}{rest}\u{a0} "));
        prop_assert_eq!(uci::parse(&text), uci::parse(&padded));
        prop_assert_eq!(xboard::parse(&text), xboard::parse(&padded));
    }

    #[test]
    fn the_fields_of_go_are_read_in_any_order(
        time in -5000..5000i64,
        nodes in 0..1u64 << 48,
        order in Just([0, 1, 2, 3]).prop_shuffle(),
    ) {
        let fields =
            [format!("btime {time}"), format!("nodes {nodes}"), "ponder".into(), "searchmoves a2a3 b2b3".into()];
        let text = format!("go {}", order.map(|index: usize| fields[index].as_str()).join("  "));
        let expected = uci::Go {
            time: [None, Some(Duration::from_millis(time.max(0) as u64))],
            nodes: Some(nodes),
            ponder: true,
            search_moves: vec!["a2a3", "b2b3"],
            ..uci::Go::default()
        };
        prop_assert_eq!(uci::parse(&text), uci::Command::Go(Box::new(expected)));
    }

    #[test]
    fn an_option_keeps_the_spaces_in_its_value(value in "[!-~]([ -~]{0,20}[!-~])?") {
        let expected = uci::Command::SetOption { name: "Book File", value: &value };
        let text = format!("setoption  name Book File  value  {value}");
        prop_assert_eq!(uci::parse(&text), expected);
    }
}

proptest! {
    #![proptest_config(crate::seeded(60))]

    #[test]
    fn in_any_uci_conversation_each_go_and_isready_is_answered_once(
        lines in prop::collection::vec(line(UCI_COMMANDS), 0..20),
    ) {
        let mut gui = Gui::start();
        gui.send(&lines.join("\n"));
        let answers = gui.finish();
        let count = |lines: &[String], start| lines.iter().filter(|l| l.starts_with(start)).count();
        prop_assert_eq!(count(&answers, "bestmove"), count(&lines, "go"));
        prop_assert_eq!(count(&answers, "readyok"), count(&lines, "isready"));
    }

    #[test]
    fn after_any_xboard_conversation_a_new_game_plays(
        lines in prop::collection::vec(line(XBOARD_COMMANDS), 0..20),
    ) {
        let mut gui = Gui::start();
        gui.ask(&format!("xboard\n{}\nexit\nnew\nping 1", lines.join("\n")), "pong 1");
        let answers = gui.ask("force\nf2f3\ne7e5\ng2g4\nsd 1\nnopost\ngo", "move");
        prop_assert_eq!(answers.last().unwrap(), "move d8h4");
        gui.finish();
    }
}
