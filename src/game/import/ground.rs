//! Finds the solid layers of a map whose names do not say, by their shapes and by what stands on them.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::plan::{Plan, TileUse};
use super::profile::Profile;
use super::roles::Role;
use super::words::{BACKWALL, GROUND, Meaning, PLATFORM, Trust};
use crate::sim::{Category, GridSize, Rect, TilePos};

pub fn find(plans: &mut [Plan], size: Option<GridSize>) {
    let area = size.map_or(f64::INFINITY, |size| f64::from(size.width) * f64::from(size.height));
    let fills_map = |plan: &Plan| plan.cell_count() as f64 > 0.9 * area;
    for plan in plans.iter_mut() {
        // That is the sky, or the floor of a game seen from above.
        let is_backdrop = fills_map(plan) && (plan.role.is(BACKWALL) || plan.role.meaning.is_none());
        if is_backdrop && !plan.is_chosen() && !plan.layer.tags.is_for_play {
            plan.role = Role { meaning: None, is_decoration: plan.role.is_decoration || !plan.has_floor() };
        }
    }
    let feet = feet(plans);
    if !plans.iter().any(is_solid) {
        guess_solid_layers(plans, &feet, &fills_map);
    }
    for plan in plans.iter_mut().filter(|plan| plan.layer.tags.is_for_play && plan.tiles.len() > 1) {
        find_back_walls(plan, &feet);
    }
}

/// A value of a grid that is only guessed to be solid is not, if more actors are in it than on it.
fn find_back_walls(plan: &mut Plan, feet: &BTreeSet<TilePos>) {
    let mut support: HashMap<u32, isize> = HashMap::default();
    for (pos, cell) in plan.layer.cells() {
        let (inside, on) = (feet.contains(&pos), feet.contains(&pos.offset(0, -1)));
        *support.entry(cell.number()).or_default() += isize::from(on) - 2 * isize::from(inside);
    }
    let has_other_ground = support.values().any(|&support| support > 0);
    for (number, tile) in &mut plan.tiles {
        let is_guessed = tile.own.is_none_or(Meaning::is_guess)
            && plan.role.settle(tile.own).is_some_and(|it| it.is(GROUND) && it.trust != Trust::Chosen);
        if is_guessed && has_other_ground && support[number] < 0 {
            tile.own = Meaning::new(BACKWALL, Trust::Loose);
        }
    }
}

fn guess_solid_layers(plans: &mut [Plan], feet: &BTreeSet<TilePos>, fills_map: &dyn Fn(&Plan) -> bool) {
    if let Some(plan) = plans.iter_mut().find(|plan| is_unknown(plan) && is_collision_shapes(plan, feet)) {
        return make_solid(plan);
    }
    let profiles: Vec<Profile> = plans.iter().map(|plan| Profile::of(plan.layer, feet)).collect();
    let likeliest = |plans: &[Plan], may_be: &dyn Fn(&Plan, &Profile) -> bool| {
        let candidates = (0..plans.len()).filter(|&it| profiles[it].cells > 0 && may_be(&plans[it], &profiles[it]));
        candidates.max_by_key(|&it| (profiles[it].support.signum(), profiles[it].cells))
    };
    let unknown = likeliest(plans, &|plan, _| is_unknown(plan));

    // `Platforms` is often all the ground that there is, but not if it is only ledges over a wider floor.
    let floor = unknown.map(|index| &profiles[index]).filter(|floor| floor.is_joined() && floor.support >= 0);
    for (plan, profile) in plans.iter_mut().zip(&profiles) {
        let is_vague_platform = plan.role.meaning.is_some_and(|it| it.is(PLATFORM) && it.trust == Trust::Hint);
        let is_over = |floor: &Profile| floor.bottom > profile.bottom && floor.columns > profile.columns;
        let is_ledges = profile.cells > 0 && profile.is_ledges() && floor.is_some_and(is_over);
        if (is_vague_platform && !is_ledges) || (is_unknown(plan) && plan.layer.tags.is_for_play) {
            make_solid(plan);
        }
    }
    if plans.iter().any(is_solid) {
        return;
    }
    if let Some(index) = unknown.filter(|&index| !tiles_settle_it(plans, &plans[index])) {
        make_solid(&mut plans[index]);
    }
    if plans.iter().any(Plan::has_floor) {
        return;
    }
    // With nothing else to stand on, a name such as `rock` or `background` is not believed.
    let could_be_ground = |plan: &Plan, profile: &Profile| {
        let is_material = plan.role.meaning.is_none_or(|it| it.kind.category == Category::Scenery || it.is("rock"));
        is_material && profile.is_joined() && !plan.is_chosen() && !fills_map(plan)
    };
    let played = likeliest(plans, &|plan, profile| could_be_ground(plan, profile) && !plan.role.is_decoration);
    if let Some(index) = played.or_else(|| likeliest(plans, &could_be_ground)) {
        make_solid(&mut plans[index]);
    }
}

fn is_solid(plan: &Plan) -> bool {
    plan.role.is(GROUND) && plan.has_floor()
}

fn is_unknown(plan: &Plan) -> bool {
    plan.role.meaning.is_none() && !plan.role.is_decoration
}

fn make_solid(plan: &mut Plan) {
    plan.role = Role { meaning: Meaning::new(GROUND, Trust::Hint), is_decoration: false };
}

/// Whether tiles or objects say for themselves which of them are solid, so that `plan` need not be guessed to be.
fn tiles_settle_it(plans: &[Plan], plan: &Plan) -> bool {
    let says_so = |tile: &TileUse| tile.own.is_some_and(|own| own.is(GROUND) && own.trust > Trust::Hint);
    let has_collider = |number: &u32| plan.layer.tile_tags(*number).is_some_and(|tags| tags.collider.is_some());
    let has_ground = || plans.iter().flat_map(Plan::meanings).any(|meaning| meaning.is(GROUND));
    match plan.has_floor() {
        true => plan.tiles.values().any(says_so) || plan.tiles.keys().any(has_collider),
        false => has_ground(),
    }
}

/// Whether the layer is mostly bare shapes, and most of the actors stand on them.
fn is_collision_shapes(plan: &Plan, feet: &BTreeSet<TilePos>) -> bool {
    const MOST_ASKED: usize = 20;
    let objects = plan.layer.objects();
    let bare = objects.iter().filter(|object| object.inherited.is_empty() && object.tags.names.is_empty());
    let boxes: Vec<Rect> = bare.map(|object| object.outline.bounds()).filter(|area| area.w > 0.0).collect();
    let is_held_up = |pos: &&TilePos| {
        let middle = pos.rect().center();
        boxes.iter().any(|area| area.overlaps_x(pos.rect()) && (0.0..=2.0).contains(&(area.y - middle.y)))
    };
    let asked = feet.iter().take(MOST_ASKED);
    boxes.len() * 2 > objects.len() && asked.clone().filter(is_held_up).count() * 2 > asked.count()
}

/// The tiles that the start, the flags and the enemies stand in.
fn feet(plans: &[Plan]) -> BTreeSet<TilePos> {
    let stands = |meaning: Meaning| matches!(meaning.kind.category, Category::Enemies | Category::Markers);
    let objects = plans.iter().flat_map(Plan::settled_objects);
    objects.filter(|(_, meaning)| meaning.is_some_and(stands)).map(|(object, _)| object.outline.foot()).collect()
}
