//! Finds whom each name in a level's scenes stands for, and what is wrong with those scenes.

use std::collections::BTreeMap;

use super::build::Finding;
use super::warnings::unknown_action;
use super::{Place, WrittenStep};
use crate::sim::{Cutscene, FLAG, Level, SceneAction, SceneStep, Thing, Trigger, Value, Vec2, ticks};
use crate::support::{ProblemCode, unknown_name};

/// The placements that have each name, which is kept as it was first spelt under its lower case.
pub(super) struct Names(BTreeMap<String, (String, Vec<u32>)>);

impl Names {
    pub fn of(level: &Level) -> Self {
        let mut placed = vec![Vec::new(); level.things.len()];
        for (placement, id) in level.placements.iter().zip(0..) {
            placed[placement.thing as usize].push(id);
        }
        let mut names = BTreeMap::new();
        for (thing, ids) in level.things.iter().zip(placed).filter(|(_, ids)| !ids.is_empty()) {
            let own = thing.setting("name").map(|name| thing.value(name, &level.pins.kinds).into_owned());
            let own = if let Some(Value::Text(name)) = own { name } else { String::new() };
            for name in [own.as_str(), thing.name()].into_iter().filter(|name| !name.is_empty()) {
                let (_, known) = names.entry(name.to_lowercase()).or_insert_with(|| (name.into(), Vec::new()));
                known.extend(&ids);
            }
        }
        Self(names)
    }

    fn nearest(&self, name: &str, to: Vec2, level: &Level) -> Option<u32> {
        let distance = |id: &u32| (level.placements[*id as usize].cell - to).length();
        let (_, ids) = self.0.get(&name.to_lowercase())?;
        ids.iter().copied().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    fn spelt(&self) -> impl Iterator<Item = &str> {
        self.0.values().map(|(name, _)| name.as_str()).chain([Cutscene::HERO])
    }
}

/// Fills in the cast of each of the level's scenes. Gives the errors, and then the warnings.
pub(super) fn cast_scenes(level: &mut Level) -> (Vec<Finding>, Vec<Finding>) {
    let (mut errors, mut warnings) = (Vec::new(), Vec::new());
    if level.scenes.is_empty() {
        return (errors, warnings);
    }
    let (names, mut scenes) = (Names::of(level), std::mem::take(&mut level.scenes));
    let closing = scenes.iter().position(|scene| scene.trigger == Trigger::Win);
    for (number, scene) in scenes.iter_mut().enumerate() {
        let setting = setting_of(scene, level);
        for (index, step) in scene.steps.iter().enumerate() {
            let place = Place::Scene(number, Some(index));
            if !step.who.is_empty() && !step.is_by_hero() && !scene.cast.contains_key(&step.who) {
                match names.nearest(&step.who, setting, level) {
                    Some(id) => drop(scene.cast.insert(step.who.clone(), id)),
                    None => errors.push((place, "unknown-name", unknown_name("name", &step.who, names.spelt()))),
                }
            }
            errors.extend(fault_of(step, scene, level).map(|(code, message)| (place, code, message)));
            if let SceneAction::Say(text) = &step.action {
                let empty = text.is_empty().then(|| ("empty-sign", "this step has nothing to say".into()));
                let unknown = unknown_action("line", text).map(|message| ("unknown-action", message));
                warnings.extend(empty.or(unknown).map(|(code, message)| (place, code, message)));
            }
        }
        let is_second_closing = scene.trigger == Trigger::Win && closing != Some(number);
        let whole = excess_of(scene).map(|message| ("too-large", message));
        let whole =
            whole.or(is_second_closing.then(|| ("second-scene", "the level already has a scene at the win".into())));
        errors.extend(whole.map(|(code, message)| (Place::Scene(number, None), code, message)));
    }
    level.scenes = scenes;
    (errors, warnings)
}

/// Where a scene takes place: at the first cell that it names, or else where it is set off.
fn setting_of(scene: &Cutscene, level: &Level) -> Vec2 {
    let set_off = || match scene.trigger {
        Trigger::Start => None,
        Trigger::Win => level.placed().find(|(thing, _)| *thing.kind == FLAG).map(|(_, cell)| cell),
        Trigger::Channel(channel) => {
            let thing = level
                .things
                .iter()
                .position(|thing| thing.links(&level.pins.kinds).outputs().contains(channel.number()))?;
            level.placements.iter().find(|it| it.thing as usize == thing).map(|it| it.cell)
        }
    };
    scene.steps.iter().find_map(SceneStep::place).or_else(set_off).unwrap_or(level.start)
}

fn fault_of(step: &SceneStep, scene: &Cutscene, level: &Level) -> Option<(ProblemCode, String)> {
    let verb = WrittenStep::of(step).verb.name;
    let thing = scene.cast.get(&step.who).map(|&id| &level.things[level.placements[id as usize].thing as usize]);
    let is_boss = || thing.is_some_and(Thing::is_boss);
    let cannot = |who: &str| Some(("cannot-act", format!("{who} cannot `{verb}`")));
    match step.action {
        _ if step.place().is_some_and(|cell| !level.size.span().contains(cell.tile())) => {
            Some(("outside-level", format!("this step's `{verb}` is outside the level")))
        }
        SceneAction::Walk(_) | SceneAction::Fly(_) | SceneAction::Face(_) | SceneAction::Pose(_)
            if step.who.is_empty() =>
        {
            Some(("missing-key", format!("a step with `{verb}` needs `who`: `hero`, or a thing's name")))
        }
        SceneAction::Show | SceneAction::Appear | SceneAction::Leave if step.who.is_empty() => {
            Some(("missing-key", format!("`{verb}` needs a name")))
        }
        SceneAction::Fly(_) | SceneAction::Appear | SceneAction::Leave if step.is_by_hero() => cannot("the hero"),
        SceneAction::Leave if is_boss() => cannot("a boss"),
        SceneAction::Appear if is_boss() && scene.trigger == Trigger::Win => cannot("after the win, a boss"),
        SceneAction::Walk(_) | SceneAction::Fly(_) | SceneAction::Appear | SceneAction::Leave
            if thing.is_some_and(Thing::is_fixed) =>
        {
            cannot(&format!("`{}` is part of the level's shape, and", step.who))
        }
        _ => None,
    }
}

fn excess_of(scene: &Cutscene) -> Option<String> {
    let walks =
        scene.steps.iter().filter(|step| matches!(step.action, SceneAction::Walk(_) | SceneAction::Fly(_))).count();
    if scene.acting_ticks() > ticks(Cutscene::LONGEST) {
        return Some(format!("this scene's `act` steps come to more than the limit of {} seconds", Cutscene::LONGEST));
    }
    (walks > Cutscene::MOST_WALKS)
        .then(|| format!("this scene has {walks} walks and flights; the limit is {}", Cutscene::MOST_WALKS))
}

#[cfg(test)]
mod tests {
    use crate::game::level::{LevelFile, LoadedLevel};
    use crate::sim::Rules;
    use crate::support::Source;

    /// Its scenes begin on line 4.
    fn source(scenes: &str) -> Source {
        let cast = "legend.1 = { kind = 'character', name = 'Gran' }\nlegend.2 = 'area'";
        Source::new("", &format!("tiles = '@12WF'\n{cast}\n{scenes}"))
    }

    fn steps(steps: &str) -> String {
        format!("[[scenes]]\nsteps = [\n{steps}]")
    }

    #[test]
    fn each_mistake_is_named_at_its_place() {
        let cases = [
            (steps("{ say = 'a', who = 'Grna' }"), "unknown-name", "did you mean `Gran`?"),
            (steps("{ walk = [1, 0] }"), "missing-key", ":6:1: a step with `walk` needs `who`"),
            (steps("{ camera = [9, 0] }"), "outside-level", ":6:1: this step's `camera` is outside"),
            (steps("{ leave = 'boss' }"), "cannot-act", "a boss cannot `leave`"),
            (steps("{ fly = [1, 0], who = 'hero' }"), "cannot-act", "the hero cannot `fly`"),
            (steps("{ appear = 'area' }"), "cannot-act", "part of the level's shape"),
            (steps("{ sya = 'a' }"), "unknown-key", "did you mean `say`?"),
            (steps("{ who = 'Gran' }"), "missing-key", "a step needs one of these keys"),
            (steps("{ say = 'a', wait = 1 }"), "", "give `say` and `wait` a step each"),
            (steps("{ act = 6 }, { act = 6 }"), "too-large", "limit of 10 seconds"),
            (steps("{ say = '{jmup}' }"), "unknown-action", "did you mean `jump`?"),
            ("[[scenes]]\nchannel = 5".into(), "idle-channel", "waits for channel 5"),
            (steps("{ turn_on = 2 }") + "\n[[logic]]\nchannel = 2", "channel-set-twice", "by a scene"),
            ("[[scenes]]\nat = 'win'\nchannel = 1".into(), "", "not both"),
            ("[[scenes]]\nat = 'win'\n".repeat(2), "second-scene", "already has a scene at the win"),
        ];
        for (scenes, code, expected) in cases {
            let source = source(&scenes);
            let found = LoadedLevel::parse(source.clone()).map_or_else(|error| error.problems, |it| it.warnings);
            let found = Vec::from_iter(found.iter().map(|it| format!("{} {}", it.code, it.one_line(&source))));
            assert!(
                found.len() == 1 && found[0].starts_with(code) && found[0].contains(expected),
                "{scenes}: {found:?}"
            );
        }
    }

    #[test]
    fn every_step_is_written_as_it_was_read() {
        let all = steps(
            r#"{ say = "'\"é", who = 'Gran' }, { show = 'gran' }, { camera = [1, 0] }, { wait = 0.5 }, { act = 1 },
            { turn_on = 1 }, { turn_off = 2 }, { walk = [2, 0], who = 'hero' }, { fly = [3, 0], who = 'Gran' },
            { face = 'right', who = 'Gran' }, { pose = 'bow', who = 'Gran' }, { appear = 'boss' }, { leave = 'Gran' },
            { sound = 'gem' }"#,
        );
        let (file, _) = LevelFile::parse(&source(&all)).unwrap();
        assert_eq!(file.scenes[0].steps.len(), crate::game::level::VERBS.len());
        assert_eq!(LevelFile::parse(&Source::new("", &file.to_toml())).unwrap().0.scenes, file.scenes);
    }

    #[test]
    fn only_what_bears_on_play_is_part_of_the_identity() {
        let digest = |scenes: &str| LoadedLevel::parse(source(scenes)).unwrap().play_digest(&Rules::default());
        assert_eq!(digest(&steps("{ say = 'a' }, { act = 1 }")), digest(&steps("{ act = 1 }, { say = 'b' }")));
        assert_eq!(digest(&steps("{ say = 'a' }, { show = 'Gran' }")), digest(""));
        assert_ne!(digest(&steps("{ turn_on = 1 }")), digest(&steps("{ turn_on = 2 }")));
        assert_ne!(digest(&steps("{ appear = 'boss' }")), digest(&steps("{ appear = 'Gran' }")));
    }
}
