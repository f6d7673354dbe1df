//! What must hold in any level, under any physics, whatever is pressed.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::game::run::Run;

const WIDTH: usize = 24;

/// Mostly air and ground, with some of every symbol.
fn levels() -> impl Strategy<Value = LoadedLevel> {
    let others: Vec<char> =
        Kind::all().filter_map(|kind| kind.symbol).filter(|symbol| !"@F~".contains(*symbol)).collect();
    let symbol = prop_oneof![30 => Just('.'), 6 => Just('#'), 4 => prop::sample::select(others), 2 => prop::sample::select(vec!['/', '\\', '(', '{', '}', ')'])];
    let barrier = (3.0..22.0, 0.0..9.0, 0.01..3.0, 0.01..2.0).prop_map(|(x, y, w, h): (f64, f64, f64, f64)| {
        format!("[[objects]]\nkind = 'barrier'\nx = {x}\ny = {y}\nwidth = {w}\nheight = {h}\n")
    });
    let lift = (0..20, 0..9, -6..6, -6..6, 1..12).prop_map(|(x, y, right, down, speed)| {
        format!("[[objects]]\nkind = 'lift'\nx = {x}\ny = {y}\npath = [[{right}, {down}]]\nspeed = {speed}\n")
    });
    (prop::collection::vec(symbol, WIDTH * 9), prop::collection::vec(prop_oneof![barrier, lift], 0..6)).prop_map(
        |(mut symbols, objects)| {
            (symbols[WIDTH * 4], symbols[WIDTH * 9 - 1]) = ('@', 'F');
            let rows: Vec<String> = symbols.chunks(WIDTH).map(String::from_iter).collect();
            let text = format!("tiles = '''\n{}\n{}'''\n{}", rows.join("\n"), "#".repeat(WIDTH), objects.concat());
            LoadedLevel::parse(Source::new("random", &text)).unwrap()
        },
    )
}

/// Each value at its default, at either limit, or anywhere between.
fn table<T: SettingTable + std::fmt::Debug>() -> impl Strategy<Value = T> {
    let choice =
        prop_oneof![12 => Just(None), 1 => Just(Some(0.0)), 1 => Just(Some(1.0)), 2 => (0.0..1.0).prop_map(Some)];
    prop::collection::vec(choice, T::SETTINGS.len()).prop_map(|choices| {
        let mut values = T::default();
        for (setting, share) in T::SETTINGS.iter().zip(choices).filter_map(|(setting, share)| Some((setting, share?))) {
            let number = setting.range().map(|(min, max)| Value::Number(min + (max - min) * share * share * share));
            values.set(setting.name, &number.unwrap_or(Value::Flag(true)));
        }
        values
    })
}

fn moves() -> impl Strategy<Value = Moves> {
    any::<u64>().prop_map(|bits| Moves::from_fn(|which| bits >> which.gift_bit() & 1 == 1))
}

fn rules() -> impl Strategy<Value = Rules> {
    (table(), moves(), table(), table()).prop_map(|(physics, moves, player, score)| Rules {
        physics,
        moves,
        player,
        score,
        ..Rules::default()
    })
}

fn inputs() -> impl Strategy<Value = Inputs> {
    let stretch = |(ticks, bits)| std::iter::repeat_n(Input::from_bits_truncate(u16::from(bits)), ticks);
    prop::collection::vec((1..25usize, any::<u8>()), 40)
        .prop_map(move |stretches| stretches.into_iter().flat_map(stretch).collect())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_hero_is_never_inside_a_solid(level in levels(), rules in rules(), form in 0..4usize, inputs in inputs()) {
        let mut world = World::new(level.level, &rules, Entry { form: Form::ALL[form], ..Entry::default() });
        world.heroes[HeroId::FIRST].make_safe(u32::MAX);
        for input in inputs.iter() {
            let before = world.clone();
            world.step(input);
            let is_free = terrain_since(&before, &world).is_free(world.hero().hitbox());
            prop_assert!(is_free || !world.is_playing(), "{:?}", world.hero());
        }
    }

    #[test]
    fn nothing_that_walks_or_slides_gets_into_a_solid(level in levels(), rules in rules(), inputs in inputs()) {
        let mut world = World::new(level.level, &rules, Entry::default());
        world.heroes[HeroId::FIRST].make_safe(u32::MAX);
        for input in inputs.iter() {
            let before = world.actors.clone();
            world.step(input);
            let mut fixed = world.terrain.clone();
            fixed.solids.clear();
            let is_afoot = |actor: &&actor::Actor| actor.status == actor::Status::Active && actor.body.grounded();
            for now in world.actors.iter().filter(is_afoot).filter(|actor| actor.placement.is_some()) {
                let was = before.iter().find(|was| was.placement == now.placement && was.activity == now.activity);
                let was_free = was.is_some_and(|was| fixed.is_free(was.body.hitbox));
                let name = fixed.course.spec(now.spec).kind.name;
                prop_assert!(!was_free || fixed.is_free(now.body.hitbox), "{name} at {:?}", now.body);
            }
        }
    }

    #[test]
    fn a_replay_equals_its_recording(level in levels(), rules in rules(), form in 0..4usize, inputs in inputs()) {
        let entry = Entry { form: Form::ALL[form], ..Entry::default() };
        let mut world = World::new(level.level.clone(), &rules, entry);
        let mut played = Vec::new();
        for input in inputs.iter() {
            if world.is_playing() {
                // Carrying on with a clone shows that a clone is the same world.
                world = world.clone();
                world.step(input);
                played.push((world.hero().hitbox(), world.score));
            }
        }
        let text = Run::record(&level, entry, inputs, &world).to_toml();
        let run = Run::parse(&Source::new("run", &text), &Rules::default()).unwrap();
        let level = LoadedLevel::parse(run.level.clone().unwrap()).unwrap().level;
        let mut replayed = Vec::new();
        let end = run.play::<()>(level, |world| {
            replayed.push((world.hero().hitbox(), world.score));
            Ok(())
        });
        prop_assert_eq!(replayed, played);
        prop_assert_eq!(run.notes(&end.unwrap()), Vec::<String>::new());
    }
}

/// The terrain with those moving solids that the hero was outside of a tick ago. An enemy may freeze, or a lift wake,
/// around the hero, who then walks out of it.
fn terrain_since(before: &World, now: &World) -> terrain::Terrain {
    let mut terrain = now.terrain.clone();
    terrain.solids.retain(|solid| {
        let was = solid.rect.moved(solid.moved * -1.0);
        let was_there = before.terrain.solids.iter().any(|old| (old.rect.corner() - was.corner()).length() < EPSILON);
        was_there && !was.overlaps(before.hero().hitbox())
    });
    terrain
}
