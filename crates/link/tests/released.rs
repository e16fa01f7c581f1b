//! Every number that a release has put on the wire. Others may be added; these never change.

use cellmate_link::{CommonKind, CommonOpcode, Game, Refusal, chess, frame, gomoku};

/// Checks words of the form `Name=CODE`, with the code in hexadecimal.
macro_rules! pin {
    ($codes:ty, $released:literal) => {
        for (name, code) in $released.split_whitespace().map(|word| word.split_once('=').unwrap()) {
            let found = <$codes>::from_code(u8::from_str_radix(code, 16).unwrap());
            assert_eq!(found.map(<$codes>::name), Some(name), "{} {code}", stringify!($codes));
        }
    };
}

#[test]
fn the_common_codes_stay() {
    pin!(CommonOpcode, "Stop=00 Identify=01 WriteRegister=02 ReadRegister=03");
    pin!(CommonKind, "Done=00 Refused=01 Identity=02 Value=03");
    pin!(
        Refusal,
        "UnknownOpcode=01 BadArgument=02 IllegalMove=03 NoPosition=04 BadPosition=05 LogFull=06
         NothingToUndo=07 StackFull=08 StepsOpen=09 Stopped=0a"
    );
    pin!(Game, "Chess=00 Gomoku=01");
    pin!(
        frame::Kind,
        "Hello=01 Request=02 Acknowledge=03 Poll=04 Welcome=81 Response=82 Missed=83 Status=84
         NoSession=85"
    );
}

#[test]
fn the_chess_codes_stay() {
    pin!(
        chess::Opcode,
        "NewGame=10 ClearTables=11 SetPlane=12 SetState=13 ReadPlane=14 ReadState=15 ReadKey=16
         Commit=18 TakeBack=19 ReadLog=1a Make=20 MakeNext=21 Unmake=22 Evaluate=23
         BestCapture=24 Targets=25 Status=26 Perft=27 Search=30 FilterAll=31 FilterMove=32
         WriteWeights=33"
    );
    pin!(
        chess::Kind,
        "Played=10 Exhausted=11 Evaluation=12 Capture=13 Status=14 Line=20 Report=21 Best=22"
    );
    pin!(
        chess::Outcome,
        "Checkmate=01 Stalemate=02 InsufficientMaterial=03 FiftyMoves=04 Repetition=05 Ongoing=00"
    );
    pin!(chess::Role, "Pawn=01 Knight=02 Bishop=03 Rook=04 Queen=05 King=06");
    pin!(chess::Register, "NodeLimit=00 SoftNodeLimit=01 CycleLimit=02 Cycles=03 Skill=04 Seed=05");
}

#[test]
fn the_gomoku_codes_stay() {
    pin!(
        gomoku::Opcode,
        "NewGame=40 Place=41 Pass=42 TakeBack=43 ReadLog=44 ReadRow=45 Status=46 Evaluate=47
         Search=50"
    );
    pin!(gomoku::Kind, "Played=40 Row=41 Status=42 Report=50 Best=51");
    pin!(gomoku::Outcome, "Ongoing=00 BlackWins=01 WhiteWins=02 Draw=03");
    pin!(gomoku::Rule, "Freestyle=00 Standard=01");
    pin!(gomoku::Direction, "Row=00 Column=01 Diagonal=02 Antidiagonal=03");
    pin!(gomoku::Register, "NodeLimit=00 SoftNodeLimit=01 CycleLimit=02 Cycles=03");
}

#[test]
fn the_constants_of_later_link_versions_stay() {
    assert_eq!([chess::MEMORY_BITS_ADDRESS, chess::CAN_MATE_ADDRESS], [6, 7]);
    assert_eq!([chess::REPORT_FILL, chess::RootMove::ASK, chess::CASTLING_PLANE], [0x80, 0x40, 4]);
    assert_eq!([gomoku::RULE_ADDRESS, gomoku::SEED_ADDRESS], [4, 5]);
}

#[test]
fn a_registers_address_is_its_code() {
    assert!(chess::Register::ALL.iter().all(|&register| register.address() == register as u16));
    assert!(gomoku::Register::ALL.iter().all(|&register| register.address() == register as u16));
}

#[test]
fn a_tunable_keeps_its_name_its_address_and_its_range() {
    for (name, address, most) in [
        ("Tempo", 0x40, 63),
        ("AspirationWindow", 0x41, 255),
        ("MissingHintDepth", 0x42, 15),
        ("ReverseFutilityDepth", 0x43, 7),
        ("ReverseFutilityMargin", 0x44, 255),
        ("NullMoveDepth", 0x45, 7),
        ("NullMoveReduction", 0x46, 31),
        ("LateMoveDepth", 0x47, 7),
        ("LateMoveBase", 0x48, 15),
        ("FutilityDepth", 0x49, 7),
        ("FutilityBase", 0x4a, 255),
        ("FutilityMargin", 0x4b, 255),
        ("LosingCaptureDepth", 0x4c, 7),
        ("DeltaMargin", 0x4d, 511),
        ("QuiescenceMoves", 0x4e, 7),
        ("ReductionBase", 0x4f, 63),
        ("ReductionScale", 0x50, 63),
        ("ReductionPrincipal", 0x51, 63),
        ("ReductionWorsening", 0x52, 63),
        ("ReductionTactical", 0x53, 63),
        ("ReductionHistory", 0x54, 63),
        ("HistoryBonus", 0x55, 63),
        ("HistoryMalus", 0x56, 63),
        ("HistoryPoor", 0x57, 2047),
        ("HistoryGood", 0x58, 2047),
        ("HistoryBest", 0x59, 2047),
        ("EscapesFirst", 0x5a, 1),
        ("ChecksFirst", 0x5b, 1),
        ("GuardCorneredKing", 0x5c, 1),
        ("MemoryDepth", 0x5d, 7),
        ("MemoryBlindDepth", 0x5e, 15),
        ("SingularDepth", 0x5f, 15),
        ("SingularMargin", 0x60, 31),
        ("ReductionCutNode", 0x61, 63),
        ("HeedTable", 0x62, 1),
        ("SkipCheckExtension", 0x63, 1),
        ("CorrectionLimit", 0x64, 127),
        ("Searches", 0x65, 15),
        ("MemoryParentDepth", 0x66, 7),
    ] {
        let knob = chess::Knob::all().find(|knob| knob.name() == name).expect(name);
        assert!(knob.address() == address && knob.max_value() >= most, "{name}");
        // The first release's, up to 0x5c, are also the closed `Tunable`'s.
        let tunable = chess::Tunable::ALL.iter().find(|tunable| tunable.name() == name);
        let kept = tunable.map(|tunable| (tunable.address(), tunable.max_value() >= most));
        assert_eq!(kept, (address <= 0x5c).then_some((address, true)), "{name}");
    }
}
