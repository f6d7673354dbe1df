//! Brings a Tiled file into the subset that the `tiled` crate reads safely.
//!
//! The crate refuses tiles written as XML elements and tilesets from before `tilecount`, and it
//! panics on a fixed-size layer with too little data. Every layer is therefore handed over as the
//! chunks of an infinite map, which it does check, and without the pictures that no import needs.

use std::io::{self, Cursor};
use std::path::Path;

use quick_xml::events::{BytesEnd, BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};

/// Stands in for a tileset that is missing. Only the classes of its tiles are lost.
pub const EMPTY_TILESET: &str = r#"<tileset tilewidth="1" tileheight="1"/>"#;

pub fn simplified(text: &str, path: &Path) -> io::Result<Cursor<Vec<u8>>> {
    let mut reader = Reader::from_str(text);
    reader.expand_empty_elements(true);
    let mut simplifier = Simplifier { out: Writer::new(Vec::new()), layer: None, infinite: false, listing: None };
    match simplifier.copy(&mut reader) {
        Ok(()) => Ok(Cursor::new(simplifier.out.into_inner())),
        Err(error) => {
            let line = 1 + text.bytes().take(reader.buffer_position()).filter(|&byte| byte == b'\n').count();
            Err(io::Error::other(format!("{}:{line}: {error}", path.display())))
        }
    }
}

struct Simplifier<'a> {
    out: Writer<Vec<u8>>,
    /// The latest tile layer, for its size.
    layer: Option<BytesStart<'a>>,
    infinite: bool,
    /// The tiles so far, while inside data that lists them as elements.
    listing: Option<Vec<String>>,
}

impl<'a> Simplifier<'a> {
    fn copy(&mut self, reader: &mut Reader<&'a [u8]>) -> quick_xml::Result<()> {
        loop {
            match reader.read_event()? {
                Event::Eof => return Ok(()),
                Event::Start(tag) if matches!(tag.name().0, b"image" | b"wangsets" | b"properties") => {
                    reader.read_to_end(tag.name())?;
                }
                // The crate expects a reference to be one empty element.
                Event::Start(tag) if tag.name().0 == b"tileset" && attribute(&tag, "source")?.is_some() => {
                    reader.read_to_end(tag.name())?;
                    self.out.write_event(Event::Empty(tag))?;
                }
                Event::Start(tag) => self.open(tag)?,
                Event::End(tag) => self.close(tag)?,
                _ if self.listing.is_some() => {}
                other => self.out.write_event(other)?,
            }
        }
    }

    fn open(&mut self, tag: BytesStart<'a>) -> quick_xml::Result<()> {
        let tag = match (tag.name().0, &mut self.listing) {
            (b"tile", Some(tiles)) => {
                tiles.push(attribute(&tag, "gid")?.unwrap_or_else(|| "0".into()));
                return Ok(());
            }
            (b"map", _) => {
                self.infinite = says_infinite(&tag);
                with(&tag, &[("infinite", "1"), ("version", "1")])?
            }
            (b"tileset", _) => with(&tag, &[("tilecount", "0"), ("columns", "0")])?,
            (b"layer", _) => self.layer.insert(tag).clone(),
            (b"data", _) => return self.open_data(&tag),
            _ => tag,
        };
        self.out.write_event(Event::Start(tag))
    }

    fn open_data(&mut self, tag: &BytesStart) -> quick_xml::Result<()> {
        let encoding = attribute(tag, "encoding")?;
        self.listing = encoding.is_none().then(Vec::new);
        self.out.write_event(Event::Start(with(tag, &[("encoding", encoding.as_deref().unwrap_or("csv"))])?))?;
        if let Some(layer) = self.layer.as_ref().filter(|_| !self.infinite) {
            let mut chunk = with(layer, &[("x", "0"), ("y", "0")])?;
            chunk.set_name(b"chunk");
            self.out.write_event(Event::Start(chunk))?;
        }
        Ok(())
    }

    fn close(&mut self, tag: BytesEnd) -> quick_xml::Result<()> {
        match (tag.name().0, &mut self.listing) {
            (b"tile", Some(_)) => return Ok(()),
            (_, Some(tiles)) => self.out.write_event(Event::Text(BytesText::new(&std::mem::take(tiles).join(","))))?,
            _ => {}
        }
        if tag.name().0 == b"data" {
            self.listing = None;
            if !self.infinite {
                self.out.write_event(Event::End(BytesEnd::new("chunk")))?;
            }
        }
        self.out.write_event(Event::End(tag))
    }
}

fn attribute(tag: &BytesStart, name: &str) -> quick_xml::Result<Option<String>> {
    tag.try_get_attribute(name)?.map(|found| Ok(found.unescape_value()?.into_owned())).transpose()
}

/// `tag` with these attributes added or replaced.
fn with(tag: &BytesStart, replacements: &[(&str, &str)]) -> quick_xml::Result<BytesStart<'static>> {
    let mut changed = tag.to_owned();
    changed.clear_attributes().extend_attributes(replacements.iter().copied());
    for attribute in tag.attributes() {
        let attribute = attribute?;
        if !replacements.iter().any(|(name, _)| name.as_bytes() == attribute.key.0) {
            changed.push_attribute(attribute);
        }
    }
    Ok(changed)
}

/// What the map said before it was simplified.
pub fn is_infinite(text: &str) -> bool {
    let mut reader = Reader::from_str(text);
    let mut events = std::iter::from_fn(|| reader.read_event().ok().filter(|event| *event != Event::Eof));
    let root = events.find(|event| matches!(event, Event::Start(_)));
    matches!(root, Some(Event::Start(map)) if says_infinite(&map))
}

fn says_infinite(map: &BytesStart) -> bool {
    matches!(attribute(map, "infinite"), Ok(Some(value)) if value == "1")
}
