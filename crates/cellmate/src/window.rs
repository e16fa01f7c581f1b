//! A resizable native window that shows a picture.
#![cfg(feature = "sim")]

use std::sync::mpsc::{Receiver, Sender, channel};

use anyhow::{anyhow, ensure};
use cellmate_sim::console::Key;
use minifb::{InputCallback, MouseButton, MouseMode, ScaleMode, WindowOptions};

/// The mouse, as the window last saw it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pointer {
    /// In the picture's pixels. Outside the picture it is negative or past the picture's size.
    pub x: i32,
    pub y: i32,
    pub left: bool,
    pub right: bool,
    pub middle: bool,
}

/// A window that keeps its picture centred and in proportion at any size.
pub struct Window {
    native: minifb::Window,
    picture: (usize, usize),
    scaled: Vec<u32>,
    keys: Receiver<Key>,
    /// Notches towards the user. A trackpad gives parts of one.
    rolled: f32,
}

/// Hears every press, even one that ends before the window is next polled.
struct Typist(Sender<Key>);

impl InputCallback for Typist {
    fn add_char(&mut self, _: u32) {}

    fn set_key_state(&mut self, key: minifb::Key, down: bool) {
        let key = match key {
            minifb::Key::Left => Key::Left,
            minifb::Key::Right => Key::Right,
            minifb::Key::Up => Key::Up,
            minifb::Key::Down => Key::Down,
            minifb::Key::Home => Key::Home,
            minifb::Key::End => Key::End,
            minifb::Key::Escape => Key::Escape,
            _ => return,
        };
        if down {
            // The window holds both ends.
            let _ = self.0.send(key);
        }
    }
}

impl Window {
    /// Opens a window for pictures of this size. With no display, the error says so.
    pub fn open(title: &str, width: usize, height: usize) -> anyhow::Result<Self> {
        let needs_x11 = cfg!(all(unix, not(target_vendor = "apple")));
        let display = std::env::var("DISPLAY").unwrap_or_default();
        ensure!(!needs_x11 || !display.is_empty(), "there is no display: DISPLAY is not set");
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::Stretch, ..Default::default() };
        let mut native = minifb::Window::new(title, width, height, options)
            .map_err(|error| anyhow!("there is no usable display at {display:?}: {error:?}"))?;
        native.set_target_fps(0);
        let (typed, keys) = channel();
        native.set_input_callback(Box::new(Typist(typed)));
        Ok(Self { native, picture: (width, height), scaled: Vec::new(), keys, rolled: 0.0 })
    }

    /// False once the user has closed the window.
    pub fn is_open(&self) -> bool {
        self.native.is_open()
    }

    /// Shows rows of `0x00RRGGBB` pixels, and does `poll`. It never waits: the caller sets the pace.
    pub fn show(&mut self, pixels: &[u32]) -> anyhow::Result<()> {
        let (width, height) = self.native.get_size();
        if width == 0 || height == 0 {
            self.poll();
            return Ok(());
        }
        let shown = if (width, height) == self.picture {
            pixels
        } else {
            Fit::new(self.picture, (width, height)).scale(pixels, &mut self.scaled);
            &self.scaled
        };
        self.native
            .update_with_buffer(shown, width, height)
            .map_err(|error| anyhow!("cannot draw in the window: {error:?}"))
    }

    /// Takes in the window's events. A click shorter than the time between two calls is missed.
    pub fn poll(&mut self) {
        self.native.update();
    }

    pub fn pointer(&self) -> Pointer {
        let at = self.native.get_unscaled_mouse_pos(MouseMode::Pass).unwrap_or((-1.0, -1.0));
        let (x, y) = Fit::new(self.picture, self.native.get_size()).locate(at);
        let down = |button| self.native.get_mouse_down(button);
        let [left, right, middle] =
            [MouseButton::Left, MouseButton::Right, MouseButton::Middle].map(down);
        Pointer { x, y, left, right, middle }
    }

    /// The keys pressed since the last call.
    pub fn keys(&self) -> Vec<Key> {
        self.keys.try_iter().collect()
    }

    /// The wheel's whole notches towards the user. Call it once after each `show` or `poll`.
    pub fn take_notches(&mut self) -> i32 {
        self.rolled -= self.native.get_scroll_wheel().map_or(0.0, |(_, away)| away);
        let whole = self.rolled.trunc();
        self.rolled -= whole;
        whole as i32
    }

    /// Hides the desktop's cursor over the window, for a picture that draws its own.
    pub fn hide_cursor(&mut self, hidden: bool) {
        self.native.set_cursor_visibility(!hidden);
    }
}

/// Where a picture lies in a window.
struct Fit {
    picture: (usize, usize),
    window: (usize, usize),
    corner: (usize, usize),
    size: (usize, usize),
}

impl Fit {
    fn new(picture: (usize, usize), window: (usize, usize)) -> Self {
        let window = (window.0.max(1), window.1.max(1));
        let width = window.0.min(window.1 * picture.0 / picture.1).max(1);
        let height = window.1.min(window.0 * picture.1 / picture.0).max(1);
        let corner = ((window.0 - width) / 2, (window.1 - height) / 2);
        Self { picture, window, corner, size: (width, height) }
    }

    /// The picture's pixel under the middle of a window's pixel.
    fn locate(&self, (x, y): (f32, f32)) -> (i32, i32) {
        let along = |at: f32, corner: usize, size: usize, picture: usize| {
            ((at + 0.5 - corner as f32) * picture as f32 / size as f32).floor() as i32
        };
        (
            along(x, self.corner.0, self.size.0, self.picture.0),
            along(y, self.corner.1, self.size.1, self.picture.1),
        )
    }

    /// Blends only where a window's pixel straddles two of the picture's, so that text stays sharp
    /// and even at any scale.
    fn scale(&self, pixels: &[u32], out: &mut Vec<u32>) {
        out.clear();
        out.resize(self.window.0 * self.window.1, 0);
        let columns: Vec<Tap> = taps(self.picture.0, self.size.0).collect();
        let source = |row: usize| &pixels[row * self.picture.0..][..self.picture.0];
        let mut blended = Vec::new();
        for (y, row) in taps(self.picture.1, self.size.1).enumerate() {
            let pairs = source(row.first).iter().zip(source(row.second));
            blended.clear();
            blended.extend(pairs.map(|(&first, &second)| row.blend(first, second)));
            let line = &mut out[(self.corner.1 + y) * self.window.0 + self.corner.0..];
            for (pixel, column) in line.iter_mut().zip(&columns) {
                *pixel = column.blend(blended[column.first], blended[column.second]);
            }
        }
    }
}

/// Two neighbouring source pixels, and the second one's share in 256ths.
struct Tap {
    first: usize,
    second: usize,
    share: u32,
}

impl Tap {
    #[inline]
    fn blend(&self, first: u32, second: u32) -> u32 {
        let part = |mask: u32| {
            ((first & mask) * (256 - self.share) + (second & mask) * self.share) >> 8 & mask
        };
        part(0x00ff_00ff) | part(0x0000_ff00)
    }
}

fn taps(from: usize, to: usize) -> impl Iterator<Item = Tap> {
    (0..to).map(move |at| {
        let first = at * from / to;
        let beyond = ((at + 1) * from).saturating_sub((first + 1) * to);
        Tap { first, second: (first + 1).min(from - 1), share: (256 * beyond / from) as u32 }
    })
}

#[cfg(test)]
mod tests {
    use super::Fit;

    #[test]
    fn a_wide_window_has_bars_at_the_sides() {
        let fit = Fit::new((2, 1), (8, 2));
        let mut out = Vec::new();
        fit.scale(&[0xff0000, 0x00ff40], &mut out);
        assert_eq!(out[8..], [0, 0, 0xff0000, 0xff0000, 0x00ff40, 0x00ff40, 0, 0]);
        let located = [1.0, 2.0, 3.0, 4.0, 6.0].map(|x| fit.locate((x, 1.0)));
        assert_eq!(located, [(-1, 0), (0, 0), (0, 0), (1, 0), (2, 0)]);
    }

    #[test]
    fn only_a_straddling_pixel_is_blended() {
        let mut out = Vec::new();
        Fit::new((2, 2), (3, 3)).scale(&[0, 0x808080, 0, 0x808080], &mut out);
        assert_eq!(out[..3], [0, 0x404040, 0x808080]);
    }
}
