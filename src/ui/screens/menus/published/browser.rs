//! The list of published levels and packs.

use std::sync::Arc;

use ratatui::layout::Margin;

use super::Publisher;
use super::card::{Card, stars};
use super::challenge::Challenge;
use super::visible_rows::{Selection, VisibleRows};
use crate::game::content::PackContent;
use crate::game::run::Run;
use crate::online::database::{self, Code, Database, LONGEST_REASON, ListOrder, Listing, Pending};
use crate::online::publishing::Published;
use crate::sim::Entry;
use crate::ui::prelude::*;
use crate::ui::screens::Play;
use crate::ui::screens::menus::Title;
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
    Report(Code, TextField),
}

/// What comes of something that the player has asked for.
enum Reply {
    Nothing,
    Notice(String),
    Open(Code),
}

pub struct Browser {
    publisher: Publisher,
    visible_rows: VisibleRows,
    /// Or why there is none. It stays until the next is ready.
    card: Result<Card, String>,
    /// The level that the card is for, or is about to be for.
    wanted: Option<Code>,
    /// That level, while it is being loaded.
    loading: Option<Pending<Result<Arc<Published>, String>>>,
    question: Option<Question>,
    replies: Vec<Pending<Reply>>,
    /// Whether to play the level under the cursor as soon as it has been read.
    is_eager: bool,
    /// Of the list, when it was last drawn.
    height: u16,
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
        Self {
            visible_rows: VisibleRows::new(selection, &publisher, &context.waker),
            publisher,
            card: Err(String::new()),
            wanted: None,
            loading: None,
            question: None,
            replies: Vec::new(),
            is_eager: false,
            height: 1,
        }
    }

    fn database(&self) -> &Database {
        &self.publisher.publish_service.database
    }

    /// That of the level under the cursor, once it has been read.
    fn current_card(&self) -> Option<&Card> {
        let listing = self.visible_rows.current()?;
        self.card.as_ref().ok().filter(|card| card.listing.code == listing.code)
    }

    fn play(&self, context: &mut Context) -> Option<Transition> {
        let card = self.current_card()?;
        if card.listing.pack_levels.is_some() {
            return Some(Transition::push(Title::open(card.published.pack.clone(), None, true, context)));
        }
        let game = Play::fresh_match(card.published.levels[0].clone(), Entry::default(), context);
        let challenge = Challenge { code: card.listing.code.clone(), publisher: self.publisher.clone() };
        Some(Transition::push(Play::new(game, None, challenge, context)))
    }

    /// Brings the card up to date with the cursor, as far as the database has answered.
    fn update_card(&mut self, context: &mut Context) {
        let Some(listing) = self.visible_rows.current().cloned() else {
            if !self.visible_rows.is_loading() {
                (self.card, self.wanted, self.loading) = (Err(self.why_empty()), None, None);
            }
            return;
        };
        if self.wanted.replace(listing.code.clone()).as_ref() != Some(&listing.code) {
            self.loading = Some(self.publisher.publish_service.open(&listing.code, &context.waker));
        }
        if let Some(answer) = self.loading.as_ref().and_then(Pending::take) {
            let published = answer.unwrap_or_else(|failure| Err(failure.to_string()));
            self.card = published.map(|published| Card::new(listing.clone(), published, &self.publisher, context));
            self.loading = None;
        }
        if let Ok(card) = &mut self.card
            && card.listing.code == listing.code
        {
            card.listing = listing;
            card.update(context);
        }
    }

    fn why_empty(&self) -> String {
        match &self.visible_rows.selection {
            Selection::One(code) => format!("No level has the code {code}."),
            Selection::All(ListOrder::Own) => "You have published nothing. Make a level under Your shelf.".into(),
            Selection::All(_) => "Nothing has been published yet. Make a level under Your shelf.".into(),
        }
    }

    fn turn_tab(&mut self, by: isize, context: &Context) {
        let open = TABS.iter().position(|&(order, _)| self.visible_rows.selection == Selection::All(order));
        let next = open.map_or(0, |open| (open + TABS.len()).wrapping_add_signed(by) % TABS.len());
        self.visible_rows = VisibleRows::new(Selection::All(TABS[next].0), &self.publisher, &context.waker);
    }

    fn is_own(&self) -> bool {
        self.visible_rows.current().is_some_and(|listing| listing.maker.is(&self.publisher.player))
    }

    fn change(
        &mut self,
        context: &Context,
        change: impl FnOnce(&Database) -> database::Result<Reply> + Send + 'static,
    ) {
        self.replies.push(self.database().change(&context.waker, change));
    }

    /// The level under the cursor and the player's key. A guest is told that they cannot `act` on it.
    fn level_and_key(&self, act: &str, context: &mut Context) -> Option<(Code, String)> {
        let code = self.visible_rows.current()?.code.clone();
        if self.publisher.player.key().is_none() {
            context.notices.tell(format!("Guests cannot {act} levels. Connect with an SSH key."));
        }
        Some((code, self.publisher.player.key()?.into()))
    }

    fn toggle_like(&mut self, context: &mut Context) {
        let Some((code, key)) = self.level_and_key("like", context) else { return };
        self.change(context, move |database| {
            database.set_like(&code, &key, !database.likes(&code, &key)?).map(|()| Reply::Nothing)
        });
    }

    fn watch_record(&self, context: &mut Context) -> Option<Play> {
        let card = self.current_card().filter(|card| card.listing.pack_levels.is_none())?;
        let (level, inputs) = (&card.published.levels[0], card.record.as_ref()?.lap.inputs()?);
        let run = Run { ending: None, ..Run::record(level, Entry::default(), inputs, &card.world) };
        Some(Play::replay(run, level.clone(), context))
    }

    fn answer(&mut self, question: Question, context: &Context) {
        match question {
            Question::Code(field) => {
                let (publish_service, code) = (self.publisher.publish_service.clone(), field.text().parse());
                self.replies.push(self.database().ask(&context.waker, move |_| {
                    Ok(match code.and_then(|code| publish_service.listing(&code)) {
                        Ok(Listing { code, .. }) => Reply::Open(code),
                        Err(reason) => Reply::Notice(format!("Sorry, {reason}.")),
                    })
                }));
            }
            Question::Withdraw(code) => {
                self.change(context, move |database| database.remove_level(&code).map(|()| Reply::Nothing));
            }
            Question::Report(code, field) => {
                let key = self.publisher.player.key().unwrap_or_default().to_owned();
                self.change(context, move |database| {
                    Ok(Reply::Notice(match database.report(&code, &key, field.text())? {
                        true => "Thank you. The host has your report.".into(),
                        false => "Sorry, that level has gone, or too many of your reports are waiting.".into(),
                    }))
                });
            }
        }
    }

    /// Gives a level that is to be opened.
    fn take_replies(&mut self, context: &mut Context) -> Option<Code> {
        let mut found = None;
        self.replies.retain(|reply| {
            let Some(answer) = reply.take() else { return true };
            match context.answer(Some(answer)) {
                Some(Reply::Notice(text)) => context.notices.tell(text),
                Some(Reply::Open(code)) => found = Some(code),
                Some(Reply::Nothing) | None => {}
            }
            false
        });
        found
    }

    fn hear_answer(&mut self, mut question: Question, event: &Event, context: &mut Context) -> Transition {
        let is_typed = match &mut question {
            Question::Code(field) | Question::Report(_, field) => field.handle(event),
            Question::Withdraw(_) => false,
        };
        match Nav::of(event).filter(|_| !is_typed) {
            Some(Nav::Confirm) => self.answer(question, context),
            Some(Nav::Back) => {}
            _ => self.question = Some(question),
        }
        Transition::Stay
    }

    fn draw_list(&mut self, styles: &Styles, area: Rect, buffer: &mut Buffer) {
        self.height = area.height;
        let listings = self.visible_rows.in_view(area.height);
        let heart = styles.symbol("♥", "+");
        let mut menu = Menu::new(listings.iter().map(|listing| {
            let likes = format!("{heart}{}", listing.likes);
            let pack = if listing.pack_levels.is_some() { "pack " } else { "" };
            Item::new(&listing.code, &listing.name).value(format!("{pack}{likes:>4} {}", stars(listing, styles)))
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
        let (cursor, length) = self.visible_rows.place();
        let place = Line::styled(format!("{} of {length}", cursor + 1), styles.dim);
        if length > 1 && tabs.width() + place.width() < usize::from(area.width) {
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
            Some(Question::Report(_, field)) => {
                let text = format!("Tell the host what is wrong with it, in up to {LONGEST_REASON} characters.");
                let dialog = Dialog::new("Report this level", styles).text(text).body(Size::new(50, 1));
                let body = dialog.hints(&[("Enter", "send"), ("Esc", "back")]).draw(buffer.area, buffer);
                field.draw(styles, body, buffer);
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
            Some('p') if !self.is_own() => {
                let report = |(code, _)| Question::Report(code, TextField::default());
                self.question = self.level_and_key("report", context).map(report);
            }
            Some('r') => return open(self.watch_record(context)),
            Some('x') if self.is_own() => {
                self.question = self.visible_rows.current().map(|listing| Question::Withdraw(listing.code.clone()));
            }
            _ => {}
        }
        match Nav::of(event) {
            None => return Transition::Stay,
            Some(Nav::Back) => return Transition::Close,
            Some(Nav::Confirm) => self.is_eager = true,
            Some(Nav::Left) => self.turn_tab(-1, context),
            Some(Nav::Right) => self.turn_tab(1, context),
            Some(nav) => self.visible_rows.move_cursor(nav.rows(self.height), &self.publisher, &context.waker),
        }
        Transition::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        context.answer(self.visible_rows.update());
        self.update_card(context);
        if let Some(code) = self.take_replies(context) {
            return Transition::push(Self::at(&code, self.publisher.clone(), context));
        }
        if !self.visible_rows.is_loading() && self.loading.is_none() && std::mem::take(&mut self.is_eager) {
            return self.play(context).unwrap_or(Transition::Stay);
        }
        Transition::Stay
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        let styles = context.styles();
        MenuBackdrop::new(self.card.as_ref().map_or(Look::default(), |card| card.world.level().look))
            .draw(context, buffer);
        let opinions: &[_] = if self.is_own() { &[("X", "withdraw")] } else { &[("F", "like"), ("P", "report")] };
        let is_pack = self.visible_rows.current().is_some_and(|listing| listing.pack_levels.is_some());
        let record: &[_] = if is_pack { &[] } else { &[("R", "watch record")] };
        let keys = [&[("Enter", "play")], opinions, record, &[("C", "code"), ("Esc", "back")]].concat();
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
            (Ok(card), _) => card.draw(context, side, buffer),
            (Err(reason), Some(_)) => words(reason).render(side, buffer),
            (Err(reason), None) => {
                words(reason).centered().render(below.inner(Margin::new(0, below.height / 3)), buffer)
            }
        }
        self.draw_question(&styles, buffer);
    }

    fn content(&self) -> Option<&PackContent> {
        self.card.as_ref().ok().map(|card| &card.published.levels[0].content)
    }

    fn wants_text(&self) -> bool {
        matches!(self.question, Some(Question::Code(_) | Question::Report(..)))
    }
}
