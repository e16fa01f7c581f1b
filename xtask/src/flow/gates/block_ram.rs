//! The ECP5's block RAM, DP16KD, in the modes that Yosys uses.

use std::ops::Range;

use super::cell::{Cell, Net, drive, number};

const BYTE: usize = 9;

struct Port {
    width: usize,
    address: Vec<Net>,
    data_in: Vec<Net>,
    data_out: Vec<Net>,
    enable: Net,
    write: Net,
    reset: Net,
    /// What a write leaves on the output: nothing new, unless one of these is set.
    reads_old: bool,
    reads_new: bool,
}

pub struct BlockRam {
    ports: [Port; 2],
    bits: Vec<bool>,
    outputs: [u64; 2],
}

impl Port {
    fn new(cell: Cell, side: char) -> Self {
        let mode = cell.text(&format!("WRITEMODE_{side}"));
        Self {
            width: cell.value(&format!("DATA_WIDTH_{side}")) as usize,
            address: cell.pins(&format!("AD{side}"), 14),
            data_in: cell.pins(&format!("DI{side}"), 18),
            data_out: cell.pins(&format!("DO{side}"), 18),
            enable: cell.pin(&format!("CE{side}")),
            write: cell.pin(&format!("WE{side}")),
            reset: cell.pin(&format!("RST{side}")),
            reads_old: mode == "READBEFOREWRITE",
            reads_new: mode == "WRITETHROUGH",
        }
    }

    /// The bits that the address picks. Addresses count eight to a byte of nine bits.
    fn place(&self, levels: &[bool]) -> Range<usize> {
        let step = self.width - self.width / BYTE;
        let address = number(levels, &self.address) as usize / step * step;
        let start = address / 8 * BYTE + address % 8;
        start..start + self.width
    }

    /// Each bit that this edge writes, with its level. A wide port's lowest address bits enable
    /// its bytes.
    fn writes<'a>(&'a self, levels: &'a [bool]) -> impl Iterator<Item = (usize, bool)> + 'a {
        let place =
            if levels[self.enable] && levels[self.write] { self.place(levels) } else { 0..0 };
        let enabled = move |bit: usize| self.width <= BYTE || levels[self.address[bit / BYTE]];
        let chosen = place.enumerate().filter(move |&(bit, _)| enabled(bit));
        chosen.map(|(bit, at)| (at, levels[self.data_in[bit]]))
    }
}

impl BlockRam {
    pub fn new(cell: Cell) -> Self {
        let [mut a, mut b] = ['A', 'B'].map(|side| Port::new(cell, side));
        // At 36 bits A only writes and B only reads, each with the other's data pins too.
        if a.width == 36 {
            a.data_in.extend(&b.data_in);
            let low = std::mem::take(&mut a.data_out);
            if b.width == 36 {
                b.data_out = [low, b.data_out].concat();
            }
        }
        // Each word of 18 bits is padded to 20.
        let row = |row| cell.bits(&format!("INITVAL_{row:02X}")).take(320).enumerate();
        let bits =
            (0..64).flat_map(row).filter(|(at, _)| at % 20 < 18).map(|(_, bit)| bit).collect();
        Self { ports: [a, b], bits, outputs: [0; 2] }
    }

    /// Takes a rising edge. The outputs change in [`drive`](Self::drive).
    pub fn sample(&mut self, levels: &[bool]) {
        for (side, port) in self.ports.iter().enumerate() {
            let reads = !levels[port.write] || port.reads_old || port.reads_new;
            if levels[port.reset] {
                self.outputs[side] = 0;
            } else if levels[port.enable] && reads {
                let place = port.place(levels);
                let mut word =
                    self.bits[place.clone()].iter().rfold(0, |w, &b| w << 1 | u64::from(b));
                // Reading what the other port writes is undefined. Verilator gives the old word, so
                // the new one here shows up a design that depends on it.
                let own = port.writes(levels).filter(|_| port.reads_new);
                let both = own.chain(self.ports[1 - side].writes(levels));
                for (at, level) in both.filter(|(at, _)| place.contains(at)) {
                    word =
                        word & !(1 << (at - place.start)) | u64::from(level) << (at - place.start);
                }
                self.outputs[side] = word;
            }
        }
        for (at, level) in self.ports.iter().flat_map(|port| port.writes(levels)) {
            self.bits[at] = level;
        }
    }

    pub fn drive(&self, levels: &mut [bool]) {
        for (port, &output) in self.ports.iter().zip(&self.outputs) {
            drive(levels, &port.data_out, output);
        }
    }
}
