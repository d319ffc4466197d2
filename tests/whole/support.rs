use std::ffi::OsStr;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
/// With these, `sh` becomes the program that follows, and a write past its limit on files fails as on a full disk.
pub const CRAMPABLE: [&str; 3] = ["-c", "trap '' XFSZ; exec \"$@\"", "sh"];

/// How a run of `cess` ended.
pub struct Run {
    pub status: i32,
    pub output: String,
    pub errors: String,
}

impl Run {
    pub fn json(&self) -> Vec<Value> {
        self.output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// One field of every event of a kind.
    pub fn fields(&self, event: &str, field: &str) -> Vec<String> {
        let events = self.json().into_iter().filter(|line| line["event"] == event);
        events.map(|line| line[field].as_str().unwrap_or_default().to_owned()).collect()
    }
}

/// A program of this package that sees none of the user's buses, settings or sound cards.
pub fn isolated(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    for bus in ["DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"] {
        command.env(bus, "unix:path=/nonexistent");
    }
    command.env("XDG_CONFIG_HOME", "/nonexistent").env("ALSA_CONFIG_PATH", "/dev/null");
    command
}

pub fn run(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().unwrap(), output: stdout, errors: stderr }
}

pub fn cess(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    run(isolated(env!("CARGO_BIN_EXE_cess")).args(arguments), input)
}

/// A scripted game in virtual time, kept in `state`.
pub fn script(state: &Path, options: &[&str], input: impl AsRef<[u8]>) -> Run {
    cess(&[&["play", "--sim", "--fast", "--json", "--state", state.to_str().unwrap()], options].concat(), input)
}

/// Has flite say `text`, and returns the WAV file. It is a different voice from the board's own.
pub fn record(folder: &Path, text: &str) -> PathBuf {
    let file = folder.join(format!("{text}.wav"));
    let status = Command::new("flite").args(["-voice", "slt", "-t", text, "-o"]).arg(&file).status();
    assert!(status.expect("flite is needed: run make test").success());
    file
}

/// It uses no connection twice, as the server closes one whose body it has refused.
pub fn http_client() -> reqwest::Client {
    #[expect(deprecated, reason = "the client wants a provider, though it encrypts nothing")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    reqwest::Client::builder().no_proxy().pool_max_idle_per_host(0).build().unwrap()
}
