//! Sending frames as fast as the link takes them.

use std::time::Duration;

use super::Session;
use crate::platform::terminal::pacer::STALL;
use crate::platform::terminal::window::Window;
use crate::platform::terminal::{Application, Dialect, Link, Transport, modes};

/// How soon a busy transport is looked at again while a frame waits for it.
const BUSY_POLL: Duration = Duration::from_millis(4);
/// A flood of events is drawn no faster than this.
const SHORTEST_FRAME: Duration = Duration::from_millis(5);

impl<T: Transport> Session<T> {
    pub(super) fn count_wire(&mut self) {
        if let (Some(pacer), Some(total)) = (&mut self.pacer, self.transport.bytes_on_wire()) {
            pacer.count_wire(total);
        }
    }

    pub(super) fn update_link(&mut self, application: &mut impl Application, window: &Window, now: Duration) {
        // On a still screen the last frame is long ago, and what is being written may be a request made just now.
        let blocked = self.transport.is_busy() && now > self.last_frame.max(self.last_drained) + STALL;
        let link = match &self.pacer {
            _ if window.is_too_large() => Link::Stalled,
            Some(pacer) => pacer.link(now),
            None if blocked && !window.is_blank() => Link::Stalled,
            None => Link::Clear,
        };
        if link == Link::Stalled && self.link != link && self.pacer.is_some() {
            tracing::info!("the link has stalled");
            // If this is answered and the frames before it are not, their answers were lost.
            self.transport.send(modes::ASK_ATTRIBUTES.into());
        }
        self.set_link(application, link);
    }

    pub(super) fn set_link(&mut self, application: &mut impl Application, link: Link) {
        if std::mem::replace(&mut self.link, link) != link {
            application.link_changed(link);
        }
    }

    fn update_mouse(&mut self, application: &impl Application) {
        if self.mouse != application.wants_mouse() && self.capabilities.dialect() == Dialect::Xterm {
            self.mouse = !self.mouse;
            self.transport.report_mouse(self.mouse);
        }
    }

    /// Sends a frame if one is needed and the link has room. Otherwise says when to try again.
    pub(super) fn draw(
        &mut self,
        application: &mut impl Application,
        window: &mut Window,
        now: Duration,
    ) -> Option<Duration> {
        let whole = window.is_blank();
        if !whole && (window.is_too_large() || !application.needs_redraw()) {
            return None;
        }
        let mut due = self.pacer.as_ref().map_or(Some(now), |it| it.ready_at(now))?;
        if self.transport.is_busy() {
            due = now + BUSY_POLL.max(now - self.last_frame).min(STALL / 8);
        } else if !whole {
            due = due.max(self.last_frame + SHORTEST_FRAME);
        }
        due = due.max(self.images.ready_at());
        if due > now {
            return Some(due.max(now + Duration::from_millis(1)));
        }
        self.update_mouse(application);
        let mut bytes = self.draw_window(application, window);
        if application.take_bell() {
            bytes.extend(modes::BELL);
        }
        if !bytes.is_empty() {
            if let Some(pacer) = &mut self.pacer
                && pacer.sending(bytes.len(), whole, self.start.elapsed())
            {
                bytes.extend(modes::ASK_CURSOR);
            }
            self.transport.send(bytes);
        }
        self.last_frame = now;
        None
    }
}
