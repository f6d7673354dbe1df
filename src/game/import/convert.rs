//! Puts a map's tiles into a draft, as its plan has them.

use anyhow::Result;
use foldhash::HashMap;

use super::Imported;
use super::choices::{Choices, option, tile_name};
use super::draft::{Brush, Draft};
use super::map::{Collider, Content, Map};
use super::objects::Objects;
use super::paths;
use super::plan::{Plan, TileUse, plan};
use super::settings::{is_blank_sign, leads_somewhere, read_settings};
use super::words::{AIR, GROUND, Meaning, SLOPE_UP, Trust, mirrored_slope};
use crate::sim::{Rect, Thing, TilePos, Value};

/// The room to jump in that is left above all that is drawn in an infinite map.
const HEADROOM: f64 = 6.0;

pub fn convert(map: &Map, choices: &Choices) -> Result<Imported> {
    let plans = plan(map, choices)?;
    let area = map.size.map_or_else(|| drawn_area(&plans), |size| size.span().rect());
    let mut draft = Draft::new(area.w as u64, area.h as u64)?;
    draft.vocabulary = choices.vocabulary.clone();
    let shift = (area.corner() * -1.0).tile();
    for note in &map.notes {
        draft.notes.add(note);
    }
    for plan in &plans {
        note_role(plan, &mut draft);
        add_tiles(plan, shift, &mut draft);
    }
    if !plans.iter().any(Plan::has_floor) {
        draft.notes.add(format!("found nothing to stand on; name a layer with --walls; {}", map.list_layers()));
    }
    Objects::new(&plans, shift).add_all(&mut draft)?;
    let imported = draft.finish(&map.name)?;
    Ok(Imported { world: map.world.clone(), shift, ..imported })
}

fn drawn_area(plans: &[Plan]) -> Rect {
    let drawn = plans.iter().flat_map(Plan::extents).reduce(Rect::union).unwrap_or_default();
    Rect { y: drawn.y - HEADROOM, h: drawn.h + HEADROOM, ..drawn }
}

fn note_role(plan: &Plan, draft: &mut Draft) {
    let name = &plan.layer.name;
    let is_used = plan.meanings().next().is_some();
    let (loss, has_parallax) = (plan.layer.loss(), plan.layer.all_tags().any(|tags| tags.has_parallax));
    match (plan.role.meaning, &plan.layer.content) {
        _ if has_parallax && !plan.layer.stamps.is_empty() && !plan.is_chosen() => {
            draft.notes.add(format!("dropped the parallax of the layer `{name}`, which now moves with the play"));
        }
        (_, Content::Picture) if !plan.layer.stamps.is_empty() => {}
        (_, Content::Picture) => _ = draft.notes.add(format!("dropped the layer `{name}`, which is only a picture")),
        (Some(meaning), _) if is_used && meaning.is_guess() => {
            let what = if meaning.is(GROUND) { "solid" } else { meaning.kind.name };
            draft.notes.add(format!("guessed that the layer `{name}` is {what}")).change_with(&option(name, "KIND"));
        }
        _ if is_dropped_whole(plan) => {
            let why = if has_parallax { ", which has parallax" } else { "" };
            draft.notes.add(format!("{loss} the layer `{name}`{why}")).keep_with(&option(name, "KIND"));
        }
        _ => {}
    }
}

/// Whether one note will do for all that is in the layer.
pub fn is_dropped_whole(plan: &Plan) -> bool {
    let has_content = !plan.tiles.is_empty() || (plan.role.is_decoration && !plan.objects.is_empty());
    has_content && plan.meanings().next().is_none()
}

/// What a tile of a layer becomes.
enum Outcome {
    Nothing,
    Paint(Brush),
    /// A slope as it is drawn, and mirrored.
    Facing([Brush; 2]),
    /// A slope that does not say which way it goes.
    Slope,
    Place(Thing),
    /// A door or the like, with the note for dropping it: a tile cannot say where it leads.
    DeadEnd(String),
}

fn add_tiles(plan: &Plan, shift: TilePos, draft: &mut Draft) {
    if is_dropped_whole(plan) {
        return;
    }
    let mut outcomes = HashMap::default();
    for (&number, tile) in &plan.tiles {
        let meaning = plan.role.settle(tile.own);
        note_tile(plan, number, tile, shift, draft);
        if let Some(meaning) = meaning.filter(|meaning| !meaning.is(AIR)) {
            outcomes.insert(number, outcome(plan, number, meaning, tile.first.offset(shift.x, shift.y), draft));
        }
    }
    let mut cells = plan.layer.cells().map(|(pos, cell)| (pos.offset(shift.x, shift.y), cell)).peekable();
    while let Some((pos, cell)) = cells.next() {
        match outcomes.get(&cell.number()) {
            Some(&Outcome::Paint(brush)) => draft.paint(pos, brush),
            Some(Outcome::Facing(ways)) if !cell.is_tipped() => draft.paint(pos, ways[usize::from(cell.is_mirrored())]),
            Some(Outcome::Facing(_) | Outcome::Slope) => draft.add_slope(pos),
            // A row of a lift's tiles is one lift.
            Some(Outcome::Place(thing)) if thing.setting("path").is_some() => {
                let is_lift =
                    |number| matches!(outcomes.get(&number), Some(Outcome::Place(it)) if it.kind == thing.kind);
                let mut width = 1;
                while width < 32
                    && cells.next_if(|&(at, cell)| at == pos.offset(width, 0) && is_lift(cell.number())).is_some()
                {
                    width += 1;
                }
                let mut lift = thing.clone();
                lift.settings.insert("width", Value::Number(width.into()));
                let tags = plan.layer.tile_tags(cell.number()).into_iter().chain(plan.layer.all_tags());
                if let Some(way) = paths::direction(tags) {
                    lift.settings.insert("path", Value::Path(vec![way * paths::USUAL_LENGTH]));
                }
                draft.notes.add(format!("guessed the path of a {}", lift.kind.name)).at(pos);
                draft.place_exactly(pos.corner(), lift);
            }
            Some(Outcome::Place(thing)) => draft.place(pos, thing),
            Some(Outcome::DeadEnd(note)) => draft.add_dead_end(pos, note.clone()),
            Some(Outcome::Nothing) | None => {}
        }
    }
}

fn outcome(plan: &Plan, number: u32, meaning: Meaning, first: TilePos, draft: &mut Draft) -> Outcome {
    let kind = match plan.layer.tile_tags(number).and_then(|tags| tags.collider) {
        _ if !meaning.is(SLOPE_UP) || meaning.trust >= Trust::Exact => meaning.kind,
        Some(Collider::Slope(kind)) => kind,
        _ => return Outcome::Slope,
    };
    if leads_somewhere(kind) {
        return Outcome::DeadEnd(format!("dropped a {} tile in `{}`, which leads nowhere", kind.name, plan.layer.name));
    }
    let tags = plan.layer.tile_tags(number).into_iter().chain(plan.layer.all_tags());
    let thing = read_settings(kind, meaning, tags, first, draft);
    if is_blank_sign(&thing, meaning) {
        draft.notes.add(format!("dropped tiles of `{}`, which have no text", plan.layer.name)).at(first);
        return Outcome::Nothing;
    }
    if !thing.kind.is_tile() {
        return Outcome::Place(thing);
    }
    match mirrored_slope(kind) {
        Some(mirrored) => Outcome::Facing([draft.brush(&thing), draft.brush(&Thing::plain(mirrored))]),
        None => Outcome::Paint(draft.brush(&thing)),
    }
}

fn note_tile(plan: &Plan, number: u32, tile: &TileUse, shift: TilePos, draft: &mut Draft) {
    let (layer, loss) = (plan.layer, plan.layer.loss());
    let name = layer.tile_tags(number).and_then(|tags| tags.names.first().or(tags.picture.as_ref()));
    let label = name.map_or(format!("tile {number}"), |name| format!("the tile `{name}`"));
    let remedy = option(name.unwrap_or(&tile_name(layer, number)), "KIND");
    let first = tile.first.offset(shift.x, shift.y);
    let has_collider = layer.tile_tags(number).is_some_and(|tags| tags.collider.is_some());
    let is_guess = |meaning: Meaning| match tile.own {
        Some(own) => own == meaning && own.is_guess() && !plan.role.is(own.kind.name),
        // Each value of a grid that is made for play stands for something different.
        None => layer.tags.is_for_play && plan.tiles.len() > 1 && meaning.trust != Trust::Chosen,
    };
    match plan.role.settle(tile.own) {
        None if name.is_none() && !layer.tags.is_for_play => {
            let note = draft.notes.add(format!("{loss} tiles of `{}` that do not say what they are", layer.name));
            note.at_many(first, tile.count).keep_with(&format!("{remedy}, or {}", option(&layer.name, "KIND")));
        }
        None => {
            draft.notes.add(format!("{loss} {label} in `{}`", layer.name)).at_many(first, tile.count).keep_with(&remedy)
        }
        // A map has dozens of such tiles, and one note will do for them all.
        Some(meaning) if is_guess(meaning) && name.is_none() && has_collider => {
            let note =
                draft.notes.add(format!("guessed that tiles of `{}` with collision shapes are solid", layer.name));
            note.at_many(first, tile.count).change_with(&remedy);
        }
        Some(meaning) if is_guess(meaning) => {
            let note = draft.notes.add(format!("guessed that {label} in `{}` is {}", layer.name, meaning.kind.name));
            note.at_many(first, tile.count).change_with(&remedy);
        }
        Some(_) => {}
    }
}
