//! The title menu of a pack.

use std::sync::Arc;

use super::levels::LevelSelect;
use super::map::WorldMap;
use super::published::{Browser, OwnShelf, Publisher};
use super::{AccountScreen, Daily};
use crate::game::content::PackContent;
use crate::game::level::Pack;
use crate::online::Account;
use crate::platform::keyboard::Action;
use crate::sim::Form;
use crate::ui::prelude::*;
use crate::ui::screens::editor::EditorMenu;
use crate::ui::screens::together::{Boards, RoomList, who_is_online};
use crate::ui::screens::{Credits, Help, PackPosition, Playthrough, SettingsMenu};

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Continue,
    NewGame,
    Map,
    Levels,
    Together,
    Boards,
    Daily,
    SavedLevels,
    Published,
    Shelf,
    Editor,
    Account,
    Settings,
    Help,
    Credits,
    Quit,
}

pub struct Title {
    pack: Arc<Pack>,
    /// On a server.
    account: Option<Account>,
    /// Whether it was opened from the list of saved levels, and so leads back there.
    nested: bool,
    menu: Menu<Choice>,
    /// The game to continue, and the look of where it stands.
    saved: Option<Playthrough>,
    look: Look,
    content: PackContent,
    confirming_new_game: bool,
}

impl Title {
    pub fn new(pack: Arc<Pack>, context: &Context) -> Self {
        Self::open(pack, None, false, context)
    }

    pub fn of_server(account: Account, context: &Context) -> Self {
        Self::open(account.served.pack(), Some(account), false, context)
    }

    pub(super) fn open(pack: Arc<Pack>, account: Option<Account>, nested: bool, context: &Context) -> Self {
        let saved = Playthrough::saved(&pack, context);
        let level = pack.levels.get(saved.as_ref().map_or(0, |playthrough| playthrough.position.index));
        let level = level.and_then(|level| context.library.shared.level(&pack, level).ok()).map(|loaded| loaded.level);
        let place = level.as_ref().map_or(String::new(), |level| level.name.chars().take(20).collect());
        let has_shelf = account.as_ref().is_some_and(|account| account.shelf.is_some());
        let unsaved = || if EditorMenu::has_recovered_work(context) { "unsaved work" } else { "" };
        let items = [
            saved.is_some().then(|| Item::new(Choice::Continue, "Continue").value(place)),
            Some(Item::new(Choice::NewGame, "New game")),
            WorldMap::suits(&pack).then(|| Item::new(Choice::Map, "World map")),
            Some(Item::new(Choice::Levels, if account.is_some() { "Levels and times" } else { "Levels" })),
            account.is_some().then(|| Item::new(Choice::Together, "Play together")),
            account.is_some().then(|| Item::new(Choice::Boards, "Boards")),
            (!nested).then(|| Item::new(Choice::Daily, "Daily level")),
            (account.is_none() && !nested).then(|| Item::new(Choice::SavedLevels, "Saved levels")),
            (account.is_none() && !nested).then(|| Item::new(Choice::Editor, "Editor").value(unsaved())),
            account.as_ref().and_then(Publisher::of).map(|_| Item::new(Choice::Published, "Published levels")),
            has_shelf.then(|| Item::new(Choice::Shelf, "Your shelf").value(unsaved())),
            account.is_some().then(|| Item::new(Choice::Account, "Name and keys")),
            has_seen_credits(&pack, context).then(|| Item::new(Choice::Credits, "Credits")),
            Some(Item::new(Choice::Settings, "Settings")),
            Some(Item::new(Choice::Help, "Help")),
            Some(Item::new(Choice::Quit, if nested { "Back" } else { "Quit" })),
        ];
        let look = level.map_or(Look::default(), |level| level.look);
        Self {
            content: pack.content(),
            pack,
            account,
            nested,
            menu: Menu::new(items.into_iter().flatten()),
            saved,
            look,
            confirming_new_game: false,
        }
    }

    fn reopen(&mut self, pack: Arc<Pack>, context: &Context) {
        let chosen = self.menu.current().copied().filter(|&choice| choice != Choice::NewGame);
        *self = Self::open(pack, self.account.take(), self.nested, context);
        self.menu.select(|&choice| Some(choice) == chosen);
    }

    /// A server's levels may have come and gone since the menu was opened.
    fn follow_served(&mut self, context: &Context) {
        let served = self.account.as_ref().map(|account| account.served.pack());
        if let Some(pack) = served.filter(|pack| !Arc::ptr_eq(pack, &self.pack)) {
            self.reopen(pack, context);
        }
    }

    fn server_screen(&self, choice: Choice, context: &Context) -> Option<Box<dyn Screen>> {
        let account = self.account.as_ref()?;
        Some(match choice {
            Choice::Together => RoomList::new(self.look, account.clone()).into(),
            Choice::Boards => Boards::all(&account.served, &account.leaderboard).into(),
            Choice::Published => Browser::new(Publisher::of(account)?, context).into(),
            Choice::Shelf => OwnShelf::new(account, context)?.into(),
            _ => return None,
        })
    }

    fn choose(&mut self, choice: Choice, context: &mut Context) -> Transition {
        self.follow_served(context);
        match choice {
            Choice::Continue => {
                self.saved.clone().map_or(Transition::Stay, |playthrough| playthrough.next_screen().push(context))
            }
            Choice::NewGame
                if self.saved.as_ref().is_some_and(Playthrough::has_come_far) && !self.confirming_new_game =>
            {
                self.confirming_new_game = true;
                Transition::Stay
            }
            Choice::NewGame => {
                self.confirming_new_game = false;
                Playthrough::new(&self.pack, context)
                    .map_or(Transition::Stay, |playthrough| playthrough.begin(context).push(context))
            }
            Choice::Levels => Transition::push(LevelSelect::of_pack(&self.pack, context)),
            Choice::Map if WorldMap::suits(&self.pack) => Transition::push(WorldMap::new(&self.pack, context)),
            Choice::Map => Transition::Stay,
            Choice::Together | Choice::Boards | Choice::Published | Choice::Shelf => {
                self.server_screen(choice, context).map_or(Transition::Stay, Transition::Push)
            }
            Choice::Account => {
                self.account.clone().map(AccountScreen::new).map_or(Transition::Stay, Transition::replace)
            }
            Choice::Daily => Transition::push(Daily::new(context)),
            Choice::SavedLevels => Transition::push(LevelSelect::saved(context)),
            Choice::Editor => Transition::push(EditorMenu::new(context)),
            Choice::Settings => Transition::push(SettingsMenu::new(self.look, context)),
            Choice::Help => Transition::push(Help::new(self.look)),
            Choice::Credits => Credits::before(&self.pack, None).map_or(Transition::Stay, |it| it.push(context)),
            Choice::Quit => Transition::Close,
        }
    }
}

/// Before that they would give the story away.
fn has_seen_credits(pack: &Arc<Pack>, context: &Context) -> bool {
    let is_won = || {
        let last = PackPosition::all(pack).into_iter().rfind(|position| !position.listing().is_extra())?;
        Some(last.progress(context)?.has_passed(&last.listing().file))
    };
    !pack.credits.is_empty() && is_won() == Some(true)
}

impl Screen for Title {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        let choice = match (Nav::of(event), self.confirming_new_game) {
            (Some(Nav::Confirm), true) => Some(Choice::NewGame),
            (Some(Nav::Back), true) => {
                self.confirming_new_game = false;
                None
            }
            (_, true) => None,
            // Esc is pressed once too often on the way out of a menu, so it only points at Quit.
            (Some(Nav::Back), _) if !self.nested && pressed(event).is_some_and(|key| key.code.as_char().is_none()) => {
                self.menu.select(|&choice| choice == Choice::Quit);
                None
            }
            (Some(Nav::Back), _) => Some(Choice::Quit),
            (Some(nav), _) => self.menu.navigate(nav).copied(),
            (None, _) => match pressed(event).and_then(|key| context.bindings().action(key)) {
                Some(Action::Help) => Some(Choice::Help),
                Some(Action::Renderer) => {
                    context.switch_painter();
                    None
                }
                _ => None,
            },
        };
        choice.map_or(Transition::Stay, |choice| self.choose(choice, context))
    }

    fn content(&self) -> Option<&PackContent> {
        Some(&self.content)
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        let styles = context.styles();
        let form = self.saved.as_ref().map_or(Form::Small, |playthrough| playthrough.entry().form);
        let area = MenuBackdrop::new(self.look).with_hero(form, "wave").with_logo().draw(context, buffer);
        if self.confirming_new_game {
            let text = "This replaces your saved game.\nCleared levels and bests are kept.";
            let dialog = Dialog::new("New game?", &styles).text(text);
            dialog.hints(&[("Enter", "start again"), ("Esc", "back")]).draw(area, buffer);
            return;
        }
        let size = self.menu.size();
        let has_logo = area.y > buffer.area.y;
        let title = if has_logo && self.pack.title == "Tilehop" { "" } else { &self.pack.title };
        let mut dialog = Dialog::new(title, &styles).body(Size { width: size.width.max(24), ..size });
        if let Some(account) = &self.account {
            let standing = match (account.player.key(), account.is_saved) {
                (None, _) => "Guest (no saves):",
                (Some(_), false) => "No room for your save:",
                (Some(_), true) => "Welcome,",
            };
            let message = account.message_of_the_day.as_deref().map(|text| Line::styled(text, styles.accent));
            let welcome = Line::styled(format!("{standing} {}", account.player.name()), styles.dim);
            let online = who_is_online(&account.login).map(|names| Line::styled(names, styles.good));
            dialog = dialog.text(Text::from_iter([welcome].into_iter().chain(message).chain(online)).centered());
        }
        let body = dialog.hints(&[(styles.symbol("↑↓", "Up/Down"), "move"), ("Enter", "choose")]).draw(area, buffer);
        self.menu.draw(&styles, body, buffer);
    }

    fn uncovered(&mut self, context: &mut Context) {
        self.reopen(self.pack.clone(), context);
    }
}
