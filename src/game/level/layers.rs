//! `[layers]`: pictures like `tiles`, behind and in front of it.

use super::grid::BLANK;
use super::{Grid, LARGEST, LevelFile, Rows};
use crate::sim::{GridSize, Plane, TilePos};
use crate::support::{Field, Problem, Source, Span};

/// On each side of the play.
pub const MOST_LAYERS: usize = 8;
/// In all of a level's layers together. With the largest `tiles`, they still fit in a file.
const MOST_CELLS: usize = 2 * (LARGEST.width * LARGEST.height) as usize;

/// Each is the size of the level, and the farthest comes first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layers {
    pub back: Vec<Grid>,
    pub front: Vec<Grid>,
}

/// Where a layer was in its file.
#[derive(Clone, Debug)]
pub struct LayerLayout {
    pub plane: Plane,
    /// The whole string, with its quotes.
    pub value: Span,
    pub rows: Rows,
    /// The row of the level that its first row is.
    pub top: i32,
    /// Why it may not lie where its author meant.
    pub(super) doubt: Option<String>,
}

impl Layers {
    /// `size` and `rows` are those of `tiles`.
    pub(super) fn read(
        field: &Field,
        source: &Source,
        (size, rows): (GridSize, &Rows),
    ) -> Result<(Self, Vec<LayerLayout>), Problem> {
        let (mut table, mut layouts) = (field.table()?, Vec::new());
        let mut read_side = |field: &Field, plane: fn(u8) -> Plane| {
            let pictures = if field.is_list() { field.list(MOST_LAYERS)? } else { vec![field.clone()] };
            let mut grids = Vec::new();
            for (picture, index) in pictures.iter().zip(0..) {
                if !Self::fit(layouts.len() + 1, size) {
                    let message = format!("the layers have too many tiles together; the limit is {MOST_CELLS}");
                    return Err(picture.problem(message).coded("too-large"));
                }
                let (grid, layout) = read_layer(picture, source, plane(index), size, rows)?;
                grids.push(grid);
                layouts.push(layout);
            }
            Ok(grids)
        };
        let back = table.read("back", |field| read_side(field, Plane::Back))?.unwrap_or_default();
        let front = table.read("front", |field| read_side(field, Plane::Front))?.unwrap_or_default();
        table.finish().map(|()| (Self { back, front }, layouts))
    }

    /// Whether a level of that size may have so many layers.
    pub fn fit(count: usize, size: GridSize) -> bool {
        count * (size.width * size.height) as usize <= MOST_CELLS
    }

    pub fn count(&self) -> usize {
        self.back.len() + self.front.len()
    }

    /// The side that a layer is on.
    pub fn side_mut(&mut self, plane: Plane) -> &mut Vec<Grid> {
        if plane < Plane::Tiles { &mut self.back } else { &mut self.front }
    }

    /// Each with its key in `[layers]`.
    pub fn sides(&self) -> [(&'static str, &[Grid]); 2] {
        [("back", &self.back), ("front", &self.front)]
    }
}

fn read_layer(
    field: &Field,
    source: &Source,
    plane: Plane,
    size: GridSize,
    tiles: &Rows,
) -> Result<(Grid, LayerLayout), Problem> {
    let (text, mut grid) = (field.raw_text()?, Grid::filled(size, BLANK));
    let mut layout = LayerLayout { plane, value: field.span(), rows: Rows::default(), top: 0, doubt: None };
    if text.trim_ascii().is_empty() {
        return Ok((grid, layout));
    }
    let (typed, rows) = Grid::read(field, source)?;
    let GridSize { width, height } = typed.size();
    if width > size.width || height > size.height {
        let level = format!("{} by {}", size.width, size.height);
        let message = format!("this layer is {width} by {height} tiles, which does not fit the level's {level}");
        return Err(field.problem(message).coded("outside-level"));
    }
    // Blank lines are empty rows for as long as the layer is short of some.
    let lacking = (size.height - height) as usize;
    let blank_below = text[text.trim_ascii_end().len()..].matches('\n').count().saturating_sub(1);
    let top = rows.skipped.min(lacking);
    if lacking > 0 && rows.skipped + blank_below != lacking {
        layout.doubt = Some(format!(
            "this layer has only {height} of the level's {} rows, so it is laid from row {top}; write `.` for an empty row",
            size.height
        ));
    } else if width < size.width && rows.indent > 0 && rows.indent != tiles.indent {
        layout.doubt = Some(
            "the indentation that this layer's rows share is ignored, which could shift it; write `.` for air that counts"
                .into(),
        );
    }
    typed.size().span().iter().for_each(|pos: TilePos| grid.set(pos.offset(0, top as i32), typed.get(pos)));
    Ok((grid, LayerLayout { rows, top: top as i32, ..layout }))
}

impl LayerLayout {
    pub(super) fn warning(&self) -> Option<Problem> {
        let span = self.rows.spans.first().unwrap_or(&self.value).clone();
        Some(Problem::at(span, self.doubt.as_ref()?).coded("misaligned-layer").warning())
    }
}

impl LevelFile {
    /// `tiles` and the layers, in the order of drawing.
    pub fn planes(&self) -> impl Iterator<Item = (Plane, &Grid)> {
        let back = (0..).map(Plane::Back).zip(&self.layers.back);
        back.chain([(Plane::Tiles, &self.grid)]).chain((0..).map(Plane::Front).zip(&self.layers.front))
    }

    pub fn plane(&self, plane: Plane) -> Option<&Grid> {
        match plane {
            Plane::Back(index) => self.layers.back.get(usize::from(index)),
            Plane::Tiles => Some(&self.grid),
            Plane::Front(index) => self.layers.front.get(usize::from(index)),
        }
    }

    pub fn plane_mut(&mut self, plane: Plane) -> &mut Grid {
        match plane.index() {
            Some(index) => &mut self.layers.side_mut(plane)[index],
            None => &mut self.grid,
        }
    }

    /// Whether a character stands anywhere in `tiles` or a layer.
    pub fn uses(&self, symbol: char) -> bool {
        self.planes().any(|(_, grid)| grid.cells().contains(&symbol))
    }
}

#[cfg(test)]
mod tests {
    use crate::game::level::{LevelFile, LoadedLevel};
    use crate::sim::LevelLooks;
    use crate::support::Source;

    const TILES: &str = "tiles = '''\n....\n@..F\n####\n'''\n";

    /// Its looks and its warnings, or its error.
    fn load(rest: &str) -> Result<(LevelLooks, Vec<String>), String> {
        let loaded =
            LoadedLevel::parse(Source::new("", &format!("{TILES}{rest}"))).map_err(|error| error.one_line())?;
        let warnings = loaded.warnings.iter().map(|warning| warning.one_line(&loaded.source)).collect();
        Ok((LevelLooks::clone(loaded.level.looks.as_ref().unwrap()), warnings))
    }

    #[test]
    fn a_layer_is_the_same_however_it_is_typed() {
        let clean = load("[layers]\nback = '''\n....\n.T..\n....\n'''").unwrap();
        assert_eq!(clean.1, [""; 0]);
        for typed in [
            "[Layers]\r\nBACK = '''\r\n.\r\n.T  \r\n.\r\n'''",
            "[layers]\nback = ['''\n\n    ....\n    .T..\n    ....\n\n    ''']",
            "layers.back = '''\n\n.T\n\n'''",
            "layers.back = \".\\n T\\n.\"",
        ] {
            assert_eq!(load(typed).as_ref(), Ok(&clean), "{typed}");
        }
    }

    #[test]
    fn what_is_wrong_or_doubtful_is_named_at_its_place() {
        for (rest, expected) in [
            (
                "layers.back = '''\n.T\n'''",
                ":7:1: this layer has only 1 of the level's 3 rows, so it is laid from row 0",
            ),
            ("layers.back = '''\n .\n T\n .\n'''", ":7:2: the indentation"),
            ("layers.back = '.....'", ":6:15: this layer is 5 by 1 tiles"),
            ("layers.front = ['.', '''\n\n.\n..§\n''']", ":9:3: unknown character `§`"),
            ("layers.middle = '.'", "unknown key `middle`"),
            ("objects = [{ kind = 'area', x = 0, y = 0, backdrop = 'a' }]", ":6:12: unknown backdrop `a`"),
            ("backdrop.layer = [{ sprite = 'palm', speed = 1 }]", ":6:19: `at` is missing"),
            ("kinds.spring.height = 3", "unknown key `height`"),
        ] {
            let said = load(rest).map_or_else(|error| error, |(_, warnings)| warnings.concat());
            assert!(said.contains(expected), "{rest}: {said}");
        }
    }

    #[test]
    fn layers_and_backdrops_are_written_as_they_were_read() {
        let rest = "layers = { back = [\"#...\\n....\\n....\", \"....\\n..1.\\n....\"], front = \"....\\n....\\nT...\" }\n\
                    legend.1 = { kind = 'scenery', sprite = 'palm:idle', facing = 'left' }\n\
                    backdrop = { sky = ['#102030 17 blue', 'red'], keep_layers = true, layer = [\
                    { sprite = 'hut', speed = 0.5, at = [3, 1.5], width = 9 },\
                    { color = '#fff', speed = 1, width = 4, in_sky = true, shapes = ['box 0,0 1,1', 'oval 1,1 2,0.5'] }] }\n\
                    backdrops.'the hold' = {}";
        let parse = |text: &str| LevelFile::parse(&Source::new("", text)).unwrap().0;
        let file = parse(&format!("{TILES}{rest}"));
        assert_eq!(parse(&file.to_toml()), file);
    }

    #[test]
    fn a_server_refuses_more_scenery_in_a_view_than_it_would_draw() {
        let limited = |layers: usize| {
            let picture = format!("'''\n{}''',", format!("{}\n", "T".repeat(40)).repeat(24));
            let tiles = format!("@F{}{}", ".".repeat(38), "\n#".repeat(23));
            let text = format!("tiles = '''\n{tiles}'''\nlayers.back = [{}]", picture.repeat(layers));
            LoadedLevel::parse(Source::new("", &text)).unwrap().limited().map(drop).map_err(|error| error.one_line())
        };
        assert_eq!(limited(4), Ok(()));
        assert!(limited(5).unwrap_err().contains("too much scenery for a server: 4800 pieces"));
    }
}
