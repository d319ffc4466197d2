//! HTTPS, without which a browser gives no microphone to another computer.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use cyberchess_files::{Megabytes, Readers};
use rustls::ServerConfig;
use rustls::pki_types::pem::{self, PemObject};
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::TlsAcceptor;

use crate::WebConfig;

/// The certificate and the key that it has made itself.
const OWN_FILE: &str = "web-certificate.pem";
const LARGEST_FILE: Megabytes = Megabytes(1);

/// There is none for plain HTTP. Without a certificate of the user's, it makes one for these `names`.
pub fn acceptor(config: &WebConfig, names: Vec<String>, state: Option<&Path>) -> Result<Option<TlsAcceptor>> {
    let (chain, key) = match config.certificate.as_deref().zip(config.key.as_deref()) {
        Some((certificate, key)) => read(certificate, key)?,
        None if config.is_secure() => own(names, state)?,
        None => return Ok(None),
    };
    #[expect(deprecated, reason = "ring lacks post-quantum ciphers, but cross-compiles with just a C compiler")]
    let server = ServerConfig::builder_with_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let server = server.with_safe_default_protocol_versions()?.with_no_client_auth().with_single_cert(chain, key)?;
    Ok(Some(Arc::new(server).into()))
}

type Identity = (Vec<CertificateDer<'static>>, PrivateKeyDer<'static>);

fn read(certificate: &Path, key: &Path) -> Result<Identity> {
    let chain = read_pem(certificate, |pem| CertificateDer::pem_slice_iter(pem).collect())?;
    Ok((chain, read_pem(key, PrivateKeyDer::from_pem_slice)?))
}

fn read_pem<T>(file: &Path, parse: impl Fn(&[u8]) -> Result<T, pem::Error>) -> Result<T> {
    let content = || anyhow::Ok(parse(cyberchess_files::read_text(file, LARGEST_FILE)?.as_bytes())?);
    content().with_context(|| format!("cannot read {}", file.display()))
}

/// It is kept, as each browser must be told to trust it once.
fn own(names: Vec<String>, state: Option<&Path>) -> Result<Identity> {
    let file = state.map(|folder| folder.join(OWN_FILE));
    if let Some(kept) = file.as_deref().and_then(|file| read(file, file).ok()) {
        return Ok(kept);
    }
    let made = rcgen::generate_simple_self_signed(names)?;
    let pem = made.cert.pem() + &made.signing_key.serialize_pem();
    if let Some(Err(error)) = file.map(|file| cyberchess_files::write(&file, pem.as_bytes(), Readers::Owner)) {
        tracing::warn!("cannot keep {OWN_FILE}, so browsers will ask about a new one next time: {error}");
    }
    Ok((vec![made.cert.der().clone()], PrivateKeyDer::from_pem_slice(pem.as_bytes())?))
}
