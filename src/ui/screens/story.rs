//! A pack's story, a page at a time: before a level, or after one.

use super::NextScreen;
use crate::game::content::PackContent;
use crate::sim::Form;
use crate::ui::prelude::*;

pub struct Story {
    title: String,
    /// The paragraphs of each page. There is at least one page.
    pages: Vec<Vec<String>>,
    page: usize,
    greeting: String,
    /// The level that follows.
    caption: Option<String>,
    figures: Text<'static>,
    look: Look,
    content: PackContent,
    next_screen: Option<NextScreen>,
    top: u16,
}

impl Story {
    pub fn new(title: &str, text: &str, look: Look, content: PackContent) -> Self {
        let (greeting, caption, figures, next_screen, top) = Default::default();
        Self {
            title: title.into(),
            pages: vec![Vec::new()],
            page: 0,
            greeting,
            caption,
            figures,
            look,
            content,
            next_screen,
            top,
        }
        .followed_by(text)
    }

    /// Adds another story, which begins on the last page of this one.
    pub fn followed_by(mut self, text: &str) -> Self {
        let mut paragraphs = paragraphs(text).into_iter();
        let last = self.pages.len() - 1;
        self.pages[last].extend(paragraphs.next());
        self.pages.extend(paragraphs.map(|paragraph| vec![paragraph]));
        self
    }

    fn is_on_last_page(&self) -> bool {
        self.page + 1 == self.pages.len()
    }

    fn turn_to(&mut self, page: usize) {
        (self.page, self.top) = (page.min(self.pages.len() - 1), 0);
    }

    pub fn greeting(self, greeting: String) -> Self {
        Self { greeting, ..self }
    }

    pub fn before(self, caption: String, level: NextScreen) -> Self {
        Self { caption: Some(caption), next_screen: Some(level), ..self }
    }

    pub fn then(self, next_screen: Option<NextScreen>) -> Self {
        Self { next_screen, ..self }
    }

    /// Scores and the like, below the text.
    pub fn figures(self, figures: Text<'static>) -> Self {
        Self { figures, ..self }
    }
}

/// The author's line breaks suit their editor, not this window, so only blank lines are kept.
fn paragraphs(story: &str) -> Vec<String> {
    let lines = Vec::from_iter(story.lines());
    let words = |lines: &[&str]| Vec::from_iter(lines.iter().flat_map(|line| line.split_whitespace())).join(" ");
    let joined = lines.split(|line| line.trim().is_empty()).map(words);
    joined.filter(|text| !text.is_empty()).collect()
}

impl Screen for Story {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        match Nav::of(event) {
            Some(Nav::Confirm | Nav::Right) if !self.is_on_last_page() => self.turn_to(self.page + 1),
            Some(Nav::Left) if self.page > 0 => self.turn_to(self.page - 1),
            // Skipping an ending must not skip the scores.
            Some(Nav::Back) if !self.is_on_last_page() && self.caption.is_none() => self.turn_to(usize::MAX),
            Some(nav @ (Nav::Confirm | Nav::Back)) => {
                let next_screen =
                    self.next_screen.take().filter(|next_screen| nav == Nav::Confirm || next_screen.is_story);
                return next_screen.map_or(Transition::Close, |next_screen| next_screen.replace(context));
            }
            Some(nav) => self.top = self.top.saturating_add_signed(nav.rows(context.terminal.window.height / 2)),
            None => {}
        }
        Transition::Stay
    }

    fn content(&self) -> Option<&PackContent> {
        Some(&self.content)
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        let styles = context.styles();
        let sky = MenuBackdrop::new(self.look).with_hero(Form::Small, "wave").draw(context, buffer);
        let mut lines = Vec::new();
        for paragraph in &self.pages[self.page] {
            lines.extend([Line::from(context.name_keys(paragraph)), Line::default()]);
        }
        if self.is_on_last_page() && !self.greeting.is_empty() {
            let speaker = self.content.hero.as_ref().map_or(String::new(), |name| format!("{name}: "));
            let greeting = format!("{speaker}\"{}\"", context.name_keys(&self.greeting));
            lines.extend([Line::styled(greeting, styles.accent), Line::default()]);
        }
        if self.is_on_last_page() {
            lines.extend(self.caption.iter().map(|caption| Line::styled(caption, styles.title).centered()));
            lines.extend(self.figures.clone());
        } else {
            lines.push(Line::styled(format!("{} of {}", self.page + 1, self.pages.len()), styles.dim).centered());
        }
        lines.pop_if(|line| line.width() == 0);
        let hints: &[_] = match (&self.caption, &self.next_screen) {
            (Some(_), _) if !self.is_on_last_page() => &[("Enter", "next page"), ("Esc", "back")],
            (None, _) if !self.is_on_last_page() => &[("Enter", "next page"), ("Esc", "skip")],
            (Some(_), _) => &[("Enter", "play"), ("Esc", "back")],
            (None, Some(_)) => &[("Enter", "go on")],
            (None, None) => &[("Enter", "back")],
        };
        Dialog::new(&self.title, &styles).text(lines).hints(hints).scrolled(&mut self.top).draw(sky, buffer);
    }
}
