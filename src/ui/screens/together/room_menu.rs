//! The menu over a lobby: more levels to vote for, the next level's board, and what the room's owner can do.

use std::sync::Arc;

use super::Boards;
use crate::game::generate::DailyLevel;
use crate::game::level::LoadedLevel;
use crate::online::database::{Code, ListOrder, Listing, Pending};
use crate::online::publishing::Published;
use crate::online::{Account, Member, Seat};
use crate::ui::prelude::*;
use crate::ui::screens::{switch_watchers, watchers_label};
use crate::ui::widgets::{TextField, cycled};

/// Any other level is found by its code.
const MOST_LISTED: u32 = 200;
const ORDERS: [ListOrder; 5] =
    [ListOrder::Newest, ListOrder::MostLiked, ListOrder::Easiest, ListOrder::Hardest, ListOrder::Own];
const LIST: Size = Size::new(56, 14);
const FIELD: Size = Size::new(12, 1);

#[derive(Clone, PartialEq)]
enum Choice {
    Daily,
    Published,
    Code,
    Board,
    Watchers,
    Lock(bool),
    PutOut(Arc<Member>),
}

enum Page {
    Main(Menu<Choice>),
    Published(ListOrder, Menu<Code>, Option<Pending<Vec<Listing>>>),
    Code(TextField),
    ReadingPublished(Pending<Result<Arc<Published>, String>>),
    /// A published pack, and the index of each of its levels.
    Pack(Arc<Published>, Menu<usize>),
    MakingDaily(DailyLevel),
    Closed,
}

pub struct RoomMenu {
    account: Account,
    page: Page,
}

impl RoomMenu {
    pub fn closed(account: Account) -> Self {
        Self { account, page: Page::Closed }
    }

    pub fn open(&mut self, seat: &Seat, context: &Context) {
        self.page = Page::Main(Menu::new(items(seat, &self.account, context)));
    }

    pub fn close(&mut self) {
        self.page = Page::Closed;
    }

    pub fn is_open(&self) -> bool {
        !matches!(self.page, Page::Closed)
    }

    pub fn wants_text(&self) -> bool {
        matches!(self.page, Page::Code(_))
    }

    pub fn handle(&mut self, event: &Event, seat: &Seat, context: &mut Context) -> Transition {
        if let Page::Code(field) = &mut self.page
            && field.handle(event)
        {
            return Transition::Stay;
        }
        let Some(nav) = Nav::of(event) else { return Transition::Stay };
        match (&mut self.page, nav) {
            (Page::Main(_), Nav::Back) => self.close(),
            (_, Nav::Back) => self.open(seat, context),
            (Page::Main(menu), _) => {
                if let Some(choice) = menu.navigate(nav).cloned() {
                    return self.choose(choice, seat, context);
                }
            }
            (&mut Page::Published(order, ..), Nav::Left | Nav::Right) => {
                self.list(cycled(&ORDERS, order, nav == Nav::Right), context);
            }
            (Page::Published(_, menu, _), _) => {
                if let Some(code) = menu.navigate(nav).cloned() {
                    self.read(code, context);
                }
            }
            (Page::Pack(pack, menu), _) => {
                if let Some(level) = menu.navigate(nav).map(|&index| pack.levels[index].clone()) {
                    self.add(Ok(level), seat, context);
                }
            }
            (Page::Code(field), Nav::Confirm) => match field.text().parse() {
                Ok(code) => self.read(code, context),
                Err(reason) => context.notices.warn(format!("Sorry: {reason}.")),
            },
            _ => {}
        }
        Transition::Stay
    }

    fn choose(&mut self, choice: Choice, seat: &Seat, context: &mut Context) -> Transition {
        match choice {
            Choice::Daily => self.page = Page::MakingDaily(DailyLevel::today(&context.waker)),
            Choice::Published => self.list(ListOrder::Newest, context),
            Choice::Code => self.page = Page::Code(TextField::default()),
            Choice::Board => return self.board(seat, context),
            Choice::Watchers => switch_watchers(context),
            Choice::Lock(is_locked) => seat.set_locked(is_locked),
            Choice::PutOut(member) => {
                seat.put_out(&member);
                self.close();
            }
        }
        Transition::Stay
    }

    fn board(&mut self, seat: &Seat, context: &mut Context) -> Transition {
        let lobby = seat.room.state().lobby.clone();
        match seat.room.playlist.level(&lobby.listings[lobby.favourite()]) {
            Ok(level) => {
                // A round would begin unseen.
                seat.set_ready(false);
                self.close();
                return Transition::push(Boards::of(level, &self.account.leaderboard));
            }
            Err(_) => context.notices.warn("That level has gone from the server."),
        }
        Transition::Stay
    }

    fn list(&mut self, order: ListOrder, context: &Context) {
        let viewer = self.account.player.clone();
        let database = &self.account.host.database;
        let rows = database.ask(&context.waker, move |database| database.browse(order, viewer.key(), 0, MOST_LISTED));
        self.page = Page::Published(order, Menu::new([]), Some(rows));
    }

    fn read(&mut self, code: Code, context: &Context) {
        if let Some(service) = &self.account.publish_service {
            self.page = Page::ReadingPublished(service.open(&code, &context.waker));
        }
    }

    pub fn advance(&mut self, seat: &Seat, context: &mut Context) {
        let level = match &mut self.page {
            Page::Main(menu) => {
                let current = menu.current().cloned();
                menu.set_items(items(seat, &self.account, context));
                return menu.select(|choice| Some(choice) == current.as_ref());
            }
            Page::Published(_, menu, rows) => {
                if let Some(answer) = rows.as_ref().and_then(Pending::take) {
                    let item = |it: Listing| Item::new(it.code, it.name).value(format!("by {}", it.maker));
                    menu.set_items(context.answer(Some(answer)).into_iter().flatten().map(item));
                    *rows = None;
                }
                return;
            }
            Page::ReadingPublished(reading) => {
                match reading.take().map(|answer| answer.unwrap_or_else(|failure| Err(failure.to_string()))) {
                    Some(Ok(pack)) if pack.levels.len() > 1 => {
                        let items = pack.levels.iter().enumerate().map(|(index, it)| Item::new(index, &it.level.name));
                        self.page = Page::Pack(pack.clone(), Menu::new(items));
                        None
                    }
                    read => read.map(|read| read.map(|published| published.levels[0].clone())),
                }
            }
            Page::MakingDaily(daily) => daily.get(),
            Page::Pack(..) | Page::Code(_) | Page::Closed => None,
        };
        if let Some(level) = level {
            self.add(level, seat, context);
        }
    }

    fn add(&mut self, level: Result<LoadedLevel, String>, seat: &Seat, context: &mut Context) {
        match level.and_then(|level| seat.add_level(&level)) {
            Ok(()) => self.close(),
            Err(reason) => {
                context.notices.warn(format!("Sorry: {reason}."));
                self.open(seat, context);
            }
        }
    }

    pub fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        if !self.is_open() {
            return;
        }
        let (styles, buffer) = (context.styles(), surface.buffer());
        let (area, back) = (buffer.area, ("Esc", "back"));
        match &mut self.page {
            Page::Main(menu) => {
                Dialog::new("This room", &styles).hints(&[("Enter", "choose"), back]).draw_menu(menu, area, buffer);
            }
            Page::Published(order, menu, rows) => {
                let hints = [("Enter", "vote for it"), (styles.symbol("←→", "Left/Right"), "order"), back];
                let body = Dialog::new(heading(*order), &styles).body(LIST).hints(&hints).draw(area, buffer);
                menu.draw(&styles, body, buffer);
                if rows.is_none() && menu.current().is_none() {
                    Line::styled("There are none yet.", styles.dim).centered().render(body, buffer);
                }
            }
            Page::Pack(published, menu) => {
                let dialog = Dialog::new(&published.pack.title, &styles).hints(&[("Enter", "vote for it"), back]);
                dialog.draw_menu(menu, area, buffer);
            }
            Page::Code(field) => {
                let dialog = Dialog::new("The level's code", &styles).hints(&[("Enter", "vote for it"), back]);
                field.draw(&styles, dialog.body(FIELD).draw(area, buffer), buffer);
            }
            _ => _ = Dialog::new("", &styles).text("Fetching the level...").hints(&[back]).draw(area, buffer),
        }
    }
}

fn items(seat: &Seat, account: &Account, context: &Context) -> Vec<Item<Choice>> {
    let mut items = vec![Item::new(Choice::Daily, "Vote for the daily level")];
    if account.publish_service.is_some() {
        items.push(Item::new(Choice::Published, "Vote for a published level..."));
        items.push(Item::new(Choice::Code, "Vote for a level by its code..."));
    }
    items.push(Item::new(Choice::Board, "The next level's board"));
    items.push(Item::new(Choice::Watchers, watchers_label(context)));
    let lobby = &seat.room.state().lobby;
    if lobby.is_owner(&seat.member) {
        let is_locked = lobby.door.is_locked;
        items.push(Item::new(Choice::Lock(!is_locked), if is_locked { "Unlock the room" } else { "Lock the room" }));
        let others = lobby.players.iter().map(|player| &player.member).filter(|member| **member != seat.member);
        items.extend(others.map(|other| Item::new(Choice::PutOut(other.clone()), format!("Put {} out", other.name))));
    }
    items
}

fn heading(order: ListOrder) -> &'static str {
    match order {
        ListOrder::Newest => "Newest levels",
        ListOrder::MostLiked => "Most liked levels",
        ListOrder::Easiest => "Easiest levels",
        ListOrder::Hardest => "Hardest levels",
        ListOrder::Own => "Your levels",
    }
}
