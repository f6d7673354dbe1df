//! The words around the picture: the status line, a boss's health, and the notice
//! for a window that is too small.

use std::hash::Hash;

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect as Area, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Widget, Wrap};

use super::gauges::Gauges;
use super::styles::Styles;
use crate::platform::terminal::Surface;
use crate::sim::{BitSet, BossBar, TICKS_PER_SECOND, World};

/// The smallest window that the game can be played in.
pub const SMALLEST_WINDOW: Size = Size::new(40, 14);

const HEALTH_BAR_WIDTH: usize = 16;
const ROOM_FOR_A_NAME: u16 = 70;
/// More than this are shown as a count.
const MOST_GEMS_IN_A_ROW: usize = 5;
/// With this few seconds left, the clock turns red.
const HURRY: u32 = 20;
/// A running clock is redrawn once in this many ticks. Any faster could not be read, and would force a frame every tick.
const CLOCK_STEP: u32 = 7;

/// What the status line shows, besides the time left and a boss's health.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Hud<'a> {
    pub title: &'a str,
    /// The name that a pack gives the hero.
    pub hero: Option<&'a str>,
    /// `None` where lives are not counted.
    pub lives: Option<u32>,
    pub deaths: Option<u32>,
    /// The view fills these in, for the hero that it follows.
    pub gauges: Gauges,
    pub coins: u32,
    pub score: u32,
    /// Those that were found on earlier visits.
    pub gems: BitSet,
    /// In ticks, if not the world's own.
    pub clock: Option<u32>,
    /// Whether ticks are going by, and not being looked at one at a time.
    pub is_running: bool,
    /// How many ticks behind the ghost the hero is.
    pub split: Option<i64>,
    /// Short words for whatever is switched on, such as `RUN`.
    pub badges: &'a [&'a str],
}

impl Hud<'_> {
    /// The ticks on its stopwatch.
    pub(super) fn ticks(&self, world: &World) -> u32 {
        let ticks = self.clock.unwrap_or(world.elapsed());
        if self.is_running && world.is_playing() { ticks - ticks % CLOCK_STEP } else { ticks }
    }

    /// All that [`Hud::draw`] shows, but of the stopwatch only the minutes, which decide its width.
    pub(super) fn facts(&self, world: &World) -> impl Hash {
        let boss = world.boss_bar().map(|boss| (boss.name, (boss.health / boss.full_health).to_bits()));
        let collectibles = (world.gems().total, world.gems().taken, world.keys());
        let (own, minutes) = (Self { clock: None, ..*self }, self.ticks(world) / (60 * TICKS_PER_SECOND));
        (own, minutes, world.time_left(), boss, collectibles)
    }

    /// Returns the cells of the stopwatch, which are none where it has no room.
    pub(super) fn draw(&self, world: &World, styles: &Styles, row: Area, buffer: &mut Buffer) -> Area {
        let (time_left, boss) = (world.time_left(), world.boss_bar());
        let mut left = Line::from(" ");
        let gauges = self.gauges.line(styles);
        let gauges_width = gauges.width() as u16;
        left.extend(gauges);
        left.extend(self.hero.filter(|_| row.width >= ROOM_FOR_A_NAME).map(|name| Span::from(format!("{name} "))));
        if let Some(lives) = self.lives {
            let times = if self.hero.is_some() { "x" } else { "Pip x" };
            left.extend([Span::styled(styles.symbol("♥ ", times), styles.error), format!("{lives}  ").into()]);
        }
        if let Some(deaths) = self.deaths {
            left.extend([Span::styled(styles.symbol("✕ ", "deaths "), styles.error), format!("{deaths}  ").into()]);
        }
        left.extend([
            Span::styled(styles.symbol("● ", "o x"), styles.title),
            format!("{:02}  ", self.coins).into(),
            Span::styled(styles.symbol("★ ", "score "), styles.accent),
            format!("{:06} ", self.score).into(),
        ]);
        left.extend(self.collectibles(world, styles));

        let mut right = Line::default();
        for badge in self.badges {
            right.extend([Span::styled(format!(" {badge} "), styles.selected), " ".into()]);
        }
        if let Some(ticks) = self.split {
            right.push_span(split_span(ticks, 0, styles));
        }
        if let Some(seconds) = time_left {
            let style = if seconds <= HURRY { styles.error } else { styles.title };
            right.push_span(Span::styled(format!(" {}:{:02} ", seconds / 60, seconds % 60), style));
        }
        // In a narrow window the time left matters more.
        let clock = Span::styled(format!(" {} ", stopwatch(self.ticks(world))), styles.dim);
        let clock_offset = right.width() as u16 + 1;
        if time_left.is_none() || left.width() + right.width() + clock.width() <= usize::from(row.width) {
            right.push_span(clock);
        }

        let end_width = row.width.min(right.width() as u16);
        let start = Area { width: (row.width - end_width).min(left.width() as u16), ..row };
        let middle = Area { x: start.right(), width: row.width - start.width - end_width, ..row };
        let end = Area { x: middle.right(), width: end_width, ..row };
        buffer.set_style(row, styles.panel);
        left.render(start, buffer);
        right.render(end, buffer);
        let (line, area) = match boss {
            // In a narrow window the boss matters more than the score, but not than the gauges.
            Some(boss) if usize::from(middle.width) < HEALTH_BAR_WIDTH => {
                let (all, kept) = (start.union(middle), gauges_width.min(start.width));
                (health_bar(boss, styles), Area { x: all.x + kept, width: all.width - kept, ..all })
            }
            Some(boss) => (health_bar(boss, styles), middle),
            None => (Line::from(self.title), middle),
        };
        Clear.render(area, buffer);
        let fits = line.width() <= usize::from(area.width);
        let line = match (fits, boss) {
            (true, _) => line.centered(),
            (false, Some(_)) => line.right_aligned(),
            (false, None) => line,
        };
        buffer.set_style(area, styles.panel);
        line.render(area, buffer);
        Area { x: end.x.saturating_add(clock_offset), ..end }.intersection(end)
    }

    /// The gems and the keys, where a level has any.
    fn collectibles(&self, world: &World, styles: &Styles) -> Vec<Span<'static>> {
        let (gems, mut spans) = (world.gems(), Vec::new());
        if gems.total > 0 {
            let found = Vec::from_iter((0..gems.total).map(|gem| gems.taken.union(self.gems).contains(gem)));
            spans.extend([vec![" ".into()], gem_spans(&found, styles), vec![" ".into()]].concat());
        }
        if world.keys() > 0 {
            spans.push(Span::styled(format!(" key x{} ", world.keys()), styles.title));
        }
        spans
    }
}

/// A level's gems from left to right, each found or not.
pub fn gem_spans(found: &[bool], styles: &Styles) -> Vec<Span<'static>> {
    let gem = |&is_found: &bool| match is_found {
        true => Span::styled(styles.symbol("◆", "*"), styles.good),
        false => Span::styled(styles.symbol("◇", "-"), styles.dim),
    };
    if found.len() <= MOST_GEMS_IN_A_ROW {
        return found.iter().map(gem).collect();
    }
    vec![gem(&true), format!("{}/{}", found.iter().filter(|&&is_found| is_found).count(), found.len()).into()]
}

/// A time as on a stopwatch: `1:07.35`.
pub fn stopwatch(ticks: u32) -> String {
    let hundredths = hundredths(ticks.into());
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

/// How far behind a ghost the hero is, as `+1.20`, or ahead, as `-0.42`.
pub fn split_span(ticks: i64, width: usize, styles: &Styles) -> Span<'static> {
    let hundredths = hundredths(ticks.unsigned_abs());
    let (sign, style) = if ticks < 0 { ('-', styles.good) } else { ('+', styles.warning) };
    Span::styled(format!("{:>width$}", format!("{sign}{}.{:02}", hundredths / 100, hundredths % 100)), style)
}

fn hundredths(ticks: u64) -> u64 {
    (ticks * 100 + u64::from(TICKS_PER_SECOND / 2)) / u64::from(TICKS_PER_SECOND)
}

fn health_bar<'a>(boss: BossBar<'a>, styles: &Styles) -> Line<'a> {
    let share = (boss.health / boss.full_health).clamp(0.0, 1.0);
    let full = (share * HEALTH_BAR_WIDTH as f64).ceil() as usize;
    Line::from(vec![
        Span::styled(boss.name, styles.title),
        " ".into(),
        Span::styled(styles.symbol("█", "#").repeat(full), styles.error),
        Span::styled(styles.symbol("░", "-").repeat(HEALTH_BAR_WIDTH - full), styles.border),
    ])
}

/// If `area` is smaller than `needed`, says so there and returns true.
pub fn draw_if_too_small(needed: Size, area: Area, surface: &mut dyn Surface) -> bool {
    let too_small = area.width < needed.width || area.height < needed.height;
    if too_small {
        let text =
            format!("Window too small\n{}x{}, needs {}x{}", area.width, area.height, needed.width, needed.height);
        let notice = Paragraph::new(text).centered().wrap(Wrap { trim: true });
        let height = wrapped_height(&notice, Size::new(area.width, area.height.min(needed.height)));
        let buffer = surface.text(area);
        Clear.render(area, buffer);
        notice.render(area.centered_vertically(Constraint::Length(height)), buffer);
    }
    too_small
}

/// How many rows of `room` a paragraph takes.
pub fn wrapped_height(paragraph: &Paragraph, room: Size) -> u16 {
    let mut trial = Buffer::empty(Area::new(0, 0, room.width, room.height));
    paragraph.render(trial.area, &mut trial);
    let last = trial.content.iter().rposition(|cell| cell.symbol() != " ");
    last.map_or(0, |index| trial.pos_of(index).1 + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stopwatch_tells_every_tick_apart() {
        assert_eq!([0, 1, 2, 3599, 4041].map(stopwatch), ["0:00.00", "0:00.02", "0:00.03", "0:59.98", "1:07.35"]);
    }
}
