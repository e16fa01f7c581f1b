//! The limits, settings and tunable constants.

use std::ops::Index;

use cellmate_link::{
    Refusal,
    chess::{MAX_SKILL, Register, Tunable},
};

const COUNTER_BITS: u32 = 48;

pub struct Registers {
    pub node_limit: u64,
    pub soft_node_limit: u64,
    pub cycle_limit: u64,
    pub cycles: u64,
    pub skill: u8,
    pub seed: u32,
    tunables: [i32; Tunable::ALL.len()],
}

impl Default for Registers {
    fn default() -> Self {
        Self {
            node_limit: 0,
            soft_node_limit: 0,
            cycle_limit: 0,
            cycles: 0,
            skill: MAX_SKILL,
            seed: 0,
            tunables: std::array::from_fn(|index| Tunable::ALL[index].default_value().into()),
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

fn register_at(address: u16) -> Result<Register, Refusal> {
    u8::try_from(address).ok().and_then(Register::from_code).ok_or(Refusal::BadArgument)
}

fn tunable_at(address: u16) -> Option<Tunable> {
    Tunable::ALL.get(usize::from(address.checked_sub(Tunable::BASE_ADDRESS)?)).copied()
}

impl Registers {
    pub fn read(&self, address: u16) -> Result<u64, Refusal> {
        if let Some(tunable) = tunable_at(address) {
            return Ok(self[tunable] as u64);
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
        let within = |bits: u32| (value >> bits == 0).then_some(value).ok_or(Refusal::BadArgument);
        if let Some(tunable) = tunable_at(address) {
            self.tunables[tunable as usize] = within(tunable.bits())? as i32;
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
