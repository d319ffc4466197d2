//! Game1's errors, and its words for states.

use cyberchess_dbus::game;

use super::Seen;
use crate::bus::PrivateBus;
use crate::simulated::Simulated;
use crate::support::START;

#[tokio::test]
async fn errors_keep_their_names() {
    let mut table = Simulated::ready().await;
    let mut seen = Seen::default();
    seen.note_error("words that mean nothing", table.game.say("flibber").await);
    seen.note_error("a command given to Move", table.game.play("resign").await);
    seen.note_error("a move against the rules", table.game.play("e5").await);
    seen.note_error("a position without kings", table.game.set_up("8/8/8/8/8/8/8/8 w - - 0 1").await);
    seen.note_error("loading an empty slot", table.game.load(9).await);
    for line in ["Nf3", "e5", "d3", "e4"] {
        table.say(line).await;
    }
    seen.note_error("a move that two knights can make", table.game.play("Nd2").await);
    seen.note_error("a position that has passed", table.game.say_at(START, "", "a3").await);
    seen.note_error("a clock after the first move", table.game.set_clock("5+3").await);
    table.say("resign").await;
    table.say("yes").await;
    seen.note_error("a move after the end", table.game.play("a3").await);
    seen.assert_as_released("errors of the game");
}

#[tokio::test]
async fn states_keep_their_names() {
    let mut table = Simulated::ready().await;
    let mut seen = Seen::default();
    let game = table.game.clone();
    let state = async || [game.state().await.unwrap(), game.question().await.unwrap()];
    seen.note("at the start", state().await);

    game.play("e4").await.unwrap();
    while table.sim.carriage().await.unwrap().2 < 1.0 {
        table.wait(0.05).await;
    }
    game.say("stop").await.unwrap();
    table.rest().await;
    seen.note("after a stop in mid-carry", state().await);
    table.say("continue").await;
    seen.note("after going on", state().await);

    table.say("pause game").await;
    table.say("yes").await;
    seen.note("in a pause", state().await);
    for line in ["wake up", "resign", "yes"] {
        table.say(line).await;
    }
    seen.note("after the end", state().await);
    game.review(START, &["d2d4".into()]).await.unwrap();
    table.rest().await;
    seen.note("in a recorded game", state().await);

    let bus = PrivateBus::start().await;
    let _game = bus.start_game_with("game.clock = 'none'").await;
    let alone = game::connect(&bus.connection).await.unwrap();
    seen.note("without cess-hwd", alone.state().await.unwrap());
    seen.assert_as_released("states and questions of the game");
}
