//! What the overlay shows of the game's insides. Nothing here changes a world.

use super::actor::Status;
use super::mover::Heading;
use super::{Category, Motion, Rect, SolidKind, TilePos, World};

impl World {
    /// The hitboxes of what is awake and hurts, and the parts of the tiles in `area` that hurt.
    pub fn dangers(&self, area: Rect) -> Vec<Rect> {
        let actors = self.actors.iter().filter(|actor| {
            let spec = self.terrain.course.spec(actor.spec);
            let is_hostile = matches!(spec.kind.category, Category::Enemies | Category::Missiles);
            actor.status == Status::Active && spec.behavior.is_harmful(actor).unwrap_or(is_hostile)
        });
        let tiles =
            area.tiles().iter().filter_map(|pos| super::tiles::hazards::harmful_part(self.terrain.tile(pos), pos));
        actors.map(|actor| actor.body.hitbox).chain(tiles).collect()
    }

    /// The hitbox of each thing that follows a table, with the name of the state that it is in.
    pub fn states(&self) -> impl Iterator<Item = (Rect, &str)> {
        let active = self.actors.iter().filter(|actor| actor.status == Status::Active);
        active.filter_map(|actor| {
            Some((actor.body.hitbox, self.terrain.course.spec(actor.spec).behavior.state_name(actor)?))
        })
    }

    /// By kind: the hitbox of each actor that is awake, and the area that wakes each placement.
    #[cfg(test)]
    pub fn actor_boxes(&self) -> Vec<(&'static str, Rect)> {
        let course = &self.terrain.course;
        let awake = self.actors.iter().map(|actor| (actor.spec, actor.body.hitbox));
        let placed = course.placements().map(|id| (course.placed_spec(id), course.ranges[id as usize]));
        awake.chain(placed).map(|(spec, hitbox)| (course.spec(spec).name, hitbox)).collect()
    }

    /// Where a move would have ended under the obvious method, which this game does not use: go along
    /// both axes at once, then leave each solid by the shortest way. It snags on seams, and takes ledges for walls.
    pub fn with_both_axes_at_once(&self, motion: &Motion) -> Rect {
        let mut hitbox = motion.unhindered();
        let was_above = |solid: Rect| motion.x.from.tiles().bottom < solid.tiles().top;
        let stops = |&pos: &TilePos| {
            let tile = self.terrain.tile_or_wall(pos);
            tile.is_solid() || tile.is_floor() && was_above(pos.rect())
        };
        let mut solids = Vec::from_iter(hitbox.tiles().iter().filter(stops).map(TilePos::rect));
        self.terrain.each_off_grid(hitbox, |rect, solid_kind| {
            solids.extend((solid_kind == SolidKind::Solid || !motion.x.from.overlaps(rect)).then_some(rect));
        });
        for solid in solids {
            let ways = [Heading::Up, Heading::Down, Heading::Left, Heading::Right];
            let escapes = ways.map(|way| way.unit() * way.escape(hitbox, solid));
            let shortest = escapes.into_iter().min_by(|a, b| a.length().total_cmp(&b.length()));
            if let Some(escape) = shortest.filter(|_| hitbox.overlaps(solid)) {
                hitbox = hitbox.moved(escape);
            }
        }
        hitbox
    }
}

impl Motion {
    /// Where the body would be with nothing in its way.
    pub fn unhindered(&self) -> Rect {
        self.x.wanted.moved(self.y.wanted.corner() - self.y.from.corner())
    }
}

#[cfg(test)]
mod tests {
    use crate::game::level::LoadedLevel;
    use crate::sim::mover::Body;
    use crate::sim::{Entry, Input, Rect, Rules, Vec2, World};
    use crate::support::Source;

    fn ledge() -> World {
        let level = LoadedLevel::parse(Source::new("test", "tiles = '''\n@...F\n##.^e\n#####\n'''")).unwrap().level;
        World::new(level, &Rules::default(), Entry::default())
    }

    #[test]
    fn both_axes_at_once_agrees_on_open_ground_and_slips_off_the_edge_of_a_ledge() {
        let world = ledge();
        for (x, at_once) in [(0.1, Vec2::new(0.1, 0.0)), (1.875, Vec2::new(2.0, 0.25))] {
            let motion = Body::at(Rect::new(x, -0.25, 0.75, 1.0)).travel(&world.terrain, Vec2::new(0.0, 0.5));
            assert_eq!(motion.y.resolved.corner(), Vec2::new(x, 0.0));
            assert_eq!(world.with_both_axes_at_once(&motion).corner(), at_once);
        }
    }

    #[test]
    fn the_dangers_are_enemies_and_the_sharp_part_of_spikes() {
        let mut world = ledge();
        world.step(Input::empty());
        let dangers = world.dangers(Rect::new(0.0, 0.0, 5.0, 3.0));
        assert_eq!(dangers.len(), 2);
        assert_eq!(dangers[1], Rect::new(3.125, 1.5, 0.75, 0.5));
    }
}
