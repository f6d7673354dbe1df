//! What is shown of the published level or pack under the cursor.

use std::sync::Arc;

use super::Publisher;
use crate::game::store::{PackId, Track};
use crate::online::database::{Listing, Live, Standing};
use crate::online::publishing::Published;
use crate::sim::World;
use crate::ui::prelude::*;
use crate::ui::screens::menus::preview::draw_level_start;

const HARDEST: usize = 5;

pub struct Card {
    /// As the list last had it.
    pub listing: Listing,
    pub published: Arc<Published>,
    /// Its first level before the first tick, under the host's rules.
    pub world: World,
    track: Track,
    pack_id: PackId,
    pub record: Option<Standing>,
    pub is_liked: bool,
    /// For those two.
    query: Live<(Option<Standing>, bool)>,
}

pub fn stars(listing: &Listing, styles: &Styles) -> String {
    let full = usize::from(listing.difficulty).min(HARDEST);
    styles.symbol("★", "*").repeat(full) + &styles.symbol("·", ".").repeat(HARDEST - full)
}

impl Card {
    pub fn new(listing: Listing, published: Arc<Published>, publisher: &Publisher, context: &Context) -> Self {
        let Publisher { player, publish_service } = publisher;
        let (level, rules) = (&published.levels[0], &publish_service.rules);
        let (world, track) = (context.library.shared.world(level, rules), Track::new(level, rules));
        let (code, player, board) = (listing.code.clone(), player.clone(), track.clone());
        let query = publish_service.database.follow(&context.waker, move |database| {
            Ok((database.board(&board, 1)?.pop(), player.key().map_or(Ok(false), |key| database.likes(&code, key))?))
        });
        Self {
            pack_id: PackId::of(&published.pack),
            listing,
            published,
            world,
            track,
            record: None,
            is_liked: false,
            query,
        }
    }

    pub fn update(&mut self, context: &mut Context) {
        if let Some(answer) = context.answer(self.query.take()) {
            (self.record, self.is_liked) = answer;
        }
    }

    pub fn draw(&self, context: &Context, area: Rect, buffer: &mut Buffer) {
        let facts = self.facts(&self.listing, context);
        let rows = [Constraint::Fill(1), Constraint::Length(facts.height() as u16)];
        let [window, below] = Layout::vertical(rows).spacing(1).areas(area);
        draw_level_start(&self.world, context, window, buffer);
        facts.render(below, buffer);
    }

    fn facts(&self, listing: &Listing, context: &Context) -> Text<'static> {
        let styles = context.styles();
        let cleared = listing.clear_rate().map_or("not yet tried".into(), |percent| {
            format!("{percent:.1}% ({} of {})", listing.clears, listing.attempts)
        });
        let record = self.record.as_ref().map(|record| format!("{} {}", stopwatch(record.lap.ticks), record.player));
        let best = context.saves.profile().bests.on(&self.track).and_then(|best| best.lap);
        let difficulty = match listing.difficulty {
            0 => "not estimated".into(),
            grade => format!("{grade} of {HARDEST}"),
        };
        let mut facts = vec![
            ("Code", listing.code.to_string()),
            ("Maker", listing.maker.to_string()),
            ("Difficulty", difficulty),
            ("Likes", format!("{}{}", listing.likes, if self.is_liked { ", with yours" } else { "" })),
        ];
        match listing.pack_levels {
            Some(levels) => {
                let progress = context.saves.profile().progress(&self.pack_id);
                let done = progress.map_or(0, |progress| progress.cleared.len());
                facts.extend([("Levels", levels.to_string()), ("Cleared", done.to_string())]);
            }
            None => facts.extend([
                ("Clear rate", cleared),
                ("Record", record.unwrap_or("-".into())),
                ("Your best", best.map_or("-".into(), |lap| stopwatch(lap.ticks))),
            ]),
        }
        let heroes = self.published.levels.iter().map(|level| level.heroes).max().filter(|&heroes| heroes > 1);
        facts.extend(heroes.map(|heroes| ("Heroes", format!("{heroes}, in a co-op room"))));
        let line = |(label, value)| Line::from(vec![format!("{label:<11}").into(), Span::styled(value, styles.accent)]);
        Text::from_iter(
            std::iter::once(Line::styled(listing.name.clone(), styles.title)).chain(facts.into_iter().map(line)),
        )
    }
}
