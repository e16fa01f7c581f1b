//! A memory that keeps the port's contract at its worst.

use std::collections::VecDeque;

use cellmate_sim::memory::{FromMemory, Memory, ToMemory};
use fastrand::Rng;

/// It takes requests and answers reads at random times, now at once and now very late.
pub struct Ragged {
    /// The bits that a damaged read may have wrong, and how often: one read in so many.
    pub damage: Option<(u64, u32)>,
    pub reads: u64,
    words: Vec<u64>,
    answers: VecDeque<u64>,
    refused: Option<ToMemory>,
    /// Something happens one cycle in so many.
    sloth: [u32; 2],
    random: Rng,
}

impl Ragged {
    /// All is noise but the low 16 bits of each word.
    pub fn new(bits: u8, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let words = (0..1 << bits).map(|_| random.u64(..) << 16).collect();
        let (answers, sloth) = (VecDeque::new(), [1; 2]);
        Self { damage: None, reads: 0, words, answers, refused: None, sloth, random }
    }

    fn read(&mut self, address: usize) -> u64 {
        self.reads += 1;
        let damage = self.damage.filter(|&(_, one_in)| self.random.u32(..one_in) == 0);
        self.words[address] ^ damage.map_or(0, |(bits, _)| self.random.u64(..) & bits)
    }
}

impl Memory for Ragged {
    fn cycle(&mut self, request: ToMemory) -> FromMemory {
        assert_eq!(self.refused.take().unwrap_or(request), request, "a request did not hold");
        if self.random.u32(..300) == 0 {
            self.sloth = [(); 2].map(|()| self.random.choice([1, 1, 2, 5, 30]).unwrap());
        }
        let [ready, answers] = self.sloth.map(|sloth| self.random.u32(..sloth) == 0);
        let answer = if answers { self.answers.pop_front() } else { None };

        let [low, high, head] = request;
        let (valid, write) = (head >> 23 != 0, head >> 22 & 1 != 0);
        let address = head as usize % (1 << 22);
        if valid && !ready {
            self.refused = Some(request);
        } else if valid && write {
            self.words[address] = u64::from(low) | u64::from(high) << 32;
        } else if valid {
            let word = self.read(address);
            self.answers.push_back(word);
        }
        let data = answer.unwrap_or_else(|| self.random.u64(..));
        let flags = self.words.len().ilog2() << 2 | u32::from(ready) << 1;
        [data as u32, (data >> 32) as u32, flags | u32::from(answer.is_some())]
    }
}
