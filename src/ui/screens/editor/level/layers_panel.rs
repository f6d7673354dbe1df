//! Choosing the layer to paint on, and adding or removing one.

use super::Editor;
use super::commands::Command;
use super::panels::Panel;
use crate::game::edit::Draft;
use crate::sim::Plane;
use crate::ui::screens::editor::sheet::{Control, Row, Sheet, SheetState};

pub fn plane_name(plane: Plane) -> String {
    match plane {
        Plane::Back(index) => format!("back {}", index + 1),
        Plane::Tiles => "play".into(),
        Plane::Front(index) => format!("front {}", index + 1),
    }
}

pub fn layers_sheet(draft: &Draft) -> Sheet<Command> {
    let (layers, current) = (&draft.file().layers, draft.plane());
    let choose = |plane| {
        let remark = if plane == current { "painting here" } else { "" };
        let help = match plane {
            Plane::Back(_) => "Behind the play. It touches nothing.",
            Plane::Tiles => "What is played. A selection here takes every layer along.",
            Plane::Front(_) => "In front of the play. It thins out over the hero.",
        };
        Row::new(Command::PaintOn(plane), plane_name(plane), Control::Button(remark.into())).help(help)
    };
    // A new layer goes just in front of the current one, or else is the nearest of its side.
    let back = if let Plane::Back(index) = current { index + 1 } else { layers.back.len() as u8 };
    let front = if let Plane::Front(index) = current { index + 1 } else { layers.front.len() as u8 };
    let mut rows = Vec::from_iter(draft.planes().into_iter().map(choose));
    rows.push(Row::answer(Command::AddLayer(Plane::Back(back)), "Add a layer behind", 'b'));
    rows.push(Row::answer(Command::AddLayer(Plane::Front(front)), "Add a layer in front", 'f'));
    if draft.is_on_layer() {
        rows.push(Row::answer(Command::RemoveLayer, &format!("Remove {}", plane_name(current)), 'x'));
    }
    Sheet::new("Layers, farthest first", rows)
}

impl Editor {
    fn plane_index(&self) -> usize {
        self.draft().planes().iter().position(|&plane| plane == self.draft().plane()).unwrap_or(0)
    }

    pub(super) fn open_layers(&mut self) {
        self.panel = Some(Panel::Layers(SheetState::at(self.plane_index())));
    }

    pub(super) fn paint_on(&mut self, plane: Plane) {
        self.save_prompts.work.document.set_plane(plane);
    }

    /// Goes `by` layers nearer. Where there is none, it offers to add one.
    pub(super) fn step_layer(&mut self, by: isize) {
        match self.plane_index().checked_add_signed(by).and_then(|index| self.draft().planes().get(index).copied()) {
            Some(plane) => self.paint_on(plane),
            None => self.open_layers(),
        }
    }

    pub(super) fn add_layer(&mut self, plane: Plane) {
        let done = self.edit().add_layer(plane);
        if done.is_ok() {
            self.paint_on(plane);
            self.save_prompts.tell("You paint on the new layer. < and > go to the others.");
        }
        self.report(done);
        self.commit();
    }

    pub(super) fn remove_layer(&mut self) {
        self.edit().remove_layer();
        self.commit();
        self.save_prompts.tell("The layer is gone. Z brings it back.");
    }
}
