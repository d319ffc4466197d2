//! A side that a program holds is that program's alone.

use cyberchess_dbus::Error;
use cyberchess_dbus::game;

use crate::bus::{PrivateBus, patiently};

#[tokio::test]
async fn nobody_else_acts_for_a_held_side_until_its_program_leaves() {
    let bus = PrivateBus::start().await;
    let _services = (bus.start_board().await, bus.start_game_with("game.clock = 'none'").await);
    let (other, connection) = (game::connect(&bus.connection).await.unwrap(), bus.connect().await);
    let holder = game::connect(&connection).await.unwrap();
    other.save(1).await.unwrap();
    holder.hold_sides(&["black"]).await.unwrap();
    assert_eq!(bus.cess(&["move", "e4"]).status, 0);

    for line in [["move", "e5"], ["say", "e5"], ["say", "black resigns"], ["say", "Kim plays black"]] {
        let run = bus.cess(&line);
        assert!(run.status == 1 && run.errors.contains("Black"), "{line:?}: {}{}", run.output, run.errors);
    }
    for (call, outcome) in [
        ("NewGame", other.new_game().await),
        ("SetPlayers", other.set_players("human", "engine", 1).await),
        ("Load", other.load(1).await),
        ("SayAt, a move", other.say_at("", "black", "e5").await),
        ("SayAt, resigning", other.say_at("", "black", "I resign").await),
        ("HoldSides", other.hold_sides(&["black"]).await),
    ] {
        assert!(matches!(outcome, Err(Error::NotNow(_))), "{call}: {outcome:?}");
    }
    for action in ["resume", "replay"] {
        assert_eq!(bus.cess(&["games", action, "1"]).status, 1, "{action}");
        holder.say("no").await.unwrap();
    }
    for wish in ["draw", "take back", "new game"] {
        assert_eq!(bus.cess(&["say", wish]).status, 0, "{wish}");
        assert_eq!(other.inner().get_property::<String>("Addressee").await.unwrap(), "black", "{wish}");
        assert_eq!(bus.cess(&["say", "yes"]).status, 1, "{wish}");
        holder.say("no").await.unwrap();
    }
    assert_eq!((other.history().await.unwrap(), other.result().await.unwrap()), (vec!["e4".into()], "*".into()));
    assert_eq!(other.holders().await.unwrap(), (String::new(), "program".into()));
    assert_eq!(other.players().await.unwrap(), ("human".into(), "human".into()));

    // It is Black's move, and still the speaker is White.
    assert!(bus.cess(&["say", "I resign"]).output.contains("White"));
    assert_eq!(bus.cess(&["say", "yes"]).status, 0);
    assert_eq!(other.result().await.unwrap(), "0-1");

    other.new_game().await.unwrap();
    other.play("d4").await.unwrap();
    assert_eq!(bus.cess(&["move", "d5"]).status, 1);
    connection.close().await.unwrap();
    patiently(async { while !other.holders().await.unwrap().1.is_empty() {} }).await;
    assert_eq!(bus.cess(&["move", "d5"]).status, 0);
    other.hold_sides(&["black"]).await.unwrap();
}
