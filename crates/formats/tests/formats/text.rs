use std::io::{self, Read};

use cellmate_formats::text::{self, Lines, MAX_LINE_BYTES};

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
fn a_long_line_is_refused_and_the_next_is_read() {
    let longest = "x".repeat(MAX_LINE_BYTES);
    let read = texts(lines(format!("{longest}\n{longest}x\nend").as_bytes()));
    assert!(read[0] == longest);
    assert_eq!(read[1..], ["f:2: the line is longer than 4194304 bytes", "end"]);
}

#[test]
fn what_is_not_text_is_named() {
    assert_eq!(
        texts(lines(b"\x1f\x8b\x08\nmore")),
        ["f:1: the file is compressed; unpack it first"]
    );
    let endless = texts(Lines::new("f", io::repeat(0)));
    assert_eq!(endless, ["f:1: cannot be read: the line does not end; this is not a text file"]);
    assert_eq!(text::open(".").err().unwrap().to_string(), ".: this is a folder, not a file");
}
