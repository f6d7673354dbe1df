//! The way into rooms, and to watching whoever is online.

use std::sync::Arc;

use super::{RoomScreen, Watching};
use crate::online::{Account, Login, Member, RoomKind, RoomName};
use crate::ui::prelude::*;
use crate::ui::widgets::TextField;

const WIDTH: u16 = 52;
const LONGEST_NAME: usize = 24;
/// How many of those online the title has room to name.
const MOST_NAMED: usize = 3;

#[derive(Clone, PartialEq)]
enum Choice {
    Join(RoomKind, Option<RoomName>),
    Return(RoomKind, RoomName),
    Watch(String),
    Ask(Question),
}

/// What a typed name is for.
#[derive(Clone, Copy, PartialEq)]
enum Question {
    Join(RoomKind),
    Watch,
}

pub struct RoomList {
    account: Account,
    look: Look,
    menu: Menu<Choice>,
    asking: Option<(Question, TextField)>,
}

/// A line for the title, if anybody else is online or a room expects this player.
pub fn who_is_online(login: &Login) -> Option<String> {
    if let Some(room) = login.rooms_to_return_to().first() {
        return Some(format!("Your seat in {} is under Play together", room.name));
    }
    let others = others(login);
    let names = Vec::from_iter(others.iter().map(|member| &*member.name));
    match names.len() {
        0 => None,
        1..=MOST_NAMED => Some(format!("Online: {}", names.join(", "))),
        all => Some(format!("Online: {} and {} more", names[..MOST_NAMED - 1].join(", "), all + 1 - MOST_NAMED)),
    }
}

fn others(login: &Login) -> Vec<Arc<Member>> {
    login.presence.players().into_iter().filter(|member| member.name != login.member.name).collect()
}

impl RoomList {
    pub fn new(look: Look, account: Account) -> Self {
        Self { look, menu: Menu::new(items(&account.login)), asking: None, account }
    }

    fn choose(&mut self, choice: Choice, context: &mut Context) -> Transition {
        match choice {
            Choice::Ask(question) => self.asking = Some((question, TextField::default())),
            Choice::Watch(name) => return Transition::push(Watching::new(&name, self.account.login.clone())),
            Choice::Return(mode, name) => return self.choose(Choice::Join(mode, Some(name)), context),
            Choice::Join(mode, name) => match RoomScreen::join(mode, name.as_ref(), &self.account) {
                Ok(room) => return Transition::push(room),
                Err(reason) => context.notices.warn(format!("Sorry: {reason}.")),
            },
        }
        Transition::Stay
    }

    fn answer(&mut self, question: Question, name: &str, context: &mut Context) -> Transition {
        let choice = match (question, name.parse()) {
            (Question::Watch, _) => Choice::Watch(name.trim().into()),
            (Question::Join(mode), Ok(name)) => Choice::Join(mode, Some(name)),
            (Question::Join(_), Err(reason)) => {
                context.notices.warn(format!("Sorry: {reason}."));
                return Transition::Stay;
            }
        };
        self.asking = None;
        self.choose(choice, context)
    }
}

fn items(login: &Login) -> Vec<Item<Choice>> {
    let own = login.rooms_to_return_to();
    let back =
        own.iter().map(|it| Item::new(Choice::Return(it.mode, it.name.clone()), format!("Return to {}", it.name)));
    let mut items = Vec::from_iter(back);
    items.extend([
        Item::new(Choice::Join(RoomKind::Race, None), "Race anybody").value("2 to 8"),
        Item::new(Choice::Ask(Question::Join(RoomKind::Race)), "Race in a room by name..."),
        Item::new(Choice::Join(RoomKind::Coop, None), "Co-op with anybody").value("2 to 4"),
        Item::new(Choice::Ask(Question::Join(RoomKind::Coop)), "Co-op in a room by name..."),
        Item::new(Choice::Ask(Question::Watch), "Watch a player or a room by name..."),
    ]);
    for room in login.presence.public_rooms() {
        let lock = if room.state().lobby.door.is_locked { ", locked" } else { "" };
        let seats = format!("{}, {} of {}{lock}", room.mode.name(), room.occupants(), room.mode.seats());
        items.push(
            Item::new(Choice::Join(room.mode, Some(room.name.clone())), format!("Join {}", room.name)).value(seats),
        );
    }
    for member in others(login) {
        items.push(
            Item::new(Choice::Watch(member.name.clone()), format!("Watch {}", member.label())).value(member.doing()),
        );
    }
    items
}

impl Screen for RoomList {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        if let Some((question, field)) = &mut self.asking {
            match pressed(event).map(|key| key.code) {
                Some(KeyCode::Esc) => self.asking = None,
                Some(KeyCode::Enter) if !field.text().trim().is_empty() => {
                    let (question, name) = (*question, field.text().to_owned());
                    return self.answer(question, &name, context);
                }
                _ => _ = field.handle(event),
            }
            return Transition::Stay;
        }
        match Nav::of(event) {
            Some(Nav::Back) => Transition::Close,
            Some(nav) => {
                self.menu.navigate(nav).cloned().map_or(Transition::Stay, |choice| self.choose(choice, context))
            }
            None => Transition::Stay,
        }
    }

    /// The cursor stays on its row as others come and go.
    fn advance(&mut self, _: &mut Context) -> Transition {
        let current = self.menu.current().cloned();
        self.menu.set_items(items(&self.account.login));
        self.menu.select(|choice| Some(choice) == current.as_ref());
        Transition::Stay
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        let styles = context.styles();
        MenuBackdrop::new(self.look).draw(context, buffer);
        let dialog = Dialog::new("Play together", &styles);
        if let Some((question, field)) = &mut self.asking {
            let text = match question {
                Question::Join(_) => "The room's name. Whoever knows it can join.",
                Question::Watch => "The name of the player or the room.",
            };
            let dialog = dialog.text(Line::styled(text, styles.dim)).body(Size::new(LONGEST_NAME as u16 + 1, 1));
            let body = dialog.hints(&[("Enter", "go"), ("Esc", "back")]).draw(buffer.area, buffer);
            return field.draw(&styles, body, buffer);
        }
        let dialog = dialog.body(Size::new(WIDTH, self.menu.size().height));
        let body = dialog.hints(&[("Enter", "choose"), ("Esc", "back")]).draw(buffer.area, buffer);
        self.menu.draw(&styles, body, buffer);
    }

    fn wants_text(&self) -> bool {
        self.asking.is_some()
    }
}
