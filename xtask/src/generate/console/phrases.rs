//! The phrases of the panel and the menus, with their fields.

// The engine's crate would bring the simulator with it.
#[path = "../../../../crates/engine/src/chess/rating.rs"]
#[allow(dead_code)]
mod rating;

use anyhow::{Context, ensure};
use rating::RATINGS;

use super::{Generated, Package, colours::Colours, each_line, font::Font, host::PRESETS, rom::Rom};
use crate::generate::package::wrapped;

const TYPES: &str = "  typedef enum logic [1:0] {
    FieldNone,
    FieldDigit,
    FieldMove,
    FieldSign
  } field_e;

  // One character of a phrase: a glyph, or a field and the position in it.
  typedef struct packed {
    field_e field;
    glyph_t value;
  } code_t;

  typedef struct packed {
    logic [10:0] start;
    logic [4:0]  length;
  } phrase_t;

";

const DIGIT: usize = 1 << 7;
const MOVE: usize = 2 << 7;
const SIGN: usize = 3 << 7;
const KEEP_ZERO: usize = 4;
/// As long as `exd8=Q#`.
const MOVE_LENGTH: usize = 7;

/// Appends a phrase's codes, and returns its `phrase_t`.
fn add(text: &str, font: &Font, codes: &mut Vec<u64>) -> anyhow::Result<String> {
    let (start, characters) = (codes.len(), text.chars().collect::<Vec<_>>());
    for (index, &character) in characters.iter().enumerate() {
        let rest_of_number = characters[index + 1..].iter().take_while(|c| "#$.".contains(**c));
        let place = rest_of_number.filter(|&&later| later != '.').count();
        let position = characters[..index].iter().rev().take_while(|&&early| early == '@').count();
        ensure!(
            place + usize::from("#$".contains(character)) <= 4,
            "a number has four digits at most"
        );
        match character {
            '#' => codes.push((DIGIT | place) as u64),
            '$' => codes.push((DIGIT | KEEP_ZERO | place) as u64),
            '@' => codes.push((MOVE | (position % MOVE_LENGTH)) as u64),
            '~' => codes.push(SIGN as u64),
            _ => codes.extend(font.codes(character)?.map(u64::from)),
        }
    }
    let length = codes.len() - start;
    ensure!(length < 32, "a phrase has at most 31 columns");
    Ok(format!("{{11'd{start}, 5'd{length}}}"))
}

pub fn rom(
    text: &str,
    font: &Font,
    colours: &Colours,
    package: &mut Package,
) -> anyhow::Result<Generated> {
    package.verbatim(TYPES);
    let mut codes = Vec::new();
    each_line(text, |line| {
        let parts = line.strip_suffix('"').and_then(|line| line.split_once(" \""));
        let (name, phrase) = parts.context("a line is a name and a phrase in quotes")?;
        package.constant("phrase_t", &format!("Phrase{name}"), add(phrase, font, &mut codes)?);
        Ok(())
    })?;
    let named = |kind: &'static str, names: Vec<String>| {
        (kind, names.iter().map(|name| format!("{kind}: {name}")).collect::<Vec<_>>())
    };
    let presets = PRESETS.iter().map(|(minutes, seconds)| format!("{minutes} min + {seconds} s"));
    let clocks = ["none".into()].into_iter().chain(presets).chain(["your own".into()]);
    let rated = (1..).zip(RATINGS).map(|(level, rating)| format!("Level {level}: about {rating}"));
    let levels = ("Level", ["Level 0: random".into()].into_iter().chain(rated).collect());
    let sets =
        [("Squares", &colours.squares), ("White", &colours.white), ("Black", &colours.black)]
            .map(|(kind, sets)| named(kind, sets.iter().map(|set| set.name.clone()).collect()));
    for (kind, texts) in sets.into_iter().chain([named("Clock", clocks.collect()), levels]) {
        let phrases = texts.iter().map(|text| add(text, font, &mut codes));
        let phrases = wrapped(phrases.collect::<Result<Vec<_>, _>>()?.into_iter(), 4);
        let name = format!("{kind}Phrases[{}]", texts.len());
        package.constant("logic [15:0]", &name, format!("'{{\n{phrases}\n  }}"));
    }
    package.verbatim("\n");
    let rom = Rom {
        name: "cm_phrase_rom",
        purpose: "The phrases, end to end, as code_t.",
        source: "art/phrases.txt",
        bits: 9,
        depth: 2048,
        two_ports: false,
    };
    rom.holding(&codes)
}
