use sha2::{Digest, Sha256};
use time::{Date, Month};

use super::*;
use crate::game::store::hexadecimal;

#[test]
fn every_motif_has_a_piece_for_each_step_and_every_piece_joins_on_ground() {
    let MotifSet { motifs, rests, .. } = MotifSet::load().unwrap();
    assert!(motifs.iter().all(|motif| motif.pieces.len() == DIFFICULTIES.len() + 1));
    let mut pieces = motifs.iter().flat_map(|motif| &motif.pieces).chain(&rests);
    assert!(pieces.all(|piece| piece.entrance() > 0 && piece.exit() > 0));
}

#[test]
fn drafts_all_differ_and_none_has_a_warning() {
    let (motif_set, mut texts) = (MotifSet::load().unwrap(), std::collections::BTreeSet::new());
    for (seed, difficulty) in (0..200).zip(DIFFICULTIES.cycle()) {
        let rng = &mut Rng::seeded(seed);
        let text = LevelPlan::compose(&motif_set, difficulty, rng).to_toml("", rng).unwrap();
        let draft = LoadedLevel::parse(Source::new("draft.toml", &text)).unwrap();
        assert_eq!(draft.warnings, [], "{text}");
        assert!(texts.insert(text));
    }
}

#[test]
fn scenery_stands_on_the_ground_and_each_creature_comes_with_its_table() {
    let (motif_set, mut met) = (MotifSet::load().unwrap(), std::collections::BTreeSet::new());
    for seed in 0..60 {
        let rng = &mut Rng::seeded(seed);
        let text = LevelPlan::compose(&motif_set, 3, rng).to_toml("", rng).unwrap();
        let file: toml::Table = text.parse().unwrap();
        let rows = Vec::from_iter(file["tiles"].as_str().unwrap().lines().map(str::as_bytes));
        let scenery = file["objects"].as_array().unwrap();
        assert!(scenery.len() >= 10, "{text}");
        for piece in scenery {
            let [x, y] = ["x", "y"].map(|key| piece[key].as_integer().unwrap() as usize);
            assert_eq!([rows[y][x], rows[y + 1][x]], *b".#", "{piece} in {text}");
        }
        met.extend(file.get("things").and_then(toml::Value::as_table).into_iter().flat_map(|it| it.keys().cloned()));
    }
    for theme in motif_set.motifs.iter().flat_map(|motif| &motif.themes) {
        assert!(place::Place::load(theme).unwrap().creatures.iter().any(|name| met.contains(name)), "{theme}");
    }
}

#[test]
fn no_level_that_is_given_out_has_an_unfair_place() {
    let (rules, never) = (Rules::default(), AtomicBool::new(false));
    for (seed, difficulty) in (0..).zip(DIFFICULTIES) {
        let level = generate(seed, difficulty, "", &never).unwrap().level;
        let Verdict::Solved(solution) = solve(&level, &rules, &Options::default(), &never).verdict else { panic!() };
        assert_eq!(unfair_places(&level, &rules, Some(&solution.inputs), &never), [], "seed {seed}");
    }
}

/// A day's board is of one level, so a change to the motifs or the rhythms should be a deliberate one.
#[test]
fn a_date_gives_the_same_level_on_every_machine() {
    let monday = Date::from_calendar_date(2027, Month::January, 4).unwrap();
    let level = daily::level_of(monday, &AtomicBool::new(false)).unwrap();
    assert!(level.source.text().starts_with("# Made by `tilehop generate --seed 20270104 --difficulty 1`"));
    assert!(level.level.name.starts_with("2027-01-04: "));
    assert_eq!(hexadecimal(&Sha256::digest(level.source.text())[..4]), "30225ff8");
}
