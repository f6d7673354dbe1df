//! A room's players as a table, with the results of its last round.

use ratatui::text::{Line, Span, Text};
use unicode_width::UnicodeWidthStr;

use super::signs::ordinal;
use crate::online::{Clear, Heat, Lobby, Member, Mode, Progress, Results, Series};
use crate::store::NAME_WIDTH;
use crate::ui::Context;
use crate::ui::widgets::stopwatch;
use crate::view::{Styles, Tint};

pub fn table(
    mode: Mode,
    lobby: &Lobby,
    results: Option<&Results>,
    series: &Series,
    context: &Context,
) -> Text<'static> {
    let styles = context.styles();
    let mut text = Text::default();
    let heat = match results {
        Some(Results::Race(heat)) => Some(heat),
        _ => None,
    };
    if let Some(heat) = heat {
        text.extend(race(heat, lobby, series, context));
    } else {
        text.push_line(Line::styled(format!("Players, {} of {}", lobby.sitters.len(), mode.seats()), styles.title));
    }
    for sitter in lobby.sitters.iter().filter(|sitter| heat.is_none_or(|heat| heat.standing(&sitter.member).is_none()))
    {
        let indent = if heat.is_some() { "    " } else { "" };
        let name = name(&sitter.member.label(), sitter.tint, NAME_WIDTH + " (guest)".len(), &styles);
        text.push_line(Line::from(vec![indent.into(), name, state(&sitter.member, lobby, context)]));
    }
    match results {
        Some(Results::Coop(clear)) => text.extend(cleared(clear, &styles)),
        Some(Results::Race(_)) => text.extend([Line::default(), series_line(series, &styles)]),
        None => {}
    }
    text
}

fn race(heat: &Heat, lobby: &Lobby, series: &Series, context: &Context) -> Vec<Line<'static>> {
    let styles = context.styles();
    let mut lines = vec![Line::styled(format!("Results: {}", heat.leg.level.level.name), styles.title)];
    for standing in &heat.standings {
        let (place, time) = match standing.progress {
            Progress::Finished => (ordinal(standing.place), stopwatch(standing.ticks)),
            _ => ("-".into(), "out".into()),
        };
        lines.push(Line::from(vec![
            format!("{place:<4}").into(),
            name(&standing.member.name, standing.tint, NAME_WIDTH, &styles),
            format!("{time:>8}").into(),
            Span::styled(format!("{:>+4}", Series::worth(standing)), styles.dim),
            Span::styled(format!("{:>3} pts", series.points(&standing.member.name)), styles.accent),
            state(&standing.member, lobby, context),
        ]));
    }
    lines
}

fn series_line(series: &Series, styles: &Styles) -> Line<'static> {
    match series.leaders().join(" and ") {
        _ if !series.is_over() => {
            Line::styled(format!("Race {} of {} in the series.", series.races, Series::RACES), styles.dim)
        }
        winners if winners.is_empty() => Line::styled("Nobody won the series.", styles.dim),
        winners => Line::styled(format!("{winners} won the series!"), styles.good),
    }
}

fn cleared(clear: &Clear, styles: &Styles) -> [Line<'static>; 3] {
    let Clear { leg, ticks, falls, coins, .. } = clear;
    [
        Line::default(),
        Line::styled(format!("{} clear!", leg.level.level.name), styles.good),
        Line::from(format!("Time {}   Coins {coins}   Falls {falls}", stopwatch(*ticks))),
    ]
}

fn name(name: &str, tint: Tint, width: usize, styles: &Styles) -> Span<'static> {
    Span::styled(format!("{name}{}", " ".repeat(width.saturating_sub(name.width()))), tint.style(styles))
}

fn state(member: &Member, lobby: &Lobby, context: &Context) -> Span<'static> {
    let styles = context.styles();
    match (member.speech(context.now), lobby.sitter(member)) {
        (_, None) => Span::styled(" left", styles.dim),
        ("", Some(sitter)) => Span::styled(if sitter.ready { " ready" } else { "" }, styles.good),
        (words, Some(_)) => Span::styled(format!(" {words}"), styles.title),
    }
}
