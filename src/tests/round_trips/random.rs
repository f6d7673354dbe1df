//! Random levels, pins and configs, made from the catalog and the tables of settings, so that new ones join by themselves.

use crate::game::config::write_table;
use crate::game::run::Inputs;
use crate::sim::{HeroRules, Input, Kind, Moves, Physics, START, Score, Setting, SettingTable, Shape, Value, Vec2};
use crate::support::setting_value;

/// SplitMix64.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % count as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    /// From two thirds of `number` to half as much again, with more digits than a person would type.
    fn near(&mut self, number: f64) -> f64 {
        number * (2.0 / 3.0 + self.below(1000) as f64 / 1200.0)
    }

    fn value(&mut self, setting: &Setting) -> Value {
        match setting.shape {
            Shape::Number { default, min, max, whole, .. } => {
                let number = self.near(default).clamp(min, max);
                Value::Number(if whole { number.round() } else { number })
            }
            Shape::Flag { .. } => Value::Flag(self.one_in(2)),
            Shape::Choice { options, .. } => Value::Choice(self.pick(&options())),
            Shape::Place => Value::Place(Vec2::new((3 + self.below(20)) as f64, 4.0)),
            Shape::Rules { settings } => {
                let chosen = Vec::from_iter(settings.iter().filter(|_| self.one_in(4)));
                Value::Rules(chosen.into_iter().map(|rule| (rule.name, self.value(rule))).collect())
            }
            _ => setting.default_value(),
        }
    }

    /// A table with about one in `rarity` of the settings, and all that must be given.
    fn table(&mut self, name: &str, settings: &[Setting], rarity: usize) -> String {
        let chosen =
            Vec::from_iter(settings.iter().filter(|it| matches!(it.shape, Shape::Place) || self.one_in(rarity)));
        write_table(name, chosen.into_iter().map(|setting| (setting.name, setting_value(&self.value(setting)))))
    }

    /// The tables that a config, a pack and a level all take, with `[kinds]` for some of `kinds`.
    pub fn rules(&mut self, kinds: &[&Kind]) -> String {
        let jump = [("jump_height", 4.0), ("time_to_apex", 0.44), ("gravity", 41.0), ("jump_velocity", 18.0)];
        let ways: [&[usize]; 7] = [&[], &[0], &[1], &[0, 1], &[2], &[3], &[2, 3]];
        let mut text = "\n[physics]\n".to_owned();
        for &which in self.pick(&ways) {
            text += &format!("{} = {}\n", jump[which].0, self.near(jump[which].1));
        }
        let others = Physics::SETTINGS.iter().filter(|setting| jump.iter().all(|(name, _)| *name != setting.name));
        text += &self.table("physics", &Vec::from_iter(others.copied()), 4).replace("\n[physics]\n", "");
        text += &self.table(Moves::NAME, Moves::SETTINGS, 4);
        text += &self.table(HeroRules::NAME, HeroRules::SETTINGS, 4);
        text += &self.table(Score::NAME, Score::SETTINGS, 4);
        for (index, kind) in kinds.iter().enumerate() {
            if kind.is_actor() && !kinds[..index].contains(kind) && self.one_in(2) {
                text += &self.table(&format!("kinds.{}", kind.name), kind.settings(), 3);
            }
        }
        text
    }

    pub fn kinds(&mut self, count: usize) -> Vec<&'static Kind> {
        let all = Vec::from_iter(Kind::placeable().filter(|kind| **kind != START));
        (0..count).map(|_| self.pick(&all)).collect()
    }

    /// Holding left wins it at once. To the right lies one thing of each of `kinds`.
    pub fn level(&mut self, kinds: &[&Kind]) -> String {
        let start = if kinds.contains(&&START) { '.' } else { '@' };
        let rows = format!("{}F.{start}{}\n{}\n", ".\n".repeat(5), ".".repeat(29), "#".repeat(32));
        let mut text = format!("tiles = '''\n{rows}'''\n");
        for (index, kind) in kinds.iter().enumerate() {
            let (x, y) = if **kind == START { (2, 5) } else { (7 + 3 * index, 4 + self.below(2)) };
            text += &format!("\n[[objects]]\nkind = '{}'\nx = {x}\ny = {y}\n", kind.name);
            text += &self.table("thing", kind.settings(), 3).replace("\n[thing]\n", "");
        }
        let name = kinds.iter().find(|kind| **kind == Kind::named("character").unwrap()).map(|kind| kind.name);
        let steps = name.map(|who| format!("{{ act = 0.5 }}, {{ fly = [{}, 2], who = '{who}' }}", self.below(20)));
        text + &steps.map(|steps| format!("\n[[scenes]]\nsteps = [{steps}]\n")).unwrap_or_default()
    }

    /// Three seconds that lead to the right, with every button but left.
    pub fn inputs(&mut self) -> Inputs {
        let mut stretch = |_| {
            let buttons = Input::from_bits_truncate(self.below(256) as u16) - Input::LEFT;
            std::iter::repeat_n(if self.one_in(4) { buttons } else { (buttons - Input::DOWN) | Input::RIGHT }, 12)
        };
        (0..15).flat_map(&mut stretch).collect()
    }
}
