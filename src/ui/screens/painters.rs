//! The painters side by side, to choose one by eye.

use crate::render::Samples;
use crate::ui::painters;
use crate::ui::prelude::*;
use crate::ui::widgets::cycled;

pub fn painter_name(context: &Context) -> String {
    let name = Samples::caption(context.painter());
    if context.flags.painter.or(context.settings().painter).is_some() { name.into() } else { format!("auto ({name})") }
}

pub fn change_painter(forward: bool, context: &mut Context) {
    let choices = Vec::from_iter(
        [None].into_iter().chain(painters::offered(&context.terminal.capabilities).into_iter().map(Some)),
    );
    let painter = cycled(&choices, context.flags.painter.take().or(context.settings().painter), forward);
    context.change_settings(move |settings| settings.painter = painter);
}

pub struct PainterMenu {
    pub look: Look,
}

impl Screen for PainterMenu {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        match Nav::of(event) {
            Some(Nav::Back | Nav::Confirm) => return Transition::Close,
            Some(nav @ (Nav::Left | Nav::Right)) => change_painter(nav == Nav::Right, context),
            _ => {}
        }
        Transition::Stay
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        let (styles, painters) = (context.styles(), painters::offered(&context.terminal.capabilities));
        MenuBackdrop::new(self.look).draw(context, buffer);
        let samples = Samples {
            art: &context.art,
            styles: &styles,
            painters: &painters,
            chosen: context.painter(),
            cell: context.terminal.capabilities.images.usable_cell(),
        };
        let text = Text::from(vec![
            Line::styled(painter_name(context), styles.accent),
            Line::styled("Take the sharpest that shows no boxes or gaps.", styles.dim),
        ]);
        let dialog = Dialog::new("Painter", &styles).text(text).body(samples.size());
        let hints = [(styles.symbol("←→", "Left/Right"), "change"), ("Enter", "done")];
        let body = dialog.hints(&hints).draw(buffer.area, buffer);
        samples.draw(body, &mut context.surface(buffer));
    }
}
