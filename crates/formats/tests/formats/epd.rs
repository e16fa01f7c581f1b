use cellmate_formats::{epd, fen};

use crate::{SUITE, lines, savings};

const ROOK: &str = "k7/8/1K6/8/8/8/8/7R w - -";

fn records(bytes: &[u8]) -> Vec<String> {
    epd::Reader::new(lines(bytes)).map(|row| format!("{:?}", row.unwrap().record)).collect()
}

#[test]
fn however_a_suite_is_saved_it_reads_the_same() {
    let clean = records(SUITE.as_bytes());
    assert_eq!(clean.len(), 5);
    assert!(clean[1].contains("Réti; a gift"));
    for (name, bytes) in savings(SUITE) {
        assert_eq!(records(&bytes), clean, "{name}");
    }
}

#[test]
fn operations_are_read_in_their_loose_forms() {
    let read = |tail| epd::parse(&format!("{ROOK}{tail}")).unwrap();
    let loose = read(" ; bm Rh8 + , h1h7 ; id A.01");
    assert_eq!(loose.best, read(" bm Rh8# Rh7;").best);
    assert_eq!((loose.best.len(), loose.id.as_deref()), (2, Some("A.01")));
    assert_eq!(
        [read(" bm #3;").mate, read(" dm 2").mate, read(" bm #-1").mate],
        [3, 2, -1].map(Some)
    );
    for tail in [" - bm Rh8# dm 1 id \"a b\";", " - -; dm 1 bm Rh8# c0 \"x\"; id \"a b\""] {
        let record = read(tail);
        assert_eq!((record.best.len(), record.mate, record.id), (1, Some(1), Some("a b".into())));
    }
    for tail in [" 0 1; D1 20; D2 400", ";D1 20 ;D2 400", " D1 20; c0 \"D3 1;\"; D2 400;"] {
        assert_eq!(read(tail).perft, [(1, 20), (2, 400)]);
    }
    assert_eq!(fen::format(&read(" hmvc 7; fmvn 40;").position), format!("{ROOK} 7 40"));
}

#[test]
fn a_bad_row_is_named_and_the_others_are_read() {
    let text = format!(
        "My suite\n{ROOK} bm Ra8;\n{ROOK} D2 many\nnonsense\n{ROOK} id \"a\n{ROOK} bm;\n\
         {ROOK} id \"a\" bm Rh8;\n{ROOK} D1 19 D2 20\n{ROOK} dm 1;"
    );
    let mut rows: Vec<_> = epd::Reader::new(lines(text.as_bytes())).collect();
    let last = rows.pop().unwrap().unwrap();
    assert_eq!(last.warnings[0].to_string(), "f:1: skipped `My suite` as a title");
    let errors: Vec<_> = rows.into_iter().map(|row| row.unwrap_err().to_string()).collect();
    let expected = [
        "f:2: in `bm`: Ra8 is illegal",
        "f:3: `D2 many` needs a count",
        "f:4: the FEN's board `nonsense` is not 8 ranks of 8 squares",
        "f:5: a quotation mark is never closed",
        "f:6: `bm` needs a move",
        "f:7: `id \"a\" bm Rh8` needs a semicolon after its text",
        "f:8: `D1 19 D2 20` needs a count",
    ];
    assert_eq!(errors, expected);
}
