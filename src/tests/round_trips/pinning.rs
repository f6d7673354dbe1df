//! `--pin` never changes how a level plays for its maker, and makes it play so for everybody.

use toml_edit::DocumentMut;

use super::*;
use crate::game::level::Unpinned;
use crate::sim::{Assists, HeroRules};

const CASES: u64 = 150;

/// The rules that decide an attempt.
fn rules_in(level: &LoadedLevel, config: &Rules) -> Rules {
    let rules = config.pinned(&level.level.pins);
    Rules { player: HeroRules { lives: 1, ..rules.player }, ..rules }
}

#[test]
fn a_pinned_level_plays_for_everybody_as_it_did_for_its_maker() {
    let home = Home::new();
    for seed in 0..CASES {
        let dice = &mut Dice(seed);
        let kinds = dice.kinds(4);
        let path = home.write("p/a.toml", &(dice.level(&kinds) + &dice.rules(&kinds)));
        home.write("p/pack.toml", &format!("levels = ['a.toml']\n{}", dice.rules(&kinds)));
        let (maker, stranger) = (rules_of(&dice.rules(&kinds)), rules_of(&dice.rules(&kinds)));
        let (before, inputs) = (LoadedLevel::load(&path).unwrap(), dice.inputs());
        let expected = play(&before, &maker, &inputs).0;

        let what = if dice.one_in(2) { path.clone() } else { home.path("p") };
        let in_a_zip = exported(&home, &what, Some(&maker)).levels[0].load().unwrap();
        let mut file: DocumentMut = before.source.text().parse().unwrap();
        Unpinned::of(&before.level.pins, &maker).pin_into(&mut file);
        let in_place = LoadedLevel::load(&home.write("p/a.toml", &file.to_string())).unwrap();

        for pinned in [in_a_zip, in_place] {
            assert!(Unpinned::of(&pinned.level.pins, &stranger).is_all_pinned(), "seed {seed}");
            for config in [&maker, &stranger, &Rules::default()] {
                assert_eq!(rules_in(&pinned, config), rules_in(&before, &maker), "seed {seed}");
            }
            let (trace, run) = play(&pinned, &stranger, &inputs);
            assert!(trace == expected && trace_of_recording(&run, &maker) == expected, "seed {seed}");
        }
    }
}

#[test]
fn lives_and_assists_stay_each_players_own() {
    let home = Home::new();
    let maker = Rules { assists: Assists { extra_dashes: 3, ..Assists::default() }, ..rules_of("player.lives = 99") };
    let pinned = exported(&home, &home.write("a.toml", "tiles = '@F'"), Some(&maker)).levels[0].load().unwrap();
    let player = Rules { assists: Assists { invincible: true, ..Assists::default() }, ..rules_of("player.lives = 2") };
    assert_eq!(player.pinned(&pinned.level.pins), player);
}
