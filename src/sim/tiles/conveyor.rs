//! A belt that takes along whatever stands on it.

use crate::sim::prelude::*;
use crate::sim::terrain::Terrain;

pub static CONVEYOR: Kind =
    Kind::tile("conveyor", Category::Terrain, "Solid, and carries what stands on it", |reader| {
        let speed =
            |reader: &mut SettingsReader| reader.number("speed", 4.0, -30.0..=30.0, "tiles/s; right is positive");
        let speed = BeltSpeed::new(reader.role(Role::Velocity, speed));
        reader.channel_to_work().map_or(Tile::Conveyor(speed), |channel| Tile::WiredConveyor(channel, speed))
    })
    .symbol('>');

/// In hundredths, which keeps a tile small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BeltSpeed(i16);

impl BeltSpeed {
    fn new(tiles_per_second: f64) -> Self {
        Self((tiles_per_second * 100.0).round() as i16)
    }

    pub fn tiles_per_second(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl Terrain {
    /// The speed of the belt under the middle of a standing box, or under its edge if the middle is over a drop.
    pub(in crate::sim) fn belt_under(&self, hitbox: Rect) -> f64 {
        let soles = [hitbox.center().x, hitbox.x + 0.001, hitbox.right() - 0.001];
        let mut floor = soles.into_iter().map(|x| self.tile(Vec2::new(x, hitbox.bottom() + 0.001).tile()));
        floor.find(|tile| tile.is_floor()).map_or(0.0, Tile::belt_speed)
    }
}
