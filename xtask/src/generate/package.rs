//! Writes a SystemVerilog package.

use std::fmt::Display;

use super::Generated;

pub struct Package {
    path: String,
    text: String,
}

/// The names and numbers of an enum declared with `cellmate_link::codes!`.
macro_rules! named_codes {
    ($type:ty) => {
        <$type>::ALL.iter().map(|&code| (code.name(), code as u8))
    };
}
pub(super) use named_codes;

/// The items of a list, this many to a line.
pub fn wrapped(items: impl Iterator<Item = String>, per_line: usize) -> String {
    let items: Vec<String> = items.collect();
    let lines: Vec<String> =
        items.chunks(per_line).map(|line| format!("    {}", line.join(", "))).collect();
    lines.join(",\n")
}

fn pattern(bits: usize, values: impl Iterator<Item = u64>) -> String {
    let digits = bits.div_ceil(4);
    let items = values.map(|value| format!("{bits}'h{value:0digits$x}"));
    format!("'{{\n{}\n  }}", wrapped(items, if bits > 24 { 4 } else { 8 }))
}

impl Package {
    pub fn new(folder: &str, name: &str, purpose: &str, source: &str) -> Self {
        let text = format!(
            "// {purpose}\n// Generated from {source} by `cargo xtask generate`: do not edit.\n\n\
             // No design uses every constant.\n/* verilator lint_off UNUSEDPARAM */\n\
             package {name};\n"
        );
        Self { path: format!("{folder}/{name}.sv"), text }
    }

    /// Adds lines as they are.
    pub fn verbatim(&mut self, lines: &str) {
        self.text += lines;
    }

    pub fn constant(&mut self, kind: &str, name: &str, value: impl Display) {
        self.text += &format!("  localparam {kind} {name} = {value};\n");
    }

    /// Adds a constant of `bits` bits for each code, and then a blank line.
    pub fn codes<'a>(
        &mut self,
        prefix: &str,
        bits: u8,
        codes: impl Iterator<Item = (&'a str, u8)>,
    ) {
        let kind = format!("logic [{}:0]", bits - 1);
        for (name, code) in codes {
            self.constant(&kind, &format!("{prefix}{name}"), format!("{bits}'h{code:x}"));
        }
        self.text += "\n";
    }

    /// Adds an array of constants of `bits` bits.
    pub fn table(&mut self, name: &str, bits: usize, values: impl Iterator<Item = u64>) {
        let values: Vec<u64> = values.collect();
        let name = format!("{name}[{}]", values.len());
        self.constant(&format!("logic [{}:0]", bits - 1), &name, pattern(bits, values.into_iter()));
    }

    /// Adds an array of columns of words, given row by row. A column fills one memory in one
    /// assignment: Yosys would copy the whole table for each word that a loop looked up.
    pub fn columns(
        &mut self,
        name: &str,
        bits: usize,
        columns: usize,
        words: impl Iterator<Item = u64>,
    ) {
        let words: Vec<u64> = words.collect();
        let column =
            |first: usize| pattern(bits, words.iter().skip(first).step_by(columns).copied());
        let list: Vec<String> = (0..columns).map(column).collect();
        let name = format!("{name}[{columns}][{}]", words.len() / columns);
        self.constant(
            &format!("logic [{}:0]", bits - 1),
            &name,
            format!("'{{{}}}", list.join(", ")),
        );
    }

    pub fn finish(self) -> Generated {
        let text = self.text.trim_end().to_owned();
        Generated {
            path: self.path,
            text: text + "\nendpackage\n/* verilator lint_on UNUSEDPARAM */\n",
        }
    }
}
