//! The assists screen. Each change is saved, and reaches a game in play.

use super::settings::{draw_page, on_or_off};
use crate::game::store::Assistance;
use crate::ui::prelude::*;
use crate::ui::widgets::cycled;

const SPEEDS: [u8; 6] = [50, 60, 70, 80, 90, 100];
const EXTRA_DASHES: [u32; 4] = [0, 1, 2, Assistance::ENDLESS_DASHES];

const WELCOME: &str = "Play the way that suits you. Levels and gems\nare kept; best times and scores are not.";

#[derive(Clone, Copy)]
enum Row {
    Speed,
    Invincible,
    ExtraDashes,
    AlwaysRun,
    Skipping,
}

pub struct AssistsMenu {
    look: Look,
    menu: Menu<Row>,
}

impl AssistsMenu {
    pub fn new(look: Look, context: &Context) -> Self {
        Self { look, menu: Menu::new(items(context.settings().assists)) }
    }
}

fn items(chosen: Assistance) -> [Item<Row>; 5] {
    let dashes = match chosen.extra_dashes {
        0 => "none".into(),
        Assistance::ENDLESS_DASHES.. => "endless".into(),
        count => count.to_string(),
    };
    [
        Item::new(Row::Speed, "Game speed").value(format!("{}%", chosen.speed())),
        Item::new(Row::Invincible, "Invincibility").value(on_or_off(chosen.invincible)),
        Item::new(Row::ExtraDashes, "Extra dashes").value(dashes),
        Item::new(Row::AlwaysRun, "Always run").value(on_or_off(chosen.always_run)),
        Item::new(Row::Skipping, "Skip levels").value(on_or_off(chosen.skipping)),
    ]
}

impl Row {
    fn explanation(self) -> &'static str {
        match self {
            Self::Speed => "Slows everything down, for more time to react.",
            Self::Invincible => "Nothing hurts, and pits and lava throw you back.",
            Self::ExtraDashes => "More dashes between landings, in levels where you can dash.",
            Self::AlwaysRun => "You run with no key held. The run key makes you walk.",
            Self::Skipping => "The pause menu offers to skip the level. You can come back to it.",
        }
    }

    fn change(self, forward: bool, chosen: &mut Assistance) {
        match self {
            Self::Speed => chosen.set_speed(cycled(&SPEEDS, chosen.speed(), forward)),
            Self::Invincible => chosen.invincible ^= true,
            Self::ExtraDashes => chosen.extra_dashes = cycled(&EXTRA_DASHES, chosen.extra_dashes, forward),
            Self::AlwaysRun => chosen.always_run ^= true,
            Self::Skipping => chosen.skipping ^= true,
        }
    }
}

impl Screen for AssistsMenu {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        let (Some(nav), Some(&row)) = (Nav::of(event), self.menu.current()) else { return Transition::Stay };
        match nav {
            Nav::Back => return Transition::Close,
            Nav::Confirm | Nav::Right | Nav::Left => {
                let mut chosen = context.settings().assists;
                row.change(nav != Nav::Left, &mut chosen);
                context.change_settings(move |settings| settings.assists = chosen);
                self.menu.set_items(items(chosen));
            }
            _ => _ = self.menu.navigate(nav),
        }
        Transition::Stay
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        let explanation = self.menu.current().map_or("", |row| row.explanation());
        MenuBackdrop::new(self.look).draw(context, buffer);
        draw_page(
            Dialog::new("Assists", &context.styles()).text(WELCOME),
            &mut self.menu,
            explanation,
            context,
            buffer,
        );
    }
}
