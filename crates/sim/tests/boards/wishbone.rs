//! A bus master that works the chess core through the register map in docs/integrating.md.

use cellmate_link::{
    Response,
    chess::{Build, Command, Reply},
};
use cellmate_model::chess::ChessModel;
use cellmate_sim::{
    board::{FromCore, Socket, ToCore},
    designs::{Chess, Wishbone},
    port::{bytes, words},
};

const SIGNATURE: u8 = 0x00;
const STATUS: u8 = 0x04;
const CONTROL: u8 = 0x08;
const REQUEST: u8 = 0x10;
const SEND: u8 = 0x1c;
const RESPONSE: u8 = 0x20;
const TAKE: u8 = 0x2c;

const REQUEST_WAITS: u32 = 1;
const RESPONSE_WAITS: u32 = 2;

#[derive(Debug, PartialEq)]
struct BusError;

#[derive(Default)]
struct Master {
    bus: Wishbone,
    core: Chess,
    from_core: FromCore,
}

impl Master {
    fn new() -> Self {
        let mut master = Self::default();
        for reset in [true, true, false] {
            master.cycle(reset);
        }
        master
    }

    /// Returns what the master samples at this rising edge.
    fn cycle(&mut self, reset: bool) -> Option<Result<u32, BusError>> {
        let bus = &mut self.bus;
        bus.set_rst_i(reset);
        bus.set_clk_i(false);
        bus.eval();
        assert!(!(bus.wb_ack_o() && bus.wb_err_o()));
        let ended =
            bus.wb_ack_o().then(|| Ok(bus.wb_dat_o())).or(bus.wb_err_o().then_some(Err(BusError)));
        let request = bus.request_valid_o().then(|| bus.request_o());
        let response_ready = bus.response_ready_o();
        self.from_core = self.core.tick(ToCore { reset, request, response_ready, peek_ply: None });
        bus.set_clk_i(true);
        bus.eval();
        bus.set_request_ready_i(self.from_core.request_ready);
        bus.set_response_valid_i(self.from_core.response.is_some());
        bus.set_response_i(self.from_core.response.unwrap_or_default());
        bus.eval();
        ended
    }

    /// One classic cycle. The next may follow with no gap.
    fn access(&mut self, address: u8, write: Option<u32>, lanes: u8) -> Result<u32, BusError> {
        self.bus.set_wb_adr_i(address / 4);
        self.bus.set_wb_we_i(write.is_some());
        self.bus.set_wb_dat_i(write.unwrap_or(u32::MAX));
        self.bus.set_wb_sel_i(lanes);
        self.bus.set_wb_cyc_i(true);
        self.bus.set_wb_stb_i(true);
        assert_eq!(self.cycle(false), None);
        let ended = self.cycle(false).expect("an access ends in its second cycle");
        self.bus.set_wb_stb_i(false);
        ended
    }

    fn read(&mut self, address: u8) -> Result<u32, BusError> {
        self.access(address, None, 0xf)
    }

    fn write(&mut self, address: u8, value: u32) -> Result<(), BusError> {
        self.access(address, Some(value), 0xf).map(drop)
    }

    fn send(&mut self, command: Command) {
        for (index, word) in (0..).zip(words(command.encode(1).to_bytes())) {
            self.write(REQUEST + 4 * index, word).unwrap();
        }
        self.write(SEND, 0).unwrap();
    }

    fn await_interrupt(&mut self) {
        assert!((0..1_000_000).any(|_| self.cycle(false).is_none() && self.bus.irq_o()));
    }

    fn replies(&mut self) -> Vec<Reply> {
        let mut replies = Vec::new();
        loop {
            self.await_interrupt();
            let response = [0, 4, 8].map(|offset| self.read(RESPONSE + offset).unwrap());
            self.write(TAKE, 0).unwrap();
            let response = Response::from_bytes(bytes(response));
            replies.push(Reply::decode(response).unwrap());
            if response.last {
                return replies;
            }
        }
    }
}

#[test]
fn a_search_by_interrupts_equals_the_models() {
    let mut master = Master::new();
    let mut build = Build::ENGINE;
    build.memory_bits = 0;
    let mut model = ChessModel::of(build);
    assert_eq!(master.read(SIGNATURE), Ok(u32::from_be_bytes(*b"CMW\x01")));
    master.write(CONTROL, 1).unwrap();
    for command in [
        Command::Identify,
        Command::Commit("e2e4".parse().unwrap()),
        Command::Perft { depth: 2 },
        Command::Search { first_depth: 1, last_depth: 3 },
    ] {
        master.send(command);
        assert_eq!(master.replies(), model.ask(command));
        assert!(!master.bus.irq_o());
    }
}

#[test]
fn an_access_that_would_lose_a_message_is_a_bus_error() {
    let mut master = Master::new();
    assert_eq!(master.read(RESPONSE), Err(BusError));
    assert_eq!(master.write(TAKE, 0), Err(BusError));
    assert_eq!(master.write(STATUS, 0), Err(BusError));
    assert_eq!(master.read(0x30), Err(BusError));

    master.send(Command::Identify);
    assert!((0..1_000_000).any(|_| master.read(STATUS) == Ok(RESPONSE_WAITS)));
    master.send(Command::Stop);
    assert_eq!(master.read(STATUS), Ok(REQUEST_WAITS | RESPONSE_WAITS));
    assert_eq!(master.write(REQUEST, 0xffff), Err(BusError));
    assert_eq!(master.write(SEND, 0), Err(BusError));

    assert!(!master.bus.irq_o());
    master.write(CONTROL, 1).unwrap();
    assert_eq!(master.replies().len(), 1);
    assert_eq!(master.replies(), [Reply::Done]);
}

#[test]
fn a_write_changes_only_its_lanes() {
    let mut master = Master::new();
    master.write(REQUEST + 8, 0x1122_3344).unwrap();
    master.access(REQUEST + 8, Some(0xaabb_ccdd), 0b0110).unwrap();
    assert_eq!(master.read(REQUEST + 8), Ok(0x11bb_cc44));
}
