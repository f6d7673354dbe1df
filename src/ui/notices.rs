//! Short messages along the bottom of the window, or along the top when a game is going on down there.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Text};
use ratatui::widgets::{Paragraph, Wrap};

use super::widgets::draw_bar;
use crate::platform::terminal::Surface;
use crate::render::{Styles, wrapped_height};
use crate::support::printable;

const MOST_SHOWN: usize = 3;
const LEAST_TIME: Duration = Duration::from_millis(1500);
const TIME_PER_CHARACTER: Duration = Duration::from_millis(55);

/// No timer runs for a notice: it goes with the first frame drawn after its time is up. In a menu
/// it therefore stays until a key is pressed.
#[derive(Default)]
pub struct Notices {
    shown: Vec<Notice>,
    /// Once they have had to move, they stay until they are in the way again.
    is_at_top: bool,
}

struct Notice {
    text: String,
    is_warning: bool,
    /// Set when it is first drawn.
    until: Option<Duration>,
}

impl Notices {
    pub fn tell(&mut self, text: impl AsRef<str>) {
        self.add(text.as_ref(), false);
    }

    pub fn warn(&mut self, text: impl AsRef<str>) {
        self.add(text.as_ref(), true);
    }

    /// Takes down all but the warnings, when what they spoke of is over.
    pub fn dismiss(&mut self) {
        self.shown.retain(|notice| notice.is_warning);
    }

    /// Takes down one notice that is no longer true.
    pub fn withdraw(&mut self, text: &str) {
        self.shown.retain(|notice| notice.text != printable(text));
    }

    fn add(&mut self, text: &str, is_warning: bool) {
        let text = printable(text);
        self.shown.retain(|notice| notice.text != text);
        self.shown.push(Notice { text, is_warning, until: None });
        if self.shown.len() > MOST_SHOWN {
            self.shown.remove(self.shown.iter().position(|notice| !notice.is_warning).unwrap_or(0));
        }
    }

    /// `busy` gives the cells to keep clear of.
    pub(super) fn draw(
        &mut self,
        now: Duration,
        busy: impl FnOnce() -> Option<Rect>,
        styles: &Styles,
        surface: &mut dyn Surface,
    ) {
        self.shown.retain_mut(|notice| {
            now < *notice.until.get_or_insert(now + LEAST_TIME + TIME_PER_CHARACTER * notice.text.len().min(200) as u32)
        });
        if self.shown.is_empty() {
            self.is_at_top = false;
            return;
        }
        let style = |notice: &Notice| if notice.is_warning { styles.warning } else { styles.panel };
        let text = Text::from_iter(self.shown.iter().map(|notice| Line::styled(&notice.text, style(notice))));
        let window = surface.area();
        let Some(busy) = busy() else { return draw_bar(text, styles, window, surface) };
        let height = wrapped_height(&Paragraph::new(text.clone()).wrap(Wrap { trim: true }), window.as_size());
        let (above, below) = (busy.y.saturating_sub(window.y), window.bottom().saturating_sub(busy.bottom()));
        self.is_at_top = below < height || self.is_at_top && above > height;
        // They go under the status line if they can. If not they cover it, and show as many rows as there is room for.
        let top = Rect { y: window.y + u16::from(above > height), height: height.min(above.max(1)), ..window };
        draw_bar(text, styles, if self.is_at_top { top } else { window }, surface);
    }
}
