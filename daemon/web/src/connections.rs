//! Accepts connections, and keeps idle or dead ones from using up the process's files.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use nix::sys::socket::{setsockopt, sockopt};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::{AbortHandle, JoinSet};
use tokio_rustls::TlsAcceptor;

/// Well below the usual limit of 1,024 open files, and enough for each viewer's browser to open six.
const MOST_CONNECTIONS: usize = 256;
/// How long one may go without a request.
const IDLE: Duration = Duration::from_secs(10);
/// How long the other end may leave what it is sent unconfirmed.
const UNCONFIRMED_MS: u32 = 20_000;
/// After a failure to accept, which may be for want of files.
const RESPITE: Duration = Duration::from_millis(100);

struct Open {
    task: AbortHandle,
    /// Whether a request on it has been served, which takes the token if there is one.
    has_served: Arc<AtomicBool>,
}

pub async fn serve(listener: TcpListener, tls: Option<TlsAcceptor>, router: Router) {
    let (mut tasks, mut open) = (JoinSet::new(), VecDeque::<Open>::new());
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(RESPITE).await;
            continue;
        };
        while tasks.try_join_next().is_some() {}
        open.retain(|connection| !connection.task.is_finished());
        if open.len() >= MOST_CONNECTIONS {
            // A flood must not lock the players out, so it is the oldest stranger that goes.
            let stranger = open.iter().position(|connection| !connection.has_served.load(Ordering::Relaxed));
            let Some(oldest) = stranger.and_then(|place| open.remove(place)) else { continue };
            oldest.task.abort();
            // Its file is closed only once its task has had a turn.
            tokio::task::yield_now().await;
        }
        let has_served = Arc::<AtomicBool>::default();
        open.push_back(Open {
            task: tasks.spawn(greet(stream, tls.clone(), router.clone(), has_served.clone())),
            has_served,
        });
    }
}

async fn greet(stream: TcpStream, tls: Option<TlsAcceptor>, router: Router, has_served: Arc<AtomicBool>) {
    let _ = stream.set_nodelay(true);
    let _ = setsockopt(&stream, sockopt::TcpUserTimeout, &UNCONFIRMED_MS);
    let Some(tls) = tls else { return converse(stream, router, &has_served).await };
    if let Ok(Ok(stream)) = tokio::time::timeout(IDLE, tls.accept(stream)).await {
        converse(stream, router, &has_served).await;
    }
}

async fn converse(
    stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
    router: Router,
    has_served: &AtomicBool,
) {
    let routes = TowerToHyperService::new(router);
    let service = service_fn(|request| {
        let response = routes.call(request);
        async {
            response
                .await
                .inspect(|response| _ = has_served.fetch_or(response.status().is_success(), Ordering::Relaxed))
        }
    });
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(IDLE);
    let _ = http.serve_connection(TokioIo::new(stream), service).with_upgrades().await;
}
