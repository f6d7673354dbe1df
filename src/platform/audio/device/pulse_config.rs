//! Where the sound server listens, by the rules in `pulseaudio(1)` and `pulse-client.conf(5)`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{LARGEST_FILE, read_text};

const SYSTEM_CONF: &str = "/etc/pulse/client.conf";
/// An address that begins `{name}` is only for the machine which has that name in one of these files.
const MACHINE_NAMES: [&str; 3] = ["/etc/machine-id", "/var/lib/dbus/machine-id", "/proc/sys/kernel/hostname"];

#[derive(Debug, Default, PartialEq, Eq)]
pub struct ClientConfig {
    /// To be tried in turn.
    pub sockets: Vec<PathBuf>,
    /// Whether a server on the network was named. Only sockets on this machine are used.
    pub names_network: bool,
    pub cookie_file: Option<PathBuf>,
}

impl ClientConfig {
    pub fn find() -> Self {
        let names = MACHINE_NAMES.map(|file| fs::read_to_string(file).unwrap_or_default());
        Self::read(|name| std::env::var(name).ok(), &names.each_ref().map(|name| name.trim()))
    }

    fn read(variable: impl Fn(&str) -> Option<String>, own_names: &[&str]) -> Self {
        let variable = |name| variable(name).filter(|value| !value.is_empty());
        let path = |name, rest| variable(name).map(|folder| Path::new(&folder).join(rest));
        let own_conf = path("HOME", ".config/pulse/client.conf").filter(|file| file.exists());
        let conf = variable("PULSE_CLIENTCONFIG").map(PathBuf::from).or(own_conf).unwrap_or(SYSTEM_CONF.into());
        let conf = with_drop_ins(&conf);
        let setting = |name, key| variable(name).or_else(|| last_value(&conf, key));

        let mut config =
            Self { cookie_file: setting("PULSE_COOKIE", "cookie-file").map(Into::into), ..Self::default() };
        for address in setting("PULSE_SERVER", "default-server").unwrap_or_default().split_whitespace() {
            let address = match address.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
                Some((machine, address)) if own_names.contains(&machine) => address,
                Some(_) => continue,
                None => address,
            };
            match address.strip_prefix("unix:").or(address.starts_with('/').then_some(address)) {
                Some(socket) => config.sockets.push(socket.into()),
                None => config.names_network = true,
            }
        }
        if config.sockets.is_empty() {
            config.sockets.extend(path("PULSE_RUNTIME_PATH", "native").or(path("XDG_RUNTIME_DIR", "pulse/native")));
        }
        config
    }
}

/// The text of `file`, and after it that of each `file.d/*.conf` in order.
fn with_drop_ins(file: &Path) -> String {
    let entries = file.with_added_extension("d").read_dir().into_iter().flatten().flatten();
    let mut files = Vec::from_iter(entries.map(|entry| entry.path()));
    files.retain(|file| file.extension().is_some_and(|end| end == "conf"));
    files.sort();
    files.insert(0, file.into());
    Vec::from_iter(files.iter().filter_map(|file| read_text(file, LARGEST_FILE).ok())).join("\n")
}

fn last_value(conf: &str, key: &str) -> Option<String> {
    let mut settings = conf.lines().filter_map(|line| line.split([';', '#']).next()?.split_once('='));
    let (_, value) = settings.rfind(|(name, _)| name.trim() == key)?;
    Some(value.trim().to_owned()).filter(|value| !value.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With `files` in `~/.config/pulse`, on a machine called `here`.
    fn found(variables: &[(&str, &str)], files: &[(&str, &str)]) -> ClientConfig {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().join(".config/pulse");
        fs::create_dir_all(folder.join("client.conf.d")).unwrap();
        for (name, text) in [("client.conf", "")].iter().chain(files) {
            fs::write(folder.join(name), text).unwrap();
        }
        let all = [variables, &[("HOME", home.path().to_str().unwrap()), ("XDG_RUNTIME_DIR", "/user")]].concat();
        ClientConfig::read(|name| all.iter().find(|it| it.0 == name).map(|it| it.1.into()), &["here"])
    }

    #[test]
    fn every_form_of_a_local_address_is_read() {
        for (server, sockets) in [
            ("/mnt/wslg/PulseServer", &["/mnt/wslg/PulseServer"][..]),
            ("unix:/a", &["/a"]),
            ("{here}unix:/a", &["/a"]),
            ("{there}unix:/a  tcp:there:4713 {here}/b /c", &["/b", "/c"]),
            ("{there}unix:/a", &["/user/pulse/native"]),
            ("", &["/user/pulse/native"]),
        ] {
            let config = found(&[("PULSE_SERVER", server)], &[]);
            assert_eq!(config.sockets, Vec::from_iter(sockets.iter().map(Path::new)), "{server}");
            assert_eq!(config.names_network, server.contains("tcp:"), "{server}");
        }
    }

    #[test]
    fn the_runtime_path_holds_the_socket_itself() {
        assert_eq!(found(&[("PULSE_RUNTIME_PATH", "/own")], &[]).sockets, [Path::new("/own/native")]);
    }

    #[test]
    fn client_conf_gives_way_to_its_drop_ins_and_they_to_the_environment() {
        let conf = ("client.conf", " default-server = unix:/a # mine\r\n; default-server = /no\r\ncookie-file=/c");
        let config = found(&[("PULSE_RUNTIME_PATH", "/own")], &[conf]);
        assert_eq!((config.sockets, config.cookie_file), (vec!["/a".into()], Some("/c".into())));
        let files = [
            conf,
            ("client.conf.d/2.conf", "default-server=/2"),
            ("client.conf.d/1.conf", "default-server=/1"),
            ("client.conf.d/3.conf.old", "default-server=/3"),
        ];
        assert_eq!(found(&[], &files).sockets, [Path::new("/2")]);
        assert_eq!(found(&[("PULSE_SERVER", "/b")], &files).sockets, [Path::new("/b")]);
    }
}
