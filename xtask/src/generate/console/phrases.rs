//! The phrases of the panel and the menus, with their fields.

use anyhow::{Context, ensure};

use super::{Generated, Package, colours::Colours, each_line, font::Font, rom::Rom};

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

/// Appends a phrase's codes, and returns its `phrase_t`.
fn add(text: &str, font: &Font, codes: &mut Vec<u64>) -> anyhow::Result<String> {
    let characters: Vec<char> = text.chars().collect();
    ensure!(characters.len() < 32, "a phrase has at most 31 characters");
    let phrase = format!("{{11'd{}, 5'd{}}}", codes.len(), characters.len());
    for (index, &character) in characters.iter().enumerate() {
        let place = characters[index + 1..].iter().filter(|later| "#$".contains(**later)).count();
        let position = characters[..index].iter().rev().take_while(|&&early| early == '@').count();
        ensure!(
            place + usize::from("#$".contains(character)) <= 4 && position <= 6,
            "a number has at most four digits, and a move six @"
        );
        codes.push(match character {
            '#' => DIGIT | place,
            '$' => DIGIT | KEEP_ZERO | place,
            '@' => MOVE | position,
            '~' => SIGN,
            _ => font.code(character)?.into(),
        } as u64);
    }
    Ok(phrase)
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
    for (kind, sets) in
        [("Squares", &colours.squares), ("White", &colours.white), ("Black", &colours.black)]
    {
        let phrases =
            sets.iter().map(|set| add(&format!("{kind}: {}", set.name), font, &mut codes));
        let phrases = phrases.collect::<Result<Vec<_>, _>>()?.join(", ");
        let name = format!("{kind}Phrases[{}]", sets.len());
        package.constant("logic [15:0]", &name, format!("'{{\n    {phrases}\n  }}"));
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
