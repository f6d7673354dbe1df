//! A player's name and keys on a server: the first visit's question, a change of name, and adding another machine.

use std::sync::Arc;
use std::time::Instant;

use super::Title;
use crate::game::store::{Player, check_name};
use crate::online::database::{Code, Failure, Pending};
use crate::online::{Account, Admitted, Host, LINK_CODE_LIFETIME, PlayerData, Suggestion, Visit};
use crate::ui::prelude::*;
use crate::ui::widgets::TextField;

const FIELD: Size = Size::new(24, 1);

/// Opens what a player came for, once they are logged in.
pub type Destination = Box<dyn FnOnce(Account, &mut Context) -> Box<dyn Screen>>;

#[derive(Clone, Copy)]
enum Choice {
    Rename,
    ShowCode,
    TypeCode,
}

enum Page {
    Menu(Menu<Choice>),
    Name(TextField),
    ShowCode(Code),
    TypeCode(TextField),
}

/// It takes the title's place and does not open over it, since a new name needs the old log-in to be dropped.
pub struct AccountScreen {
    host: Arc<Host>,
    visit: Arc<Visit>,
    /// Under their present name, or the suggested one.
    player: Player,
    /// `None` on a first visit.
    account: Option<Account>,
    /// `None` for the title.
    destination: Option<Destination>,
    page: Page,
    /// Why the last answer would not do.
    problem: Option<String>,
    request: Option<Pending<Admitted>>,
    /// A newcomer's name that is being stored.
    unstored: Option<Player>,
    /// Why it could not be.
    failure: Option<Failure>,
}

impl AccountScreen {
    /// Asks a newcomer's name. Until they answer, no other player sees them.
    pub fn first_visit(host: Arc<Host>, visit: Arc<Visit>, suggestion: Suggestion, destination: Destination) -> Self {
        let Suggestion { player, reason } = suggestion;
        let page = Page::Name(TextField::new(player.name()));
        Self { destination: Some(destination), problem: reason, ..Self::at(page, host, visit, player) }
    }

    pub fn new(account: Account) -> Self {
        let (host, visit, player) = (account.host.clone(), account.visit.clone(), account.player.clone());
        let page = if player.key().is_some() { menu() } else { Page::Name(TextField::new(player.name())) };
        Self { account: Some(account), ..Self::at(page, host, visit, player) }
    }

    fn at(page: Page, host: Arc<Host>, visit: Arc<Visit>, player: Player) -> Self {
        let (account, destination, problem, request, unstored, failure) = (None, None, None, None, None, None);
        Self { host, visit, player, account, destination, page, problem, request, unstored, failure }
    }

    /// Whether Tab leads between the name and a code, as it does for a new key.
    fn offers_code(&self) -> bool {
        self.account.is_none() && self.player.key().is_some()
    }

    fn turn_to(&mut self, choice: Choice) {
        self.problem = None;
        self.page = match (choice, self.player.key()) {
            (Choice::ShowCode, Some(key)) => Page::ShowCode(self.host.link_codes.offer(key, Instant::now())),
            (Choice::TypeCode, Some(_)) => Page::TypeCode(TextField::default()),
            _ => Page::Name(TextField::new(self.player.name())),
        };
    }

    fn go_back(&mut self, context: &Context) -> Transition {
        match (&self.page, self.account.clone()) {
            (Page::TypeCode(_), None) => self.turn_to(Choice::Rename),
            (_, None) => return Transition::Close,
            (page, Some(account)) if matches!(page, Page::Menu(_)) || self.player.key().is_none() => {
                return Transition::replace(Title::of_server(account, context));
            }
            _ => (self.page, self.problem) = (menu(), None),
        }
        Transition::Stay
    }

    fn submit(&mut self, context: &Context) -> Result<Pending<Admitted>, String> {
        let (host, database, waker) = (self.host.clone(), &self.host.database, &context.waker);
        match (&self.page, self.player.key().map(String::from)) {
            (Page::TypeCode(field), Some(key)) => {
                let visit = self.visit.clone();
                let first = host.link_codes.redeem(field.text(), &key, visit.visitor.address, Instant::now())?;
                Ok(database.change(waker, move |_| host.link(&first, &key, &visit)))
            }
            (Page::Name(field), key @ Some(_)) => {
                let player = Player::stored(&check_name(field.text())?, key);
                self.unstored = self.account.is_none().then(|| player.clone());
                Ok(database.change(waker, move |_| host.take_name(player)))
            }
            (Page::Name(field), None) => {
                let player = Player::stored(&check_name(field.text())?, None);
                Ok(database.ask(waker, move |_| host.borrow_name(player)))
            }
            _ => Err("there is nothing to answer".into()),
        }
    }

    fn log_in(&mut self, data: PlayerData, context: &mut Context) -> Transition {
        if let Some(failure) = self.failure.take() {
            context.notices.warn(format!("That name could not be saved: {failure}. You will be asked again."));
        }
        self.account = None;
        let account = context.log_in(&self.host, self.visit.clone(), data);
        Transition::Replace(match self.destination.take() {
            Some(destination) => destination(account, context),
            None => Title::of_server(account, context).into(),
        })
    }

    /// The heading, the words under it and the keys.
    fn wording(&self, styles: &Styles) -> (&'static str, Text<'static>, Vec<(&'static str, &'static str)>) {
        let back = ("Esc", "back");
        match &self.page {
            Page::Menu(_) => {
                ("Name and keys", format!("You are {}.", self.player.name()).into(), vec![("Enter", "choose"), back])
            }
            Page::Name(_) => {
                let mut text = Text::from("Everybody here will see it.\nYou can change it later.");
                if self.player.key().is_none() {
                    text.push_line(Line::styled("With no SSH key you are a guest.", styles.dim));
                }
                let other = self.offers_code().then_some(("Tab", "I have a code"));
                let leave = if self.account.is_some() { back } else { ("Esc", "quit") };
                ("Your name", text, [("Enter", "accept")].into_iter().chain(other).chain([leave]).collect())
            }
            Page::ShowCode(code) => {
                let minutes = LINK_CODE_LIFETIME.as_secs() / 60;
                let text = Text::from(vec![
                    Line::from("Connect from the other machine, and type this code there."),
                    Line::styled(code.to_string(), styles.title),
                    Line::styled(format!("It works once, for {minutes} minutes."), styles.dim),
                    Line::styled("Whoever types it can play as you for good.", styles.dim),
                ]);
                ("Add another machine", text.centered(), vec![back])
            }
            Page::TypeCode(_) => {
                let text = "Your other machine shows one under Name and keys.\n\
                            This key and all that it has done then join that player.\n\
                            Never type a code that somebody else gives you.";
                ("Type a code", text.into(), vec![("Enter", "join"), back])
            }
        }
    }
}

fn menu() -> Page {
    Page::Menu(Menu::new([
        Item::new(Choice::Rename, "Change my name"),
        Item::new(Choice::ShowCode, "Add another machine"),
        Item::new(Choice::TypeCode, "Type a code from another machine"),
    ]))
}

impl Screen for AccountScreen {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        if self.request.is_some() {
            return Transition::Stay;
        }
        if let Page::Name(field) | Page::TypeCode(field) = &mut self.page
            && field.handle(event)
        {
            return Transition::Stay;
        }
        if self.offers_code() && pressed(event).is_some_and(|key| key.code == KeyCode::Tab) {
            self.turn_to(if matches!(self.page, Page::Name(_)) { Choice::TypeCode } else { Choice::Rename });
            return Transition::Stay;
        }
        match (Nav::of(event), &mut self.page) {
            (Some(Nav::Back), _) | (Some(Nav::Confirm), Page::ShowCode(_)) => return self.go_back(context),
            (Some(nav), Page::Menu(menu)) => {
                if let Some(&choice) = menu.navigate(nav) {
                    self.turn_to(choice);
                }
            }
            (Some(Nav::Confirm), _) => match self.submit(context) {
                Ok(request) => (self.request, self.problem) = (Some(request), None),
                Err(reason) => self.problem = Some(reason),
            },
            _ => {}
        }
        Transition::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        let Some(answer) = self.request.as_ref().and_then(Pending::take) else { return Transition::Stay };
        self.request = None;
        match (answer, self.unstored.take()) {
            (Ok(Ok(data)), _) => return self.log_in(data, context),
            (Ok(Err(reason)), _) => (self.problem, self.failure) = (Some(reason), None),
            // A full disk must not keep newcomers from playing.
            (Err(failure), Some(player)) => {
                let host = self.host.clone();
                self.request = Some(self.host.database.ask(&context.waker, move |_| host.borrow_name(player)));
                self.failure = Some(failure);
            }
            (Err(failure), None) => (self.problem, self.failure) = (Some(failure.to_string()), None),
        }
        Transition::Stay
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        let (styles, area) = (context.styles(), buffer.area);
        MenuBackdrop::new(Look::default()).draw(context, buffer);
        let (title, mut text, keys) = self.wording(&styles);
        text.extend(self.problem.iter().map(|problem| Line::styled(format!("Sorry, {problem}."), styles.error)));
        text.extend(self.request.iter().map(|_| Line::styled("One moment...", styles.dim)));
        let dialog = Dialog::new(title, &styles).text(text).hints(&keys);
        match &mut self.page {
            Page::Menu(menu) => dialog.draw_menu(menu, area, buffer),
            Page::ShowCode(_) => _ = dialog.draw(area, buffer),
            Page::Name(field) | Page::TypeCode(field) => {
                field.draw(&styles, dialog.body(FIELD).draw(area, buffer), buffer);
            }
        }
    }

    fn wants_text(&self) -> bool {
        matches!(self.page, Page::Name(_) | Page::TypeCode(_))
    }
}
