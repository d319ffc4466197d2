//! What all three programs do alike: logging, the runtime and being told to stop.

use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use sd_notify::NotifyState;
use tokio::signal::unix::{SignalKind, signal};
use tracing::Level;
use zbus::Connection;

/// Runs `main` on one thread. Whatever is still blocked when it ends, such as a read of the keyboard, is left behind.
pub fn run(main: impl Future<Output = ExitCode>) -> ExitCode {
    match tokio::runtime::Builder::new_current_thread().enable_all().build() {
        Ok(runtime) => {
            let status = runtime.block_on(main);
            runtime.shutdown_background();
            status
        }
        Err(error) => {
            eprintln!("cannot start: {error}");
            ExitCode::FAILURE
        }
    }
}

/// Logs to standard error. The first call decides the level.
pub fn log(level: Level) {
    let format = tracing_subscriber::fmt().with_max_level(level).without_time().with_target(false);
    let _ = format.with_writer(std::io::stderr).try_init();
}

/// Runs a service that logs to standard error.
pub fn serve(name: &str, service: impl Future<Output = Result<()>>) -> ExitCode {
    log(Level::INFO);
    run(async {
        service.await.map_or_else(
            |error| {
                eprintln!("{name}: {error:#}");
                ExitCode::FAILURE
            },
            |()| ExitCode::SUCCESS,
        )
    })
}

/// Takes the service's name, and runs until a signal asks it to stop, the bus goes away or the service fails.
pub async fn answer_to(connection: &Connection, name: &'static str, is_alive: impl AsyncFn() -> bool) -> Result<()> {
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    let claimed = cyberchess_dbus::claim_name(connection, name).await;
    claimed.with_context(|| {
        format!("cannot take the name {name}: is it running already, or is the bus policy missing?")
    })?;
    tracing::info!("serving {name}");
    let _ = sd_notify::notify(&[NotifyState::Ready]);
    // systemd's watchdog is fed only while the service itself answers, not merely this task.
    let watch = async {
        let period = sd_notify::watchdog_enabled().map_or(Duration::from_secs(5), |limit| limit / 4);
        while is_alive().await {
            let _ = sd_notify::notify(&[NotifyState::Watchdog]);
            tokio::time::sleep(period).await;
        }
    };
    tokio::select! {
        () = watch => anyhow::bail!("the service has failed"),
        _ = terminate.recv() => Ok(()),
        _ = interrupt.recv() => Ok(()),
        () = connection.closed() => anyhow::bail!("the bus has gone"),
    }
}
