//! Choosing a level, from a pack or from the player's own, with its picture and its times.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ratatui::layout::Margin;
use unicode_width::UnicodeWidthStr;

use super::Title;
use super::preview::draw_level_start;
use crate::game::level::{LoadedLevel, Medal, Pack};
use crate::game::store::{Difference, NAME_WIDTH, Track};
use crate::online::database::{Live, Standing};
use crate::render::wrapped_height;
use crate::sim::World;
use crate::support::{FileError, printable};
use crate::ui::prelude::*;
use crate::ui::screens::{Lock, PackPosition, Play, Playthrough, change_ghost, ghost_name, medal_style};
use crate::ui::widgets::draw_frame;

/// Once this much text has been read for the list's names and times, the rest show their file names.
const READING_BUDGET: usize = 2 << 20;
const LIST_WIDTH: u16 = 38;
const PLACES_SHOWN: u32 = 10;

#[derive(Clone, PartialEq)]
enum Place {
    InPack(PackPosition),
    File(PathBuf),
    Pack(PathBuf),
}

#[derive(Clone)]
struct Row {
    place: Place,
    lock: Option<Lock>,
}

/// What is known of the row under the cursor.
enum Preview {
    Level { world: Box<World>, credit: String, track: Track, medal: Option<Medal>, board: Option<Vec<Standing>> },
    Words(String),
}

pub struct LevelSelect {
    /// `None` for the player's own levels.
    pack: Option<Arc<Pack>>,
    menu: Menu<Row>,
    preview: Preview,
    /// The board of the level under the cursor, on a server.
    board: Option<Live<Vec<Standing>>>,
}

impl Place {
    fn load(&self, context: &Context) -> Option<Result<LoadedLevel, FileError>> {
        match self {
            Self::InPack(position) => Some(position.load(context)),
            Self::File(path) => Some(context.library.level(path)),
            Self::Pack(_) => None,
        }
    }

    fn file_name(&self) -> String {
        let path = match self {
            Self::InPack(position) => Path::new(&position.listing().file),
            Self::File(path) | Self::Pack(path) => path,
        };
        printable(&path.file_stem().unwrap_or_default().to_string_lossy())
    }
}

impl LevelSelect {
    pub fn of_pack(pack: &Arc<Pack>, context: &Context) -> Self {
        let mut select = Self::new(Some(pack.clone()), context);
        let reached = Playthrough::saved(pack, context).map_or(0, |playthrough| playthrough.position.index);
        select.menu.select(|row| matches!(&row.place, Place::InPack(position) if position.index == reached));
        select.look(context);
        select
    }

    pub fn saved(context: &Context) -> Self {
        let mut select = Self::new(None, context);
        select.look(context);
        select
    }

    fn new(pack: Option<Arc<Pack>>, context: &Context) -> Self {
        Self {
            menu: Menu::new(items(pack.as_ref(), context)),
            pack,
            board: None,
            preview: Preview::Words(String::new()),
        }
    }

    fn look(&mut self, context: &Context) {
        let Some(row) = self.menu.current() else { return };
        if let Some(lock) = row.lock {
            return self.preview = Preview::Words(lock.explanation());
        }
        self.preview = match row.place.load(context) {
            None => Preview::Words("A pack of levels.".into()),
            Some(Err(error)) => Preview::Words(error.one_line()),
            Some(Ok(level)) => {
                let leaderboard = context.leaderboard();
                let track = Track::new(&level, leaderboard.map_or(&context.config.rules, |it| &it.rules));
                self.board = leaderboard.map(|it| it.fastest(&track, PLACES_SHOWN));
                let world = Box::new(context.library.shared.world(&level, &context.config.rules));
                let medal = match &row.place {
                    Place::InPack(position) => context.saves.profile().medal(position.for_medals(&track, level.medals)),
                    _ => None,
                };
                Preview::Level { world, credit: credit(&level), track, medal, board: None }
            }
        };
    }

    fn open(place: Place, context: &mut Context) -> anyhow::Result<Transition> {
        let one_line = |error: FileError| anyhow::anyhow!(error.one_line());
        Ok(match place {
            Place::InPack(position) => position.trial(None).push(context),
            Place::File(path) => {
                Transition::push(Play::level(context.library.level(&path).map_err(one_line)?, Some(path), context))
            }
            Place::Pack(path) => {
                let pack = context.library.pack(&path).map_err(one_line)?;
                Transition::push(Title::open(Arc::new(pack), None, true, context))
            }
        })
    }

    fn draw_preview(&self, context: &Context, styles: &Styles, area: Rect, buffer: &mut Buffer) {
        let (world, credit, track, medal, board) = match &self.preview {
            Preview::Level { world, credit, track, medal, board } => (world, credit, track, *medal, board),
            Preview::Words(words) => {
                let text = Paragraph::new(words.as_str()).style(styles.dim).centered().wrap(Wrap { trim: true });
                let height = wrapped_height(&text, area.as_size());
                return text.render(area.centered_vertically(Constraint::Length(height)), buffer);
            }
        };
        let text = details(world, track, medal, board.as_deref(), self.world_name(), context, styles);
        let rows = [Constraint::Fill(1), Constraint::Length(text.height().max(5) as u16)];
        let [above, below] = Layout::vertical(rows).spacing(1).areas(area);
        let credit = Paragraph::new(credit.as_str()).style(styles.dim).wrap(Wrap { trim: true });
        let credit_height = wrapped_height(&credit, above.as_size()).min(above.height / 2);
        let [window, caption] = Layout::vertical([Constraint::Fill(1), Constraint::Length(credit_height)]).areas(above);
        credit.render(caption, buffer);
        text.render(below, buffer);
        draw_level_start(world, context, window, buffer);
    }

    fn world_name(&self) -> Option<&str> {
        let Place::InPack(position) = &self.menu.current()?.place else { return None };
        position.world_name()
    }
}

/// What the maker has said of the level and of themselves.
fn credit(level: &LoadedLevel) -> String {
    let by = if level.author.is_empty() { String::new() } else { format!("By {}. ", level.author) };
    printable(&(by + &level.description))
}

fn details<'a>(
    world: &World,
    track: &Track,
    medal: Option<Medal>,
    board: Option<&[Standing]>,
    name: Option<&'a str>,
    context: &Context,
    styles: &Styles,
) -> Text<'a> {
    let mut text = Text::from_iter(name.map(|name| Line::styled(name, styles.title)));
    let fact = |label: &'static str, value: String| {
        Line::from(vec![format!("{label:<12}").into(), Span::styled(value, styles.accent)])
    };
    let bests = &context.saves.profile().bests;
    let best = bests.on(track);
    let best = best.as_ref();
    text.push_line(fact(
        "Best time",
        best.and_then(|best| best.lap.as_ref()).map_or("-".into(), |lap| stopwatch(lap.ticks)),
    ));
    text.push_line(fact("Best score", best.map_or("-".into(), |best| best.score.to_string())));
    if let Some(medal) = medal {
        text.push_line(Line::from(vec![
            format!("{:<12}", "Medal").into(),
            Span::styled(medal.name(), medal_style(medal, styles)),
        ]));
    }
    for (difference, label) in [(Difference::Version, "earlier version"), (Difference::Physics, "other physics")] {
        let laps = bests.earlier(track).filter(|(how, _)| *how == difference).filter_map(|(_, best)| best.lap.as_ref());
        let times = Vec::from_iter(laps.map(|lap| stopwatch(lap.ticks)));
        if let Some(latest) = times.first() {
            let more = if times.len() > 1 { format!(" (+{})", times.len() - 1) } else { String::new() };
            text.push_line(Line::styled(format!("{latest} {label}{more}"), styles.dim));
        }
    }
    text.push_line(fact("Ghost", ghost_name(context.settings().ghost).into()));
    if !world.level().pins.physics.is_empty() {
        text.push_line(Line::styled("It pins its own physics.", styles.dim));
    }
    if let Some((leaderboard, board)) = context.leaderboard().zip(board) {
        let heading = if board.is_empty() { "No times on this server yet" } else { "Fastest on this server" };
        text.extend([Line::default(), Line::styled(heading, styles.title)]);
        for Standing { place, player, lap, .. } in board {
            let name = player.name();
            let (padding, guest) = (
                " ".repeat(NAME_WIDTH - name.width().min(NAME_WIDTH)),
                if player.key().is_none() { " guest" } else { "" },
            );
            let style = if player.is(&leaderboard.player) { styles.good } else { styles.panel };
            let row = Span::styled(format!("{place:>2} {} {name}{padding}", stopwatch(lap.ticks)), style);
            text.push_line(Line::from(vec![row, Span::styled(guest, styles.dim)]));
        }
    }
    text
}

fn items(pack: Option<&Arc<Pack>>, context: &Context) -> Vec<Item<Row>> {
    let rows = pack.map_or_else(|| own_rows(context), |pack| pack_rows(pack, context));
    let mut read = 0;
    let item = |row: Row| {
        let loaded = (read < READING_BUDGET).then(|| row.place.load(context)).flatten();
        let (name, value) = match &loaded {
            Some(Ok(level)) => {
                read += level.source.text().len();
                let best = context.saves.profile().bests.on(&Track::new(level, &context.config.rules));
                (level.level.name.clone(), best.and_then(|best| Some(stopwatch(best.lap.as_ref()?.ticks))))
            }
            Some(Err(error)) => {
                read += error.source.text().len();
                (row.place.file_name(), Some("unfinished".into()))
            }
            None => (row.place.file_name(), None),
        };
        let (label, otherwise) = match &row.place {
            Place::InPack(position) => {
                let name = if row.lock == Some(Lock::Secret) { Lock::SECRET_NAME } else { &name };
                let state = if position.is_cleared(context) { "cleared" } else { "" };
                (format!("{:>2} {name}", position.index + 1), if row.lock.is_some() { "locked" } else { state })
            }
            Place::Pack(path) => (context.library.pack(path).map_or(name, |pack| pack.title), "pack"),
            Place::File(_) => (name, ""),
        };
        let dimmed = row.lock.is_some() || matches!(loaded, Some(Err(_)));
        Item::new(row, label).value(value.unwrap_or(otherwise.into())).dimmed(dimmed)
    };
    rows.into_iter().map(item).collect()
}

fn pack_rows(pack: &Arc<Pack>, context: &Context) -> Vec<Row> {
    PackPosition::all(pack)
        .into_iter()
        .map(|position| Row { lock: position.lock(context), place: Place::InPack(position) })
        .collect()
}

fn own_rows(context: &Context) -> Vec<Row> {
    let place = |path: PathBuf| if context.library.is_folder(&path) { Place::Pack(path) } else { Place::File(path) };
    context.own_paths().into_iter().map(|path| Row { place: place(path), lock: None }).collect()
}

impl Screen for LevelSelect {
    fn handle(&mut self, event: &Event, context: &mut Context) -> Transition {
        if pressed(event).is_some_and(|key| matches!(key.code, KeyCode::Char('g' | 'G'))) {
            change_ghost(true, context);
        }
        let Some(nav) = Nav::of(event) else { return Transition::Stay };
        if nav == Nav::Back || self.menu.current().is_none() && nav == Nav::Confirm {
            return Transition::Close;
        }
        match self.menu.navigate(nav).cloned() {
            Some(Row { place, lock: None }) => match Self::open(place, context) {
                Ok(transition) => return transition,
                Err(error) => context.notices.warn(format!("{error:#}")),
            },
            _ => self.look(context),
        }
        Transition::Stay
    }

    fn advance(&mut self, context: &mut Context) -> Transition {
        if let Some(standings) = context.answer(self.board.as_mut().and_then(Live::take))
            && let Preview::Level { board, .. } = &mut self.preview
        {
            *board = Some(standings);
        }
        Transition::Stay
    }

    fn draw(&mut self, context: &Context, surface: &mut dyn Surface) {
        let buffer = surface.buffer();
        let styles = context.styles();
        let look = if let Preview::Level { world, .. } = &self.preview { world.level().look } else { Look::default() };
        MenuBackdrop::new(look).draw(context, buffer);
        let title = self.pack.as_ref().map_or("Saved levels", |pack| &pack.title);
        if self.menu.current().is_none() {
            let mut text = Text::from("Levels that you make in the editor appear here.");
            if let Some(folder) = context.library.home().filter(|_| self.pack.is_none()) {
                let folder = Line::styled(printable(&folder.to_string_lossy()), styles.accent);
                text.extend([Line::default(), "So do the levels and packs that you copy to".into(), folder]);
            }
            Dialog::new(title, &styles).text(text).hints(&[("Esc", "back")]).draw(buffer.area, buffer);
            return;
        }

        let keys = [("Enter", "play"), ("G", "ghost"), ("Esc", "back")];
        let margin = Margin::new(0, u16::from(buffer.area.height > 24));
        let inner = draw_frame(title, &keys, Size::new(130, 36), &styles, buffer).inner(margin);
        if inner.width < 60 {
            return self.menu.draw(&styles, inner, buffer);
        }
        let columns = [Constraint::Length(LIST_WIDTH.min(inner.width / 2)), Constraint::Fill(1)];
        let [list, preview] = Layout::horizontal(columns).spacing(2).areas(inner);
        self.menu.draw(&styles, list, buffer);
        self.draw_preview(context, &styles, preview, buffer);
    }

    fn uncovered(&mut self, context: &mut Context) {
        self.menu.set_items(items(self.pack.as_ref(), context));
        self.look(context);
    }
}
