//! What there is to find in each level of a pack, and how much of it a player has found.

use std::ops::Range;
use std::sync::Arc;

use crate::game::level::{Medal, Medals, Pack};
use crate::game::library::SharedLevels;
use crate::game::store::Track;
use crate::sim::{Exit, Landmark, Look, Rules};
use crate::support::jobs::Job;
use crate::ui::Context;
use crate::ui::screens::{Lock, PackPosition};

/// How much text is read before the map first shows. The rest is read meanwhile.
const READING_BUDGET: usize = 1 << 20;

pub struct PackOverview {
    pub positions: Vec<PackPosition>,
    /// One for each level, once it has been read, unless it is broken.
    charts: Vec<Option<Chart>>,
    reading: Job<(usize, Chart)>,
}

/// What a level offers.
pub struct Chart {
    pub name: String,
    pub look: Look,
    pub medals: Medals,
    gems: usize,
    has_secret_exit: bool,
    has_jar: bool,
    track: Track,
    text_length: usize,
}

/// How a player stands in a level.
#[derive(Clone, Default)]
pub struct Record {
    pub lock: Option<Lock>,
    pub is_cleared: bool,
    pub is_skipped: bool,
    /// Whether each gem has been found.
    pub gems: Vec<bool>,
    /// Whether the secret exit has been found, if there is one.
    pub secret_exit: Option<bool>,
    /// Whether its jar has been opened, if it has one.
    pub jar: Option<bool>,
    pub best_ticks: Option<u32>,
    /// The best on an earlier version of the level.
    pub earlier_ticks: Option<u32>,
    pub medal: Option<Medal>,
}

#[derive(Clone, Copy, Default)]
pub struct Share {
    pub found: usize,
    pub total: usize,
}

/// The records of a whole pack, added up.
pub struct Totals {
    pub levels: Share,
    pub gems: Share,
    pub secret_exits: Share,
    pub jars: Share,
}

impl Chart {
    fn read(position: &PackPosition, levels: &SharedLevels, rules: &Rules) -> Option<Self> {
        let loaded = levels.level(&position.pack, position.listing()).ok()?;
        let world = levels.world(&loaded, rules);
        let landmarks = world.landmarks();
        Some(Self {
            name: loaded.level.name.clone(),
            look: loaded.level.look,
            medals: loaded.medals,
            gems: world.gems().total,
            has_secret_exit: landmarks.iter().any(|landmark| matches!(landmark, Landmark::Goal(_, Exit::Secret))),
            has_jar: landmarks.iter().any(|landmark| matches!(landmark, Landmark::Jar { .. })),
            track: Track::new(&loaded, rules),
            text_length: loaded.source.text().len(),
        })
    }
}

impl PackOverview {
    pub fn new(pack: &Arc<Pack>, context: &Context) -> Self {
        let (positions, levels, rules) =
            (PackPosition::all(pack), context.library.shared.clone(), context.config.rules.clone());
        let (mut charts, mut budget) = (Vec::new(), READING_BUDGET);
        while let Some(position) = positions.get(charts.len()).filter(|_| budget > 0) {
            let chart = Chart::read(position, &levels, &rules);
            budget = budget.saturating_sub(chart.as_ref().map_or(READING_BUDGET / 8, |chart| chart.text_length));
            charts.push(chart);
        }
        let unread = positions[charts.len()..].to_vec();
        let reading = context.jobs.start(&context.waker, move |reporter| {
            for position in unread.iter().take_while(|_| reporter.next_turn()) {
                if let Some(chart) = Chart::read(position, &levels, &rules) {
                    reporter.report((position.index, chart));
                }
            }
        });
        charts.resize_with(positions.len(), || None);
        Self { positions, charts, reading }
    }

    /// Takes in the levels that have been read meanwhile, and says whether there were any.
    pub fn catch_up(&mut self) -> bool {
        let mut has_news = false;
        for (index, chart) in self.reading.reports() {
            (self.charts[index], has_news) = (Some(chart), true);
        }
        has_news
    }

    pub fn chart(&self, index: usize) -> Option<&Chart> {
        self.charts[index].as_ref()
    }

    /// The levels of each world.
    pub fn worlds(&self) -> Vec<Range<usize>> {
        let worlds = self.positions.chunk_by(|_, next| next.listing().world.is_empty());
        worlds.map(|positions| positions[0].index..positions[0].index + positions.len()).collect()
    }

    /// One for each level.
    pub fn records(&self, context: &Context) -> Vec<Record> {
        self.positions.iter().map(|position| self.record(position, context)).collect()
    }

    /// Writes down the medals that a save holds only as times, so that they outlive the next redrawing.
    pub fn keep_medals(&self, context: &mut Context) {
        for (position, chart) in self.positions.iter().zip(&self.charts) {
            chart.iter().for_each(|chart| context.saves.keep_medal(position.for_medals(&chart.track, chart.medals)));
        }
    }

    fn record(&self, position: &PackPosition, context: &Context) -> Record {
        let (file, progress) = (&position.listing().file, position.progress(context));
        let mut record = Record {
            lock: position.lock(context),
            is_cleared: position.is_cleared(context),
            is_skipped: progress.is_some_and(|progress| progress.skipped.contains(file)),
            ..Record::default()
        };
        if let Some(chart) = self.chart(position.index) {
            record.gems = (0..chart.gems).map(|gem| position.gems_found(context).contains(gem)).collect();
            let has_found_exit = progress.is_some_and(|progress| progress.secret_exits.contains(file));
            record.secret_exit = chart.has_secret_exit.then_some(has_found_exit);
            record.jar = chart.has_jar.then_some(record.is_cleared || record.is_skipped);
            let profile = context.saves.profile();
            record.medal = profile.medal(position.for_medals(&chart.track, chart.medals));
            record.best_ticks = profile.bests.on(&chart.track).and_then(|best| Some(best.lap?.ticks));
            record.earlier_ticks = profile.bests.earlier_ticks(&chart.track);
        }
        record
    }
}

impl FromIterator<bool> for Share {
    fn from_iter<T: IntoIterator<Item = bool>>(finds: T) -> Self {
        let add = |share: Self, found: bool| Self { found: share.found + usize::from(found), total: share.total + 1 };
        finds.into_iter().fold(Self::default(), add)
    }
}

impl Share {
    /// From 0 to 1, unless there is nothing to find.
    pub fn fraction(self) -> Option<f64> {
        (self.total > 0).then(|| self.found as f64 / self.total as f64)
    }
}

impl Totals {
    pub fn of(records: &[Record]) -> Self {
        Self {
            levels: records.iter().map(|record| record.is_cleared).collect(),
            gems: records.iter().flat_map(|record| record.gems.iter().copied()).collect(),
            secret_exits: records.iter().filter_map(|record| record.secret_exit).collect(),
            jars: records.iter().filter_map(|record| record.jar).collect(),
        }
    }

    /// In per cent, rounded down so that 100 means everything. Medals are left out, since assisted runs win none.
    pub fn completion(&self) -> usize {
        let shares = [self.levels, self.gems, self.secret_exits];
        let total: usize = shares.iter().map(|share| share.total).sum();
        100 * shares.iter().map(|share| share.found).sum::<usize>() / total.max(1)
    }
}
