//! Nothing is won without looking.

use super::*;
use crate::game::solve::Keys;
use crate::sim::{HeroId, Input, TICKS_PER_SECOND, Vec2};

/// Holds `held` for up to three minutes. In every `beat` it holds jump for `length` ticks, and then presses `extra`.
fn on_a_beat(mut world: World, held: Input, beat: u32, length: u32, extra: Input) -> World {
    for tick in 0..180 * TICKS_PER_SECOND {
        if !world.is_playing() {
            break;
        }
        world.step(match (tick % beat).cmp(&length) {
            std::cmp::Ordering::Less => held | Input::JUMP,
            std::cmp::Ordering::Equal => held | extra,
            std::cmp::Ordering::Greater => held,
        });
    }
    world
}

#[test]
fn jumping_on_a_fixed_beat_clears_no_level_but_the_first() {
    let (first, mut cleared) = (whole_campaign().remove(0).listing.file, Vec::new());
    for level in chosen_levels().iter().filter(|level| level.listing.file != first) {
        let start = level.start();
        let flag_is_left = |it: &Landmark| matches!(it, Landmark::Goal(flag, _) if flag.x < level.loaded.level.start.x);
        let way = if start.landmarks().iter().any(flag_is_left) { Input::LEFT } else { Input::RIGHT };
        let mut styles = vec![(way, Input::empty()), (way | Input::RUN, Input::empty())];
        styles.extend(start.moves().dash.then_some((way | Input::RUN, Input::DASH)));
        for (beat, length) in (8..=120).step_by(2).flat_map(|beat| [(beat, 5), (beat, beat / 2), (beat, beat - 1)]) {
            let wins = |&&(held, extra): &&_| on_a_beat(start.clone(), held, beat, length, extra).exit().is_some();
            cleared.extend(styles.iter().find(wins).map(|&style| (level.name().to_owned(), beat, length, style)));
        }
    }
    assert_eq!(cleared, []);
}

#[test]
fn an_arena_has_no_place_to_stand_still_or_jump_on_the_spot() {
    for level in chosen_levels().iter().filter(|level| level.has_boss()) {
        let (mut fight, (run, _)) = (level.start(), level.fastest(Keys::Release));
        for inputs in run.turns() {
            fight.step(inputs);
            if fight.boss_bar().is_some() {
                break;
            }
        }
        let (map, hero) = (&level.loaded.level, fight.hero().hitbox());
        let arenas = map.placed().filter(|(thing, _)| thing.kind.name == "arena");
        let mut arenas = arenas.map(|(arena, corner)| arena.footprint(corner, &map.pins.kinds));
        let arena = arenas.find(|arena| arena.grown(2.0, 2.0).overlaps(hero)).expect("the fight begins in an arena");
        // The outer columns are its walls and gates.
        let cells = arena.grown(-1.5, 0.0).tiles().iter();
        let places =
            Vec::from_iter(cells.filter(|&pos| !map.tile(pos).is_solid() && map.tile(pos.offset(0, 1)).is_floor()));
        assert!(places.len() >= 10, "{}: {places:?}", level.name());
        for (place, beat) in places.into_iter().flat_map(|place| [0, 30, 45, 60].map(|beat| (place, beat))) {
            let start = fight.with_hero_at(HeroId::FIRST, place.corner() + Vec2::new(0.5, 1.0));
            let end = on_a_beat(start, Input::empty(), beat.max(1), beat * 2 / 3, Input::empty());
            let (outcome, left) = (end.outcome(), end.situation().bosses_left);
            assert!(outcome == Outcome::Dead && left > 0, "{} at {place:?}, beat {beat}: {outcome:?}", level.name());
        }
    }
}
