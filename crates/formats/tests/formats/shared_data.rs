use std::{env, path::PathBuf};

use cellmate_formats::{epd, pgn};

fn data(name: &str) -> PathBuf {
    PathBuf::from(env::var_os("CELLMATE_DATA").expect("CELLMATE_DATA names the folder")).join(name)
}

/// The counts are python-chess's.
#[test]
#[ignore = "needs the public test data"]
fn shared_data_games_are_read_in_full() {
    for (name, games, plies) in [
        ("pgn/32games.pgn", 32, 2069),
        ("pgn/chessbase-empty-line.pgn", 1, 134),
        ("pgn/kasparov-deep-blue-1997.pgn", 6, 519),
        ("pgn/lichess_mliebelt_2024-01-03.pgn", 8, 604),
        ("pgn/nikolic_arsovic_1989.pgn", 1, 538),
        ("pgn/promoting.pgn", 1, 77),
        ("pgn/rav_alternative.pgn", 1, 89),
        ("pgn/uci-moves.pgn", 1, 113),
        ("pgn/utf8-bom.pgn", 2, 0),
        ("openings/8moves_4000.pgn", 4000, 64_000),
    ] {
        let lengths: Vec<_> = pgn::open(data(name))
            .unwrap()
            .map(|entry| entry.unwrap().game.main.plies.len())
            .collect();
        assert_eq!((lengths.len(), lengths.iter().sum()), (games, plies), "{name}");
    }
    let plies_and_castlings: Vec<_> = pgn::open(data("pgn/cutechess-fischerrandom.pgn"))
        .unwrap()
        .map(|entry| {
            let pgn::Entry { game, warnings, .. } = entry.unwrap();
            assert!(warnings.is_empty());
            (game.main.plies.len(), game.moves().filter(|played| played.is_castle()).count())
        })
        .collect();
    assert_eq!(plies_and_castlings, [(120, 2), (99, 0), (70, 0), (107, 2)]);
}

#[test]
#[ignore = "needs the public test data"]
fn shared_data_null_moves_and_en_passant_marks_are_read() {
    let games = |name| pgn::open(data(name)).unwrap().map(|entry| entry.unwrap().game);
    let [null] = &games("pgn/z0.pgn").collect::<Vec<_>>()[..] else { panic!("not one game") };
    assert_eq!((null.main.plies.len(), null.moves().count()), (58, 57));
    assert_eq!(null.tag("Event"), Some("Ugra Cup \\"));
    assert!(games("pgn/ep.pgn").next().unwrap().moves().nth(58).unwrap().is_en_passant());
}

#[test]
#[ignore = "needs the public test data"]
fn shared_data_positions_are_read_in_full() {
    let has_move: fn(&epd::Record) -> bool =
        |record| !record.best.is_empty() && record.id.is_some();
    for (name, count, is_whole) in [
        ("suites/wac.epd", 300, has_move),
        ("suites/bratko-kopec-loose.epd", 24, has_move),
        ("suites/mates2000.epd", 2000, |record| record.mate.is_some()),
        ("perft/special.epd", 174, |record| !record.perft.is_empty()),
        ("perft/double_checks.epd", 184, |record| !record.perft.is_empty()),
        ("openings/8moves_4000.epd", 4000, |record| record.warnings.is_empty()),
    ] {
        let rows = epd::open(data(name)).unwrap().map(Result::unwrap);
        assert_eq!(rows.filter(|row| is_whole(&row.record)).count(), count, "{name}");
    }
}
