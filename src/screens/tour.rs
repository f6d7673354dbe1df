//! A game through a pack: lives, coins, score and form, carried from level to level.

use std::path::PathBuf;
use std::sync::Arc;

use ratatui::text::{Line, Span};

use super::Play;
use super::story::Story;
use crate::level::{LoadedLevel, Pack};
use crate::sim::{Entry, Form, Look, Outcome, World};
use crate::store::{Journey, PackId, Progress};
use crate::ui::{Context, Screen};
use crate::view::Styles;

const MOST_LIVES: u32 = 99;

#[derive(Clone)]
pub struct Tour {
    pub pack: Arc<Pack>,
    pack_id: Arc<PackId>,
    /// The level to play next. Past the last, the game is won.
    index: usize,
    pub lives: u32,
    pub coins: u32,
    pub score: u32,
    form: Form,
}

impl Tour {
    pub fn new(pack: Arc<Pack>, context: &Context) -> Self {
        let (pack_id, lives) = (Arc::new(PackId::of(&pack)), context.config.rules.player.lives);
        Self { pack, pack_id, index: 0, lives, coins: 0, score: 0, form: Form::Small }
    }

    /// The saved game, unless its level has left the pack.
    pub fn saved(pack: &Arc<Pack>, context: &Context) -> Option<Self> {
        let pack_id = Arc::new(PackId::of(pack));
        let journey = context.saves.profile().progress(&pack_id)?.journey.as_ref()?;
        let index = pack.levels.iter().position(|level| level.file == journey.level)?;
        let Journey { lives, coins, score, form, .. } = *journey;
        Some(Self { pack: pack.clone(), pack_id, index, lives: lives.clamp(1, MOST_LIVES), coins, score, form })
    }

    pub fn index(&self) -> usize {
        self.index
    }

    pub fn is_won(&self) -> bool {
        self.index >= self.pack.levels.len()
    }

    pub fn path(&self) -> Option<PathBuf> {
        self.pack.path(self.pack.levels.get(self.index)?)
    }

    pub fn entry(&self) -> Entry {
        Entry { form: self.form, ..Entry::default() }
    }

    /// Begins with the pack's opening and the first level's story, on one page.
    pub fn begin(self, context: &mut Context) -> Option<Box<dyn Screen>> {
        let pack = self.pack.clone();
        if let Some(saved) = self.progress(context).and_then(|progress| progress.journey.clone()) {
            context.saves.change_progress(&self.pack_id, move |progress, _| progress.abandon(&saved.level));
        }
        self.save(context);
        self.tell(&pack.intro, &pack.greeting, context)
    }

    /// The next level or its story, or after the last level the ending.
    pub fn go_on(self, context: &mut Context) -> Option<Box<dyn Screen>> {
        if !self.is_won() {
            return self.tell("", "", context);
        }
        let last = self.pack.levels.last().and_then(|level| self.pack.level(level).ok());
        let look = last.map_or(Look::default(), |loaded| loaded.level.look);
        Some(Box::new(Story::ending(&self.pack.ending.clone(), look, self)))
    }

    /// The level itself. `None`, after a notice, if it cannot be read.
    pub fn play(self, context: &mut Context) -> Option<Box<dyn Screen>> {
        let level = self.load(context)?;
        Some(Box::new(Play::tour(level, self, context)))
    }

    fn tell(self, opening: &str, greeting: &str, context: &mut Context) -> Option<Box<dyn Screen>> {
        let pack = self.pack.clone();
        let entry = pack.levels.get(self.index)?;
        if [opening, greeting, &entry.story, &entry.world].iter().all(|text| text.is_empty()) {
            return self.play(context);
        }
        let level = self.load(context)?.level;
        let title = if entry.world.is_empty() { &level.name } else { &entry.world };
        let next = format!("Level {}: {}", self.index + 1, level.name);
        Some(Box::new(Story::before(title, [opening, &entry.story], greeting, next, level.look, self)))
    }

    fn load(&self, context: &mut Context) -> Option<LoadedLevel> {
        let loaded = self.pack.level(self.pack.levels.get(self.index)?);
        loaded.map_err(|error| context.notices.warn(error.one_line())).ok()
    }

    /// With the coins, points and lives that an attempt has earned.
    pub fn gaining(&self, world: &World, extra_lives: u32) -> Self {
        let (coins, per_life) = (self.coins.saturating_add(world.coins()), world.rules().score.coins_per_life);
        Self {
            lives: self.lives.saturating_add(extra_lives).saturating_add(coins / per_life).min(MOST_LIVES),
            coins: coins % per_life,
            score: self.score.saturating_add(world.score()),
            ..self.clone()
        }
    }

    /// Takes in an attempt that has just ended, and saves.
    pub fn bank(&mut self, world: &World, extra_lives: u32, context: &mut Context) {
        *self = self.gaining(world, extra_lives);
        if world.outcome() == Outcome::Won {
            Self::mark_cleared(&self.pack, self.index, context);
            self.index += 1;
            self.form = world.hero().form();
        } else {
            self.lives -= 1;
            self.form = Form::Small;
        }
        let score = self.score;
        context.saves.change_progress(&self.pack_id, move |progress, _| {
            progress.high_score = progress.high_score.max(score);
        });
        let mut saved = self.clone();
        if saved.lives == 0 {
            saved.start_over(context);
        }
        saved.save(context);
    }

    /// After a game over, the level reached is kept and nothing else.
    pub fn start_over(&mut self, context: &Context) {
        *self = Self { index: self.index, ..Self::new(self.pack.clone(), context) };
    }

    pub fn mark_cleared(pack: &Pack, index: usize, context: &mut Context) {
        let file = pack.levels[index].file.clone();
        context.saves.change_progress(&PackId::of(pack), move |progress, _| _ = progress.cleared.insert(file.clone()));
    }

    fn progress<'a>(&self, context: &'a Context) -> Option<&'a Progress> {
        context.saves.profile().progress(&self.pack_id)
    }

    fn save(&self, context: &mut Context) {
        let Self { lives, coins, score, form, .. } = *self;
        let level = self.pack.levels.get(self.index);
        let journey = level.map(|level| Journey { level: level.file.clone(), lives, coins, score, form });
        context.saves.change_progress(&self.pack_id, move |progress, pack| progress.advance(pack, journey.as_ref()));
    }

    /// The score and the high score, for the end of a game.
    pub fn scores(&self, context: &Context, styles: &Styles) -> [Line<'static>; 2] {
        let high = self.progress(context).map_or(0, |progress| progress.high_score);
        [("Score", self.score), ("High score", high)].map(|(label, score)| {
            Line::from(vec![format!("{label:<11}").into(), Span::styled(format!("{score:>7}"), styles.accent)])
                .centered()
        })
    }
}
