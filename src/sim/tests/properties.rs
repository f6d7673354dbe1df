//! What must hold in any level, under any physics, whatever is pressed.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::run::Run;

const WIDTH: usize = 24;

/// Mostly air and ground, with some of every symbol.
fn levels() -> impl Strategy<Value = LoadedLevel> {
    let others: Vec<char> =
        Kind::all().filter_map(|kind| kind.symbol).filter(|symbol| !"@F~".contains(*symbol)).collect();
    let symbol = prop_oneof![30 => Just('.'), 6 => Just('#'), 4 => prop::sample::select(others)];
    let barrier = (3.0..22.0, 0.0..9.0, 0.01..3.0, 0.01..2.0).prop_map(|(x, y, w, h): (f64, f64, f64, f64)| {
        format!("[[objects]]\nkind = 'barrier'\nx = {x}\ny = {y}\nwidth = {w}\nheight = {h}\n")
    });
    (prop::collection::vec(symbol, WIDTH * 9), prop::collection::vec(barrier, 0..4)).prop_map(
        |(mut symbols, barriers)| {
            (symbols[WIDTH * 4], symbols[WIDTH * 9 - 1]) = ('@', 'F');
            let rows: Vec<String> = symbols.chunks(WIDTH).map(String::from_iter).collect();
            let text = format!("tiles = '''\n{}\n{}'''\n{}", rows.join("\n"), "#".repeat(WIDTH), barriers.concat());
            LoadedLevel::parse(Source::new("random", &text)).unwrap()
        },
    )
}

/// Each value at its default, at either limit, or anywhere between.
fn knobs<T: Knobs + std::fmt::Debug>() -> impl Strategy<Value = T> {
    let choice =
        prop_oneof![12 => Just(None), 1 => Just(Some(0.0)), 1 => Just(Some(1.0)), 2 => (0.0..1.0).prop_map(Some)];
    prop::collection::vec(choice, T::KNOBS.len()).prop_map(|choices| {
        let mut values = T::default();
        for (knob, share) in T::KNOBS.iter().zip(choices).filter_map(|(knob, share)| Some((knob, share?))) {
            (knob.set)(&mut values, knob.min + (knob.max - knob.min) * share * share * share);
        }
        values
    })
}

fn rules() -> impl Strategy<Value = Rules> {
    (knobs(), knobs(), knobs()).prop_map(|(physics, player, score)| Rules {
        physics,
        player,
        score,
        ..Rules::default()
    })
}

fn inputs() -> impl Strategy<Value = Inputs> {
    let stretch = |(ticks, bits)| std::iter::repeat_n(Input::from_bits_truncate(bits), ticks);
    prop::collection::vec((1..25usize, any::<u8>()), 40)
        .prop_map(move |stretches| stretches.into_iter().flat_map(stretch).collect())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_hero_is_never_inside_a_solid(level in levels(), rules in rules(), form in 0..4usize, inputs in inputs()) {
        let mut world = World::new(level.level, &rules, Entry { form: Form::ALL[form], ..Entry::default() });
        world.hero.make_safe(u32::MAX);
        for input in inputs.iter() {
            world.step(input);
            let fixed = terrain_without_actors(&world);
            prop_assert!(fixed.is_free(world.hero.hitbox()) || world.outcome == Outcome::Dead, "{:?}", world.hero);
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
                played.push((world.hero.hitbox(), world.score));
            }
        }
        let text = Run::record(&level, entry, inputs, &world).to_toml();
        let run = Run::parse(&Source::new("run", &text), &Rules::default()).unwrap();
        let level = LoadedLevel::parse(run.level.clone().unwrap()).unwrap().level;
        let mut replayed = Vec::new();
        let end = run.play::<()>(level, |world| {
            replayed.push((world.hero.hitbox(), world.score));
            Ok(())
        });
        prop_assert_eq!(replayed, played);
        prop_assert_eq!(run.notes(&end.unwrap()), Vec::<String>::new());
    }
}

/// An enemy may freeze, or a lift wake, around the hero, who then walks out of it.
fn terrain_without_actors(world: &World) -> terrain::Terrain {
    let mut terrain = world.terrain.clone();
    terrain.solids.clear();
    terrain
}
