//! What the tools do at the cursor. A gesture begins, follows the cursor and ends, as one undo step.
//!
//! A gesture that is still looking for its place makes its change for real, and rolls it back at
//! each move. So the picture always shows exactly what putting it down would do.

use super::Editor;
use super::thing_panel::ThingPanel;
use crate::game::edit::{Full, Spot, air, between, cell, clipped, moved, shifted};
use crate::game::level::Object;
use crate::sim::{Category, Role, Setting, Shape, Thing, Tile, TilePos, TileSpan, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Brush,
    Erase,
    Rect,
    Fill,
    Select,
}

impl Tool {
    pub const ALL: [Self; 5] = [Self::Brush, Self::Erase, Self::Rect, Self::Fill, Self::Select];

    /// Its first letter is its key.
    pub fn name(self) -> &'static str {
        ["Brush", "Erase", "Rect", "Fill", "Select"][self as usize]
    }
}

pub enum Gesture {
    Stroke {
        last: TilePos,
        erasing: bool,
    },
    /// One thing from the brush, and where it is kept for now.
    Placing(Option<Spot>),
    Rect {
        anchor: TilePos,
        erasing: bool,
    },
    Selecting {
        anchor: TilePos,
    },
    MovingSpan {
        span: TileSpan,
        grip: TilePos,
    },
    MovingThing {
        spot: Spot,
        grip: TilePos,
    },
    Pasting,
    /// A command that was clicked, waiting to be told which tile it is for.
    Aiming(super::Command),
    /// A sheet's path or place, being pointed out on the map.
    Plotting(Box<ThingPanel>),
}

impl Gesture {
    pub fn is_preview(&self) -> bool {
        !matches!(self, Self::Stroke { .. } | Self::Selecting { .. } | Self::Aiming(_))
    }
}

impl Editor {
    /// Starts the tool at the cursor. With `erasing`, it takes away instead.
    pub(super) fn begin(&mut self, erasing: bool) {
        let (cursor, erasing) = (self.cursor, erasing || self.tool == Tool::Erase);
        let selection = self.selection.take().filter(|span| span.contains(cursor));
        self.gesture = match self.tool {
            Tool::Fill => {
                let thing = if erasing { air() } else { self.palette.brush.clone() };
                self.edit().fill(cursor, &thing);
                return self.commit();
            }
            Tool::Rect => Some(Gesture::Rect { anchor: cursor, erasing }),
            Tool::Select if !erasing => Some(match selection {
                Some(span) => Gesture::MovingSpan { span, grip: cursor },
                None => Gesture::Selecting { anchor: cursor },
            }),
            _ if erasing => {
                self.erase_one();
                Some(Gesture::Stroke { last: cursor, erasing })
            }
            _ if self.paints_by_stroke() => Some(Gesture::Stroke { last: cursor, erasing }),
            _ => Some(Gesture::Placing(None)),
        };
        if !matches!(self.gesture, Some(Gesture::Stroke { erasing: true, .. })) {
            self.follow();
        }
    }

    /// Nobody wants a row of flags, bosses or lifts, so dragging one only moves it.
    pub(super) fn paints_by_stroke(&self) -> bool {
        let brush = &self.palette.brush;
        let is_path = |setting: &Setting| matches!(setting.shape, Shape::Path { .. });
        let is_single =
            brush.kind.category == Category::Markers || brush.is_boss() || brush.known_settings().iter().any(is_path);
        self.draft().fits_grid(brush) && !is_single
    }

    /// Removes the topmost thing at the cursor.
    pub(super) fn erase_one(&mut self) {
        if let Some(spot) = self.draft().find(self.cursor) {
            self.edit().remove(spot);
        }
    }

    /// Picks up the selection, or else the thing under the cursor.
    pub(super) fn lift(&mut self) {
        let grip = self.cursor;
        self.gesture = match (self.selection, self.draft().find(grip)) {
            (Some(span), _) => Some(Gesture::MovingSpan { span, grip }),
            (None, Some(spot)) => Some(Gesture::MovingThing { spot, grip }),
            (None, None) => return self.save_prompts.tell("There is nothing here to move. S selects an area."),
        };
    }

    /// Carries the gesture on to where the cursor is now.
    pub(super) fn follow(&mut self) {
        let Some(mut gesture) = self.gesture.take() else { return };
        let (cursor, brush) = (self.cursor, self.palette.brush.clone());
        if gesture.is_preview() {
            self.edit().roll_back();
        }
        let done = match &mut gesture {
            Gesture::Stroke { last, erasing } => {
                let from = std::mem::replace(last, cursor);
                for pos in line(from, cursor).skip(usize::from(from != cursor)) {
                    if *erasing { self.edit().erase(cell(pos)) } else { self.edit().paint(cell(pos), &brush) }
                }
                Ok(())
            }
            Gesture::Placing(spot) => self.edit().place(cursor, &brush).map(|placed| *spot = Some(placed)),
            &mut Gesture::Rect { anchor, erasing } => self.rectangle(between(anchor, cursor), erasing, brush),
            Gesture::Selecting { anchor } => {
                self.selection = Some(between(*anchor, cursor));
                Ok(())
            }
            &mut Gesture::MovingSpan { span, grip } => {
                let level = self.draft().size().span();
                let x = (cursor.x - grip.x).clamp(-span.left, level.right - span.right);
                let by = TilePos::new(x, (cursor.y - grip.y).clamp(-span.top, level.bottom - span.bottom));
                self.edit().shift_span(span, by);
                self.selection = Some(shifted(span, by));
                Ok(())
            }
            &mut Gesture::MovingThing { spot, grip } => self.draft().object(spot).map_or(Ok(()), |object| {
                let wanted = object.at.tile().offset(cursor.x - grip.x, cursor.y - grip.y);
                let (to, from) = (self.inside(wanted), object.at.tile());
                let at = moved(object.at, to.offset(-from.x, -from.y));
                self.edit().revise(spot, Object { at, ..object }).map(drop)
            }),
            Gesture::Pasting => self.paste_at_cursor(),
            Gesture::Aiming(_) => Ok(()),
            Gesture::Plotting(state) => self.apply_sheet(state.aimed_at(cursor), state.spot()),
        };
        self.report(done);
        self.gesture = Some(gesture);
    }

    pub(super) fn report(&mut self, done: Result<(), Full>) {
        if let Err(full) = done {
            self.save_prompts.warn(format!("The level is full: {full}."));
        }
    }

    pub(super) fn rectangle(&mut self, span: TileSpan, erasing: bool, mut thing: Thing) -> Result<(), Full> {
        if erasing {
            self.edit().erase(span);
        } else if thing.kind.setting_for(Role::Width).is_some() && !self.draft().is_on_layer() {
            // What has a size of its own is stretched, not repeated.
            for (role, tiles) in [(Role::Width, span.rect().w), (Role::Height, span.rect().h)] {
                if let Some(&Setting { name, shape: Shape::Number { max, .. }, .. }) = thing.kind.setting_for(role) {
                    thing.settings.insert(name, Value::Number(tiles.min(max)));
                }
            }
            self.edit().place(TilePos::new(span.left, span.top), &thing)?;
        } else {
            self.edit().paint(span, &thing);
        }
        Ok(())
    }

    fn paste_at_cursor(&mut self) -> Result<(), Full> {
        let Some(copied) = self.clipboard.take() else { return Ok(()) };
        let corner = self.cursor.offset(-copied.grip.x, -copied.grip.y);
        let done = self.edit().paste(&copied.clip, corner);
        self.selection = Some(clipped(shifted(copied.clip.size().span(), corner), self.draft().size()));
        self.clipboard = Some(copied);
        done
    }

    /// Puts down whatever the gesture holds.
    pub(super) fn end(&mut self) {
        self.by_shift = false;
        match self.gesture.take() {
            Some(Gesture::Plotting(state)) => return self.finish_plotting(*state),
            Some(Gesture::Placing(Some(spot))) => {
                self.commit();
                return self.ask_for_essentials(spot);
            }
            Some(Gesture::Pasting) => self.selection = None,
            _ => {}
        }
        self.commit();
    }

    /// Takes the gesture back, unless it is a stroke: what that has painted stays.
    pub(super) fn cancel(&mut self) {
        (self.by_shift, self.drag) = (false, None);
        match self.gesture.take() {
            None | Some(Gesture::Aiming(_)) => {}
            Some(Gesture::Stroke { .. }) => self.commit(),
            Some(Gesture::Plotting(state)) => self.finish_plotting(*state),
            Some(gesture) => {
                self.selection = if let Gesture::MovingSpan { span, .. } = gesture { Some(span) } else { None };
                self.edit().roll_back();
            }
        }
    }

    /// Closes whatever is half done, so that the level is as its author means it.
    pub(super) fn settle(&mut self) {
        if self.by_shift {
            self.end()
        } else {
            self.cancel()
        }
        self.panel = None;
        self.commit();
    }

    pub(super) fn pick(&mut self) {
        match self.draft().find(self.cursor).and_then(|spot| self.draft().object(spot)) {
            Some(Object { thing, .. }) if thing.tile() != Some(Tile::Air) => self.take(thing),
            _ => self.save_prompts.tell("There is nothing here to pick."),
        }
    }

    pub(super) fn take(&mut self, thing: Thing) {
        let fills_cell = thing.kind.is_tile() || self.draft().is_on_layer();
        let suits_the_tool = match self.tool {
            Tool::Rect => fills_cell || thing.kind.setting_for(Role::Width).is_some(),
            Tool::Fill => fills_cell,
            _ => false,
        };
        if !suits_the_tool {
            self.tool = Tool::Brush;
        }
        self.save_prompts.tell(format!("{}: {}", thing.name(), thing.summary()));
        self.palette.brush = thing;
    }
}

/// The tiles from `from` to `to`, with no gap however fast the mouse went.
fn line(from: TilePos, to: TilePos) -> impl Iterator<Item = TilePos> {
    let steps = (to.x - from.x).abs().max((to.y - from.y).abs());
    let along = move |step: i32, distance: i32| (2 * step * distance + steps).div_euclid(2 * steps.max(1));
    (0..=steps).map(move |step| from.offset(along(step, to.x - from.x), along(step, to.y - from.y)))
}
