//! The server's own key, and the list of keys that may play.

use std::fs;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use russh::keys::key::safe_rng;
use russh::keys::ssh_key::LineEnding;
use russh::keys::{Algorithm, PrivateKey, PublicKey};
use tempfile::NamedTempFile;
use tracing::warn;

/// Loads the host key, having made it if there is none. A key that fails to load is left alone,
/// because a new one would make every player's client warn of an impostor.
pub fn host_key(data_dir: &Path) -> anyhow::Result<PrivateKey> {
    let path = data_dir.join("host_key");
    if path.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        create_host_key(data_dir, &path).with_context(|| format!("cannot create the host key {}", path.display()))?;
    }
    russh::keys::load_secret_key(&path, None).with_context(|| {
        format!("cannot load the host key {}; restore it, or remove it to get a new one", path.display())
    })
}

fn create_host_key(data_dir: &Path, path: &Path) -> anyhow::Result<()> {
    let key = PrivateKey::random(&mut safe_rng(), Algorithm::Ed25519)?;
    fs::create_dir_all(data_dir)?;
    // A temporary file has mode 0600 from its first moment.
    let mut file = NamedTempFile::new_in(data_dir)?;
    file.write_all(key.to_openssh(LineEnding::LF)?.as_bytes())?;
    file.as_file().sync_all()?;
    match file.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error.into()),
        _ => Ok(()),
    }
}

/// A file like OpenSSH's `authorized_keys`. It is read at each log-in, so edits need no restart.
pub struct AuthorizedKeys(PathBuf);

impl AuthorizedKeys {
    /// Fails on any line that cannot be used, which later is only logged.
    pub fn open(path: PathBuf) -> anyhow::Result<Self> {
        let list = Self(path);
        list.read()?.into_iter().try_for_each(|key| key.map(drop))?;
        Ok(list)
    }

    pub fn admits(&self, key: &PublicKey) -> bool {
        let keys = self.read().unwrap_or_else(|error| vec![Err(error)]);
        let mut usable = keys.into_iter().filter_map(|key| key.inspect_err(|it| warn!("{it:#}")).ok());
        usable.any(|listed| listed.key_data() == key.key_data())
    }

    fn read(&self) -> anyhow::Result<Vec<anyhow::Result<PublicKey>>> {
        let path = self.0.display();
        let text = fs::read_to_string(&self.0).with_context(|| format!("cannot read {path}"))?;
        let lines = (1..).zip(text.trim_start_matches('\u{feff}').lines().map(str::trim));
        Ok(lines
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
            .map(|(number, line)| parse_line(line).with_context(|| format!("{path}:{number}")))
            .collect())
    }
}

fn parse_line(line: &str) -> anyhow::Result<PublicKey> {
    let words: Vec<&str> = line.split_whitespace().collect();
    let (start, key) = (words.windows(2).enumerate())
        .find_map(|(start, pair)| Some((start, PublicKey::from_openssh(&pair.join(" ")).ok()?)))
        .context("this is not a public key")?;
    // Other options take away what a player never has. Ignoring these would let more people in.
    let options = words[..start].concat().to_lowercase();
    for name in options.split([',', '=']) {
        let narrows = ["from", "expiry-time", "cert-authority", "verify-required"].contains(&name);
        ensure!(!narrows, "the option `{name}` is not supported");
    }
    Ok(key)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn new_key() -> (PublicKey, String) {
        let key = PrivateKey::random(&mut safe_rng(), Algorithm::Ed25519).unwrap();
        (key.public_key().clone(), key.public_key().to_openssh().unwrap())
    }

    fn list(folder: &tempfile::TempDir, text: &str) -> anyhow::Result<AuthorizedKeys> {
        let path = folder.path().join("keys");
        fs::write(&path, text).unwrap();
        AuthorizedKeys::open(path)
    }

    #[test]
    fn a_list_is_read_as_people_write_it() {
        let [(ann, ann_line), (bo, bo_line), (stranger, _)] = [(); 3].map(|()| new_key());
        let folder = tempfile::tempdir().unwrap();
        let text = format!("\u{feff}# friends\r\n\r\n  {ann_line}\tAnn at home\r\nno-pty {bo_line}");
        let list = list(&folder, &text).unwrap();
        assert_eq!([ann, bo, stranger].map(|key| list.admits(&key)), [true, true, false]);
    }

    #[test]
    fn a_line_that_cannot_be_honoured_is_named() {
        let folder = tempfile::tempdir().unwrap();
        for line in ["hello".into(), format!("from=\"192.0.2.1\" {}", new_key().1)] {
            let error = list(&folder, &format!("\n{line}")).err().unwrap();
            assert!(error.to_string().ends_with("keys:2"), "{error}");
        }
    }

    #[test]
    fn a_list_that_has_gone_admits_nobody() {
        let (key, line) = new_key();
        let list = list(&tempfile::tempdir().unwrap(), &line).unwrap();
        assert!(!list.admits(&key));
    }
}
