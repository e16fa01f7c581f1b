//! The host's half of the protocol, with no input or output of its own.
//!
//! All repair starts with a `Poll`. The line keeps order, so the `Status` that answers it proves
//! which of the requests before it were lost, however slow the line or the board may be.

use std::{collections::VecDeque, time::Duration};

use cellmate_link::{
    Request, Response,
    frame::{Damaged, Frame, WINDOW},
};

use super::Fault;

/// Polls that may be answered while the frame that they ask for never comes through.
const FRUITLESS_POLLS: u32 = 50;

/// Responses that may go unacknowledged while there is no request to carry the news.
const ACKNOWLEDGE_AFTER: u8 = (WINDOW / 4) as u8;

/// How long to wait after this many unanswered tries. A USB bridge alone holds bytes for 16 ms.
pub fn retry_interval(unanswered: u32) -> Duration {
    Duration::from_millis(40) * (1 << unanswered.min(3))
}

struct Poll {
    token: u32,
    requests_before: u64,
}

#[derive(Default)]
pub struct Session {
    /// Bytes for the line.
    pub output: Vec<u8>,
    /// Each once, and in order.
    pub responses: VecDeque<Response>,

    /// Requests from the first that the board has not acknowledged; `sent` of them have gone out.
    requests: VecDeque<Request>,
    sent: usize,
    acknowledged: u64,
    /// Requests that have gone out and lack their last response.
    open: usize,

    expected: u8,
    expected_as_told: u8,

    /// Those unanswered since requests were last sent again, oldest first.
    polls: VecDeque<Poll>,
    next_token: u32,
    poll_at: Duration,
    unanswered: u32,
    fruitless: u32,
}

impl Session {
    pub fn is_busy(&self) -> bool {
        self.open > 0
    }

    pub fn queue(&mut self, requests: &[Request], now: Duration) {
        self.requests.extend(requests);
        self.poll_at = now + retry_interval(self.unanswered);
        self.send_new_requests();
    }

    /// Takes what the line delivered.
    pub fn hear(&mut self, heard: Result<Frame, Damaged>, now: Duration) -> Result<(), Fault> {
        match heard {
            Ok(Frame::Response { number, expected, response }) => {
                self.acknowledge(expected, now);
                match number.wrapping_sub(self.expected).cast_signed() {
                    0 => self.accept(response, now),
                    1.. => self.repair(),
                    // A copy of one that came before.
                    _ => {}
                }
            }
            Ok(Frame::Status { written, expected, token }) => {
                self.acknowledge(expected, now);
                if self.resend_if_lost(token) || written != self.expected {
                    self.fruitless += 1;
                }
                self.answered(now);
            }
            Ok(Frame::Missed { .. }) | Err(Damaged) => self.repair(),
            Ok(Frame::NoSession) => return Err(Fault::Reset),
            // A second Welcome, or an echo.
            Ok(_) => {}
        }
        if self.fruitless > FRUITLESS_POLLS { Err(Fault::TooDamaged) } else { Ok(()) }
    }

    /// Polls a board that has been quiet while it owes a response, at most `tries` times in a row.
    pub fn tick(&mut self, now: Duration, tries: u32) -> Result<(), Fault> {
        if self.is_busy() && now >= self.poll_at {
            if self.unanswered >= tries {
                return Err(Fault::NoAnswer);
            }
            self.poll();
            self.poll_at = now + retry_interval(self.unanswered);
            self.unanswered += 1;
        }
        Ok(())
    }

    fn accept(&mut self, response: Response, now: Duration) {
        self.responses.push_back(response);
        self.expected = self.expected.wrapping_add(1);
        self.open = self.open.saturating_sub(response.last.into());
        self.fruitless = 0;
        self.answered(now);
        self.send_new_requests();
        if self.expected.wrapping_sub(self.expected_as_told) >= ACKNOWLEDGE_AFTER {
            self.emit(Frame::Acknowledge { expected: self.expected });
        }
    }

    fn acknowledge(&mut self, board_expects: u8, now: Duration) {
        let count = usize::from(board_expects.wrapping_sub(self.acknowledged as u8));
        if (1..=self.sent).contains(&count) {
            self.requests.drain(..count);
            self.sent -= count;
            self.acknowledged += count as u64;
            self.fruitless = 0;
            self.answered(now);
        }
    }

    fn answered(&mut self, now: Duration) {
        self.unanswered = 0;
        // A Status goes before any response, so polls that never pause would starve a slow board.
        self.poll_at = now + retry_interval(self.fruitless);
    }

    /// Starts a repair, unless one is under way.
    fn repair(&mut self) {
        if self.is_busy() && self.polls.is_empty() {
            self.poll();
        }
    }

    fn poll(&mut self) {
        let token = self.next_token;
        self.next_token = token.wrapping_add(1);
        self.polls.push_back(Poll { token, requests_before: self.acknowledged + self.sent as u64 });
        self.emit(Frame::Poll { expected: self.expected, token });
    }

    fn resend_if_lost(&mut self, token: u32) -> bool {
        let Some(index) = self.polls.iter().position(|poll| poll.token == token) else {
            return false;
        };
        let lost = self.acknowledged < self.polls[index].requests_before;
        self.polls.drain(..=index);
        if lost {
            // Their answers would tell of the same loss.
            self.polls.clear();
            (0..self.sent).for_each(|index| self.emit_request(index));
        }
        lost
    }

    /// The board cannot pause the host, so no more go out than its queue holds.
    fn send_new_requests(&mut self) {
        while self.sent < self.requests.len() && self.open < WINDOW {
            self.emit_request(self.sent);
            self.sent += 1;
            self.open += 1;
        }
    }

    fn emit_request(&mut self, index: usize) {
        let number = (self.acknowledged + index as u64) as u8;
        self.emit(Frame::Request {
            number,
            expected: self.expected,
            request: self.requests[index],
        });
    }

    fn emit(&mut self, frame: Frame) {
        self.expected_as_told = self.expected;
        self.output.extend(frame.encode());
    }
}

#[cfg(test)]
mod tests {
    use cellmate_link::chess::Command;

    use super::*;

    #[test]
    fn a_board_that_owes_a_response_is_given_time_to_send_it() {
        let (mut session, mut now) = (Session::default(), Duration::ZERO);
        session.queue(&[Command::NewGame.encode(0)], now);
        let pauses = [0, 1, 2, 3, 4].map(|token| {
            let began = now;
            session.output.clear();
            while session.output.is_empty() {
                now += Duration::from_millis(1);
                session.tick(now, 8).unwrap();
            }
            session.hear(Ok(Frame::Status { written: 1, expected: 1, token }), now).unwrap();
            (now - began).as_millis()
        });
        assert_eq!(pauses, [40, 80, 160, 320, 320]);
    }
}
