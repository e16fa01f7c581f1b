use cellmate_formats::{
    fen::{self, FenError},
    notation::{self, MoveError},
};
use shakmaty::{Color, Position};

#[test]
fn loose_fens_are_read_as_meant() {
    let kings = "4k3/8/8/8/8/8/8/4K3";
    for tail in ["w - -", "w - - 0 0", "  w  -  -  0  1 ", "W - - 0", "w\t–\t–"] {
        let read = fen::parse(&format!("{kings} {tail}")).unwrap();
        assert_eq!(fen::format(&read.position), format!("{kings} w - - 0 1"), "{tail}");
        assert_eq!(read.warnings, [""; 0]);
    }
}

#[test]
fn each_assumption_has_a_warning() {
    for (text, meant, warning) in [
        ("r3k3/8/8/8/8/8/8/4K2R w KQq -", "w Kq -", "castling right Q"),
        ("r3k2r/8/8/8/8/8/8/R3K1R1 w KQkq -", "w Qkq -", "castling right K"),
        ("r3k2r/8/8/8/8/8/8/R4RK1 b Kkq -", "b kq -", "castling right K"),
        ("r3k2r/8/8/8/8/8/8/R2K4 b Qkq -", "b kq -", "castling right Q"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6", "w - -", "en passant"),
        ("4k3/8/8/8/8/8/8/4K2R b", "b - -", "no castling field"),
        ("4k3/8/3N1N2/8/8/8/8/K3R3 b - -", "b - -", "no game can reach"),
    ] {
        let read = fen::parse(text).unwrap();
        assert!(fen::format(&read.position).contains(meant), "{text}");
        assert!(matches!(&read.warnings[..], [only] if only.contains(warning)), "{text}");
    }
}

#[test]
fn each_refusal_names_its_cause() {
    for (text, error) in [
        (" ", FenError::Empty),
        ("4k3/8/8/8/8/8/4K3 w - -", FenError::Board("4k3/8/8/8/8/8/4K3".into())),
        ("4k3/8/8/8/8/8/8/4K3", FenError::SideToMove),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", FenError::Unexpected("-1 1".into())),
        ("4k3/8/8/8/8/8/8/4K3 w Kx -", FenError::Unexpected("Kx -".into())),
        ("8/8/8/8/8/8/8/4K3 w - -", FenError::NoKing(Color::Black)),
        ("4k3/8/8/8/8/8/8/K3K3 w - -", FenError::TooManyKings(Color::White)),
        ("4k3/8/8/8/8/NNNNNNNN/NNNNNNNN/4K3 w - -", FenError::TooManyPieces(Color::White)),
        ("P3k3/8/8/8/8/8/8/4K3 w - -", FenError::PawnOnBackRank),
        ("4k3/8/8/8/8/8/8/K3R3 w - -", FenError::OppositeCheck),
    ] {
        assert_eq!(fen::parse(text).unwrap_err(), error, "{text}");
    }
}

#[test]
fn an_en_passant_square_whose_capture_is_illegal_is_accepted() {
    let read = fen::parse("8/8/8/KPp4r/8/8/8/4k3 w - c6").unwrap();
    assert!(read.warnings.is_empty() && read.position.legal_ep_square().is_none());
    assert!(read.position.pseudo_legal_ep_square().is_some());
}

#[test]
fn moves_are_read_in_every_notation() {
    let position = fen::parse("7k/1P6/8/3pP3/8/2n5/1P1B3N/RN2K2R w K d6").unwrap().position;
    let read = |text| notation::parse_move(&position, text).map(|m| notation::san(&position, m));
    for (san, forms) in [
        ("O-O", &["0-0", "o-o", "O–O", "e1g1", "e1h1", "Ke1-g1"][..]),
        ("exd6", &["exd6ep", "exd6e.p.", "ed6", "e5d6", "e5:d6", "E5D6"]),
        ("b8=N", &["b8N", "b7b8n", "b7-b8=N", "b8=♘"]),
        ("bxc3", &["bxc3", "bc3"]),
        ("Bxc3", &["Bc3", "♗xc3!?", "Bd2xc3", "B2c3"]),
    ] {
        forms.iter().for_each(|form| assert_eq!(read(form).as_deref(), Ok(san), "{form}"));
    }
    assert_eq!(read("b8"), Err(MoveError::NoPromotion("b8".into())));
    for text in ["d6", "Kg1", "O-O-O", "b8=K", "e6=Q"] {
        assert_eq!(read(text), Err(MoveError::Illegal(text.into())));
    }
    for text in ["", "Sf3", "e9", "00", "x"] {
        assert_eq!(read(text), Err(MoveError::Syntax(text.into())));
    }
    let knights = fen::parse("7k/8/8/8/8/8/8/KN3N2 w - -").unwrap().position;
    assert_eq!(notation::parse_move(&knights, "Nd2"), Err(MoveError::Ambiguous("Nd2".into())));
}
