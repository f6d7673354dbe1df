//! `ssh HOST publish < level.toml`: the file comes in, and its code or a refusal goes back.

use std::sync::Arc;

use russh::ChannelId;
use russh::server::Handle;
use tokio::sync::{Notify, oneshot};
use tokio::time::timeout;
use tracing::warn;

use super::{Limits, STANDARD_ERROR};
use crate::game::store::Player;
use crate::online::database::Code;
use crate::online::publishing::{LARGEST_UPLOAD, PublishService};
use crate::support::Waker;

pub const USAGE: &str = "`publish` reads the level from standard input: ssh HOST publish < level.toml";

/// The handler's end, which gathers the file.
pub struct UploadBuffer {
    bytes: Vec<u8>,
    finished: Option<oneshot::Sender<Vec<u8>>>,
}

/// The connection's end, which waits for it.
pub struct Upload {
    channel: ChannelId,
    maker: Player,
    publish_service: PublishService,
    file: oneshot::Receiver<Vec<u8>>,
}

impl UploadBuffer {
    /// A file past the limit is passed on at once, to be refused.
    pub fn add(&mut self, data: &[u8]) {
        if self.finished.is_some() {
            self.bytes.extend(data);
        }
        if self.bytes.len() > LARGEST_UPLOAD {
            self.finish();
        }
    }

    pub fn finish(&mut self) {
        if let Some(finished) = self.finished.take() {
            finished.send(std::mem::take(&mut self.bytes)).ok();
        }
    }
}

impl Upload {
    pub fn begin(channel: ChannelId, maker: Player, publish_service: PublishService) -> (UploadBuffer, Self) {
        let (finished, file) = oneshot::channel();
        (UploadBuffer { bytes: Vec::new(), finished: Some(finished) }, Self { channel, maker, publish_service, file })
    }

    /// Dropping this, as a hang-up does, cancels the check.
    pub async fn answer(self, client: &Handle, limits: &Limits) {
        let channel = self.channel;
        let result = self.publish(limits).await;
        match &result {
            Ok(code) => client.data(channel, format!("{code}\n").into_bytes()).await.ok(),
            Err(reason) => {
                warn!("refused: {}", reason.lines().next().unwrap_or_default());
                client.extended_data(channel, STANDARD_ERROR, format!("tilehop: {reason}\n").into_bytes()).await.ok()
            }
        };
        client.exit_status_request(channel, result.is_err().into()).await.ok();
        client.eof(channel).await.ok();
        client.close(channel).await.ok();
    }

    async fn publish(self, limits: &Limits) -> Result<Code, String> {
        let file = timeout(limits.login_timeout, self.file).await.ok().and_then(Result::ok);
        let file = file.ok_or(format!("the file did not come in time; {USAGE}"))?;
        if file.len() > LARGEST_UPLOAD {
            return Err(PublishService::too_large());
        }
        let text = String::from_utf8(file).map_err(|error| format!("the file must be saved as UTF-8 ({error})"))?;
        if text.trim().is_empty() {
            return Err(format!("nothing came; {USAGE}"));
        }
        let (waker, woken) = task_waker();
        let job = self.publish_service.start(&self.maker, text, None, &waker);
        timeout(limits.idle_timeout, woken.notified()).await.ok();
        let result = job.reports().last().ok_or("the server is too busy to check levels; try again later")?;
        result.map_err(|refusal| refusal.to_string())
    }
}

/// Lets a thread wake a task.
pub fn task_waker() -> (Waker, Arc<Notify>) {
    let woken = Arc::new(Notify::new());
    let notify = Arc::clone(&woken);
    (Waker::new(move || notify.notify_one()), woken)
}
