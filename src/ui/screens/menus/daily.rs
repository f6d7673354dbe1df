//! The way into the level of the day, which is made meanwhile.

use crate::game::generate::DailyLevel;
use crate::game::level::LoadedLevel;
use crate::game::store::Track;
use crate::ui::prelude::*;
use crate::ui::screens::Play;
use crate::ui::screens::together::Boards;

#[derive(Clone, Copy)]
enum Choice {
    Play,
    Board,
    Back,
}

pub struct Daily {
    making: DailyLevel,
    level: Option<LoadedLevel>,
    menu: Menu<Choice>,
}

impl Daily {
    pub fn new(context: &Context) -> Self {
        // It may be there already, and then nothing else would wake this screen.
        context.waker.wake();
        Self { making: DailyLevel::today(&context.waker), level: None, menu: Menu::new([]) }
    }

    fn choose(&self, choice: Choice, context: &mut Context) -> Transition {
        match (choice, self.level.clone(), context.leaderboard()) {
            (Choice::Play, Some(level), _) => Transition::push(Play::level(level, None, context)),
            (Choice::Board, Some(level), Some(boards)) => Transition::push(Boards::of(level, boards)),
            _ => Transition::Close,
        }
    }
}

impl Screen for Daily {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        match Nav::of(event) {
            Some(Nav::Back) => Transition::Close,
            Some(nav) => {
                self.menu.navigate(nav).copied().map_or(Transition::Stay, |choice| self.choose(choice, context))
            }
            None => Transition::Stay,
        }
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        if self.level.is_some() {
            return Transition::Stay;
        }
        match self.making.get() {
            Some(Ok(level)) => self.level = Some(level),
            Some(Err(error)) => {
                context.notices.warn(format!("There is no level today: {error}."));
                return Transition::Close;
            }
            None => return Transition::Stay,
        }
        self.choose(Choice::Play, context)
    }

    fn uncovered(&mut self, context: &mut Context) {
        let track = self.level.as_ref().map(|level| Track::new(level, &context.config.rules));
        let best = track.and_then(|track| context.saves.profile().bests.on(&track)?.lap);
        let items = [
            Some(Item::new(Choice::Play, "Play again").value(best.map_or(String::new(), |lap| stopwatch(lap.ticks)))),
            context.leaderboard().map(|_| Item::new(Choice::Board, "Today's board")),
            Some(Item::new(Choice::Back, "Back")),
        ];
        self.menu.set_items(items.into_iter().flatten());
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        let styles = context.styles();
        MenuBackdrop::new(self.level.as_ref().map_or(Look::default(), |loaded| loaded.level.look))
            .draw(context, buffer);
        let name = self.level.as_ref().map_or("Making today's level...", |loaded| &loaded.level.name);
        let about = Line::styled("A new one comes at midnight UTC, harder through the week.", styles.dim);
        let dialog = Dialog::new("Daily level", &styles).text(Text::from(vec![name.into(), about]).centered());
        dialog.hints(&[("Esc", "back")]).draw_menu(&mut self.menu, buffer.area, buffer);
    }
}
