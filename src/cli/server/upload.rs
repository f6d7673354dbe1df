//! `ssh HOST publish < FILE`: the file comes in, and its code or a refusal goes back.

use tokio::sync::oneshot;
use tokio::time::timeout;

use super::Server;
use super::channel::{Output, task_waker};
use crate::online::database::Code;
use crate::online::publishing::{LARGEST_ZIP, PublishService};
use crate::online::{NO_NAME, Visitor};

pub const USAGE: &str = "`publish` reads a level or a zip from standard input: ssh HOST publish < level.toml";

/// A level's text does not say whether it lay in a pack, so only its maker can know.
const BY_ITSELF: &str = "a level goes up without its pack's physics, enemies and art; \
                         if it has a pack, withdraw it and publish the zip that `tilehop export` makes";

/// The handler's end, which gathers the file.
pub struct UploadBuffer {
    bytes: Vec<u8>,
    finished: Option<oneshot::Sender<Vec<u8>>>,
}

impl UploadBuffer {
    /// With the end that waits for the file.
    pub fn new() -> (Self, oneshot::Receiver<Vec<u8>>) {
        let (finished, file) = oneshot::channel();
        (Self { bytes: Vec::new(), finished: Some(finished) }, file)
    }

    /// A file past the limit is passed on at once, to be refused.
    pub fn add(&mut self, data: &[u8]) {
        if self.finished.as_ref().is_some_and(|finished| !finished.is_closed()) {
            self.bytes.extend(data);
        }
        if self.bytes.len() > LARGEST_ZIP {
            self.finish();
        }
    }

    pub fn finish(&mut self) {
        if let Some(finished) = self.finished.take() {
            finished.send(std::mem::take(&mut self.bytes)).ok();
        }
    }
}

/// Dropping this, as a hang-up does, cancels the check.
pub async fn publish(
    server: &Server,
    output: &Output,
    visitor: Visitor,
    file: oneshot::Receiver<Vec<u8>>,
) -> Result<Code, String> {
    let (publish_service, limits) = (server.publish_service()?, &server.limits);
    let maker = server.ask(move |host| host.maker(&visitor)).await?;
    PublishService::ensure_may_publish(&maker).map_err(|refusal| refusal.to_string())?;
    let file = timeout(limits.login_timeout, file).await.ok().and_then(Result::ok);
    let file = file.ok_or(format!("the file did not come in time; {USAGE}"))?;
    if file.trim_ascii().is_empty() {
        return Err(format!("nothing came; {USAGE}"));
    }
    let (waker, woken) = task_waker();
    let job = publish_service.start_file(&maker, file, &waker);
    timeout(limits.idle_timeout, woken.notified()).await.ok();
    let result = job.reports().last().ok_or("the server is too busy to check levels; try again later")?;
    let code = result.map_err(|refusal| refusal.to_string())?;
    let published = code.clone();
    let listing = server.ask(move |host| host.database.listing(&published)).await.ok().flatten();
    if listing.is_some_and(|listing| listing.pack_levels.is_none()) {
        output.remark(BY_ITSELF).await;
    }
    if maker.name() == NO_NAME {
        output.remark(&format!("its maker is shown as {NO_NAME} until you choose a name with `ssh -t HOST`")).await;
    }
    Ok(code)
}
