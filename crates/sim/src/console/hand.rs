//! Turns places on the screen into a mouse's relative motion.

use super::{Buttons, HEIGHT, Mouse, Packet, WIDTH, layout::Point};

/// Follows the console's cursor from its place after a reset, the middle of the screen.
#[derive(Clone, Copy, Debug)]
pub struct Hand {
    at: Point,
    buttons: Buttons,
}

impl Default for Hand {
    fn default() -> Self {
        Self { at: (WIDTH as i32 / 2, HEIGHT as i32 / 2), buttons: Buttons::NONE }
    }
}

impl Hand {
    pub fn at(&self) -> Point {
        self.at
    }

    pub fn buttons(&self) -> Buttons {
        self.buttons
    }

    /// Moves to the nearest point on the screen, and there holds just these buttons.
    pub fn go(&mut self, mouse: &mut Mouse, (x, y): Point, buttons: Buttons) {
        let goal = (x.clamp(0, WIDTH as i32 - 1), y.clamp(0, HEIGHT as i32 - 1));
        while (self.at, self.buttons) != (goal, buttons) {
            let right = (goal.0 - self.at.0).clamp(-255, 255);
            let down = (goal.1 - self.at.1).clamp(-255, 255);
            self.at = (self.at.0 + right, self.at.1 + down);
            if self.at == goal {
                self.buttons = buttons;
            }
            mouse.send(Packet { right, up: -down, buttons: self.buttons });
        }
    }

    /// Presses buttons at one point and lets go at another. A click is a drag that stays put.
    pub fn drag(&mut self, mouse: &mut Mouse, from: Point, to: Point, buttons: Buttons) {
        self.go(mouse, from, buttons);
        self.go(mouse, to, Buttons::NONE);
    }
}
