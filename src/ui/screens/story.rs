//! A page of a pack's story: before a level, or after one.

use super::NextScreen;
use crate::game::content::PackContent;
use crate::sim::Form;
use crate::ui::prelude::*;

pub struct Story {
    title: String,
    paragraphs: Vec<String>,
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
            paragraphs: paragraphs(text),
            greeting,
            caption,
            figures,
            look,
            content,
            next_screen,
            top,
        }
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
    let joined = story.split("\n\n").map(|text| Vec::from_iter(text.split_whitespace()).join(" "));
    joined.filter(|text| !text.is_empty()).collect()
}

impl Screen for Story {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        match Nav::of(event) {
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
        for paragraph in &self.paragraphs {
            lines.extend([Line::from(context.name_keys(paragraph)), Line::default()]);
        }
        if !self.greeting.is_empty() {
            let speaker = self.content.hero.as_ref().map_or(String::new(), |name| format!("{name}: "));
            let greeting = format!("{speaker}\"{}\"", context.name_keys(&self.greeting));
            lines.extend([Line::styled(greeting, styles.accent), Line::default()]);
        }
        lines.extend(self.caption.iter().map(|caption| Line::styled(caption, styles.title).centered()));
        lines.extend(self.figures.clone());
        lines.pop_if(|line| line.width() == 0);
        let hints: &[_] = match (&self.caption, &self.next_screen) {
            (Some(_), _) => &[("Enter", "play"), ("Esc", "back")],
            (None, Some(_)) => &[("Enter", "go on")],
            (None, None) => &[("Enter", "back")],
        };
        Dialog::new(&self.title, &styles).text(lines).hints(hints).scrolled(&mut self.top).draw(sky, buffer);
    }
}
