//! PNG sheets, as drawing programs and asset packs save them.

use std::path::Path;

use crate::game::level::Pack;
use crate::render::Art;
use crate::render::sprite::{Dots, Ink, Sheet};
use crate::sim::{Rgb, Theme};
use crate::support::Folder;

const COLORS: [Rgb; 4] = [Rgb(255, 0, 0), Rgb(0, 255, 0), Rgb(0, 0, 255), Rgb(255, 255, 0)];

/// Square frames, each in the next of the colours, with transparent gaps.
fn sheet(side: u32, (columns, rows): (u32, u32), spacing: u32, margin: u32) -> Vec<u8> {
    let [width, height] = [columns, rows].map(|count| count * (side + spacing) - spacing + 2 * margin);
    let frame_at = |along: u32, count: u32| {
        let along = along.checked_sub(margin).filter(|along| along % (side + spacing) < side)?;
        Some(along / (side + spacing)).filter(|&frame| frame < count)
    };
    let pixels = (0..width * height).flat_map(|index| {
        match frame_at(index % width, columns).zip(frame_at(index / width, rows)) {
            Some((column, row)) => {
                let Rgb(red, green, blue) = COLORS[(row * columns + column) as usize % COLORS.len()];
                [red, green, blue, 255]
            }
            None => [0; 4],
        }
    });
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&Vec::from_iter(pixels)).unwrap();
    bytes
}

fn art(sprites: &[(&str, &[u8])]) -> Art {
    let outline = ("pack.toml".to_owned(), b"enemies.ogre.like = 'boss'".as_slice());
    let files = sprites.iter().map(|&(name, bytes)| (format!("sprites/{name}"), bytes)).chain([outline]);
    let folder = Folder::in_memory(Path::new("p"), files.map(|(name, bytes)| (name, bytes.into())));
    Art::of(&Pack::unpacked(Path::new("p"), folder).unwrap().content())
}

/// For each frame of a pose, its size in tiles and which of the colours fills it.
#[track_caller]
fn frames(art: &Art, sprite: &str, pose: &str) -> Vec<(i32, i32, usize)> {
    assert_eq!(art.decode_all(), []);
    let animation = art.sprite(art.theme(Theme::Fields), sprite).unwrap().pose(Sheet::Pixels(8), pose).unwrap();
    let fills = |dots: &Dots, color: Rgb| matches!(dots, Dots::Pixels(all) if all.iter().all(|&it| it == Some(Ink::Fixed(color.into()))));
    let color = |dots| COLORS.iter().position(|&color| fills(dots, color)).unwrap();
    animation.frames.iter().map(|frame| (frame.size.x / 8, frame.size.y / 8, color(&frame.dots))).collect()
}

#[test]
fn spacing_and_a_margin_are_stated_or_found() {
    for (spacing, margin, words) in [(1, 0, ""), (2, 1, ""), (7, 9, "spacing 7 margin 9"), (0, 5, "Margin 5 tile 8")] {
        let text = format!("sheet gaps.png 8x8 {words}\n[sheet walk]\n4 1 2");
        let art = art(&[("walker.txt", text.as_bytes()), ("gaps.png", &sheet(8, (2, 2), spacing, margin))]);
        assert_eq!(frames(&art, "walker", "walk"), [(1, 1, 3), (1, 1, 0), (1, 1, 1)], "{text}");
    }
}

#[test]
fn frames_of_the_wrong_size_are_not_taken_for_frames_with_gaps() {
    let art = art(&[("walker.txt", b"sheet a.png 14x14\n[sheet walk]\n1"), ("a.png", &sheet(16, (2, 2), 0, 0))]);
    assert!(art.decode_all()[0].one_line().contains("frames of 14 by 14 do not fill; if there are gaps"));
}

#[test]
fn each_pose_may_have_a_strip_of_its_own_under_any_name() {
    let text = "sheet Walk (16x16).png 16x16\n[sheet walk]\n1 2\n\nsheet \"lying flat.png\" 8x8\n[sheet squashed]\n3";
    let (walk, flat) = (sheet(16, (2, 1), 0, 0), sheet(8, (3, 1), 0, 0));
    let art = art(&[("walker.txt", text.as_bytes()), ("Walk (16x16).png", &walk), ("lying flat.png", &flat)]);
    assert_eq!(frames(&art, "walker", "walk"), [(1, 1, 0), (1, 1, 1)]);
    assert_eq!(frames(&art, "walker", "squashed"), [(1, 1, 2)]);
    assert!(!art.can_draw("lying flat"));
}

#[test]
fn large_frames_and_sheets_are_reduced() {
    assert_eq!(frames(&art(&[("walker.png", &sheet(128, (1, 1), 0, 0))]), "walker", "idle"), [(1, 1, 0)]);
    let text = b"sheet big.png 512x512 tile 256\n[sheet walk]\n16 2";
    let art = art(&[("walker.txt", text), ("big.png", &sheet(512, (4, 4), 0, 0))]);
    assert_eq!(frames(&art, "walker", "walk"), [(2, 2, 3), (2, 2, 1)]);
}

#[test]
fn a_picture_is_as_wide_as_the_thing_that_it_is_for() {
    for (sprite, tiles) in
        [("ogre", 2), ("bramble", 2), ("king", 2), ("crusher", 2), ("walker", 1), ("lift", 1), ("ground", 1)]
    {
        let art = art(&[(&format!("{sprite}.png"), &sheet(48, (1, 1), 0, 0))]);
        assert_eq!(frames(&art, sprite, "idle"), [(tiles, tiles, 0)], "{sprite}");
    }
}
