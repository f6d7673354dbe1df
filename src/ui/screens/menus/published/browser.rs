//! The list of published levels.

use ratatui::layout::Margin;

use super::Publisher;
use super::card::{Card, stars};
use super::challenge::Challenge;
use super::visible_rows::{Selection, VisibleRows};
use crate::game::run::Run;
use crate::online::database::{Code, ListOrder};
use crate::sim::Entry;
use crate::support::Subscription;
use crate::ui::prelude::*;
use crate::ui::screens::Play;
use crate::ui::widgets::{TextField, draw_frame};

const TABS: [(ListOrder, &str); 5] = [
    (ListOrder::Newest, "New"),
    (ListOrder::MostLiked, "Liked"),
    (ListOrder::Easiest, "Easiest"),
    (ListOrder::Hardest, "Hardest"),
    (ListOrder::Own, "Yours"),
];
const WIDEST_LIST: u16 = 48;

enum Question {
    Code(TextField),
    Withdraw(Code),
}

pub struct Browser {
    publisher: Publisher,
    visible_rows: VisibleRows,
    /// Or why there is none.
    card: Result<Card, String>,
    question: Option<Question>,
    news: Subscription,
    /// Whether to play the level without waiting for a key.
    is_eager: bool,
}

impl Browser {
    pub fn new(publisher: Publisher, context: &Context) -> Self {
        Self::of(Selection::All(ListOrder::Newest), publisher, context)
    }

    /// It shows that one level.
    pub fn at(code: &Code, publisher: Publisher, context: &Context) -> Self {
        Self::of(Selection::One(code.clone()), publisher, context)
    }

    /// It plays that one level, and shows it afterwards.
    pub fn playing(code: &Code, publisher: Publisher, context: &Context) -> Self {
        Self { is_eager: true, ..Self::at(code, publisher, context) }
    }

    fn of(selection: Selection, publisher: Publisher, context: &Context) -> Self {
        let (visible_rows, news) =
            (VisibleRows::new(selection, 1, &publisher), publisher.publish_service.database.listen(&context.waker));
        let mut browser =
            Self { publisher, visible_rows, card: Err(String::new()), question: None, news, is_eager: false };
        browser.look();
        browser
    }

    /// Plays the level under the cursor.
    fn play(&self, context: &mut Context) -> Option<Play> {
        let card = self.card.as_ref().ok()?;
        let game = Play::fresh_match(card.level.clone(), Entry::default(), context);
        Some(Play::new(game, None, Challenge { code: card.code.clone(), publisher: self.publisher.clone() }, context))
    }

    fn look(&mut self) {
        match (self.visible_rows.current(), &mut self.card) {
            (Some(listing), Ok(card)) if card.code == listing.code => card.refresh(&self.publisher),
            (Some(listing), _) => self.card = Card::new(&listing.code, &self.publisher),
            (None, _) => {
                self.card = Err(match self.visible_rows.selection {
                    Selection::One(ref code) => format!("No level has the code {code}."),
                    Selection::All(ListOrder::Own) => {
                        "You have published nothing. Make a level under Your shelf.".into()
                    }
                    Selection::All(_) => "Nothing has been published yet. Make a level under Your shelf.".into(),
                })
            }
        }
    }

    fn refresh(&mut self) {
        self.visible_rows.refresh(&self.publisher);
        self.look();
    }

    fn turn_tab(&mut self, by: isize) {
        let open = TABS.iter().position(|&(order, _)| self.visible_rows.selection == Selection::All(order));
        let next = open.map_or(0, |open| (open + TABS.len()).wrapping_add_signed(by) % TABS.len());
        self.visible_rows = VisibleRows::new(Selection::All(TABS[next].0), self.visible_rows.height, &self.publisher);
    }

    fn is_own(&self) -> bool {
        self.visible_rows.current().is_some_and(|listing| listing.maker.is(&self.publisher.player))
    }

    fn toggle_like(&mut self, context: &mut Context) {
        let Ok(card) = &self.card else { return };
        let Some(key) = self.publisher.player.key() else {
            return context.notices.tell("Guests cannot like levels. Connect with an SSH key.");
        };
        if let Err(error) = self.publisher.publish_service.database.set_like(&card.code, key, !card.is_liked) {
            context.notices.warn(format!("That could not be saved: {error}."));
        }
        self.refresh();
    }

    fn watch_record(&self, context: &mut Context) -> Option<Play> {
        let card = self.card.as_ref().ok()?;
        let inputs = card.record.as_ref()?.lap.inputs()?;
        let run = Run { ending: None, ..Run::record(&card.level, Entry::default(), inputs, &card.world) };
        Some(Play::replay(run, card.level.clone(), context))
    }

    fn answer(&mut self, question: Question, context: &mut Context) -> Result<Transition, String> {
        match question {
            Question::Code(field) => {
                let listing = self.publisher.publish_service.listing(&field.text().parse()?)?;
                Ok(Transition::push(Self::at(&listing.code, self.publisher.clone(), context)))
            }
            Question::Withdraw(code) => {
                self.publisher.publish_service.database.remove_level(&code).map_err(|error| error.to_string())?;
                self.refresh();
                Ok(Transition::Stay)
            }
        }
    }

    fn hear_answer(&mut self, mut question: Question, event: &Event, context: &mut Context) -> Transition {
        let is_typed = match &mut question {
            Question::Code(field) => field.handle(event),
            Question::Withdraw(_) => false,
        };
        match Nav::of(event).filter(|_| !is_typed) {
            Some(Nav::Confirm) => match self.answer(question, context) {
                Ok(transition) => return transition,
                Err(reason) => context.notices.warn(format!("Sorry, {reason}.")),
            },
            Some(Nav::Back) => {}
            _ => self.question = Some(question),
        }
        Transition::Stay
    }

    fn draw_list(&mut self, styles: &Styles, area: Rect, buffer: &mut Buffer) {
        if self.visible_rows.height != area.height {
            self.visible_rows.height = area.height;
            self.refresh();
        }
        let heart = styles.symbol("♥", "+");
        let mut menu = Menu::new(self.visible_rows.listings.iter().map(|listing| {
            let likes = format!("{heart}{}", listing.likes);
            Item::new(&listing.code, &listing.name).value(format!("{likes:>4} {}", stars(listing, styles)))
        }));
        menu.select(|&code| self.visible_rows.current().is_some_and(|listing| listing.code == *code));
        menu.draw(styles, area, buffer);
    }

    fn draw_tabs(&self, styles: &Styles, area: Rect, buffer: &mut Buffer) {
        let tab = |&(order, name): &(ListOrder, &str)| {
            let is_open = self.visible_rows.selection == Selection::All(order);
            Span::styled(format!(" {name} "), if is_open { styles.selected } else { styles.dim })
        };
        let arrow = |fancy, plain| [Span::styled(styles.symbol(fancy, plain), styles.accent)];
        let tabs = Line::from_iter(arrow("← ", "< ").into_iter().chain(TABS.iter().map(tab)).chain(arrow(" →", " >")));
        let place =
            Line::styled(format!("{} of {}", self.visible_rows.cursor + 1, self.visible_rows.length), styles.dim);
        if self.visible_rows.length > 1 && tabs.width() + place.width() < usize::from(area.width) {
            place.right_aligned().render(area, buffer);
        }
        tabs.render(area, buffer);
    }

    fn draw_question(&self, styles: &Styles, buffer: &mut Buffer) {
        match &self.question {
            Some(Question::Code(field)) => {
                let dialog = Dialog::new("Find a level by its code", styles).body(Size::new(12, 1));
                let body = dialog.hints(&[("Enter", "find"), ("Esc", "back")]).draw(buffer.area, buffer);
                field.draw(styles, body, buffer);
            }
            Some(Question::Withdraw(code)) => {
                let text = format!("Its code {code}, its times and its likes are gone for good.");
                let dialog = Dialog::new("Withdraw this level?", styles).text(text);
                dialog.hints(&[("Enter", "withdraw"), ("Esc", "keep it")]).draw(buffer.area, buffer);
            }
            None => {}
        }
    }
}

impl Screen for Browser {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        if let Some(question) = self.question.take() {
            return self.hear_answer(question, event, context);
        }
        let open = |play: Option<Play>| play.map_or(Transition::Stay, Transition::push);
        match pressed(event).and_then(|key| key.code.as_char()).map(|key| key.to_ascii_lowercase()) {
            Some('c') => self.question = Some(Question::Code(TextField::new(""))),
            Some('f') if !self.is_own() => self.toggle_like(context),
            Some('r') => return open(self.watch_record(context)),
            Some('x') if self.is_own() => {
                self.question = self.visible_rows.current().map(|listing| Question::Withdraw(listing.code.clone()));
            }
            _ => {}
        }
        match Nav::of(event) {
            None => return Transition::Stay,
            Some(Nav::Back) => return Transition::Close,
            Some(Nav::Confirm) => return open(self.play(context)),
            Some(Nav::Left) => self.turn_tab(-1),
            Some(Nav::Right) => self.turn_tab(1),
            Some(nav) => self.visible_rows.move_cursor(nav.rows(self.visible_rows.height), &self.publisher),
        }
        self.look();
        Transition::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        if std::mem::take(&mut self.is_eager) {
            return self.play(context).map_or(Transition::Stay, Transition::push);
        }
        if self.news.take_change() {
            self.refresh();
        }
        Transition::Stay
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        let styles = context.styles();
        MenuBackdrop::new(self.card.as_ref().map_or(Look::default(), |card| card.world.level().look))
            .draw(context, buffer);
        let opinion = if self.is_own() { ("X", "withdraw") } else { ("F", "like") };
        let keys = [("Enter", "play"), opinion, ("R", "watch record"), ("C", "code"), ("Esc", "back")];
        let inner = draw_frame("Published levels", &keys, Size::new(130, 36), &styles, buffer);

        let [tabs, below] = Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]).spacing(1).areas(inner);
        self.draw_tabs(&styles, tabs, buffer);
        let [list, side] = if inner.width < 60 {
            Layout::vertical([Constraint::Min(2), Constraint::Length(9)]).areas(below)
        } else {
            let columns = [Constraint::Length(WIDEST_LIST.min(inner.width / 2)), Constraint::Fill(1)];
            Layout::horizontal(columns).spacing(2).areas(below)
        };
        self.draw_list(&styles, list, buffer);
        let words = |words: &'_ str| Paragraph::new(words.to_owned()).style(styles.dim).wrap(Wrap { trim: true });
        match (&self.card, self.visible_rows.current()) {
            (Ok(card), Some(listing)) => card.draw(listing, context, side, buffer),
            (Err(reason), Some(_)) => words(reason).render(side, buffer),
            (Err(reason), None) => {
                words(reason).centered().render(below.inner(Margin::new(0, below.height / 3)), buffer)
            }
            (Ok(_), None) => {}
        }
        self.draw_question(&styles, buffer);
    }

    fn uncovered(&mut self, _: &mut Context) {
        self.refresh();
    }

    fn wants_text(&self) -> bool {
        matches!(self.question, Some(Question::Code(_)))
    }
}
