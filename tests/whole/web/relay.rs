//! What may stand between a browser and the board: a network that can fail in silence, or a proxy with TLS.

use std::net::SocketAddr;
use std::sync::Arc;

use rustls::pki_types::PrivateKeyDer;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio_rustls::TlsAcceptor;

/// The name that a proxy is known by.
pub const NAME: &str = "board.test";

pub struct Relay {
    pub port: u16,
    /// Where it leads. While that is nowhere, it swallows all that comes, and closes nothing.
    target: watch::Sender<Option<SocketAddr>>,
    _task: JoinSet<()>,
}

impl Relay {
    pub async fn to(board: SocketAddr) -> Self {
        Self::start(board, None).await
    }

    /// Like nginx as it comes, it puts the board's address in the Host, and lets no WebSocket through.
    pub async fn proxy_to(board: SocketAddr) -> Self {
        let made = rcgen::generate_simple_self_signed([NAME.to_owned()]).unwrap();
        let key = PrivateKeyDer::try_from(made.signing_key.serialize_der()).unwrap();
        #[expect(deprecated, reason = "it is the one provider that is built")]
        let server = rustls::ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
        let server = server
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![made.cert.der().clone()], key);
        Self::start(board, Some(Arc::new(server.unwrap()).into())).await
    }

    async fn start(board: SocketAddr, tls: Option<TlsAcceptor>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (port, (target, way)) = (listener.local_addr().unwrap().port(), watch::channel(Some(board)));
        let mut task = JoinSet::new();
        task.spawn(async move {
            let mut links = JoinSet::new();
            while let Ok((browser, _)) = listener.accept().await {
                let (tls, way) = (tls.clone(), way.clone());
                links.spawn(async move {
                    let Some(tls) = tls else { return carry(browser, way, |bytes| bytes.to_vec()).await };
                    let as_proxy = |bytes: &[u8]| match str::from_utf8(bytes) {
                        Ok(head) => head
                            .replace(&format!("Host: {NAME}:{port}"), &format!("Host: {board}"))
                            .replace("Upgrade: websocket", "Was: websocket")
                            .into(),
                        Err(_) => bytes.to_vec(),
                    };
                    carry(tls.accept(browser).await.ok()?, way, as_proxy).await
                });
            }
        });
        Self { port, target, _task: task }
    }

    pub fn cut(&self) {
        self.target.send_replace(None);
    }

    pub fn lead_to(&self, board: SocketAddr) {
        self.target.send_replace(Some(board));
    }
}

async fn carry(
    mut browser: impl AsyncRead + AsyncWrite + Unpin,
    mut way: watch::Receiver<Option<SocketAddr>>,
    rewrite: impl Fn(&[u8]) -> Vec<u8>,
) -> Option<()> {
    let target = *way.wait_for(Option::is_some).await.ok()?;
    let mut board = TcpStream::connect(target?).await.ok()?;
    let (mut up, mut down) = (vec![0; 1 << 16], vec![0; 1 << 16]);
    loop {
        tokio::select! {
            biased;
            _ = async { way.wait_for(Option::is_none).await.map(drop) } => return std::future::pending().await,
            count = browser.read(&mut up) => board.write_all(&rewrite(&up[..count.ok().filter(|count| *count > 0)?])).await.ok()?,
            count = board.read(&mut down) => {
                browser.write_all(&down[..count.ok().filter(|count| *count > 0)?]).await.ok()?;
                browser.flush().await.ok()?;
            }
        }
    }
}
