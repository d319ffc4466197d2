use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use argh::{ArgsInfo, FromArgs};
use cyberchess_files::{Megabytes, Readers};
use cyberchess_speech::models::{self, Model, ModelFile};
use indicatif::{ProgressBar, ProgressStyle};
use sha2::{Digest, Sha256};

use crate::print;

/// More than the largest of the files.
const LARGEST: Megabytes = Megabytes(64);

/// Download the speech model (55 MB) and the voice (64 MB), unless they are there. Play itself never needs the network.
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
    /// where to put them, if not in the usual places
    #[argh(option, arg_name = "DIR")]
    into: Option<PathBuf>,
    /// a mirror to get them from
    #[argh(option, arg_name = "URL")]
    from: Option<String>,
}

impl Models {
    pub async fn run(self) -> Result<()> {
        ensure!(self.action == "fetch", "the only action is \"fetch\"");
        for model in &models::ALL {
            self.fetch(model).await?;
        }
        Ok(())
    }

    async fn fetch(&self, model: &Model) -> Result<()> {
        let usual = || if nix::unistd::geteuid().is_root() { Some(model.system_folder()) } else { model.user_folder() };
        let folder = self
            .into
            .clone()
            .or_else(|| model.installed())
            .or_else(usual)
            .context("there is no home folder: pass --into")?;
        let missing: Vec<&ModelFile> = model
            .files
            .iter()
            .filter(|file| {
                !cyberchess_files::read(&folder.join(file.name), LARGEST).is_ok_and(|bytes| is_intact(file, &bytes))
            })
            .collect();
        let progress = ProgressBar::new(missing.iter().map(|file| file.bytes).sum());
        progress.set_message(model.title);
        progress.set_style(ProgressStyle::with_template("{msg} {wide_bar} {decimal_bytes} of {decimal_total_bytes}")?);
        for file in missing {
            let url = format!("{}/{}", self.from.as_deref().unwrap_or(model.source).trim_end_matches('/'), file.name);
            download(&url, file, &folder.join(file.name), &progress)
                .await
                .with_context(|| format!("cannot fetch {url}"))?;
        }
        progress.finish_and_clear();
        print(format_args!("{} is in {}.", model.title, folder.display()))
    }
}

fn is_intact(file: &ModelFile, bytes: &[u8]) -> bool {
    format!("{:x}", Sha256::digest(bytes)) == file.sha256
}

/// The file gets its name only once it is whole and right.
async fn download(url: &str, file: &ModelFile, path: &Path, progress: &ProgressBar) -> Result<()> {
    let folder = path.parent().context("the path has no folder")?;
    let unwritable = || format!("cannot write to {}", folder.display());
    fs::create_dir_all(folder).with_context(unwritable)?;
    #[expect(
        deprecated,
        reason = "ring lacks post-quantum ciphers, which a public file with a known checksum does not need"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let client =
        reqwest::Client::builder().connect_timeout(Duration::from_secs(15)).read_timeout(Duration::from_secs(120));
    let (mut response, mut bytes) = (client.build()?.get(url).send().await?.error_for_status()?, Vec::new());
    while let Some(chunk) = response.chunk().await?.filter(|_| bytes.len() as u64 <= file.bytes) {
        progress.inc(chunk.len() as u64);
        bytes.extend(chunk);
    }
    ensure!(is_intact(file, &bytes), "its checksum is wrong, so it was not kept; try again");
    cyberchess_files::write(path, &bytes, Readers::Usual).with_context(unwritable)?;
    // The game's service is another user.
    Ok(fs::set_permissions(path, Permissions::from_mode(0o644))?)
}
