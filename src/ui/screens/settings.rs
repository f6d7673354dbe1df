//! The settings screen. Each change shows at once and is saved.

use super::assists::AssistsMenu;
use super::keys::KeysMenu;
use super::painters::{PainterMenu, change_painter, painter_name};
use crate::game::config::View;
use crate::game::sound::Cue;
use crate::game::store::GhostChoice;
use crate::platform::keyboard::KeyMode;
use crate::support::ColorDepth;
use crate::ui::prelude::*;
use crate::ui::widgets::cycled;

const WIDTH: u16 = 44;
const EXPLANATION_ROWS: u16 = 2;
const VOLUME_STEP: u8 = 10;

#[derive(Clone, Copy)]
enum Row {
    KeyMode,
    Keys,
    Color,
    Painter,
    View,
    Shake,
    Flash,
    Volume,
    Music,
    Mute,
    Bell,
    Ghost,
    Others,
    Watchers,
    Assists,
}

pub struct SettingsMenu {
    look: Look,
    menu: Menu<Row>,
}

impl SettingsMenu {
    pub fn new(look: Look, context: &Context) -> Self {
        Self { look, menu: Menu::new(items(context)) }
    }
}

fn items(context: &Context) -> Vec<Item<Row>> {
    let (settings, flags, loudness) = (context.settings(), context.flags, context.loudness());
    let shown = |chosen: bool, name: &str| if chosen { name.to_owned() } else { format!("auto ({name})") };
    let mode = match context.key_mode() {
        KeyMode::Release => "release",
        KeyMode::Hold => "hold",
        KeyMode::Latch => "latch",
    };
    let depth = match context.depth() {
        ColorDepth::TrueColor => "truecolor",
        ColorDepth::Ansi256 => "256 colours",
        ColorDepth::Ansi16 => "16 colours",
        ColorDepth::None => "none",
    };
    let volume = |row, label, volume: f32| {
        Item::new(row, label).value(format!("{:.0}%", volume * 100.0)).dimmed(!context.sound.has_speaker())
    };
    let view = flags.view.or(settings.view).unwrap_or_default();
    let (across, down) = context.tiles_in(context.view());
    let mut items = vec![
        Item::new(Row::KeyMode, "Key mode").value(shown(flags.key_mode.unwrap_or(settings.key_mode).is_some(), mode)),
        Item::new(Row::Keys, "Keys").value("change..."),
        Item::new(Row::Color, "Colour").value(shown(flags.color.unwrap_or(settings.color).is_some(), depth)),
        Item::new(Row::Painter, "Painter").value(painter_name(context)),
        Item::new(Row::View, "View").value(format!("{} ({across} by {down})", view.name())),
        Item::new(Row::Shake, "Shaking").value(on_or_off(context.effects().shake)),
        Item::new(Row::Flash, "Flashing").value(on_or_off(context.effects().flash)),
        volume(Row::Volume, "Volume", loudness.volume),
        volume(Row::Music, "Music", loudness.music_volume),
        Item::new(Row::Bell, "Terminal bell").value(on_or_off(loudness.bell)),
        Item::new(Row::Mute, "Mute").value(on_or_off(loudness.muted)),
        Item::new(Row::Ghost, "Ghost").value(ghost_name(settings.ghost)),
        Item::new(Row::Assists, "Assists").value("change..."),
    ];
    if !context.is_local() {
        items.push(Item::new(Row::Others, "Other players").value(if settings.hides_others {
            "hidden"
        } else {
            "shown"
        }));
        let watchers = if settings.refuses_watchers { "refused" } else { "allowed" };
        items.push(Item::new(Row::Watchers, "Watchers").value(watchers));
    }
    items
}

pub(super) fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

pub fn ghost_name(ghost: GhostChoice) -> &'static str {
    match ghost {
        GhostChoice::Own => "your best",
        GhostChoice::Record => "the record",
        GhostChoice::Off => "off",
    }
}

pub fn change_ghost(forward: bool, context: &mut Context) {
    let on_server = !context.is_local();
    let choices = [GhostChoice::Own, GhostChoice::Record, GhostChoice::Off];
    let choices = Vec::from_iter(choices.into_iter().filter(|&choice| on_server || choice != GhostChoice::Record));
    let ghost = cycled(&choices, context.settings().ghost, forward);
    context.change_settings(move |settings| settings.ghost = ghost);
}

fn explanation(row: Row, context: &Context) -> &'static str {
    match row {
        Row::KeyMode => match context.key_mode() {
            KeyMode::Release => "Your terminal reports when a key is let go, so keys work as in any game.",
            KeyMode::Hold => "A direction lasts while its key repeats. Running is a toggle.",
            KeyMode::Latch => "A direction lasts until another key changes it. Running is a toggle.",
        },
        Row::Keys => "Choose the key for each action.",
        Row::Color => "If the picture looks wrong, try fewer.",
        Row::Painter => "Enter shows them side by side. Finer ones are sharper, if your terminal has them.",
        Row::View if context.tiles_in(View::Close) == context.tiles_in(View::Wide) => {
            "How many tiles show. Close and wide are the same with this window and painter."
        }
        Row::View => "How many tiles show. Close has larger art, and wide shows more of the way.",
        Row::Shake => "The view shakes at a heavy blow, and what is about to strike trembles.",
        Row::Flash => "Off, nothing flashes or blinks. What would is tinted steadily instead.",
        Row::Volume | Row::Music if !context.sound.has_speaker() => {
            "Sound does not cross SSH, but the terminal bell does."
        }
        Row::Volume => "How loud the sound effects are.",
        Row::Music => "How loud the music is.",
        Row::Bell => "Rings for power-ups, hits, checkpoints and the end of a level.",
        Row::Mute => "Silences the effects, the music and the bell.",
        Row::Ghost => "An earlier run to race, when you start a level small and from its beginning.",
        Row::Others => "Those who are in your level appear as pale figures. They touch nothing.",
        Row::Watchers => "Whether others on the server may watch you, and any room that you are in.",
        Row::Assists => "A slower game, invincibility, extra dashes, and more.",
    }
}

/// In per cent.
fn stepped(volume: f32, louder: bool) -> u8 {
    let now = (volume * 100.0).round() as u8;
    if louder { (now + VOLUME_STEP).min(100) } else { now.saturating_sub(VOLUME_STEP) }
}

fn change(row: Row, forward: bool, context: &mut Context) {
    let loudness = context.loudness();
    match row {
        Row::KeyMode => {
            let modes = [None, Some(KeyMode::Hold), Some(KeyMode::Latch), Some(KeyMode::Release)];
            let modes = &modes[..modes.len() - usize::from(!context.terminal.capabilities.key_releases)];
            let mode = cycled(modes, context.flags.key_mode.take().unwrap_or(context.settings().key_mode), forward);
            context.change_settings(move |settings| settings.key_mode = mode);
        }
        Row::Color => {
            use ColorDepth::{Ansi16, Ansi256, TrueColor};
            let depths = [None, Some(TrueColor), Some(Ansi256), Some(Ansi16), Some(ColorDepth::None)];
            let depth = cycled(&depths, context.flags.color.take().unwrap_or(context.settings().color), forward);
            context.change_settings(move |settings| settings.color = depth);
        }
        Row::Painter => change_painter(forward, context),
        Row::View => {
            let views = [None, Some(View::Close), Some(View::Wide)];
            context.choose_view(cycled(&views, context.flags.view.or(context.settings().view), forward));
        }
        Row::Shake => {
            let shake = !context.effects().shake;
            context.change_settings(move |settings| settings.shake = Some(shake));
        }
        Row::Flash => {
            let flash = !context.effects().flash;
            context.change_settings(move |settings| settings.flash = Some(flash));
        }
        Row::Volume => {
            let volume = stepped(loudness.volume, forward);
            context.change_settings(move |settings| settings.volume = Some(volume));
            context.play(Cue::Coin);
        }
        Row::Music => {
            let volume = stepped(loudness.music_volume, forward);
            context.change_settings(move |settings| settings.music_volume = Some(volume));
        }
        Row::Bell => {
            context.change_settings(move |settings| settings.bell = Some(!loudness.bell));
            context.play(Cue::Checkpoint);
        }
        Row::Mute => context.change_settings(move |settings| settings.muted = Some(!loudness.muted)),
        Row::Ghost => change_ghost(forward, context),
        Row::Others => {
            let hides = !context.settings().hides_others;
            context.change_settings(move |settings| settings.hides_others = hides);
        }
        Row::Watchers => super::switch_watchers(context),
        Row::Keys | Row::Assists => {}
    }
}

impl Screen for SettingsMenu {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        let (Some(nav), Some(&row)) = (Nav::of(event), self.menu.current()) else { return Transition::Stay };
        match (nav, row) {
            (Nav::Back, _) => return Transition::Close,
            (Nav::Confirm | Nav::Right, Row::Keys) => return Transition::push(KeysMenu::new(self.look, context)),
            (Nav::Confirm | Nav::Right, Row::Assists) => return Transition::push(AssistsMenu::new(self.look, context)),
            (Nav::Confirm, Row::Painter) => return Transition::push(PainterMenu { look: self.look }),
            (Nav::Confirm | Nav::Right | Nav::Left, _) => change(row, nav != Nav::Left, context),
            _ => _ = self.menu.navigate(nav),
        }
        self.menu.set_items(items(context));
        Transition::Stay
    }

    fn uncovered(&mut self, context: &mut Context) {
        self.menu.set_items(items(context));
    }

    fn music(&self) -> Option<&str> {
        matches!(self.menu.current(), Some(Row::Music)).then(|| self.look.theme.name())
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        let explanation = self.menu.current().map_or("", |&row| explanation(row, context));
        MenuBackdrop::new(self.look).draw(context, buffer);
        draw_page(Dialog::new("Settings", &context.styles()), &mut self.menu, explanation, context, buffer);
    }
}

/// Fills `dialog` with a menu of values to change, over a few words on the one at the cursor.
pub(super) fn draw_page<T>(
    dialog: Dialog,
    menu: &mut Menu<T>,
    explanation: &str,
    context: &Context,
    buffer: &mut Buffer,
) {
    let (styles, rows) = (context.styles(), menu.size().height);
    let dialog = dialog.body(Size::new(WIDTH, rows + 1 + EXPLANATION_ROWS));
    let body =
        dialog.hints(&[(styles.symbol("←→", "Left/Right"), "change"), ("Esc", "back")]).draw(buffer.area, buffer);
    menu.draw(&styles, Rect { height: rows, ..body }.intersection(body), buffer);
    let below = Rect { y: body.y + rows + 1, height: EXPLANATION_ROWS, ..body }.intersection(body);
    Paragraph::new(explanation).style(styles.dim).centered().wrap(Wrap { trim: true }).render(below, buffer);
}
