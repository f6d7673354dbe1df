//! Checks a recording's headers before the decoder sees them.
//!
//! The decoder sets aside as much memory as a tag claims to need, so a few damaged bytes could ask for gigabytes.
//! It also gives no reason for refusing a codec, and panics on a sample rate of zero.

use base64::Engine;
use foldhash::HashMap;

pub const NO_SOUND: &str = "holds no WAV, FLAC, MP3 or Ogg Vorbis sound";
const DAMAGED: &str = "is damaged: a tag in it claims more bytes than there are";

// The types of FLAC's metadata blocks that hold lengths.
const COMMENTS: u8 = 4;
const PICTURE: u8 = 6;

/// The part of a file that is safe to decode, or the reason why none is.
pub fn checked(mut bytes: &[u8]) -> Result<&[u8], String> {
    // As the decoder would, this passes over whatever comes before the first thing that it knows.
    loop {
        let intact = match bytes {
            [] => return Err(NO_SOUND.into()),
            [b'I', b'D', b'3', _, _, _, a, b, c, d, rest @ ..] => {
                let length = [a, b, c, d].into_iter().fold(0, |length, byte| length << 7 | usize::from(byte & 0x7f));
                bytes = rest.get(length..).ok_or(DAMAGED)?;
                continue;
            }
            [b'R', b'I', b'F', b'F', _, _, _, _, _, _, _, _, chunks @ ..] => check_wav(Reader(chunks))?,
            [b'f', b'L', b'a', b'C', blocks @ ..] => check_flac(Reader(blocks)),
            [b'O', b'g', b'g', b'S', ..] => check_ogg(Reader(bytes))?,
            // The start of an MP3 frame.
            [0xff, 0xe2 | 0xe3 | 0xf2 | 0xf3 | 0xfa | 0xfb, ..] => Some(()),
            [_, rest @ ..] => {
                bytes = rest;
                continue;
            }
        };
        return intact.map(|()| bytes).ok_or(DAMAGED.into());
    }
}

/// Each method gives `None` if there are too few bytes left.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    /// A length of four bytes, and then that many.
    fn counted(&mut self, from_bytes: fn([u8; 4]) -> u32) -> Option<&'a [u8]> {
        let length = from_bytes(self.array()?);
        self.take(length as usize)
    }
}

/// An error names a codec. `None` stands for damage.
fn check_wav(mut chunks: Reader) -> Result<Option<()>, String> {
    // The samples may be cut short, or of unknown length, and still play.
    while let Some(name) = chunks.array().filter(|name| name != b"data") {
        let Some(chunk) = chunks.counted(u32::from_le_bytes) else { return Ok(None) };
        chunks.take(chunk.len() % 2);
        let (b"fmt ", &[low, high, _, _, a, b, c, d, ..]) = (&name, chunk) else { continue };
        let codec = match u16::from_le_bytes([low, high]) {
            _ if [a, b, c, d] == [0; 4] => return Err(NO_SOUND.into()),
            // PCM, floats, A-law, mu-law, and any of those in the extensible format.
            1 | 3 | 6 | 7 | 0xfffe => continue,
            0x02 => "Microsoft ADPCM".into(),
            0x11 => "IMA ADPCM".into(),
            0x31 => "GSM".into(),
            0x55 => "MP3".into(),
            other => format!("the codec {other:#06x}"),
        };
        return Err(format!("is a WAV in {codec}, which cannot be played; save it as 16-bit PCM"));
    }
    Ok(Some(()))
}

fn check_flac(mut blocks: Reader) -> Option<()> {
    loop {
        let [kind, a, b, c] = blocks.array()?;
        let block = Reader(blocks.take(u32::from_be_bytes([0, a, b, c]) as usize)?);
        match kind & 0x7f {
            COMMENTS => check_comments(block)?,
            PICTURE => check_picture(block)?,
            _ => {}
        }
        if kind & 0x80 != 0 {
            return Some(());
        }
    }
}

/// Puts each stream's packets together from the pages that they are spread over. The answer is as for a WAV.
fn check_ogg(mut pages: Reader) -> Result<Option<()>, String> {
    let mut packets: HashMap<[u8; 4], Vec<u8>> = HashMap::default();
    while let Some(start) = pages.0.windows(4).position(|marker| marker == b"OggS") {
        pages.take(start);
        let Some([.., a, b, c, d, _, _, _, _, _, _, _, _, count]) = pages.array::<27>() else { break };
        let packet = packets.entry([a, b, c, d]).or_default();
        for &length in pages.take(count.into()).unwrap_or_default() {
            packet.extend(pages.take(length.into()).unwrap_or_default());
            if length == u8::MAX {
                continue;
            }
            let intact = match &std::mem::take(packet)[..] {
                [b'O', b'p', b'u', b's', b'H', b'e', b'a', b'd', ..] => {
                    return Err("is an Ogg in Opus, which cannot be played; save it as Ogg Vorbis".into());
                }
                [0x7f, b'F', b'L', b'A', b'C', ..] => {
                    return Err("is an Ogg in FLAC, which cannot be played; save it as a plain FLAC".into());
                }
                [3, b'v', b'o', b'r', b'b', b'i', b's', comments @ ..] => check_comments(Reader(comments)),
                _ => Some(()),
            };
            if intact.is_none() {
                return Ok(None);
            }
        }
    }
    Ok(Some(()))
}

fn check_comments(mut comments: Reader) -> Option<()> {
    let _vendor = comments.counted(u32::from_le_bytes)?;
    for _ in 0..u32::from_le_bytes(comments.array()?) {
        let mut parts = comments.counted(u32::from_le_bytes)?.splitn(2, |&byte| byte == b'=');
        if parts.next().is_some_and(|name| name.eq_ignore_ascii_case(b"METADATA_BLOCK_PICTURE")) {
            let picture = base64::engine::general_purpose::STANDARD.decode(parts.next()?).ok()?;
            check_picture(Reader(&picture))?;
        }
    }
    Some(())
}

fn check_picture(mut picture: Reader) -> Option<()> {
    let _subject = picture.take(4)?;
    let _media_type = picture.counted(u32::from_be_bytes)?;
    let _description = picture.counted(u32::from_be_bytes)?;
    let _size_and_colors = picture.take(16)?;
    picture.counted(u32::from_be_bytes).map(drop)
}

#[cfg(test)]
mod tests {
    use crate::platform::audio::Clip;

    const HUGE_FLAC: &[u8] = include_bytes!("../../../tests/content/huge.flac");
    const HUGE: [u8; 4] = [0xff, 0xff, 0xff, 0x7f];

    fn refusal(bytes: &[u8]) -> String {
        Clip::read("a.wav", bytes).unwrap_err().one_line()
    }

    fn ogg(packet: &[u8]) -> Vec<u8> {
        [b"OggS".as_slice(), &[0; 22], &[1, packet.len() as u8], packet].concat()
    }

    #[test]
    fn a_codec_that_cannot_be_played_is_named() {
        assert!(refusal(include_bytes!("../../../tests/content/adpcm.wav")).contains("is a WAV in IMA ADPCM"));
        assert!(refusal(&ogg(b"OpusHead")).contains("is an Ogg in Opus"));
    }

    #[test]
    fn a_tag_that_claims_too_much_is_refused_in_every_format() {
        let files = [
            HUGE_FLAC.to_vec(),
            [b"junk ID3\x04\0\0\0\0\0\x01x", HUGE_FLAC].concat(),
            [b"fLaC\x86\0\0\x08\0\0\0\0".as_slice(), &HUGE].concat(),
            [b"RIFF\xff\xff\xff\xffWAVELIST".as_slice(), &HUGE, b"INFOINAM", &HUGE].concat(),
            ogg(&[b"\x03vorbis\0\0\0\0\x01\0\0\0".as_slice(), &HUGE].concat()),
            b"ID3\x04\0\0\x7f\x7f\x7f\x7fTIT2".to_vec(),
        ];
        for bytes in files {
            assert!(refusal(&bytes).contains("is damaged"), "{}", bytes.escape_ascii());
        }
    }

    #[test]
    fn the_same_flac_with_a_true_length_plays() {
        let mut bytes = HUGE_FLAC.to_vec();
        bytes[0x58..0x5c].copy_from_slice(b"\0\0Co");
        assert!(Clip::read("a.flac", &bytes).unwrap().frames().count() > 1000);
    }
}
