//! What other programs rely on.

use std::path::Path;

use cyberchess_dbus::{Error, board, game};

use crate::bus::{PrivateBus, patiently};
use crate::support::{START, run};

/// Run with `UPDATE_XML=1` to rewrite the files after changing an interface.
#[tokio::test]
async fn the_documented_xml_is_what_the_services_serve() {
    let bus = PrivateBus::start().await;
    let _services = (bus.start_board().await, bus.start_game().await);
    for (name, path, interface) in [
        (board::NAME, board::PATH, "Board1"),
        (board::NAME, board::PATH, "Builder1"),
        (board::NAME, board::PATH, "Sim1"),
        (game::NAME, game::PATH, "Game1"),
        (game::NAME, game::PATH, "Library1"),
        (game::NAME, game::PATH, "Seats1"),
    ] {
        let reply = bus.connection.call_method(
            Some(name),
            path,
            Some("org.freedesktop.DBus.Introspectable"),
            "Introspect",
            &(),
        );
        let all: String = reply.await.unwrap().body().deserialize().unwrap();
        let from_start = &all[all.find(&format!("  <interface name=\"org.cyberchess.{interface}\">")).unwrap()..];
        let served = format!("<node>\n{}</interface>\n</node>\n", from_start.split("</interface>").next().unwrap());
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("dbus/org.cyberchess.{interface}.xml"));
        if std::env::var_os("UPDATE_XML").is_some() {
            std::fs::write(&file, &served).unwrap();
        }
        assert_eq!(std::fs::read_to_string(file).unwrap(), served);
    }
}

#[tokio::test]
async fn a_strict_client_can_use_every_interface() {
    let bus = PrivateBus::start().await;
    let _services = (bus.start_board().await, bus.start_game().await);
    let client = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/whole/strict_client.py");
    let run = run(bus.command("/usr/bin/python3").arg(client), "");
    assert_eq!(run.status, 0, "{}", run.errors);
    assert_eq!(run.output, "Board1\nBuilder1\nSim1\nGame1\nLibrary1\nSeats1\n");
}

#[tokio::test]
async fn bad_calls_get_named_errors_and_change_nothing() {
    let bus = PrivateBus::start().await;
    let _services = (bus.start_game().await, bus.start_board().await);
    let game = game::connect(&bus.connection).await.unwrap();
    assert!(matches!(game.play("flibber").await, Err(Error::NotUnderstood(_))));
    assert!(matches!(game.play("resign").await, Err(Error::NotUnderstood(_))));
    assert!(matches!(game.play("e5").await, Err(Error::IllegalMove(_))));
    assert!(matches!(game.set_up("8/8/8/8/8/8/8/8 w - - 0 1").await, Err(Error::InvalidArgument(_))));
    assert!(matches!(game.review(START, &["e2e5".into()]).await, Err(Error::IllegalMove(_))));
    assert!(matches!(game.wait(f64::NAN).await, Err(Error::InvalidArgument(_))));
    assert_eq!((game.fen().await.unwrap().as_str(), game.legal_moves().await.unwrap().len()), (START, 20));
}

#[tokio::test]
async fn the_command_line_joins_the_running_services() {
    let bus = PrivateBus::start().await;
    assert!(bus.cess(&["status"]).errors.contains("no game service is running"));
    let _services = (bus.start_board().await, bus.start_game().await);
    assert_eq!(
        bus.cess(&["move", "knight", "f3", "--session"]).output,
        "White knight g1 to f3.\nWe play with no clock.\n"
    );
    let refused = bus.cess(&["move", "Nf3"]);
    assert_eq!(
        (refused.status, refused.errors.as_str()),
        (1, "cess: Illegal move. The knight cannot reach f3. It jumps in an L shape.\n")
    );
    patiently(game::connect(&bus.connection).await.unwrap().wait_until("at-rest")).await.unwrap();
    assert!(bus.cess(&["status"]).output.contains("3      | . . . . . N . . |\n"));
    assert_eq!(bus.cess(&["status", "--json"]).json()[0]["pieces"]["f3"], "N");
    assert_eq!(bus.true_position().await.0, "rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R");
}
