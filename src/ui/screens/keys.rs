//! Rebinding keys.

use crossterm::event::KeyModifiers;

use crate::platform::keyboard::{Action, Key};
use crate::ui::prelude::*;

pub struct KeysMenu {
    look: Look,
    /// The row with no action puts every key back.
    menu: Menu<Option<Action>>,
    waiting_for: Option<Action>,
}

impl KeysMenu {
    pub fn new(look: Look, context: &Context) -> Self {
        Self { look, menu: Menu::new(items(context)), waiting_for: None }
    }
}

fn items(context: &Context) -> Vec<Item<Option<Action>>> {
    let bindings = context.bindings();
    let row = |&action: &Action| Item::new(Some(action), action.label()).value(bindings.describe(action));
    let reset = Item::new(None, "Reset all keys").dimmed(context.settings().keys.is_empty());
    Action::ALL.iter().map(row).chain([reset]).collect()
}

fn rebind(action: Action, key: Key, context: &mut Context) {
    let mut bindings = context.bindings();
    let other = bindings.rebind(action, key);
    for action in other.into_iter().chain([action]) {
        let name = bindings.keys(action).first().map(Key::to_string);
        context.change_settings(move |settings| match &name {
            Some(name) => _ = settings.keys.insert(action, name.clone()),
            None => _ = settings.keys.remove(&action),
        });
    }
    if let Some(other) = other {
        let bindings = context.bindings();
        let (key, keys) = (bindings.hint(action), bindings.describe(other));
        context.notices.tell(format!("{key} was in use, so \"{}\" is now {keys}.", other.label()));
    }
}

impl Screen for KeysMenu {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        if let Some(action) = self.waiting_for {
            let Some(event) = pressed(event).filter(|key| !key.modifiers.contains(KeyModifiers::CONTROL)) else {
                return Transition::Stay;
            };
            match context.bindings().key_to_bind(event) {
                Some(_) if event.code == KeyCode::Esc => {}
                Some(key) => rebind(action, key, context),
                None => return Transition::Stay,
            }
            self.waiting_for = None;
        } else if let Some(nav) = Nav::of(event) {
            context.notices.dismiss();
            match self.menu.navigate(nav) {
                Some(&Some(action)) => self.waiting_for = Some(action),
                Some(None) => context.change_settings(|settings| settings.keys.clear()),
                None if nav == Nav::Back => return Transition::Close,
                None => {}
            }
        }
        self.menu.set_items(items(context));
        Transition::Stay
    }

    /// Shift by itself, and a key's place, come only with releases.
    fn wants_releases(&self) -> bool {
        self.waiting_for.is_some()
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        let styles = context.styles();
        MenuBackdrop::new(self.look).draw(context, buffer);
        if let Some(action) = self.waiting_for {
            let dialog = Dialog::new(action.label(), &styles).text("Press the new key.");
            dialog.hints(&[("Esc", "cancel")]).draw(buffer.area, buffer);
            return;
        }
        let size = self.menu.size();
        let height = size.height.min(buffer.area.height - 6);
        let dialog = Dialog::new("Keys", &styles).body(Size::new(size.width.max(44), height));
        let body = dialog.hints(&[("Enter", "change"), ("Esc", "back")]).draw(buffer.area, buffer);
        self.menu.draw(&styles, body, buffer);
    }
}
