//! The mouse: it moves the cursor, and its buttons begin and end gestures.

use std::time::Duration;

use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect as Area};

use super::Editor;
use super::bars::Areas;
use super::commands::Command;
use super::minimap::Map;
use super::tools::{Gesture, Tool};
use crate::ui::{Context, Transition};

/// How long a drag rests at the canvas's edge before the view scrolls, and then how long each tile takes.
const EDGE_DELAY: Duration = Duration::from_millis(250);
const EDGE_INTERVAL: Duration = Duration::from_millis(60);

/// Tiles for each notch of the wheel.
const NOTCH: i32 = 2;

/// A button that is being held.
#[derive(Clone, Copy)]
pub enum Drag {
    /// The direction in which the view is about to scroll, and when.
    Canvas {
        pointer: Position,
        edge: Option<((i32, i32), Duration)>,
    },
    Map(Map),
}

impl Drag {
    pub fn next_scroll(self) -> Option<Duration> {
        if let Self::Canvas { edge, .. } = self { edge.map(|(_, due)| due) } else { None }
    }
}

impl Editor {
    pub(super) fn mouse(&mut self, mouse: &MouseEvent, context: &mut Context) -> Transition {
        let (pointer, areas) = (Position::new(mouse.column, mouse.row), Areas::of(context.terminal.window.into()));
        match (mouse.kind, self.drag) {
            (MouseEventKind::Down(button), None) => return self.click(button, pointer, &areas, context),
            (MouseEventKind::Drag(_), Some(Drag::Map(map))) => self.jump(map, pointer),
            (MouseEventKind::Drag(_), Some(Drag::Canvas { edge, .. })) => {
                let due = edge.map_or(context.now + EDGE_DELAY, |(_, due)| due);
                self.drag = Some(Drag::Canvas { pointer, edge: edge_at(pointer, areas.canvas).map(|way| (way, due)) });
                self.point_at(pointer);
            }
            // A move or a press during a drag means that the release happened outside the window.
            (MouseEventKind::Up(_) | MouseEventKind::Moved | MouseEventKind::Down(_), Some(drag)) => {
                self.drag = None;
                if let Drag::Canvas { .. } = drag {
                    self.end();
                }
                if let MouseEventKind::Down(_) = mouse.kind {
                    return self.mouse(mouse, context);
                }
            }
            (MouseEventKind::Moved, None) => self.hover(pointer, areas.canvas),
            (MouseEventKind::ScrollUp | MouseEventKind::ScrollDown, _) => {
                let (by, level) = (if mouse.kind == MouseEventKind::ScrollUp { -1 } else { 1 }, self.draft().size());
                if areas.palette.contains(pointer) {
                    return self.run(Command::Browse(self.palette.beside(by as isize)), context);
                }
                let along = mouse.modifiers == KeyModifiers::NONE;
                let (x, y) = if along == (level.width >= level.height) { (by * NOTCH, 0) } else { (0, by) };
                self.pan(x, y, pointer);
            }
            (MouseEventKind::ScrollLeft, _) => self.pan(-NOTCH, 0, pointer),
            (MouseEventKind::ScrollRight, _) => self.pan(NOTCH, 0, pointer),
            _ => {}
        }
        Transition::Stay
    }

    fn click(&mut self, button: MouseButton, pointer: Position, areas: &Areas, context: &mut Context) -> Transition {
        self.save_prompts.message = None;
        if let Some(&(_, command)) = self.buttons.iter().find(|(area, _)| area.contains(pointer)) {
            return self.press(command, context);
        }
        let in_canvas = areas.canvas.contains(pointer);
        if areas.minimap.contains(pointer) || in_canvas && self.camera.overview {
            let level = self.draft().size();
            let map = if in_canvas { Map::to_scale(level, areas.canvas) } else { Map::filling(level, areas.minimap) };
            self.jump(map, pointer);
            (self.drag, self.camera.overview) = ((!in_canvas).then_some(Drag::Map(map)), false);
            return Transition::Stay;
        }
        if !in_canvas || !self.draft().size().span().contains(self.camera.tile_near(pointer)) {
            return Transition::Stay;
        }
        if self.by_shift || matches!(self.gesture, Some(Gesture::Stroke { .. })) {
            self.end();
        }
        self.point_at(pointer);
        match (button, &self.gesture) {
            (MouseButton::Left, Some(_)) => return self.run(Command::Use, context),
            (_, Some(_)) => self.cancel(),
            (MouseButton::Middle, None) => self.pick(),
            (_, None) => {
                self.grab_or_begin(button == MouseButton::Right);
                self.drag = Some(Drag::Canvas { pointer, edge: None });
            }
        }
        Transition::Stay
    }

    /// With the Select tool, an enemy or a marker can be dragged without being selected first.
    fn grab_or_begin(&mut self, erasing: bool) {
        let thing = self.draft().find(self.cursor).and_then(|spot| self.draft().object(spot));
        let is_free =
            self.tool == Tool::Select && !erasing && !self.selection.is_some_and(|it| it.contains(self.cursor));
        if is_free && thing.is_some_and(|object| !object.thing.kind.is_tile()) {
            self.selection = None;
            self.lift();
        } else {
            self.begin(erasing);
        }
    }

    /// Runs a command that was clicked, when the cursor is wherever the pointer left it.
    pub(super) fn press(&mut self, command: Command, context: &mut Context) -> Transition {
        if command.needs_tile() && self.gesture.is_none() {
            self.gesture = Some(Gesture::Aiming(command));
            return Transition::Stay;
        }
        self.run(command, context)
    }

    fn hover(&mut self, pointer: Position, canvas: Area) {
        let is_typed = self.by_shift || matches!(self.gesture, Some(Gesture::Stroke { .. }));
        if canvas.contains(pointer) && !is_typed && !self.camera.overview {
            self.point_at(pointer);
        }
    }

    fn point_at(&mut self, pointer: Position) {
        let pos = self.inside(self.camera.tile_near(pointer));
        if std::mem::replace(&mut self.cursor, pos) != pos {
            self.follow();
        }
    }

    fn pan(&mut self, x: i32, y: i32, pointer: Position) {
        self.camera.scroll(x, y);
        self.point_at(pointer);
    }

    fn jump(&mut self, map: Map, pointer: Position) {
        if let Some(Gesture::Stroke { .. }) = self.gesture {
            self.end();
        }
        self.camera.center_on(map.tile_near(pointer));
        self.go_to(map.tile_near(pointer));
    }

    pub(super) fn scroll_at_edge(&mut self, now: Duration) {
        if let Some(Drag::Canvas { pointer, edge: Some(((x, y), due)) }) = self.drag
            && due <= now
        {
            self.drag = Some(Drag::Canvas { pointer, edge: Some(((x, y), now + EDGE_INTERVAL)) });
            self.pan(x, y, pointer);
        }
    }
}

/// The direction in which the pointer has left the canvas. It cannot leave sideways, so the outermost columns count.
fn edge_at(pointer: Position, canvas: Area) -> Option<(i32, i32)> {
    let x = i32::from(pointer.x + 1 >= canvas.right()) - i32::from(pointer.x <= canvas.x);
    let y = i32::from(pointer.y >= canvas.bottom()) - i32::from(pointer.y < canvas.y);
    Some((x, y)).filter(|&way| way != (0, 0))
}
