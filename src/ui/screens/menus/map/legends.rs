//! The words on the map: the totals above it, a plaque on each hill, and the chosen level below.

use ratatui::layout::Position;
use ratatui::widgets::Clear;

use super::overview::{Record, Share, Totals};
use crate::game::level::{Medal, Medals};
use crate::render::gem_spans;
use crate::ui::prelude::*;
use crate::ui::screens::{Lock, medal_style};

const PLAQUE_WIDTH: u16 = 6;

fn medal_span(medal: Medal, styles: &Styles) -> Span<'static> {
    let initial = match medal {
        Medal::Bronze => "B",
        Medal::Silver => "S",
        Medal::Gold => "G",
    };
    Span::styled(styles.symbol("●", initial), medal_style(medal, styles))
}

fn fact(label: &str, value: String, styles: &Styles) -> [Span<'static>; 2] {
    [Span::styled(format!(" {label} "), styles.dim), Span::styled(value + " ", styles.accent)]
}

/// What has been found in the whole pack. A kind of thing that it has none of is left out.
pub fn totals(records: &[Record], has_medals: bool, styles: &Styles) -> Line<'static> {
    let Totals { levels, gems, secret_exits, jars } = Totals::of(records);
    let mut line = Line::default();
    for (label, Share { found, total }) in
        [("Levels", levels), ("Jars", jars), ("Gems", gems), ("Secret exits", secret_exits)]
    {
        if total > 0 {
            line.extend(fact(label, format!("{found}/{total}"), styles));
        }
    }
    if has_medals {
        line.push_span(Span::styled(" Medals ", styles.dim));
        for medal in Medal::ALL.into_iter().rev() {
            let count = records.iter().filter(|record| record.medal == Some(medal)).count();
            line.extend([medal_span(medal, styles), Span::styled(format!(" {count} "), styles.accent)]);
        }
    }
    line
}

/// `game` is the time of a whole game, with its label.
pub fn completion(records: &[Record], game: Option<(&str, u32)>, styles: &Styles) -> Line<'static> {
    let mut line = Line::from_iter(game.into_iter().flat_map(|(label, ticks)| fact(label, stopwatch(ticks), styles)));
    line.push_span(Span::styled(format!(" {}% complete ", Totals::of(records).completion()), styles.title));
    line
}

/// A level's number and medal, over its gems or what it takes to open it.
pub fn plaque(number: usize, record: &Record, is_chosen: bool, styles: &Styles) -> Text<'static> {
    let name = if record.lock == Some(Lock::Secret) { " ? ".into() } else { format!(" {number} ") };
    let style = match record.lock {
        _ if is_chosen => styles.selected,
        Some(_) => styles.dim,
        None => styles.panel,
    };
    let mut first = Line::from(Span::styled(name, style));
    first.extend(record.medal.map(|medal| medal_span(medal, styles)));
    let second = match record.lock {
        Some(Lock::Gems { needed, .. }) => {
            vec![Span::styled(format!("{}{needed}", styles.symbol("◆ ", "* ")), styles.warning)]
        }
        Some(_) => Vec::new(),
        None => {
            let unfound_exit =
                (record.secret_exit == Some(false) && record.is_cleared).then(|| Span::styled("?", styles.warning));
            gem_spans(&record.gems, styles).into_iter().chain(unfound_exit).collect()
        }
    };
    let mut text = Text::from(first);
    text.extend((!second.is_empty()).then(|| Line::from(second)));
    text
}

/// Hangs from `top`, and keeps within `area`.
pub fn draw_plaque(text: Text, top: Position, styles: &Styles, area: Rect, buffer: &mut Buffer) {
    let plaque = Rect::new(top.x.saturating_sub(PLAQUE_WIDTH / 2), top.y, PLAQUE_WIDTH, text.height() as u16);
    let plaque = plaque.intersection(area);
    Clear.render(plaque, buffer);
    text.style(styles.panel).centered().render(plaque, buffer);
}

/// Two lines on an open level: what has been found in it, and its times.
pub fn details(record: &Record, medals: Medals, styles: &Styles) -> Text<'static> {
    let state = match (record.is_cleared, record.is_skipped) {
        (true, _) => Span::styled(" Cleared ", styles.good),
        (false, true) => Span::styled(" Skipped ", styles.dim),
        (false, false) => Span::styled(" Not yet cleared ", styles.dim),
    };
    let mut finds = Line::from(state);
    let Share { found, total } = record.gems.iter().copied().collect();
    if total > 0 {
        finds.extend(fact("Gems", format!("{found} of {total}"), styles));
    }
    if let Some(is_found) = record.secret_exit {
        finds.extend(fact("Secret exit", if is_found { "found" } else { "not found" }.into(), styles));
    }
    let mut times = Line::from_iter(match (record.best_ticks, record.earlier_ticks) {
        (None, Some(earlier)) => fact("Earlier version", stopwatch(earlier), styles),
        (best, _) => fact("Best", best.map_or("-".into(), stopwatch), styles),
    });
    for (medal, ticks) in medals.times() {
        let style = if record.medal >= Some(medal) { medal_style(medal, styles) } else { styles.dim };
        let mark = if record.medal == Some(medal) { styles.symbol("● ", "* ") } else { "" };
        times.push_span(Span::styled(format!(" {mark}{} {} ", medal.name(), stopwatch(ticks)), style));
    }
    Text::from(vec![finds, times])
}
