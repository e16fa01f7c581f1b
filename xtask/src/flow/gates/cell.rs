//! Reads one cell of the JSON netlist.

use serde_json::Value;

use crate::flow::netlist::items;

/// A wire's index. 0 and 1 are the constants, as Yosys leaves them free.
pub type Net = usize;

pub fn nets(bits: &Value) -> Vec<Net> {
    items(bits)
        .iter()
        .map(|bit| bit.as_u64().map_or(Net::from(bit == "1"), |net| net as Net))
        .collect()
}

/// The number that these wires carry, lowest bit first.
pub fn number(levels: &[bool], nets: &[Net]) -> u64 {
    nets.iter().rfold(0, |value, &net| value << 1 | u64::from(levels[net]))
}

pub fn drive(levels: &mut [bool], nets: &[Net], value: u64) {
    for (bit, &net) in nets.iter().enumerate().filter(|&(_, &net)| net > 1) {
        levels[net] = value >> bit & 1 != 0;
    }
}

#[derive(Clone, Copy)]
pub struct Cell<'a>(pub &'a Value);

impl<'a> Cell<'a> {
    pub fn kind(self) -> &'a str {
        self.0["type"].as_str().unwrap_or_default()
    }

    pub fn port(self, name: &str) -> Vec<Net> {
        nets(&self.0["connections"][name])
    }

    /// A port of one bit. One that is not connected reads 0.
    pub fn pin(self, name: &str) -> Net {
        self.port(name).first().copied().unwrap_or(0)
    }

    /// The ports NAME0, NAME1 and so on.
    pub fn pins(self, name: &str, count: usize) -> Vec<Net> {
        (0..count).map(|index| self.pin(&format!("{name}{index}"))).collect()
    }

    pub fn text(self, parameter: &str) -> &'a str {
        self.0["parameters"][parameter].as_str().unwrap_or_default().trim_end()
    }

    /// A parameter's bits, lowest first, and then zeros without end.
    pub fn bits(self, parameter: &str) -> impl Iterator<Item = bool> + use<'a> {
        self.text(parameter)
            .bytes()
            .rev()
            .map(|digit| digit == b'1')
            .chain(std::iter::repeat(false))
    }

    pub fn value(self, parameter: &str) -> u64 {
        self.bits(parameter).zip(0..64).map(|(bit, place)| u64::from(bit) << place).sum()
    }
}
