//! A memory behind the core's port. It is always ready, and answers in the next cycle.

use anyhow::Result;

use super::circuit::Circuit;

const BITS: u32 = 16;

pub struct Memory {
    words: Vec<u64>,
    answer: Option<u64>,
}

impl Memory {
    pub fn new() -> Self {
        Self { words: vec![0; 1 << BITS], answer: None }
    }

    /// Takes this cycle's request, and gives the last one's answer. The bits are those of cm_memory_pkg.
    pub fn serve(&mut self, circuit: &mut Circuit) -> Result<()> {
        let answer = self.answer.take();
        let flags = BITS << 2 | 1 << 1 | u32::from(answer.is_some());
        let reply = u128::from(flags) << 64 | u128::from(answer.unwrap_or(0));
        circuit.set("from_memory_i", &reply.to_le_bytes())?;

        let request = u128::from_le_bytes(circuit.get("to_memory_o")?);
        let word = &mut self.words[(request >> 64) as usize % (1 << BITS)];
        match request >> 86 {
            0b10 => self.answer = Some(*word),
            0b11 => *word = request as u64,
            _ => {}
        }
        Ok(())
    }
}
