//! Short messages along the bottom of the window.

use std::time::Duration;

use ratatui::text::{Line, Text};

use super::widgets::draw_bar;
use crate::platform::terminal::Surface;
use crate::render::Styles;
use crate::support::printable;

const MOST_SHOWN: usize = 3;
const LEAST_TIME: Duration = Duration::from_millis(1500);
const TIME_PER_CHARACTER: Duration = Duration::from_millis(55);

/// No timer runs for a notice: it goes with the first frame drawn after its time is up. In a menu
/// it therefore stays until a key is pressed.
#[derive(Default)]
pub struct Notices(Vec<Notice>);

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
        self.0.retain(|notice| notice.is_warning);
    }

    /// Takes down one notice that is no longer true.
    pub fn withdraw(&mut self, text: &str) {
        self.0.retain(|notice| notice.text != printable(text));
    }

    fn add(&mut self, text: &str, is_warning: bool) {
        let text = printable(text);
        self.0.retain(|notice| notice.text != text);
        self.0.push(Notice { text, is_warning, until: None });
        if self.0.len() > MOST_SHOWN {
            self.0.remove(self.0.iter().position(|notice| !notice.is_warning).unwrap_or(0));
        }
    }

    pub(super) fn draw(&mut self, now: Duration, styles: &Styles, surface: &mut dyn Surface) {
        self.0.retain_mut(|notice| {
            now < *notice.until.get_or_insert(now + LEAST_TIME + TIME_PER_CHARACTER * notice.text.len().min(200) as u32)
        });
        if !self.0.is_empty() {
            let style = |notice: &Notice| if notice.is_warning { styles.warning } else { styles.panel };
            let lines = self.0.iter().map(|notice| Line::styled(&notice.text, style(notice)));
            draw_bar(Text::from_iter(lines), styles, surface.area(), surface);
        }
    }
}
