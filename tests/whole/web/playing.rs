//! Moving the pieces: by clicks, keys, drags and the simulator's hand.

use cyberchess_dbus::game;
use fantoccini::Locator;
use fantoccini::key::Key;
use serde_json::json;

use super::{Board, Browser};
use crate::bus::{PrivateBus, patiently};
use crate::lichess_server::Server;

#[tokio::test]
async fn a_game_by_clicks_in_each_view() {
    let bus = PrivateBus::start().await;
    let (_board, (_game, url)) = (bus.start_board().await, bus.start_game_with_page("").await);
    let (browser, game) = (Browser::open(&url).await, game::connect(&bus.connection).await.unwrap());
    browser.press("No clock").await;
    for view in ["flat", "solid"] {
        browser.find(&format!("#{view}-view:not([hidden])")).await;
        for (from, to, san) in [
            ("e2", "e4", "e4"),
            ("e7", "e5", "e5"),
            ("f1", "c4", "Bc4"),
            ("b8", "c6", "Nc6"),
            ("d1", "h5", "Qh5"),
            ("a7", "a6", "a6"),
            ("h5", "f7", "Qxf7#"),
        ] {
            // In perspective, a piece that is still on its way can hide another.
            patiently(game.wait_until("at-rest")).await.unwrap();
            browser.play(from, to, san).await;
        }
        browser.read("headline", "White wins").await;
        patiently(game.wait_until("at-rest")).await.unwrap();
        assert_eq!(
            bus.true_position().await,
            ("r1bqkbnr/1ppp1Qpp/p1n5/4p3/2B1P3/8/PPPP1PPP/RNB1K1NR".into(), "p".into())
        );
        browser.find("[aria-label*='side'][aria-label$='black pawn']").await;
        browser.press("New game").await;
        browser.press("Start").await;
        browser.press("3D").await;
    }
}

#[tokio::test]
async fn two_devices_take_a_side_each_and_one_plays_by_keys() {
    let bus = PrivateBus::start().await;
    let (_board, (_game, url)) = (bus.start_board().await, bus.start_game_with_page("game.clock = '5+3'").await);
    let (white, black) = (Browser::open(&url).await, Browser::open(&url).await);
    white.press("Play White").await;
    black.read("white-seat", "Taken").await;
    black.press("Play Black").await;
    white.read("black-seat", "Taken").await;
    white.read("black-clock", "5:00").await;

    black.say("d4").await;
    black.read("trouble", "It is White").await;
    white.find("[data-cell=e2]").await.send_keys(&Key::Enter).await.unwrap();
    white.read("announcer", "Picked the white pawn on e2. It can go to e3, e4.").await;
    white.type_keys([Key::Escape]).await;
    white.read("announcer", "Put back.").await;
    white.type_keys([Key::Enter, Key::Up, Key::Up, Key::Enter]).await;
    black.read("moves", "e4").await;
    black.play("c7", "c5", "c5").await;

    black.press("Take back").await;
    white.press("Yes").await;
    black.find("[aria-label='c7, black pawn']").await;
    white.press("Draw").await;
    black.press("No").await;
    black.read("said", "The game goes on.").await;
    black.press("Resign").await;
    black.press("Yes").await;
    white.read("headline", "White wins").await;
}

#[tokio::test]
async fn a_simulated_hand_captures_as_taker_victim_and_square() {
    let board = Board::start().await;
    board.say("e4;d5").await;
    let browser = board.open().await;
    browser.press("Hand").await;
    browser.click("e4").await;
    browser.read("announcer", "Lifted the white pawn from e4.").await;
    browser.read("aids", "Put the white pawn aside").await;
    browser.click("d5").await;
    browser.read("aids", "Put the black pawn aside").await;
    browser.click("d5").await;
    browser.read("moves", "exd5").await;
    board.rest().await;
    assert_eq!(board.bus.true_position().await, ("rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR".into(), "p".into()));
}

#[tokio::test]
async fn pieces_are_dragged_in_each_view_and_in_3d_a_tap_on_ones_own_piece_picks_it() {
    let board = Board::start().await;
    let browser = board.open().await;
    browser.drag("g1", "f3").await;
    browser.read("moves", "Nf3").await;
    browser.press("3D").await;
    board.rest().await;
    browser.drag("a7", "a5").await;
    browser.read("moves", "a5").await;
    board.say("e3;a4").await;
    browser.read("moves", "a4").await;

    // From low down, the king hides e2, to which the bishop could go.
    let lower = "new KeyboardEvent('keydown', { key: 'ArrowDown', shiftKey: true, bubbles: true })";
    let height = "document.querySelector('[data-cell=e2]').offsetHeight";
    let from_above = browser.evaluate(height).await;
    for _ in 0..4 {
        browser.evaluate(&format!("document.querySelector('[data-cell=e2]').dispatchEvent({lower})")).await;
    }
    browser.until(&format!("{height} < {from_above}")).await;
    browser.click("f1").await;
    browser.find("[data-cell=e2][aria-label$='legal move']").await;
    browser.click("e2").await;
    browser.read("announcer", "Picked the white king on e1.").await;

    let width = "document.querySelector('[data-cell=e4]').offsetWidth";
    let before = browser.evaluate(width).await;
    for (kind, spread) in [("touchStart", 30), ("touchMove", 60), ("touchMove", 90)] {
        let fingers = json!([{ "x": 300 - spread, "y": 400, "id": 0 }, { "x": 300 + spread, "y": 400, "id": 1 }]);
        browser.devtools("Input.dispatchTouchEvent", json!({ "type": kind, "touchPoints": fingers })).await;
    }
    browser.until(&format!("{width} > 1.3 * {before}")).await;
    assert_eq!(board.game.history().await.unwrap().len(), 4);
}

#[tokio::test]
async fn what_strangers_write_stays_text() {
    let (bus, lichess) = (PrivateBus::start().await, Server::start());
    std::fs::create_dir(bus.path("game")).unwrap();
    std::fs::write(bus.path("game/lichess-token"), "lip_one").unwrap();
    let settings = format!("game.clock = 'none'\nlichess = {{ url = '{}', silence_seconds = 600 }}", lichess.url);
    let (_board, (_game, url)) = (bus.start_board().await, bus.start_game_with_page(&settings).await);
    let browser = Browser::open(&url).await;
    browser.press("Play White").await;
    browser.press("Lichess").await;
    browser.press("Challenge its computer").await;
    browser.read("black-seat", "On Lichess").await;
    let markup = "<u>Good</u> <script>luck</script>";
    lichess
        .state()
        .game()
        .broadcast(&json!({ "type": "chatLine", "room": "player", "username": "ai", "text": markup }));
    browser.read("log", markup).await;
    assert!(browser.page.find_all(Locator::Css("body u, body script")).await.unwrap().is_empty());
}
