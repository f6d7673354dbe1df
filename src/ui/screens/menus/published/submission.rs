//! Publishing a level or a pack from the shelf: who is to clear it, the wait, and the code or the refusal.

use super::clear_check::ClearCheck;
use super::{Browser, Publisher};
use crate::game::level::LoadedLevel;
use crate::game::run::Inputs;
use crate::online::database::{Code, Pending};
use crate::online::publishing::{Publishing, Refusal};
use crate::ui::prelude::*;

#[derive(Clone, Copy)]
enum ClearMethod {
    Maker,
    Solver,
}

enum State {
    Prechecking(Pending<Result<LoadedLevel, Refusal>>),
    Choosing(Box<LoadedLevel>, Menu<ClearMethod>),
    Checking(Publishing),
    Published(Code),
    Refused(Refusal),
}

pub struct Submission {
    publisher: Publisher,
    look: Look,
    state: State,
}

impl Submission {
    pub fn new(level: LoadedLevel, publisher: Publisher, context: &Context) -> Self {
        let Publisher { player, publish_service } = publisher.clone();
        let precheck = move |_: &_| Ok(publish_service.precheck(&player, &level));
        let state = State::Prechecking(publisher.publish_service.database.ask(&context.waker, precheck));
        Self { publisher, look: Look::default(), state }
    }

    /// The solver is to clear each of its levels.
    pub fn of_pack(zip: Vec<u8>, publisher: Publisher, context: &Context) -> Self {
        let state = State::Checking(publisher.publish_service.start_file(&publisher.player, zip, &context.waker));
        Self { publisher, look: Look::default(), state }
    }

    fn take_precheck(&mut self) {
        let State::Prechecking(precheck) = &self.state else { return };
        let Some(answer) = precheck.take() else { return };
        self.state = match answer.unwrap_or_else(|failure| Err(Refusal::Other(failure.to_string()))) {
            Ok(level) => {
                let ways = [
                    Item::new(ClearMethod::Maker, "Clear it myself"),
                    Item::new(ClearMethod::Solver, "Let the solver try"),
                ];
                self.look = level.level.look;
                State::Choosing(Box::new(level), Menu::new(ways))
            }
            Err(refusal) => State::Refused(refusal),
        };
    }

    /// For a level that its maker has won with `inputs`.
    pub fn cleared(level: LoadedLevel, inputs: Inputs, publisher: Publisher, context: &Context) -> Self {
        Self { look: level.level.look, state: check(&level, Some(inputs), &publisher, context), publisher }
    }
}

fn check(level: &LoadedLevel, own_run: Option<Inputs>, publisher: &Publisher, context: &Context) -> State {
    State::Checking(publisher.publish_service.start_level(
        &publisher.player,
        level.source.text().into(),
        own_run,
        &context.waker,
    ))
}

impl Screen for Submission {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        let Some(nav) = Nav::of(event) else { return Transition::Stay };
        match (&mut self.state, nav) {
            (_, Nav::Back) | (State::Refused(_), Nav::Confirm) => return Transition::Close,
            (State::Published(code), Nav::Confirm) => {
                return Transition::replace(Browser::at(code, self.publisher.clone(), context));
            }
            (State::Choosing(level, menu), _) => match menu.navigate(nav) {
                Some(ClearMethod::Maker) => {
                    return Transition::replace(ClearCheck::play(
                        LoadedLevel::clone(level),
                        self.publisher.clone(),
                        context,
                    ));
                }
                Some(ClearMethod::Solver) => self.state = check(level, None, &self.publisher, context),
                None => {}
            },
            _ => {}
        }
        Transition::Stay
    }

    fn advance(&mut self, _: &mut Context) -> Transition {
        self.take_precheck();
        if let State::Checking(job) = &self.state
            && let Some(result) = job.reports().last()
        {
            self.state = result.map_or_else(State::Refused, State::Published);
        }
        Transition::Stay
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        let (styles, area) = (context.styles(), buffer.area);
        MenuBackdrop::new(self.look).draw(context, buffer);
        let dialog = |title, text: Text<'static>| Dialog::new(title, &styles).text(text);
        match &mut self.state {
            State::Choosing(level, menu) => {
                let text =
                    format!("{} goes up once it has been cleared under this server's physics.", level.level.name);
                let dialog = dialog("Publish", text.into()).body(menu.size());
                menu.draw(&styles, dialog.hints(&[("Enter", "choose"), ("Esc", "back")]).draw(area, buffer), buffer);
            }
            State::Prechecking(_) | State::Checking(_) => {
                dialog("Publish", "Checking that it can be won...".into())
                    .hints(&[("Esc", "cancel")])
                    .draw(area, buffer);
            }
            State::Published(code) => {
                let text = Text::from(vec![
                    "Its code is".into(),
                    Line::styled(code.to_string(), styles.title),
                    Line::default(),
                    Line::styled(format!("Anyone can play it with: ssh -t HOST play {code}"), styles.dim),
                ]);
                dialog("Published!", text.centered()).hints(&[("Enter", "see it"), ("Esc", "back")]).draw(area, buffer);
            }
            State::Refused(refusal) => {
                dialog("Not published", refusal.in_brief().into()).hints(&[("Esc", "back")]).draw(area, buffer);
            }
        }
    }
}
