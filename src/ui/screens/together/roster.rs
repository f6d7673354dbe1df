//! A room's players as a table, with the results of its last round.

use std::collections::BTreeSet;

use unicode_width::UnicodeWidthStr;

use super::places::ordinal;
use crate::game::store::NAME_WIDTH;
use crate::online::{CoopWin, Lobby, Member, RaceProgress, RaceState, RoomKind, RoundResults, Series};
use crate::render::Tint;
use crate::ui::prelude::*;

pub fn table(
    mode: RoomKind,
    lobby: &Lobby,
    results: Option<&RoundResults>,
    series: &Series,
    context: &Context,
) -> Text<'static> {
    let styles = context.styles();
    let mut text = Text::default();
    let race = match results {
        Some(RoundResults::Race(race)) => Some(race),
        _ => None,
    };
    if let Some(race) = race {
        text.extend(race_results(race, lobby, series, context));
    } else {
        text.push_line(Line::styled(format!("Players, {} of {}", lobby.players.len(), mode.seats()), styles.title));
    }
    let has_raced = |member| race.iter().flat_map(|race| &race.racers).any(|racer| racer.member.is_same_player(member));
    for player in lobby.players.iter().filter(|player| !has_raced(&player.member)) {
        let indent = if race.is_some() { "    " } else { "" };
        let name = name(&player.member.label(), player.tint, NAME_WIDTH + " (guest)".len(), &styles);
        text.push_line(Line::from(vec![indent.into(), name, state(&player.member, lobby, context)]));
    }
    match results {
        Some(RoundResults::Coop(clear)) => text.extend(cleared(clear, &styles)),
        Some(RoundResults::Race(_)) => text.extend([Line::default(), series_line(series, &styles)]),
        None => {}
    }
    let watchers = BTreeSet::from_iter(lobby.players.iter().flat_map(|player| player.member.watchers()));
    if !watchers.is_empty() {
        text.push_line(Line::styled(format!("Watched by {}", Vec::from_iter(watchers).join(", ")), styles.dim));
    }
    text
}

fn race_results(race: &RaceState, lobby: &Lobby, series: &Series, context: &Context) -> Vec<Line<'static>> {
    let styles = context.styles();
    let mut lines = vec![Line::styled(format!("Results: {}", race.room_level.level.level.name), styles.title)];
    for racer in &race.racers {
        let (place, time) = match racer.progress {
            RaceProgress::Finished => (ordinal(racer.place), stopwatch(racer.ticks)),
            _ => ("-".into(), "out".into()),
        };
        lines.push(Line::from(vec![
            format!("{place:<4}").into(),
            name(&racer.member.name, racer.tint, NAME_WIDTH, &styles),
            format!("{time:>8}").into(),
            Span::styled(format!("{:>+4}", Series::worth(racer)), styles.dim),
            Span::styled(format!("{:>3} pts", series.points(&racer.member)), styles.accent),
            state(&racer.member, lobby, context),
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

fn cleared(clear: &CoopWin, styles: &Styles) -> Vec<Line<'static>> {
    let CoopWin { room_level, ticks, falls, coins, .. } = clear;
    let board = match (clear.unranked, clear.place.get()) {
        _ if clear.team.len() < 2 => None,
        (Some(reason), _) => Some(Line::styled(format!("Not on the board: {reason}."), styles.dim)),
        (None, place) => place.map(|place| Line::styled(format!("Number {place} among teams."), styles.good)),
    };
    let lines = [
        Line::default(),
        Line::styled(format!("{} clear!", room_level.level.level.name), styles.good),
        Line::from(format!("Time {}   Coins {coins}   Falls {falls}", stopwatch(*ticks))),
    ];
    lines.into_iter().chain(board).collect()
}

fn name(name: &str, tint: Tint, width: usize, styles: &Styles) -> Span<'static> {
    Span::styled(format!("{name}{}", " ".repeat(width.saturating_sub(name.width()))), tint.style(styles))
}

fn state(member: &Member, lobby: &Lobby, context: &Context) -> Span<'static> {
    let styles = context.styles();
    let player = lobby.players.iter().find(|player| player.member.is_same_player(member));
    match (player.map_or("", |player| player.member.speech(context.now)), player) {
        (_, None) => Span::styled(" left", styles.dim),
        (_, Some(player)) if player.is_away => Span::styled(" away", styles.dim),
        ("", Some(player)) => Span::styled(if player.ready { " ready" } else { "" }, styles.good),
        (words, Some(_)) => Span::styled(format!(" {words}"), styles.title),
    }
}
