//! Knows how far behind a remote player's screen is.
//!
//! SSH and TCP buffers swallow seconds of output without blocking. So each frame ends with a
//! question, and the answers tell the link's round trip and speed. The next frame is drawn only
//! when the link is about to fall idle, which keeps the picture fresh and the buffers empty.
//!
//! Sizes are those on the wire. A frame is compressed after it has been handed over, so its size is first estimated from
//! the frames before it, and then corrected.

use std::collections::VecDeque;
use std::time::Duration;

use super::Link;

/// How much backlog is allowed, so that jitter on a fast link costs no frames. A slow link gets less.
const SLACK: Duration = Duration::from_millis(20);
/// No frame is sent while an answer is this late.
const LATE: Duration = Duration::from_millis(100);
/// The game pauses when an answer is this late.
pub const STALL: Duration = Duration::from_millis(1500);
/// The game waits for a frame that takes this long to send.
const REPAINT: Duration = Duration::from_millis(250);
/// Decoration is dropped when frames take this long to send.
const SLOW_FRAME: Duration = Duration::from_millis(33);
/// It comes back when frames like those would take this long, and have for [`RECOVERY`].
const QUICK_FRAME: Duration = Duration::from_millis(12);
const RECOVERY: Duration = Duration::from_secs(5);
/// Until the link is measured, it is taken for 64 kbit/s.
const CAUTIOUS_SECONDS_PER_BYTE: f64 = 1.0 / 8000.0;
/// The weight of the newest frame in the running averages.
const NEWEST: f64 = 0.125;
/// A frame this small takes next to no time to send.
const TINY: usize = 100;
/// Frames that take less time than this cannot pile up, and share a question every so often.
const INSTANT: Duration = Duration::from_millis(4);
const QUESTION_INTERVAL: Duration = Duration::from_millis(120);
/// About how many frames of play add up to one whole picture.
const FRAMES_PER_PICTURE: f64 = 12.0;
/// The same with real pixels, which are sent once and then only moved.
const FRAMES_PER_PICTURE_OF_IMAGES: f64 = 45.0;
const MAX_IN_FLIGHT: usize = 64;

struct SentFrame {
    sent: Duration,
    bytes: usize,
    whole: bool,
    repaint: bool,
}

/// The latest frame, whose size on the wire is what goes out until the next.
struct LatestFrame {
    uncompressed: usize,
    wire_start: usize,
    asks: bool,
}

/// Running averages of frames' sizes and of the time that each kept the link busy.
#[derive(Clone, Copy)]
struct Load {
    bytes: f64,
    seconds: f64,
}

/// Why decoration was dropped, and when that last held true.
struct Overload {
    frame_bytes: usize,
    last_seen: Duration,
}

pub struct Pacer {
    in_flight: VecDeque<SentFrame>,
    round_trip: Duration,
    last_question: Duration,
    last_answer: Duration,
    load: Option<Load>,
    /// The running average size of frames other than repaints.
    frame_bytes: f64,
    overload: Option<Overload>,
    /// All the bytes that have gone out. It stays 0 where they cannot be counted.
    wire_total: usize,
    latest: Option<LatestFrame>,
    /// The running average of a frame's size on the wire, as a share of its size before.
    compression: f64,
    /// Whether the frames are of real pixels.
    pub shows_images: bool,
}

impl Pacer {
    pub fn new(round_trip: Duration) -> Self {
        Self {
            in_flight: VecDeque::new(),
            round_trip,
            last_question: Duration::ZERO,
            last_answer: Duration::ZERO,
            load: None,
            frame_bytes: 0.0,
            overload: None,
            wire_total: 0,
            latest: None,
            compression: 1.0,
            shows_images: false,
        }
    }

    /// Notes a frame, and says whether to end it with a question. `whole` says that it starts from
    /// an empty screen.
    pub fn sending(&mut self, uncompressed: usize, whole: bool, now: Duration) -> bool {
        if let Some(latest) = self.latest.take().filter(|latest| self.wire_total > latest.wire_start) {
            // The smallest frames grow, which says nothing of the large ones that matter.
            let share = (self.wire_total - latest.wire_start) as f64 / latest.uncompressed as f64;
            self.compression = blend(self.compression, share.min(1.0));
        }
        let bytes = (uncompressed as f64 * self.compression).ceil() as usize;
        let time = self.time_to_send(bytes);
        let asks = whole || time > INSTANT || now >= self.last_question + QUESTION_INTERVAL;
        if asks {
            self.in_flight.push_back(SentFrame { sent: now, bytes, whole, repaint: whole || time > REPAINT });
            self.last_question = now;
        }
        self.latest = Some(LatestFrame { uncompressed, wire_start: self.wire_total, asks });
        asks
    }

    /// Notes how many bytes have gone out in all, which tells the true size of the latest frame.
    pub fn count_wire(&mut self, total: usize) {
        self.wire_total = total;
        let Some(latest) = self.latest.as_ref().filter(|latest| latest.asks && total > latest.wire_start) else {
            return;
        };
        let bytes = total - latest.wire_start;
        let is_long = self.time_to_send(bytes) > REPAINT;
        if let Some(frame) = self.in_flight.back_mut() {
            (frame.bytes, frame.repaint) = (bytes, frame.whole || is_long);
        }
    }

    /// Notes that the oldest frame in flight has been shown.
    pub fn answered(&mut self, now: Duration) {
        let stalled = self.link(now) == Link::Stalled;
        let Some(frame) = self.in_flight.pop_front() else {
            return;
        };
        let trip = now.saturating_sub(frame.sent);
        if trip < self.round_trip {
            self.round_trip = trip;
        } else if frame.bytes < TINY && self.last_answer <= frame.sent && !stalled {
            // Nothing held this frame up, so the route itself may have become longer.
            self.round_trip += (trip - self.round_trip).min(LATE).mul_f64(NEWEST);
        }
        let busy = now.saturating_sub(self.last_answer.max(frame.sent + self.round_trip));
        self.last_answer = now;
        if !stalled {
            self.measure(&frame, busy);
            self.weigh_decoration(now);
        }
    }

    /// Forgets the frames in flight, when their answers are known to be lost.
    pub fn forget(&mut self) {
        self.in_flight.clear();
    }

    fn measure(&mut self, frame: &SentFrame, busy: Duration) {
        let bytes = frame.bytes as f64;
        // One hiccup should not pass for a slow link.
        let believable = busy.min(self.time_to_send(frame.bytes) * 2 + LATE);
        self.load = Some(match self.load {
            Some(load) => {
                Load { bytes: blend(load.bytes, bytes), seconds: blend(load.seconds, believable.as_secs_f64()) }
            }
            None => Load { bytes, seconds: busy.as_secs_f64() },
        });
        // The size of a repaint predicts the frames of play, so decoration can go before the picture moves.
        let frames = if self.shows_images { FRAMES_PER_PICTURE_OF_IMAGES } else { FRAMES_PER_PICTURE };
        self.frame_bytes = if frame.repaint { bytes / frames } else { blend(self.frame_bytes, bytes) };
    }

    fn weigh_decoration(&mut self, now: Duration) {
        let frame_bytes = match &self.overload {
            Some(overload) => overload.frame_bytes,
            None => self.frame_bytes as usize,
        };
        let limit = if self.overload.is_some() { QUICK_FRAME } else { SLOW_FRAME };
        if self.time_to_send(frame_bytes) > limit {
            let last_seen = now;
            self.overload = Some(Overload { frame_bytes, last_seen });
        } else {
            self.overload.take_if(|it| now > it.last_seen + RECOVERY);
        }
    }

    fn time_to_send(&self, bytes: usize) -> Duration {
        let per_byte = self.load.map_or(CAUTIOUS_SECONDS_PER_BYTE, |it| it.seconds / it.bytes);
        Duration::from_secs_f64(per_byte * bytes as f64)
    }

    /// When the oldest frame in flight should be answered.
    fn next_answer(&self) -> Option<Duration> {
        let frame = self.in_flight.front()?;
        Some(self.last_answer.max(frame.sent + self.round_trip) + self.time_to_send(frame.bytes))
    }

    fn is_repainting(&self) -> bool {
        self.in_flight.iter().any(|frame| frame.repaint)
    }

    /// When the next frame may be sent, or `None` if an answer must come first.
    pub fn ready_at(&self, now: Duration) -> Option<Duration> {
        let Some(next_answer) = self.next_answer() else {
            return Some(now);
        };
        if self.is_repainting() || now > next_answer + LATE || self.in_flight.len() >= MAX_IN_FLIGHT {
            return None;
        }
        let later_frames = self.in_flight.iter().skip(1);
        let last_answer = later_frames.fold(next_answer.max(now), |answer, frame| {
            answer.max(frame.sent + self.round_trip) + self.time_to_send(frame.bytes)
        });
        let slack = SLACK.saturating_sub(self.time_to_send(self.frame_bytes as usize) / 4);
        Some(last_answer.saturating_sub(self.round_trip + slack))
    }

    /// When the link counts as stalled if no answer comes.
    pub fn stalls_at(&self) -> Option<Duration> {
        Some(self.next_answer()? + STALL)
    }

    pub fn link(&self, now: Duration) -> Link {
        if self.stalls_at().is_some_and(|stall| stall <= now) {
            Link::Stalled
        } else if self.is_repainting() {
            Link::Repainting
        } else if self.overload.is_some() {
            Link::Behind
        } else {
            Link::Clear
        }
    }
}

fn blend(average: f64, newest: f64) -> f64 {
    average + (newest - average) * NEWEST
}

#[cfg(test)]
#[path = "pacer_tests.rs"]
mod tests;
