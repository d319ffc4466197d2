use std::path::{Path, PathBuf};
use std::process::ExitCode;

use argh::FromArgs;
use cyberchess_dbus::{Bus, game};
use cyberchess_service::{GameService, Launch};
use cyberchess_web::{WebConfig, WebServer};

use crate::{process, settings};

/// Play chess on the board that cess-hwd drives, by voice, on a web page and as org.cyberchess.Game1.
#[derive(FromArgs)]
#[argh(example = "cessd --session --state ~/chess")]
struct Arguments {
    /// serve on the session bus, not the system bus
    #[argh(switch)]
    session: bool,
    /// where to keep the game (default /var/lib/cessd)
    #[argh(option, arg_name = "DIR", default = "\"/var/lib/cessd\".into()")]
    state: PathBuf,
    /// the game's settings
    #[argh(option, arg_name = "FILE")]
    config: Option<PathBuf>,
}

/// The main function of `cessd`.
pub fn cessd() -> ExitCode {
    let arguments: Arguments = argh::from_env();
    share_freed_memory();
    process::serve("cessd", async {
        let config = settings::game(arguments.config.as_deref())?;
        let (bus, web) = (Bus::from_flag(arguments.session), config.web.clone());
        let launch = Launch { config, state: Some(arguments.state.clone()), audio: true, virtual_time: false };
        let service = GameService::start(launch, bus.builder(), None).await?;
        let page = if web.enabled { serve_page(&web, &arguments.state, bus).await } else { None };
        if let Some(page) = &page {
            service.set_invitation(page.invitation.clone());
        }
        process::answer_to(service.connection(), game::NAME, || service.is_alive()).await?;
        service.bid_farewell().await?;
        Ok(())
    })
}

/// By default each thread keeps the memory that it has freed. The ears and the voice need 20 MB less if they share it.
fn share_freed_memory() {
    // SAFETY: this only sets a number in the allocator, and no other thread has been started.
    #[cfg(target_env = "gnu")]
    unsafe {
        nix::libc::mallopt(nix::libc::M_ARENA_MAX, 2);
    }
}

/// The game goes on without its page.
async fn serve_page(config: &WebConfig, state: &Path, bus: Bus) -> Option<WebServer> {
    let started = async {
        let connection = bus.builder().build().await?;
        WebServer::start(config, Some(state), &connection, &connection).await
    };
    let server = started.await.inspect_err(|error| tracing::warn!("no web page: {error}")).ok()?;
    tracing::info!("the web page is at {} and \"cess invite\" prints the link that opens it", server.invitation.url());
    Some(server)
}
