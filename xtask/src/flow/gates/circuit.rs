//! A flat ECP5 netlist with one clock.

use std::collections::HashMap;

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;

use super::{
    block_ram::BlockRam,
    cell::{Cell, Net, drive, nets, number},
};
use crate::flow::netlist::members;

/// Truth tables of the inputs a, b, c: c ? b : a, and a ^ b.
const MUX: u16 = 0xcaca;
const XOR: u16 = 0x6666;

enum Logic {
    Table { inputs: [Net; 4], table: u16, output: Net },
    Wide(Box<Wide>),
}

struct Wide {
    inputs: Vec<Net>,
    outputs: Vec<Net>,
    /// The LUT RAM that it reads; with none it multiplies.
    lut_ram: Option<usize>,
}

struct FlipFlop {
    data: Net,
    /// Each with the level at which it acts.
    enable: (Net, bool),
    reset: (Net, bool),
    reset_to: bool,
    output: Net,
    state: bool,
}

struct LutRam {
    write: Net,
    address: Vec<Net>,
    data: Vec<Net>,
    /// Sixteen words of four bits.
    words: u64,
}

#[derive(Default)]
pub struct Circuit {
    levels: Vec<bool>,
    ports: HashMap<String, Vec<Net>>,
    /// Each after all that it depends on.
    logic: Vec<Logic>,
    flip_flops: Vec<FlipFlop>,
    lut_rams: Vec<LutRam>,
    block_rams: Vec<BlockRam>,
}

impl Logic {
    fn inputs_and_outputs(&self) -> (&[Net], &[Net]) {
        match self {
            Self::Table { inputs, output, .. } => (inputs, std::slice::from_ref(output)),
            Self::Wide(wide) => (&wide.inputs, &wide.outputs),
        }
    }
}

/// The inputs are A and B, of 18 bits each, and then whether each is signed.
fn product(inputs: u64) -> u64 {
    let factor = |index: u64| {
        let raised = inputs >> (18 * index) << 46;
        if inputs >> (36 + index) & 1 != 0 {
            raised.cast_signed() >> 46
        } else {
            (raised >> 46) as i64
        }
    };
    (factor(0) * factor(1)).cast_unsigned()
}

impl Circuit {
    pub fn new(module: &Value) -> Result<Self> {
        let all_nets = members(&module["netnames"]).flat_map(|(_, net)| nets(&net["bits"]));
        let mut circuit =
            Self { levels: vec![false; all_nets.max().unwrap_or(0) + 2], ..Self::default() };
        circuit.levels[1] = true;
        circuit.ports =
            members(&module["ports"]).map(|(name, p)| (name.clone(), nets(&p["bits"]))).collect();
        for (name, cell) in members(&module["cells"]) {
            circuit.add(Cell(cell)).with_context(|| format!("cannot simulate {name}"))?;
        }
        circuit.sort()?;
        circuit.drive_registers();
        Ok(circuit)
    }

    /// Adds a table. With no output given it makes a new wire.
    fn table(&mut self, inputs: [Net; 4], table: u16, output: Option<Net>) -> Net {
        let output = output.filter(|&net| net > 1).unwrap_or_else(|| {
            self.levels.push(false);
            self.levels.len() - 1
        });
        self.logic.push(Logic::Table { inputs, table, output });
        output
    }

    fn add(&mut self, cell: Cell) -> Result<()> {
        let mut table = |pins: [&str; 4], table| {
            self.table(pins.map(|pin| cell.pin(pin)), table, Some(cell.pin("Z")));
        };
        match cell.kind() {
            "$scopeinfo" => {}
            "LUT4" => table(["A", "B", "C", "D"], cell.value("INIT") as u16),
            "PFUMX" => table(["BLUT", "ALUT", "C0", ""], MUX),
            "L6MUX21" => table(["D0", "D1", "SD", ""], MUX),
            "CCU2C" => self.add_carry(cell),
            "TRELLIS_FF" => self.add_flip_flop(cell)?,
            "DP16KD" => self.block_rams.push(BlockRam::new(cell)),
            "TRELLIS_DPR16X4" => {
                let (inputs, outputs) = (cell.port("RAD"), cell.port("DO"));
                let lut_ram = Some(self.lut_rams.len());
                self.logic.push(Logic::Wide(Box::new(Wide { inputs, outputs, lut_ram })));
                let (address, data) = (cell.port("WAD"), cell.port("DI"));
                self.lut_rams.push(LutRam {
                    write: cell.pin("WRE"),
                    address,
                    data,
                    words: cell.value("INITVAL"),
                });
            }
            "MULT18X18D" => {
                let signs = vec![cell.pin("SIGNEDA"), cell.pin("SIGNEDB")];
                let inputs = [cell.pins("A", 18), cell.pins("B", 18), signs].concat();
                let outputs = cell.pins("P", 36);
                self.logic.push(Logic::Wide(Box::new(Wide { inputs, outputs, lut_ram: None })));
            }
            other => bail!("there is no model of {other}"),
        }
        Ok(())
    }

    /// Two bits of a carry chain. In each, the table says whether the carry passes; if it does
    /// not, the table's first quarter gives the new carry.
    fn add_carry(&mut self, cell: Cell) {
        let mut carry = cell.pin("CIN");
        for half in 0..2 {
            let inputs = ["A", "B", "C", "D"].map(|pin| cell.pin(&format!("{pin}{half}")));
            let table = cell.value(&format!("INIT{half}")) as u16;
            let passes = self.table(inputs, table, None);
            let (added, made) = match cell.text(&format!("INJECT1_{half}")) {
                "NO" => (carry, self.table([inputs[0], inputs[1], 0, 0], table, None)),
                _ => (0, 0),
            };
            self.table([passes, added, 0, 0], XOR, Some(cell.pin(&format!("S{half}"))));
            carry =
                self.table([made, carry, passes, 0], MUX, (half == 1).then(|| cell.pin("COUT")));
        }
    }

    fn add_flip_flop(&mut self, cell: Cell) -> Result<()> {
        let plain = cell.text("SRMODE") != "ASYNC" && cell.text("CLKMUX") != "INV";
        ensure!(plain, "only rising edges and synchronous resets are modelled");
        let enable =
            cell.port("CE").first().map_or((1, true), |&net| (net, cell.text("CEMUX") != "INV"));
        let reset_to = cell.text("REGSET") == "SET";
        self.flip_flops.push(FlipFlop {
            data: cell.pin("DI"),
            enable,
            reset: (cell.pin("LSR"), cell.text("LSRMUX") != "INV"),
            reset_to,
            output: cell.pin("Q"),
            state: reset_to,
        });
        Ok(())
    }

    fn sort(&mut self) -> Result<()> {
        let mut known = vec![true; self.levels.len()];
        for logic in &self.logic {
            logic.inputs_and_outputs().1.iter().for_each(|&net| known[net] = net <= 1);
        }
        let mut waiting = std::mem::take(&mut self.logic);
        while !waiting.is_empty() {
            let sorted = self.logic.len();
            self.logic.extend(waiting.extract_if(.., |logic| {
                let (inputs, outputs) = logic.inputs_and_outputs();
                let ready = inputs.iter().all(|&net| known[net]);
                outputs.iter().for_each(|&net| known[net] |= ready);
                ready
            }));
            ensure!(self.logic.len() > sorted, "the netlist has a loop");
        }
        Ok(())
    }

    /// Sets an input port from bytes, lowest first.
    pub fn set(&mut self, port: &str, bytes: &[u8]) -> Result<()> {
        let nets = self.ports.get(port).with_context(|| format!("there is no port {port}"))?;
        nets.chunks(8)
            .zip(bytes)
            .for_each(|(nets, &byte)| drive(&mut self.levels, nets, byte.into()));
        Ok(())
    }

    pub fn get<const BYTES: usize>(&self, port: &str) -> Result<[u8; BYTES]> {
        let mut nets =
            self.ports.get(port).with_context(|| format!("there is no port {port}"))?.chunks(8);
        Ok([0; BYTES].map(|_| number(&self.levels, nets.next().unwrap_or_default()) as u8))
    }

    pub fn settle(&mut self) {
        let levels = &mut self.levels[..];
        for logic in &self.logic {
            match logic {
                &Logic::Table { inputs: [a, b, c, d], table, output } => {
                    let bit = |net: Net, place: u8| u8::from(levels[net]) << place;
                    levels[output] =
                        table >> (bit(a, 0) | bit(b, 1) | bit(c, 2) | bit(d, 3)) & 1 != 0;
                }
                Logic::Wide(wide) => {
                    let inputs = number(levels, &wide.inputs);
                    let read = |index: usize| self.lut_rams[index].words >> (4 * inputs);
                    drive(
                        levels,
                        &wide.outputs,
                        wide.lut_ram.map_or_else(|| product(inputs), read),
                    );
                }
            }
        }
    }

    /// A rising edge, after [`settle`](Self::settle).
    pub fn clock(&mut self) {
        let levels = &self.levels[..];
        for flip_flop in &mut self.flip_flops {
            if levels[flip_flop.reset.0] == flip_flop.reset.1 {
                flip_flop.state = flip_flop.reset_to;
            } else if levels[flip_flop.enable.0] == flip_flop.enable.1 {
                flip_flop.state = levels[flip_flop.data];
            }
        }
        for ram in self.lut_rams.iter_mut().filter(|ram| levels[ram.write]) {
            let shift = 4 * number(levels, &ram.address);
            ram.words = ram.words & !(0xf << shift) | number(levels, &ram.data) << shift;
        }
        self.block_rams.iter_mut().for_each(|ram| ram.sample(levels));
        self.drive_registers();
    }

    fn drive_registers(&mut self) {
        self.flip_flops
            .iter()
            .for_each(|flip_flop| self.levels[flip_flop.output] = flip_flop.state);
        self.block_rams.iter().for_each(|ram| ram.drive(&mut self.levels));
    }
}
