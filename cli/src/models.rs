use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use argh::{ArgsInfo, FromArgs};
use cyberchess_speech::models::{self, FILES, ModelFile};
use indicatif::{ProgressBar, ProgressStyle};
use sha2::{Digest, Sha256};
use ureq::tls::{RootCerts, TlsConfig};

use crate::print;

/// Download the Moonshine speech model (55 MB), unless it is there. Play itself never needs the network.
#[derive(ArgsInfo, FromArgs)]
#[argh(
    subcommand,
    name = "models",
    example = "cess models fetch\nsudo cess models fetch   # for the service, and all users"
)]
pub struct Models {
    /// fetch
    #[argh(positional)]
    action: String,
    /// where to put it, if not in the usual place
    #[argh(option, arg_name = "DIR")]
    into: Option<PathBuf>,
    /// a mirror to get it from
    #[argh(option, arg_name = "URL", default = "models::SOURCE.into()")]
    from: String,
}

impl Models {
    pub fn run(self) -> Result<()> {
        ensure!(self.action == "fetch", "the only action is \"fetch\"");
        let usual =
            || if nix::unistd::geteuid().is_root() { Some(models::system_folder()) } else { models::user_folder() };
        let folder = self
            .into
            .clone()
            .or_else(models::installed)
            .or_else(usual)
            .context("there is no home folder: pass --into")?;
        let missing: Vec<&ModelFile> = FILES
            .iter()
            .filter(|file| !std::fs::read(folder.join(file.name)).is_ok_and(|bytes| is_intact(file, &bytes)))
            .collect();
        let progress = ProgressBar::new(missing.iter().map(|file| file.bytes).sum());
        progress
            .set_style(ProgressStyle::with_template("Moonshine {wide_bar} {decimal_bytes} of {decimal_total_bytes}")?);
        for file in missing {
            let url = format!("{}/{}", self.from.trim_end_matches('/'), file.name);
            download(&url, file, &folder.join(file.name), &progress).with_context(|| format!("cannot fetch {url}"))?;
        }
        progress.finish_and_clear();
        print(format_args!("Moonshine is in {}.", folder.display()))
    }
}

fn is_intact(file: &ModelFile, bytes: &[u8]) -> bool {
    format!("{:x}", Sha256::digest(bytes)) == file.sha256
}

/// The file gets its name only once it is whole and right.
fn download(url: &str, file: &ModelFile, path: &Path, progress: &ProgressBar) -> Result<()> {
    let folder = path.parent().context("the path has no folder")?;
    let draft = std::fs::create_dir_all(folder).and_then(|()| tempfile::NamedTempFile::new_in(folder));
    let mut draft = draft.with_context(|| format!("cannot write to {}", folder.display()))?;
    let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
    #[expect(
        deprecated,
        reason = "ring lacks post-quantum ciphers, which a public file with a known checksum does not need"
    )]
    let tls = tls.unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider())).build();
    let config = ureq::Agent::config_builder().tls_config(tls).timeout_connect(Some(Duration::from_secs(15)));
    let config = config
        .timeout_recv_response(Some(Duration::from_secs(120)))
        .timeout_recv_body(Some(Duration::from_secs(1_800)));
    let body = config.build().new_agent().get(url).call()?.into_body().into_reader();
    let mut bytes = Vec::new();
    progress.wrap_read(body.take(file.bytes + 1)).read_to_end(&mut bytes)?;
    ensure!(is_intact(file, &bytes), "its checksum is wrong, so it was not kept; try again");
    draft.write_all(&bytes)?;
    draft.as_file().set_permissions(std::fs::Permissions::from_mode(0o644))?;
    draft.persist(path)?;
    Ok(())
}
