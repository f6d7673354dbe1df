//! A page of a pack's story: before a level, or after the last.

use crossterm::event::Event;
use ratatui::buffer::Buffer;
use ratatui::text::{Line, Text};

use super::tour::Tour;
use crate::sim::Look;
use crate::ui::vista::Vista;
use crate::ui::widgets::{Dialog, Nav};
use crate::ui::{Context, Screen, Transition};

pub struct Story {
    title: String,
    paragraphs: Vec<String>,
    greeting: String,
    /// The level that follows. The ending has none.
    next: Option<String>,
    look: Look,
    tour: Tour,
    top: u16,
}

impl Story {
    pub fn before(title: &str, parts: [&str; 2], greeting: &str, next: String, look: Look, tour: Tour) -> Self {
        let paragraphs = parts.into_iter().flat_map(paragraphs).collect();
        Self { title: title.into(), paragraphs, greeting: greeting.into(), next: Some(next), look, tour, top: 0 }
    }

    pub fn ending(story: &str, look: Look, tour: Tour) -> Self {
        let story = if story.is_empty() { "Every level is cleared. Well hopped!" } else { story };
        let paragraphs = paragraphs(story).collect();
        Self { title: "Victory!".into(), paragraphs, greeting: String::new(), next: None, look, tour, top: 0 }
    }
}

/// The author's line breaks suit their editor, not this window, so only blank lines are kept.
fn paragraphs(story: &str) -> impl Iterator<Item = String> {
    story.split("\n\n").map(|text| Vec::from_iter(text.split_whitespace()).join(" ")).filter(|text| !text.is_empty())
}

impl Screen for Story {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        match Nav::of(event) {
            Some(Nav::Confirm) if self.next.is_some() => {
                return self.tour.clone().play(context).map_or(Transition::Close, Transition::Replace);
            }
            Some(Nav::Confirm | Nav::Back) => return Transition::Close,
            Some(nav) => self.top = self.top.saturating_add_signed(nav.rows(context.window.height / 2)),
            None => {}
        }
        Transition::Stay
    }

    fn draw(&mut self, context: &Context, buffer: &mut Buffer) {
        let styles = context.styles();
        let sky = Vista::new(self.look).with_hero(self.tour.entry().form, "wave").draw(context, buffer);
        let mut text = Text::default();
        for paragraph in &self.paragraphs {
            text.extend([Line::from(context.name_keys(paragraph)), Line::default()]);
        }
        if !self.greeting.is_empty() {
            text.extend([
                Line::styled(format!("\"{}\"", context.name_keys(&self.greeting)), styles.accent),
                Line::default(),
            ]);
        }
        let hints: &[_] = if let Some(next) = &self.next {
            text.push_line(Line::styled(next, styles.title).centered());
            &[("Enter", "play"), ("Esc", "back")]
        } else {
            text.extend(self.tour.scores(context, &styles));
            &[("Enter", "back to the title")]
        };
        Dialog::new(&self.title, &styles).text(text).hints(hints).scrolled(&mut self.top).draw(sky, buffer);
    }
}
