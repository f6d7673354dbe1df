//! Asciicast, version 2: a line of JSON for the terminal, then one for each write to it.

use crossterm::event::Event;
use ratatui::layout::Size;
use serde_json::json;

use super::Film;
use crate::game::matches::TICK;
use crate::platform::terminal::{Application, Capabilities, Dialect, Encoder, FrameBuffer};
use crate::support::{ColorDepth, Waker};
use crate::ui::screens::Play;
use crate::ui::{App, Context, Flags};

const WINDOW: Size = Size::new(80, 24);
const TICKS_PER_FRAME: u32 = 2;
/// Hides the cursor and stops long lines from wrapping, as the encoder expects.
const OPENING: &str = "\x1b[?25l\x1b[?7l";
const CLOSING: &str = "\x1b[m\x1b[?7h\x1b[?25h";

impl Film<'_> {
    /// What `tilehop replay` shows in a terminal of the usual size. It plays in the corner of a larger one.
    pub fn to_cast(&self, flags: Flags) -> String {
        // Nothing is played on this machine's speaker for a terminal that is elsewhere.
        let capabilities = Capabilities { color: ColorDepth::TrueColor, remote: true, ..Capabilities::default() };
        let mut context = Context::local(self.config.clone(), None, capabilities, Waker::default());
        context.flags = flags;
        let screen = Play::replay(self.run.clone(), self.level.clone(), &mut context).without_scenes();
        let mut app = App::new(context, screen);
        app.handle(Event::Resize(WINDOW.width, WINDOW.height), std::time::Duration::ZERO);

        let title = &self.level.level.name;
        let header = json!({ "version": 2, "width": WINDOW.width, "height": WINDOW.height, "title": title });
        let write = |tick: u32, text: &str| {
            let seconds = (TICK * (tick - self.ticks.start)).as_millis() as f64 / 1000.0;
            format!("{}\n", json!([seconds, "o", text]))
        };
        let mut cast = format!("{header}\n{}", write(self.ticks.start, OPENING));
        let mut encoder = Encoder::new(WINDOW, Dialect::Xterm).for_any_size();
        for tick in 0..self.ticks.end {
            app.advance(TICK * tick);
            if self.ticks.contains(&tick) && (tick - self.ticks.start).is_multiple_of(TICKS_PER_FRAME) {
                let frame_buffer = &mut *FrameBuffer::blank(WINDOW);
                app.draw(frame_buffer);
                let bytes = encoder.encode(frame_buffer);
                cast.extend((!bytes.is_empty()).then(|| write(tick, &String::from_utf8_lossy(&bytes))));
            }
        }
        cast + &write(self.ticks.end, &format!("{CLOSING}\x1b[{}H\r\n", WINDOW.height))
    }
}
