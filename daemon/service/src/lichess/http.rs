//! Makes one call, and reports each line of its answer.

use std::time::Duration;

use reqwest::{Client, Response, StatusCode};
use serde_json::Value;
use tokio::sync::mpsc::UnboundedSender;
use tokio::task::AbortHandle;

use super::calls::Call;
use super::report::{Failure, Progress, Report};
use super::wire;
use crate::message::Message;

/// How long an answer may take to begin.
const PATIENCE: Duration = Duration::from_secs(15);
/// The longest game's moves take a tenth of this.
const LONGEST_LINE: usize = 1 << 20;

/// A way to the server, as one user. It has no `Debug`, so that the token cannot reach a log.
pub(super) struct Http {
    client: Client,
    url: String,
    token: String,
    messages: UnboundedSender<Message>,
}

/// A call that is cut off when this is dropped.
pub(super) struct Running(AbortHandle);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.abort();
    }
}

impl Http {
    pub fn new(url: &str, token: String, messages: UnboundedSender<Message>) -> reqwest::Result<Self> {
        #[expect(deprecated, reason = "ring lacks post-quantum ciphers, but cross-compiles with just a C compiler")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let client = Client::builder().user_agent(concat!("CyberChess/", env!("CARGO_PKG_VERSION"))).build()?;
        Ok(Self { client, url: url.trim_end_matches('/').to_owned(), token, messages })
    }

    pub fn start(&self, serial: u64, call: &Call) -> Running {
        let url = format!("{}/api/{}", self.url, call.path);
        let request = call.form.as_ref().map_or(self.client.get(&url), |form| self.client.post(&url).form(form));
        let (request, messages) = (request.bearer_auth(&self.token), self.messages.clone());
        let report = move |progress| drop(messages.send(Message::Lichess(Report(serial, progress))));
        let task = tokio::spawn(async move {
            let outcome = match tokio::time::timeout(PATIENCE, request.send()).await {
                Ok(Ok(response)) => read(response, &report).await,
                _ => Err(Failure::Broken),
            };
            report(Progress::Ended(outcome));
        });
        Running(task.abort_handle())
    }
}

async fn whole_body(response: &mut Response) -> Vec<u8> {
    let mut body = Vec::new();
    while body.len() < LONGEST_LINE
        && let Ok(Some(chunk)) = response.chunk().await
    {
        body.extend(chunk);
    }
    body
}

async fn read(mut response: Response, report: &(impl Fn(Progress) + Sync)) -> Result<(), Failure> {
    let status = response.status();
    match status {
        StatusCode::UNAUTHORIZED => return Err(Failure::Unauthorised),
        StatusCode::TOO_MANY_REQUESTS => return Err(Failure::RateLimited),
        _ if status.is_success() => report(Progress::Answered),
        _ if !status.is_client_error() => return Err(Failure::Broken),
        _ => {
            let body = tokio::time::timeout(PATIENCE, whole_body(&mut response)).await.unwrap_or_default();
            let reason = serde_json::from_slice::<Value>(&body).ok().and_then(|body| wire::complaint(&body));
            return Err(Failure::Refused(reason.unwrap_or(status.to_string())));
        }
    }
    let report_line = |line: &[u8]| report(Progress::Line(serde_json::from_slice(line).unwrap_or_default()));
    let mut pending = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(|_| Failure::Broken)? {
        pending.extend(chunk);
        let whole = pending.iter().rposition(|byte| *byte == b'\n').map_or(0, |last| last + 1);
        pending.drain(..whole).as_slice().split_inclusive(|byte| *byte == b'\n').for_each(report_line);
        if pending.len() > LONGEST_LINE {
            return Err(Failure::Broken);
        }
    }
    if !pending.is_empty() {
        report_line(&pending);
    }
    Ok(())
}
