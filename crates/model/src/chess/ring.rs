//! The ring: searches take their laps in turn, as a barrel processor's threads do.

use cellmate_link::{
    Host,
    chess::{Knob, MAX_SKILL, Reply},
};

use super::{
    clock::LAP_CYCLES,
    deepening::{Deepening, MAIN, Order},
    deferral::Deferral,
    search::Search,
    shared::Shared,
};

/// Runs as many of the searches as the registers ask for, sends the main one's lines, and returns
/// the last reply.
pub fn run(
    searches: &mut [Search],
    shared: &mut Shared,
    order: Order,
    host: &mut dyn Host,
) -> Reply {
    let registers = &shared.registers;
    // Helpers would make a lower level stronger than its rating.
    let wanted = if registers.skill == MAX_SKILL { registers[Knob::SEARCHES] as usize } else { 1 };
    let running = wanted.clamp(1, searches.len());
    let searches = &mut searches[..running];
    shared.table.start_search(registers);
    shared.deferral = Deferral::default();
    searches.iter_mut().for_each(|search| search.start(shared));

    let mut deepening = Deepening::new(order, shared, host);
    let stopped = 'laps: loop {
        deepening.clock.cycles += LAP_CYCLES;
        for (number, search) in searches.iter_mut().enumerate() {
            if search.step(shared, &mut deepening).is_err() {
                break 'laps number;
            }
        }
    };
    shared.registers.cycles = deepening.clock.cycles;
    let mut last_reply = None;
    for number in (1..running).map(|later| (stopped + later) % running) {
        searches[number].land(shared);
        // It then reports in this lap, before the helpers behind it have written.
        if number == MAIN && searches[MAIN].deepens_next() {
            last_reply = Some(deepening.end(shared));
        }
    }
    last_reply.unwrap_or_else(|| deepening.end(shared))
}
