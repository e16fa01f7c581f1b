//! The limits, settings and tunable constants.

use std::ops::Index;

use cellmate_link::{
    Refusal,
    chess::{Build, Knob, MAX_SKILL, MEMORY_BITS_ADDRESS, Register, Tunable},
};

const COUNTER_BITS: u32 = 48;

pub struct Registers {
    pub node_limit: u64,
    pub soft_node_limit: u64,
    pub cycle_limit: u64,
    pub cycles: u64,
    pub skill: u8,
    pub seed: u32,
    pub memory_bits: u8,
    most_memory_bits: u8,
    tunables: [i32; Knob::COUNT],
}

impl Registers {
    pub fn new(build: Build) -> Self {
        let mut tunables = [0; Knob::COUNT];
        Knob::all().for_each(|knob| tunables[knob.index()] = knob.default_value().into());
        Self {
            node_limit: 0,
            soft_node_limit: 0,
            cycle_limit: 0,
            cycles: 0,
            skill: MAX_SKILL,
            seed: 0,
            memory_bits: Build::MAX_MEMORY_BITS,
            most_memory_bits: if build.memory_grows {
                Build::MAX_GROWN_BITS
            } else {
                Build::MAX_MEMORY_BITS
            },
            tunables,
        }
    }
}

impl Index<Tunable> for Registers {
    type Output = i32;

    #[inline]
    fn index(&self, tunable: Tunable) -> &i32 {
        &self.tunables[tunable as usize]
    }
}

impl Index<Knob> for Registers {
    type Output = i32;

    #[inline]
    fn index(&self, knob: Knob) -> &i32 {
        &self.tunables[knob.index()]
    }
}

fn register_at(address: u16) -> Result<Register, Refusal> {
    u8::try_from(address).ok().and_then(Register::from_code).ok_or(Refusal::BadArgument)
}

impl Registers {
    pub fn read(&self, address: u16) -> Result<u64, Refusal> {
        if let Some(knob) = Knob::at(address) {
            return Ok(self[knob] as u64);
        } else if address == MEMORY_BITS_ADDRESS {
            return Ok(self.memory_bits.into());
        }
        Ok(match register_at(address)? {
            Register::NodeLimit => self.node_limit,
            Register::SoftNodeLimit => self.soft_node_limit,
            Register::CycleLimit => self.cycle_limit,
            Register::Cycles => self.cycles,
            Register::Skill => self.skill.into(),
            Register::Seed => self.seed.into(),
        })
    }

    pub fn write(&mut self, address: u16, value: u64) -> Result<(), Refusal> {
        let at_most = |most: u64| (value <= most).then_some(value).ok_or(Refusal::BadArgument);
        let within = |bits: u32| at_most((1 << bits) - 1);
        if let Some(knob) = Knob::at(address) {
            self.tunables[knob.index()] = at_most(knob.max_value().into())? as i32;
            return Ok(());
        } else if address == MEMORY_BITS_ADDRESS {
            self.memory_bits = at_most(self.most_memory_bits.into())? as u8;
            return Ok(());
        }
        match register_at(address)? {
            Register::NodeLimit => self.node_limit = within(COUNTER_BITS)?,
            Register::SoftNodeLimit => self.soft_node_limit = within(COUNTER_BITS)?,
            Register::CycleLimit => self.cycle_limit = within(COUNTER_BITS)?,
            Register::Skill if value <= MAX_SKILL.into() => self.skill = value as u8,
            Register::Seed => self.seed = within(u32::BITS)? as u32,
            Register::Skill | Register::Cycles => return Err(Refusal::BadArgument),
        }
        Ok(())
    }
}
