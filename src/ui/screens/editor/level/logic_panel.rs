//! The list of a level's `[[logic]]`, and the form for one of them.

use super::Editor;
use super::panels::Panel;
use crate::game::edit::Header;
use crate::game::level::logic_entries;
use crate::sim::{BitSet, Channel, Logic, Value};
use crate::ui::prelude::*;
use crate::ui::screens::editor::sheet::{Control, Reply, Row, Sheet, SheetState};

/// Room for every channel.
const LONGEST_LIST: usize = 4 * Logic::MOST;

#[derive(Default)]
pub struct LogicPanel {
    /// The place in the list of the one whose form is open.
    open: Option<usize>,
    pub state: SheetState,
}

#[derive(Clone, Copy)]
pub enum Field {
    Open(usize),
    Add,
    Channel,
    Channels(fn(&mut Logic) -> &mut BitSet),
    Counter,
    Seconds(fn(&mut Logic) -> &mut f64),
    Remove,
}

impl LogicPanel {
    pub fn sheet(&self, list: &[Logic]) -> Sheet<Field> {
        self.open.and_then(|place| list.get(place)).map_or_else(|| list_sheet(list), |&logic| form(logic))
    }
}

fn list_sheet(list: &[Logic]) -> Sheet<Field> {
    let row = |(place, logic): (usize, &Logic)| {
        let entries = logic_entries(logic).into_iter().skip(1);
        let words = Vec::from_iter(entries.filter_map(|(key, value)| Some(format!("{key} {}", value?)))).join(", ");
        let words = if words.is_empty() { "always on".into() } else { words };
        Row::new(Field::Open(place), format!("channel {}", logic.channel.number()), Control::Link(words.clone()))
            .help(format!("{words}. Del removes it."))
    };
    Sheet::new("Logic", list.iter().enumerate().map(row).chain([Row::answer(Field::Add, "Add", 'a')]))
}

fn form(logic: Logic) -> Sheet<Field> {
    let channels = |name: &str, part: fn(&mut Logic) -> &mut BitSet, help: &str| {
        let text = Vec::from_iter(part(&mut { logic }).iter().map(|number| number.to_string())).join(" ");
        Row::new(Field::Channels(part), name, Control::text(&text, LONGEST_LIST)).help(help)
    };
    let seconds = |name: &str, part: fn(&mut Logic) -> &mut f64, help: &str| {
        let value = *part(&mut { logic });
        let control = Control::Number { value, min: 0.0, max: Logic::LONGEST_TIME, step: 0.5, whole: false };
        Row { is_default: value == 0.0, ..Row::new(Field::Seconds(part), name, control).help(help) }
    };
    let counter =
        Row::new(Field::Counter, "counter", Control::whole(logic.counter.into(), 0, Logic::HIGHEST_COUNT.into()));
    let rows = [
        Row::new(Field::Channel, "channel", Control::whole(logic.channel.number() as i32, 1, Channel::LAST as i32))
            .help("The one that this decides."),
        channels("all", |logic| &mut logic.all, "Channels that must all be on, such as 1 2."),
        channels("any", |logic| &mut logic.any, "Channels of which at least one must be on."),
        channels("not", |logic| &mut logic.not, "Channels that must all be off."),
        Row { is_default: logic.counter == 0, ..counter.help("On for good once that has come true this many times.") },
        channels("reset", |logic| &mut logic.reset, "Channels that put the count back to 0."),
        seconds("delay", |logic| &mut logic.delay, "Seconds by which it comes on and goes off late."),
        seconds("linger", |logic| &mut logic.linger, "Seconds more that it stays on."),
        seconds("clock", |logic| &mut logic.clock, "Seconds on, and then as many off, over and over."),
        Row::button(Field::Remove, "Remove"),
    ];
    Sheet::new("Logic", rows)
}

fn parse_channels(text: &str) -> Result<BitSet, String> {
    let words = text.split([' ', ',', '[', ']']).filter(|word| !word.is_empty());
    let numbers = words.map(|word| word.parse().ok().and_then(Channel::numbered).map(Channel::number));
    numbers.collect::<Option<_>>().ok_or_else(|| format!("Type channels from 1 to {}, such as 1 2.", Channel::LAST))
}

/// `None` for a `value` puts the field back as it is in new logic.
fn set(logic: &mut Logic, field: Field, value: Option<Value>) -> Result<(), String> {
    let number = value.as_ref().and_then(Value::number).unwrap_or(0.0);
    match (field, value) {
        (Field::Channel, _) => logic.channel = Channel::numbered(number as u32).unwrap_or(logic.channel),
        (Field::Channels(part), Some(Value::Text(text))) => *part(logic) = parse_channels(&text)?,
        (Field::Channels(part), _) => *part(logic) = BitSet::default(),
        (Field::Counter, _) => logic.counter = number as u8,
        (Field::Seconds(part), _) => *part(logic) = number,
        (Field::Open(_) | Field::Add | Field::Remove, _) => {}
    }
    Ok(())
}

impl Editor {
    pub(super) fn use_logic_panel(&mut self, mut panel: LogicPanel, event: &Event) -> Option<Panel> {
        let mut header = Header::of(self.draft().file());
        let list = &mut header.logic;
        let list_at = |row| LogicPanel { open: None, state: SheetState::at(row) };
        // Undo may have taken away the one that was open.
        panel.open = panel.open.filter(|&place| place < list.len());
        match (panel.state.handle(event, &panel.sheet(list)), panel.open) {
            (Reply::Close, None) => return None,
            (Reply::Close, Some(place)) => panel = list_at(place),
            (Reply::Press(Field::Open(place)), _) => panel = LogicPanel { open: Some(place), ..LogicPanel::default() },
            (Reply::Press(Field::Add), _) => match self.channel_for_new_logic().filter(|_| list.len() < Logic::MOST) {
                Some(channel) => {
                    panel = LogicPanel { open: Some(list.len()), ..LogicPanel::default() };
                    list.push(Logic::new(channel));
                }
                None => panel.state.refusal = Some("Every channel is already set by something.".into()),
            },
            (Reply::Reset(Field::Open(place)), _) | (Reply::Press(Field::Remove), Some(place)) => {
                list.remove(place);
                panel = list_at(place);
            }
            (Reply::Set(field, value), Some(place)) => {
                panel.state.refusal = set(&mut list[place], field, Some(value)).err()
            }
            (Reply::Reset(field), Some(place)) => panel.state.refusal = set(&mut list[place], field, None).err(),
            _ => {}
        }
        if header != Header::of(self.draft().file()) {
            self.edit().roll_back();
            self.edit().set_header(header);
        }
        Some(Panel::Logic(panel))
    }

    /// One that something waits for in vain, or else the first that nothing sets.
    fn channel_for_new_logic(&self) -> Option<Channel> {
        let file = self.draft().file();
        let symbols =
            std::collections::BTreeSet::from_iter(file.grid.cells().chunk_by(|a, b| a == b).map(|run| run[0]));
        let things = symbols.into_iter().filter_map(|symbol| file.meaning(symbol));
        let things = things.chain(file.objects.iter().map(|object| object.thing.clone()));
        let (mut set, mut obeyed) = (Logic::channels(&file.logic), BitSet::default());
        for links in things.map(|thing| thing.resolved().links(&self.level_rules.kinds)) {
            (set, obeyed) = (set.union(links.outputs()), obeyed.union(links.inputs()));
        }
        let free = obeyed.iter().chain(1..=Logic::MOST).find(|&number| !set.contains(number))?;
        Channel::numbered(free as u32)
    }
}
