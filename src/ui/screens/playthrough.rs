//! A game along a pack's main path, and what is carried from level to level.

use std::sync::Arc;

use super::menus::WorldMap;
use super::play::CampaignLevel;
use super::story::Story;
use super::{Credits, NextScreen, PackPosition, Play};
use crate::game::level::Pack;
use crate::game::matches::Match;
use crate::game::store::{CheckpointSave, SavedPlaythrough, Track};
use crate::sim::{Entry, Form, GridSize, Rules, Vec2};
use crate::ui::prelude::*;

#[derive(Clone)]
pub struct Playthrough {
    /// The level to play next, or the last one once the game is won.
    pub position: PackPosition,
    pub(super) is_won: bool,
    /// `None` where deaths are counted instead.
    pub(super) lives: Option<u32>,
    pub(super) coins: u32,
    pub(super) score: u32,
    pub(super) form: Form,
    /// Of all its matches so far. `None` for a game begun before they were added up.
    pub(super) ticks: Option<u32>,
    pub(super) deaths: u32,
    /// Whether any of it was assisted, tuned midway or played in another edition, so that its time is no record.
    pub(super) is_irregular: bool,
    /// Where the level was left.
    pub(super) midway: Option<CheckpointSave>,
    /// Whether the world map is open beneath its screens.
    pub(super) is_over_map: bool,
}

impl Playthrough {
    pub(super) const MOST_LIVES: u32 = 99;

    /// `None` if the pack has no main path.
    pub fn new(pack: &Arc<Pack>, context: &Context) -> Option<Self> {
        PackPosition::all(pack)
            .into_iter()
            .find(|position| !position.listing().is_extra())
            .map(|position| Self::at(position, context))
    }

    fn at(position: PackPosition, context: &Context) -> Self {
        let has_chosen_lives = context.config.rules.player.lives != Rules::default().player.lives;
        let counts_lives =
            context.config.count_lives.unwrap_or(has_chosen_lives || position.pack.count_lives != Some(false));
        let lives = context.config.rules.pinned(&position.pack.pins).player.lives;
        Self {
            position,
            is_won: false,
            lives: counts_lives.then_some(lives),
            coins: 0,
            score: 0,
            form: Form::Small,
            ticks: Some(0),
            deaths: 0,
            is_irregular: false,
            midway: None,
            is_over_map: false,
        }
    }

    /// The saved game, unless its level has left the pack.
    pub fn saved(pack: &Arc<Pack>, context: &Context) -> Option<Self> {
        let positions = PackPosition::all(pack);
        let SavedPlaythrough { level, lives, coins, score, form, ticks, deaths, is_irregular, edition, midway } =
            positions.first()?.progress(context)?.journey.clone()?;
        let fresh = Self::at(positions.into_iter().find(|position| position.listing().file == level)?, context);
        let lives = fresh.lives.map(|_| lives.clamp(1, Self::MOST_LIVES));
        let is_irregular = is_irregular || edition != pack.edition;
        Some(Self { lives, coins, score, form, ticks, deaths, is_irregular, midway, ..fresh })
    }

    /// For a game that the world map opens.
    pub fn over_map(self) -> Self {
        Self { is_over_map: true, ..self }
    }

    /// Whether beginning again would lose anything.
    pub fn has_come_far(&self) -> bool {
        self.position.index > 0 || self.is_at_checkpoint()
    }

    pub fn is_at_checkpoint(&self) -> bool {
        self.midway.as_ref().is_some_and(|midway| midway.entry.is_some())
    }

    pub(super) fn is_won(&self) -> bool {
        self.is_won
    }

    pub fn entry(&self) -> Entry {
        Entry { form: self.form, ..Entry::default() }
    }

    /// Replaces the saved game, and begins with the pack's opening and the first level's story on one page.
    pub fn begin(self, context: &mut Context) -> NextScreen {
        if let Some(saved) = self.position.progress(context).and_then(|progress| progress.journey.clone()) {
            context.saves.change_progress(&self.position.pack_id, move |progress, _| progress.abandon(&saved.level));
        }
        self.save(None, context);
        let pack = self.position.pack.clone();
        self.position.clone().story(&pack.intro, &pack.greeting, self.level())
    }

    /// The next level or its story, or after the last level the ending.
    pub fn next_screen(self) -> NextScreen {
        match self {
            Self { is_won: true, .. } => self.finale(None),
            _ if self.is_at_checkpoint() => self.level(),
            _ => self.position.clone().story("", "", self.level()),
        }
    }

    /// What follows the level at `left`: its story, and then the map, or in a pack with none the next level.
    pub(super) fn after(self, left: &PackPosition) -> NextScreen {
        let from = left.clone();
        let map = WorldMap::suits(&left.pack).then(|| match self.is_over_map {
            true => NextScreen::back(),
            false => NextScreen::new(move |context| Some(WorldMap::after(&from, context).into())),
        });
        let next = if self.is_won { self.finale(map) } else { map.unwrap_or_else(|| self.next_screen()) };
        left.clone().ending(Some(next)).expect("there is something to go on to")
    }

    /// The pack's ending and its credits, before `then`.
    fn finale(self, then: Option<NextScreen>) -> NextScreen {
        let then = Credits::before(&self.position.pack, then);
        NextScreen::new(move |context| Some(self.victory(context).then(then).into())).into_story()
    }

    fn level(mut self) -> NextScreen {
        NextScreen::new(move |context| {
            let level = self.position.load_or_warn(context)?;
            let version = Track::new(&level, &Rules::default()).key().to_owned();
            let midway = self.midway.take().unwrap_or_default();
            let GridSize { width, height } = level.level.size;
            let is_inside =
                |cell: Vec2| (-1.0..width.into()).contains(&cell.x) && (-1.0..height.into()).contains(&cell.y);
            let applies = |entry: &Entry| midway.version == version && entry.checkpoint.is_none_or(is_inside);
            let entry = midway.entry.filter(applies).unwrap_or(self.entry());
            let game = Play::fresh_match(level, entry, context).resumed(midway.ticks, midway.deaths, &midway.collected);
            let position = self.position.clone();
            Some(
                Play::new(
                    game,
                    position.path(),
                    CampaignLevel::new(self, position, version, midway.lives_given),
                    context,
                )
                .into(),
            )
        })
    }

    fn victory(&self, context: &Context) -> Story {
        let ending = &self.position.pack.ending;
        let text = if ending.is_empty() { "Every level is cleared. Well hopped!" } else { ending };
        let styles = context.styles();
        let mut figures = self.scores(context);
        let row = |label: &str, value: String| figure(label, value, context);
        if let Some(ticks) = self.ticks {
            figures.extend([row("Time", stopwatch(ticks)), row("Deaths", self.deaths.to_string())]);
            match self.position.progress(context).and_then(|progress| progress.best_game(&self.position.pack.edition)) {
                _ if self.is_irregular => {}
                Some(best) if best < ticks => figures.push_line(row("Best time", stopwatch(best))),
                _ => figures.push_line(Line::styled("Your fastest game!", styles.good).centered()),
            }
        }
        Story::new("Victory!", text, self.position.look(context), self.position.pack.content()).figures(figures)
    }

    /// With the coins and points that a match has earned.
    pub(super) fn gaining(&self, game: &Match) -> Self {
        let coins = self.coins.saturating_add(game.collected().coins());
        let coins = if self.lives.is_some() { coins % game.world().rules().score.coins_per_life } else { coins };
        Self { coins, score: self.score.saturating_add(game.score()), ..self.clone() }
    }

    /// With the time and the deaths that a match has cost.
    pub(super) fn spending(&self, game: &Match) -> Self {
        let ticks = self.ticks.map(|ticks| ticks.saturating_add(game.clock()));
        Self { ticks, deaths: self.deaths.saturating_add(game.deaths()), ..self.clone() }
    }

    /// A game over costs the score and the coins, but not the level reached.
    pub(super) fn started_over(&self, context: &Context) -> Self {
        let Self { ticks, deaths, is_irregular, is_over_map, .. } = *self;
        Self { ticks, deaths, is_irregular, is_over_map, ..Self::at(self.position.clone(), context) }
    }

    /// Goes to the next level of the main path, or wins, and saves.
    pub(super) fn move_on(&mut self, context: &mut Context) {
        let levels = &self.position.pack.levels;
        match (self.position.index + 1..levels.len()).find(|&index| !levels[index].is_extra()) {
            Some(next) => self.position = self.position.at(next),
            None => self.is_won = true,
        }
        self.keep_high_score(context);
        if let Some(ticks) = self.ticks.filter(|_| self.is_won && !self.is_irregular) {
            let edition = self.position.pack.edition.clone();
            context
                .saves
                .change_progress(&self.position.pack_id, move |progress, _| progress.finish_game(&edition, ticks));
        }
        self.save(None, context);
    }

    pub(super) fn keep_high_score(&self, context: &mut Context) {
        let score = if self.is_irregular { 0 } else { self.score };
        context.saves.change_progress(&self.position.pack_id, move |progress, _| {
            progress.high_score = progress.high_score.max(score);
        });
    }

    pub(super) fn save(&self, midway: Option<CheckpointSave>, context: &mut Context) {
        let Self { coins, score, form, ticks, deaths, is_irregular, .. } = *self;
        let (level, lives) =
            (self.position.listing().file.clone(), self.lives.unwrap_or(context.config.rules.player.lives));
        let edition = self.position.pack.edition.clone();
        let journey =
            SavedPlaythrough { level, lives, coins, score, form, ticks, deaths, is_irregular, edition, midway };
        let journey = (!self.is_won).then_some(journey);
        context
            .saves
            .change_progress(&self.position.pack_id, move |progress, pack| progress.advance(pack, journey.as_ref()));
    }

    /// The score and the high score, for the end of a game.
    pub(super) fn scores(&self, context: &Context) -> Text<'static> {
        let high = self.position.progress(context).map_or(0, |progress| progress.high_score);
        let rows = [("Score", self.score), ("High score", high)];
        rows.into_iter().map(|(label, score)| figure(label, score.to_string(), context)).collect()
    }
}

fn figure(label: &str, value: String, context: &Context) -> Line<'static> {
    let value = Span::styled(format!("{value:>10}"), context.styles().accent);
    Line::from(vec![format!("{label:<11}").into(), value]).centered()
}
