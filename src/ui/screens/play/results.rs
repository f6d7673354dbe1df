//! What a win is worth: it is judged, its bests are kept, and the clear panel tells of it.

use ratatui::style::Style;

use super::prizes::Prizes;
use crate::game::level::{Medal, Medals};
use crate::game::matches::{Irregularity, Match};
use crate::game::store::{TimedRun, Track};
use crate::online::Stops;
use crate::online::database::Pending;
use crate::render::split_span;
use crate::sim::{BitSet, Exit, HeroId, Outcome, Rgb};
use crate::ui::prelude::*;
use crate::ui::screens::PackPosition;

/// How a win compares with earlier ones.
#[derive(Debug, Default)]
pub struct Results {
    best_ticks_before: Option<u32>,
    best_score_before: Option<u32>,
    /// The winning attempt's time, if it was kept.
    lap: Option<u32>,
    /// Why it was not.
    untimed: Option<&'static str>,
    /// Its time, if it may earn a medal.
    medal_ticks: Option<u32>,
    /// Whether it stood still too often for the server's board. It may be the player's own best all the same.
    is_unranked: bool,
    /// On the server's board, from 1.
    place: Option<u32>,
    /// The place, while the server is writing the time.
    placing: Option<Pending<Option<u32>>>,
    /// The ticks behind a guest's ghost.
    pub split: Option<i64>,
    /// Those found, on this visit or before.
    pub gems: BitSet,
    pub prizes: Prizes,
}

impl Results {
    /// Judges a won match, and keeps whatever in it is a best.
    pub fn keep(
        game: &Match,
        track: &Track,
        stops: &Stops,
        position: Option<&PackPosition>,
        context: &mut Context,
    ) -> Self {
        let (attempt, world) = (game.attempt(), game.world());
        let tuned = context.leaderboard().is_some_and(|leaderboard| !leaderboard.accepts(world));
        let irregularity = attempt.irregularity().map(Irregularity::reason);
        let shortcut = (world.exit() == Some(Exit::Secret)).then_some("this was the secret exit");
        if let Some(reason) = irregularity.or(shortcut).or(tuned.then_some("the physics are not the host's")) {
            return Self { untimed: Some(reason), ..Self::default() };
        }
        let before = context.saves.profile().bests.on(track);
        let lap = attempt.head_start().is_none().then(|| TimedRun::new(attempt.inputs(HeroId::FIRST)));
        let mut results = Self {
            best_ticks_before: before.as_ref().and_then(|best| Some(best.lap.as_ref()?.ticks)),
            best_score_before: before.as_ref().map(|best| best.score),
            medal_ticks: attempt.is_from_the_start().then(|| world.elapsed()),
            lap: lap.as_ref().map(|lap| lap.ticks),
            untimed: attempt.head_start(),
            ..Self::default()
        };
        let medals = game.level().medals;
        let in_pack = position.map(|position| position.for_medals(track, medals));
        if let Some(ticks) = results.medal_ticks.filter(|_| medals != Medals::default()) {
            let held = match in_pack {
                Some(level) => context.saves.profile().medal(level),
                None => before.and_then(|best| medals.earned(best.medal_ticks()?)),
            };
            results.prizes.add_medal(medals.earned(ticks), medals.earned(ticks) > held);
        }
        let (saved_track, score, saved_lap) = (track.clone(), game.score(), lap.clone());
        let powered_ticks = results.medal_ticks.filter(|_| lap.is_none());
        context.saves.change(move |profile| match powered_ticks {
            Some(ticks) => profile.bests.finish_powered(&saved_track, score, ticks),
            None => profile.bests.finish(&saved_track, score, saved_lap.as_ref()),
        });
        in_pack.into_iter().for_each(|level| context.saves.keep_medal(level));
        // This is written after the save, so by the time that a place shows, both are on the disk.
        match context.leaderboard().zip(lap) {
            Some(_) if stops.are_too_many() => results.is_unranked = true,
            Some((leaderboard, lap)) => results.placing = Some(leaderboard.submit(track, &lap)),
            None => {}
        }
        results
    }

    /// Takes the server's answer, if it has come. The leaderboard itself tells the player of an error.
    pub fn take_place(&mut self) {
        if let Some(answer) = self.placing.as_ref().and_then(Pending::take) {
            (self.place, self.placing) = (answer.ok().flatten(), None);
        }
    }

    pub fn text(&self, game: &Match, styles: &Styles) -> Text<'static> {
        let row = |label: &str, value: String, remark: Span<'static>| {
            Line::from(vec![format!("{label:<8}").into(), Span::styled(format!("{value:>8}  "), styles.accent), remark])
        };
        let plain = Span::default;
        let mut text = Text::default();
        match self.lap.filter(|&lap| lap != game.clock()) {
            None => text.push_line(row("Time", stopwatch(game.clock()), self.time_remark(styles))),
            Some(lap) => text.extend([
                row("Time", stopwatch(game.clock()), plain()),
                row("Last try", stopwatch(lap), self.time_remark(styles)),
            ]),
        }
        text.extend(
            self.split.map(|ticks| Line::from(vec![format!("{:<8}", "Ghost").into(), split_span(ticks, 8, styles)])),
        );
        if game.world().outcome() == Outcome::Won {
            text.extend(self.medal_row(game, styles));
        }
        let gems = game.world().gems().total;
        if gems > 0 {
            text.push_line(row("Gems", format!("{} of {gems}", self.gems.len().min(gems)), plain()));
        }
        if game.deaths() > 0 && game.world().outcome() == Outcome::Won {
            text.push_line(row("Deaths", game.deaths().to_string(), plain()));
        }
        let score = match self.best_score_before {
            Some(best) if best >= game.score() => Span::styled(format!("best {best}"), styles.dim),
            Some(best) => Span::styled(format!("new best! was {best}"), styles.good),
            None => plain(),
        };
        text.push_line(row("Score", game.score().to_string(), score));
        text.push_line(row("Coins", game.collected().coins().to_string(), plain()));
        let remark = match (self.untimed, self.place) {
            (Some(reason), _) => Line::styled(format!("No best time: {reason}."), styles.dim),
            _ if self.is_unranked => Line::styled("Not on the board: it stood still too often.", styles.dim),
            (_, Some(1)) => Line::styled("The fastest on this server!", styles.title),
            (_, Some(place)) => Line::styled(format!("Number {place} on this server."), styles.good),
            (None, None) if self.placing.is_some() => Line::styled("Saving...", styles.dim),
            (None, None) => return text,
        };
        text.extend([Line::default(), remark]);
        text
    }

    fn time_remark(&self, styles: &Styles) -> Span<'static> {
        match (self.best_ticks_before, self.lap) {
            (Some(best), Some(lap)) if lap < best => {
                Span::styled(format!("new best! was {}", stopwatch(best)), styles.good)
            }
            (Some(best), _) => Span::styled(format!("best {}", stopwatch(best)), styles.dim),
            (None, Some(_)) => Span::styled("new best!", styles.good),
            (None, None) => Span::default(),
        }
    }

    /// The medal that this run has earned, and the next one to aim for.
    fn medal_row(&self, game: &Match, styles: &Styles) -> Option<Line<'static>> {
        let (medals, lap) = (game.level().medals, self.medal_ticks?);
        let (earned, next) = (medals.earned(lap), medals.next(Some(lap)));
        earned.or(next.map(|(medal, _)| medal))?;
        let style = earned.map_or(styles.dim, |medal| medal_style(medal, styles));
        let aim = next.map(|(medal, ticks)| format!("{} is {}", medal.name(), stopwatch(ticks)));
        Some(Line::from(vec![
            format!("{:<8}", "Medal").into(),
            Span::styled(format!("{:>8}  ", earned.map_or("none", Medal::name)), style),
            Span::styled(aim.unwrap_or_default(), styles.dim),
        ]))
    }
}

pub fn medal_style(medal: Medal, styles: &Styles) -> Style {
    let metal = match medal {
        Medal::Bronze => Rgb(222, 132, 66),
        Medal::Silver => Rgb(205, 215, 230),
        Medal::Gold => Rgb(255, 216, 61),
    };
    styles.title.fg(styles.color(metal))
}
