//! Getting to the board, and losing it.

use super::relay::{NAME, Relay};
use super::{Board, Browser};

const TOKEN: &str = "0123456789abcdef";
const TRUSTING: &str = "--ignore-certificate-errors";

#[tokio::test]
async fn a_link_that_is_cut_without_closing_is_noticed_at_both_ends_and_costs_no_seat() {
    let board = Board::start().await;
    let relay = Relay::to(board.address()).await;
    let (far, near) = (Browser::open(&board.url_through(&relay)).await, board.open().await);
    far.press("Play White").await;
    near.read("white-seat", "Taken").await;
    let secret = far.evaluate("import('./page/client.js').then((module) => module.client())").await;
    relay.cut();
    far.find("#warning[role=alert]").await;
    far.read("warning", "The board does not answer. Trying again").await;
    let seat = board.url.replace('?', &format!("api/seat?client={}&", secret.as_str().unwrap()));
    near.until(&format!("fetch('{seat}').then((reply) => reply.json()).then((seat) => !seat.connected)")).await;
    near.press("Taken").await;
    near.read("trouble", "White is held by a page").await;
    relay.lead_to(board.address());
    far.read("announcer", "The board answers again.").await;
    far.read("white-seat", "You play White").await;
    near.until(&format!("fetch('{seat}').then((reply) => reply.json()).then((seat) => seat.connected)")).await;
    assert_eq!(near.text("white-seat").await, "Taken");
}

#[tokio::test]
async fn eight_tabs_all_work() {
    let board = Board::start().await;
    let browser = board.open().await;
    for _ in 1..8 {
        browser.page.switch_to_window(browser.page.new_window(true).await.unwrap().handle).await.unwrap();
        browser.page.goto(&board.url).await.unwrap();
        browser.read("machine", "Simulated board").await;
    }
    browser.play("e2", "e4", "e4").await;
}

#[tokio::test]
async fn over_its_own_tls_a_missing_or_wrong_token_is_asked_for() {
    let board = Board::with(&format!("game.clock = 'none'\nweb.tls = true\nweb.token = '{TOKEN}'")).await;
    assert!(board.url.starts_with("https://") && board.bus.path("game/web-certificate.pem").exists());
    let browser = Browser::open_with(&format!("https://{}/", board.address()), &[TRUSTING]).await;
    browser.read("token-note", "cess invite").await;
    browser.fill("[name=token]", "fedcba9876543210").await;
    browser.press("Join").await;
    browser.read("token-note", "The token in this address is not the board").await;
    browser.fill("[name=token]", &format!("{TOKEN} ")).await;
    browser.press("Join").await;
    browser.read("machine", "Simulated board").await;
    browser.play("e2", "e4", "e4").await;
}

#[tokio::test]
async fn through_a_proxy_with_tls_it_plays_invites_and_explains_a_loss() {
    let mut board = Board::with(&format!("game.clock = 'none'\nweb.hosts = ['{NAME}']\nweb.token = '{TOKEN}'")).await;
    let proxy = Relay::proxy_to(board.address()).await;
    let url = format!("https://{NAME}:{}/?token={TOKEN}", proxy.port);
    let browser = Browser::open_with(&url, &[TRUSTING, &format!("--host-resolver-rules=MAP {NAME} 127.0.0.1")]).await;
    browser.read("machine", "Simulated board").await;
    browser.play("e2", "e4", "e4").await;
    browser.press("Invite").await;
    browser.read("invite-link", &url).await;
    browser.until("document.getElementById('invite-code').naturalWidth > 0").await;
    browser.press("Close").await;

    board.cessd.0.kill().unwrap();
    browser.say("e5").await;
    browser.read("trouble", "The board does not answer.").await;
}
