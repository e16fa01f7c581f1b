use std::{
    fs,
    io::{self, Read},
};

use cellmate_formats::{
    Dialect, Language,
    text::{self, Lines, MAX_LINE_BYTES},
};
use flate2::read::GzEncoder;

use crate::lines;

fn texts(lines: Lines<impl Read>) -> Vec<String> {
    lines.map(|line| line.map_or_else(|problem| problem.to_string(), |line| line.text)).collect()
}

#[test]
fn every_line_ending_counts_once() {
    assert_eq!(texts(lines(b"a\r\n\r\nb\r\rc\n\nd")), ["a", "", "b", "", "c", "", "d"]);
    let split_across_reads = (&b"abc\r"[..]).chain(&b"\nd"[..]);
    assert_eq!(texts(Lines::new("f", split_across_reads)), ["abc", "d"]);
}

#[test]
fn latin_1_is_warned_of_once() {
    let read: Vec<_> = lines(b"plain\nR\xe9ti\n\x93\xfc\x94").map(Result::unwrap).collect();
    assert_eq!([&read[1].text, &read[2].text], ["Réti", "“ü”"]);
    let warnings: Vec<_> = read.iter().filter_map(|line| line.warning.as_ref()?.line).collect();
    assert_eq!(warnings, [2]);
}

#[test]
fn a_named_encoding_is_used_unless_a_byte_order_mark_overrules_it() {
    let read = |name: &str, bytes| {
        let dialect = Dialect::new(name.parse().ok(), Language::default());
        let line = Lines::with_dialect("f", bytes, dialect).next().unwrap().unwrap();
        (line.text, line.warning.is_some_and(|warning| warning.cause.contains("--encoding")))
    };
    assert_eq!(read("windows-1251", &b"\xd2\xe0\xeb\xfc"[..]), ("Таль".into(), false));
    assert_eq!(read("windows-1251", "\u{feff}Таль".as_bytes()), ("Таль".into(), false));
    assert_eq!(read("none", b"\xd2\xe0"), ("Òà".into(), true));
    assert_eq!(read("utf-8", b"R\xe9ti"), ("R\u{fffd}ti".into(), true));
}

#[test]
fn compressed_files_are_read_through_all_their_parts_and_a_cut_one_is_named() {
    let gzip = |text: &str| {
        let mut packed = Vec::new();
        GzEncoder::new(text.as_bytes(), Default::default()).read_to_end(&mut packed).unwrap();
        packed
    };
    // pzstd puts a frame that holds no text before each of its parts.
    let pzstd = |text: &str| {
        let packed = zstd::encode_all(text.as_bytes(), 0).unwrap();
        [&b"P*M\x18\x04\0\0\0"[..], &(packed.len() as u32).to_le_bytes(), &packed].concat()
    };
    let folder = tempfile::tempdir().unwrap();
    for (name, parts) in
        [("a.GZ", ["one\nt", "wo\n"].map(gzip)), ("a.zst", ["one\nt", "wo\n"].map(pzstd))]
    {
        let (path, whole) = (folder.path().join(name), parts.concat());
        fs::write(&path, &whole).unwrap();
        assert_eq!(texts(text::open(&path).unwrap()), ["one", "two"]);
        fs::write(&path, &whole[..whole.len() - 2]).unwrap();
        assert!(texts(text::open(&path).unwrap()).pop().unwrap().contains("cannot be read"));
    }
}

#[test]
fn a_long_line_is_refused_and_the_next_is_read() {
    let longest = "x".repeat(MAX_LINE_BYTES);
    let read = texts(lines(format!("{longest}\n{longest}x\nend").as_bytes()));
    assert!(read[0] == longest);
    assert_eq!(read[1..], ["f:2: the line is longer than 4194304 bytes", "end"]);
}

#[test]
fn what_is_not_text_is_named() {
    for packed in [&b"\x1f\x8b\x08\nmore"[..], b"P*M\x18\x04\0\0\0\nmore"] {
        let read = texts(lines(packed));
        assert!(read.len() == 1 && read[0].starts_with("f:1: the file is compressed"), "{read:?}");
    }
    let endless = texts(Lines::new("f", io::repeat(0)));
    assert_eq!(endless, ["f:1: cannot be read: the line does not end; this is not a text file"]);
    assert_eq!(text::open(".").err().unwrap().to_string(), ".: this is a folder, not a file");
}
