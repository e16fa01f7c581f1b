//! The settings file.

use cellmate_engine::chess::Settings;
use cellmate_link::chess::Tunable;

#[test]
fn every_tunable_survives_a_round_trip_at_its_largest() {
    let mut settings = Settings::default();
    for &tunable in Tunable::ALL {
        assert!(settings.set(tunable, i64::from(tunable.max_value()) + 1).is_err());
        settings.set(tunable, tunable.max_value().into()).unwrap();
    }
    let read: Settings = settings.to_string().parse().unwrap();
    assert!(read.iter().all(|(tunable, value)| value == tunable.max_value()));
}

#[test]
fn each_fault_is_named() {
    for (text, cause) in [
        ("[tunables]\nTempo = 1", "starts with `version = 1`"),
        ("version = 2", "has `version = 2`"),
        ("version = 1\nTempo = 1", "`Tempo` is out of place"),
        ("version = 1\n[tunables]\nTempi = 1", "`Tempi` is not a tunable"),
        ("version = 1\n[tunables]\nTempo = -1", "Tempo is -1, and must be"),
        ("version = 1\n[tunables]\nTempo = 1.5", "Tempo is 1.5, and must be"),
        ("version = 1\n[tunables]\nTempo = 1\nTempo = 2", "line 4: "),
        ("version = 1\n[tunables]\nTempo = 1\ntempo = 2", "Tempo is given twice"),
    ] {
        let error = text.parse::<Settings>().unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let text = "\u{feff}# réglages\r\nversion = 1\r\n[tunables]\r\nTempo = 33\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(Settings::load(file.path()).unwrap().get(Tunable::Tempo), 33);
    }
}

#[test]
fn a_pasted_no_break_space_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "version = 1 #\u{a0}\n[tunables]\nTempo =\u{a0}33\n").unwrap();
    let error = Settings::load(file.path()).unwrap_err().to_string();
    assert!(error.contains("line 3: the character U+00A0"), "{error}");
}
