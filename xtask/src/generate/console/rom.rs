//! Writes a ROM as a module that every tool maps to block RAM.

use anyhow::ensure;

use super::{FOLDER, Generated};

const LINE_WIDTH: usize = 100;

pub struct Rom<'a> {
    pub name: &'a str,
    pub purpose: &'a str,
    pub source: &'a str,
    pub bits: usize,
    pub depth: usize,
    pub two_ports: bool,
}

impl Rom<'_> {
    /// The module, with zeros after the last word.
    pub fn holding(&self, words: &[u64]) -> anyhow::Result<Generated> {
        let Self { name, purpose, source, bits, depth, two_ports } = *self;
        ensure!(words.len() <= depth, "{name} holds {depth} words, not {}", words.len());
        let (top, address_top) = (bits - 1, depth.next_power_of_two().ilog2() - 1);
        let (mut ports, mut reads) = (String::new(), String::new());
        for port in &["", "second_"][..1 + usize::from(two_ports)] {
            ports += &format!(
                ",\n    input  wire logic {port}read_i,\n    \
                 input  wire logic [{address_top}:0] {port}address_i,\n    \
                 output logic [{top}:0] {port}word_o"
            );
            reads += &format!(
                "  always_ff @(posedge clk_i) if ({port}read_i) {port}word_o <= words[{port}address_i];\n"
            );
        }

        let literal = |index| match words.get(index) {
            None | Some(0) => "'0".to_owned(),
            Some(word) => format!("{bits}'h{word:x}"),
        };
        let mut lines = vec![String::new()];
        for word in (0..depth).map(literal) {
            match lines.last_mut() {
                Some(line) if line.len() + word.len() + 5 < LINE_WIDTH => *line += &(word + ","),
                _ => lines.push(word + ","),
            }
        }
        let contents = lines.join("\n    ");
        let contents = contents.trim_end_matches(',');
        let text = format!(
            "// {purpose}\n// Generated from {source} by `cargo xtask generate`: do not edit.\n\
             `default_nettype none\n\nmodule {name} (\n    input  wire logic clk_i{ports}\n);\n  \
             logic [{top}:0] words[{depth}] = '{{\n    {contents}\n  }};\n\n{reads}endmodule\n\n\
             `default_nettype wire\n"
        );
        Ok(Generated { path: format!("{FOLDER}/{name}.sv"), text })
    }
}

/// Packs pixels into 16-bit words, the first pixel lowest.
pub fn packed(pixels: &[u8], bits: usize) -> Vec<u64> {
    let word =
        |pixels: &[u8]| pixels.iter().rfold(0, |word, &pixel| word << bits | u64::from(pixel));
    pixels.chunks(16 / bits).map(word).collect()
}

/// The text of an array of colours.
pub fn colour_array(colours: impl IntoIterator<Item = u16>) -> String {
    let colours: Vec<_> = colours.into_iter().map(|colour| format!("12'h{colour:03x}")).collect();
    let lines: Vec<_> = colours.chunks(8).map(|line| line.join(", ")).collect();
    format!("'{{\n    {}\n  }}", lines.join(",\n    "))
}
