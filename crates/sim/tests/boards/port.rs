//! The clock crossing and the arbiter of the command port.

use cellmate_link::{Request, Response};
use cellmate_sim::{
    board::{Socket, ToCore},
    designs::{Crossing, PortArbiter},
    port::{Words, bytes, words},
};

use crate::twin::{Counter, Twin};

#[test]
fn words_cross_once_and_in_order_at_any_ratio_of_clocks() {
    for (in_period, out_period) in [(2, 2), (5, 8), (8, 5), (1, 17), (17, 1)] {
        let mut random = fastrand::Rng::with_seed(in_period);
        let mut crossing = Crossing::default();
        let (mut sent, mut received) = (0, 0);
        for time in 0..20_000 {
            let (in_rises, out_rises) = (time % in_period == 0, time % out_period == 0);
            let (valid, ready) = (random.bool(), random.bool());
            crossing.set_in_rst_i(time < 80);
            crossing.set_out_rst_i(time < 100);
            crossing.set_in_valid_i(valid);
            crossing.set_in_i(if valid { sent } else { u32::MAX });
            crossing.set_out_ready_i(ready);
            crossing.set_in_clk_i(false);
            crossing.set_out_clk_i(false);
            crossing.eval();
            sent += u32::from(in_rises && valid && crossing.in_ready_o());
            if out_rises && ready && crossing.out_valid_o() {
                assert_eq!(crossing.out_o(), received);
                received += 1;
            }
            crossing.set_in_clk_i(in_rises);
            crossing.set_out_clk_i(out_rises);
            crossing.eval();
        }
        assert!(received > 100 && sent - received <= 1);
    }
}

const ENDLESS: u8 = 0x77;

/// The arbiter before a core, with or without a buffer for one request between them.
#[derive(Default)]
struct Shared {
    arbiter: PortArbiter,
    core: Twin<Counter>,
    buffered: bool,
    buffer: Option<Words>,
    offers: [Option<Request>; 2],
    received: [Vec<Response>; 2],
}

impl Shared {
    fn cycle(&mut self, clients_ready: u8) {
        let arbiter = &mut self.arbiter;
        let [first, second] = self.offers.map(|offer| words(offer.unwrap_or_default().to_bytes()));
        arbiter.set_client_request_i([first, second].concat().try_into().unwrap());
        arbiter.set_client_request_valid_i(
            u8::from(self.offers[0].is_some()) | u8::from(self.offers[1].is_some()) << 1,
        );
        arbiter.set_client_response_ready_i(clients_ready);
        let core = self.core.outputs;
        arbiter.set_core_request_ready_i(if self.buffered {
            self.buffer.is_none()
        } else {
            core.request_ready
        });
        arbiter.set_core_response_valid_i(core.response.is_some());
        arbiter.set_core_response_i(core.response.unwrap_or_default());
        arbiter.set_clk_i(false);
        arbiter.eval();
        for client in 0..2 {
            self.offers[client].take_if(|_| arbiter.client_request_ready_o() >> client & 1 != 0);
            if (arbiter.client_response_valid_o() & clients_ready) >> client & 1 != 0 {
                self.received[client]
                    .push(Response::from_bytes(bytes(arbiter.client_response_o())));
            }
        }
        let mut request = arbiter.core_request_valid_o().then(|| arbiter.core_request_o());
        if self.buffered {
            let held = self.buffer;
            self.buffer =
                if held.is_none() { request } else { held.filter(|_| !core.request_ready) };
            request = held;
        }
        let response_ready = arbiter.core_response_ready_o();
        self.core.tick(ToCore { request, response_ready, ..ToCore::default() });
        arbiter.set_clk_i(true);
        arbiter.eval();
    }
}

#[test]
fn each_client_gets_its_own_responses_and_its_turn() {
    for buffered in [false, true] {
        let mut shared = Shared { buffered, ..Shared::default() };
        let mut random = fastrand::Rng::with_seed(5);
        let mut asked = [0u64; 2];
        for time in 0..6000 {
            for (client, asked) in asked.iter_mut().enumerate() {
                if time < 5000 && shared.offers[client].is_none() && random.u8(..12) == 0 {
                    let data = 3 * *asked;
                    shared.offers[client] =
                        Some(Request { id: client as u8, opcode: 0, arg: 2, data });
                    *asked += 1;
                }
            }
            shared.cycle(random.u8(..4));
        }
        for (client, received) in shared.received.iter().enumerate() {
            assert!(asked[client] > 100);
            let expected = (0..3 * asked[client]).map(|data| (client as u8, data));
            assert!(received.iter().map(|response| (response.id, response.data)).eq(expected));
        }
    }
}

#[test]
fn only_its_owner_ends_a_search() {
    for (buffered, owner) in [(false, 0), (false, 1), (true, 0), (true, 1)] {
        let mut shared = Shared { buffered, ..Shared::default() };
        shared.core.endless = Some(ENDLESS);
        let mut offer = |client: usize, opcode| {
            shared.offers[client] = Some(Request { opcode, ..Request::default() });
            (0..20).for_each(|_| shared.cycle(3));
            [shared.received[owner].len(), shared.received[1 - owner].len()]
        };
        assert_eq!(offer(owner, ENDLESS), [0, 0]);
        assert_eq!(offer(1 - owner, 0), [0, 0]);
        assert_eq!(offer(owner, 0), [2, 1]);
    }
}
