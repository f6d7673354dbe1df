//! Rectangles that bound the camera: an area with its own theme and rules, and an arena that a fight is held in.

use crate::sim::Category::Markers;
use crate::sim::prelude::*;
use crate::sim::{Moves, Own, Physics, SMALLEST_VIEW, Theme};

pub static AREA: Kind =
    Kind::actor("area", Markers, "A room of its own: the camera shows nothing outside it", |reader| {
        let themes = || [LEVELS_THEME].into_iter().chain(Theme::ALL.map(Theme::name)).collect();
        let size = read_size(reader, SMALLEST_VIEW);
        let theme = reader.name_or_own("theme", LEVELS_THEME, themes, Some(Own::Theme), "how it looks");
        reader.text("backdrop", "", 32, "the name of one of the level's `[backdrops]`");
        let named = || Theme::ALL.into_iter().find(|known| known.name() == theme).unwrap_or(Theme::Own(theme));
        let own_view = reader.flag("own_view", true, "whether it bounds the camera and has its own look");
        // The course reads these, in `area_rules`.
        reader.rules::<Physics>("any keys of `[physics]`, for whatever is inside");
        reader.rules::<Moves>("any keys of `[moves]`, for a hero who is inside");
        Box::new(Area { size, theme: (theme != LEVELS_THEME).then(named), own_view })
    });

pub static ARENA: Kind =
    Kind::actor("arena", Markers, "Locks the camera, and keeps the heroes in until its bosses have fallen", |reader| {
        Box::new(Arena {
            size: read_size(reader, SMALLEST_VIEW),
            channel: reader.channel_if_any("the one that is on during the fight, or 0 for none"),
        })
    });

const LEVELS_THEME: &str = "level";

/// How far in a hero must be for a fight to begin, in tiles: clear of a gate that is to shut behind them.
const THRESHOLD: f64 = 2.0;

pub(super) fn read_size(reader: &mut SettingsReader, default: Vec2) -> Vec2 {
    Vec2::new(reader.width(default.x, 1.0..=4096.0), reader.height(default.y, 1.0..=512.0))
}

/// How the editor shows a rectangle that play does not: its edges, and a badge in its first cell.
pub(super) fn outline(area: Rect, badge: &'static str, out: &mut Vec<Figure>) {
    let edges = [
        Rect { h: 0.0, ..area },
        Rect { w: 0.0, ..area },
        Rect { y: area.bottom(), h: 0.0, ..area },
        Rect { x: area.right(), w: 0.0, ..area },
    ];
    out.extend(edges.map(edge));
    out.push(Figure::new(badge, "idle", Rect { w: 1.0, h: 1.0, ..area }));
}

/// A dotted line.
pub(super) fn edge(line: Rect) -> Figure {
    Figure::new("edge", "idle", line).in_layer(Layer::Props)
}

struct Area {
    size: Vec2,
    theme: Option<Theme>,
    own_view: bool,
}

impl Behavior for Area {
    fn class(&self) -> ActorClass {
        if self.own_view { ActorClass::Area(self.theme) } else { ActorClass::Ordinary }
    }

    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::new(cell.x, cell.y, self.size.x, self.size.y)
    }

    /// The course knows of it, so it has nothing to stay awake for.
    fn wake(&self, actor: &mut Actor, _: &World) {
        actor.status = Status::Gone;
    }

    fn preview(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        outline(actor.home, sprite, out);
    }
}

/// `Acting` during the fight.
struct Arena {
    size: Vec2,
    channel: Option<Channel>,
}

/// The part of an arena where a hero sets off the fight.
pub(in crate::sim) fn inside(arena: Rect) -> Rect {
    arena.grown(-THRESHOLD.min(arena.w / 4.0), 0.0)
}

fn holds_a_boss(arena: Rect, world: &World) -> bool {
    let course = &world.terrain.course;
    let mut inside = course.bosses.iter().filter(|&&boss| arena.contains(course.ranges[boss as usize].center()));
    inside.any(|boss| !world.fallen.contains(boss))
}

impl Behavior for Arena {
    fn hitbox(&self, cell: Vec2, _: Surroundings) -> Rect {
        Rect::new(cell.x, cell.y, self.size.x, self.size.y)
    }

    fn think(&self, actor: &mut Actor, world: &mut World) {
        let arena = actor.home;
        let inside = inside(arena);
        let entered = world.heroes.living().find(|(_, hero)| inside.contains(hero.hitbox().center()));
        let entered = entered.map(|(_, hero)| hero.hitbox().feet() - Vec2::new(0.5, 1.0));
        let has_boss = holds_a_boss(arena, world);
        match (actor.activity, entered) {
            (Activity::Idle, None) => return,
            (Activity::Idle, Some(cell)) if has_boss => {
                for hero in world.heroes.ids() {
                    if world.is_in_play(hero) && !inside.contains(world.heroes[hero].hitbox().center()) {
                        world.take_to(hero, cell);
                    }
                }
                actor.begin(Activity::Acting);
            }
            (Activity::Idle, Some(_)) => {}
            _ if has_boss && world.gather_heroes(arena) => world.keep_between_sides(arena),
            _ => actor.begin(Activity::Idle),
        }
        world.held_view = Some(arena);
        if let Some(channel) = self.channel.filter(|_| actor.activity == Activity::Acting) {
            world.hold_channel(channel, 0);
        }
    }

    fn links(&self) -> Links {
        Links { sets: self.channel, ..Links::default() }
    }

    fn figures(&self, _: &Actor, _: &'static str, _: &mut Vec<Figure>) {}

    fn preview(&self, actor: &Actor, sprite: &'static str, out: &mut Vec<Figure>) {
        outline(actor.home, sprite, out);
    }
}
