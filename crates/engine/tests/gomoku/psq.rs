//! Piskvork's game files.

use cellmate_engine::gomoku::psq::{Game, Record};
use cellmate_link::gomoku::Rule;
use proptest::{prelude::*, test_runner::RngSeed};

#[test]
fn a_tournament_file_is_read_with_any_line_ends() {
    let text =
        "\u{feff}Piskvorky 20x20, 11:11, 0\n20,1,0\n\n 3, 4 ,120\nA.zip\nB.zip\n-1\n1,Freestyle\n";
    for end in ["\n", "\r\n", "\r"] {
        let game: Game = text.replace('\n', end).parse().unwrap();
        assert_eq!(Vec::from_iter(game.cells().map(|cell| cell.to_string())), ["t1", "c4"]);
        assert_eq!((game.size, game.moves[1].milliseconds), (20, 120));
        assert_eq!(game.players, ["A.zip", "B.zip"]);
    }
}

#[test]
fn the_rule_follows_the_end_mark() {
    let moves = "Piskvorky 15x15, 11:11, 0\n8,8,0\n";
    for (end, rule) in [
        ("-1\n", Rule::Freestyle),
        ("-1\n1,Freestyle\n", Rule::Freestyle),
        ("Standard\nB\n-1\n", Rule::Freestyle),
        ("-1\r\n2, standard", Rule::Standard),
        ("-1\nStandard\n", Rule::Standard),
    ] {
        let record: Record = format!("{moves}{end}").parse().unwrap();
        assert_eq!(record.rule, rule, "{end}");
        assert_eq!(record.to_string().parse(), Ok(record));
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let header = "Piskvorky 15x15, 11:11, 0\n";
    for (text, cause) in [
        (String::new(), "starts with a header"),
        ("Piskvorky 15x20, 11:11, 0".into(), "the board is 15x20"),
        (format!("{header}8,8,0\n8,8,5"), "line 3: 8,8 is occupied"),
        (format!("{header}0,8,0"), "line 2: 0,8 is off the 15x15 board"),
        (format!("{header}8,16,0"), "line 2: 8,16 is off"),
        (format!("{header}8,8,0\n9,"), "line 3: a move is"),
        (format!("{header}8,8,0\nx,8,0\n9,9,0"), "line 4: a file holds one game"),
        (format!("{header}-1\n{header}"), "line 3: a file holds one game"),
    ] {
        let error = text.parse::<Game>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn no_name_changes_the_moves(name in "(Piskvorky 15x15|[-1,a \r\n]){0,6}") {
        let mut game = Game::new(15, ["h8".parse().unwrap()]);
        game.players = vec![name.clone(), name];
        let read: Game = game.to_string().parse().unwrap();
        prop_assert_eq!((read.moves, read.players.len()), (game.moves, 2));
    }
}
