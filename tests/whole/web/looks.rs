//! What the page shows is on the screen, is true, and can be reached by anyone.

use serde_json::json;

use super::{Board, Browser};
use crate::bus::PrivateBus;

const SIZES: [(u32, u32); 4] = [(375, 553), (667, 340), (844, 340), (1_366, 650)];
const AXE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/daemon/web/node_modules/axe-core/axe.min.js");

impl Browser {
    async fn resize(&self, (width, height): (u32, u32)) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.devtools("Emulation.setDeviceMetricsOverride", metrics).await;
        self.until(&format!("innerWidth === {width} && innerHeight === {height}")).await;
    }

    /// Waits until all of those elements are wholly on the screen.
    async fn has_in_view(&self, selector: &str) {
        let fits =
            "({top, left, right, bottom}) => top >= 0 && left >= 0 && right <= innerWidth && bottom <= innerHeight";
        self.until(&format!(
            "[...document.querySelectorAll('{selector}')].map((it) => it.getBoundingClientRect()).every({fits})"
        ))
        .await;
    }

    async fn passes_axe(&self) {
        let script = std::fs::read_to_string(AXE).expect("axe-core is needed: run make test");
        self.page.execute(&format!("if (!window.axe) {{ {script} }}"), Vec::new()).await.unwrap();
        let faults = "axe.run().then(({violations}) => violations.map(({id, nodes}) => `${id}: ${nodes[0].html}`))";
        assert_eq!(self.evaluate(faults).await, json!([]));
    }
}

#[tokio::test]
async fn the_board_and_the_question_are_on_each_screen_and_the_board_stays_put() {
    let board = Board::with("").await;
    let browser = board.open().await;
    let place = "JSON.stringify(document.getElementById('stage').getBoundingClientRect())";
    for size in SIZES {
        browser.resize(size).await;
        browser.read("answers", "Whole game").await;
        browser.has_in_view("header button, #grid button, #said, #answers button, #talk, .stop").await;
        browser.until("said.scrollHeight <= said.clientHeight + 1 && document.body.scrollWidth <= innerWidth").await;
        let while_asking = browser.evaluate(place).await;
        board.say("no;help").await;
        browser.read("said", "Say a move").await;
        assert_eq!(browser.evaluate(place).await, while_asking);
        board.say("new game;yes").await;
        browser.read("said", "Do you want a clock?").await;
        browser.until("log.scrollTop + log.clientHeight >= log.scrollHeight - 1").await;
    }
    browser.press("Flip").await;
    browser.press("3D").await;
    browser.page.refresh().await.unwrap();
    browser.until("flip.ariaPressed === 'true' && solid.ariaPressed === 'true'").await;
}

#[tokio::test]
async fn axe_finds_nothing_on_the_page_or_in_any_dialog() {
    let board = Board::with("game.clock = '5+3'").await;
    board.say("f3;e5;g4;save game;review the game").await;
    let browser = board.open().await;
    browser.find("#moments button").await;
    browser.passes_axe().await;
    browser.resize(SIZES[1]).await;
    for opener in ["New game", "Resign", "Computer", "Coach", "Games", "Lichess", "Settings", "Invite"] {
        browser.press(opener).await;
        browser.find("dialog[open]").await;
        browser.has_in_view("dialog[open], dialog[open] .ending button").await;
        browser.passes_axe().await;
        browser.type_keys([fantoccini::key::Key::Escape]).await;
    }
}

#[tokio::test]
async fn a_stand_in_a_game_without_the_gantry_and_a_result_are_shown_as_they_are() {
    let board = Board::start().await;
    board.say("e4;d5;exd5;c6;dxc6;a6;cxb7;a5;bxa8=Q").await;
    let browser = board.open().await;
    browser.find("[aria-label='a8, white queen, a pawn stands in']").await;

    board.say("stop;play on").await;
    browser.read("warning", "The gantry is off.").await;
    // With less motion asked for, the picture changes only when the pieces do.
    let corner = "(() => { const { offsetLeft, offsetTop } = document.querySelector('[data-cell=h5]');
        return document.getElementById('flat-view').getContext('2d').getImageData(offsetLeft, offsetTop, 1, 1).data[0]; })()";
    browser.until(&format!("{corner} > 140")).await;
    browser.play("h7", "h5", "h5").await;
    browser.until(&format!("{corner} < 100")).await;
    browser.press("Use the gantry again").await;
    browser.until("warning.textContent === ''").await;

    board.rest().await;
    board.say("resign;yes;pause").await;
    browser.read("headline", "Black wins · asleep").await;
}

#[tokio::test]
async fn a_new_game_is_not_said_to_be_on_while_the_old_pieces_stand() {
    let bus = PrivateBus::start().await;
    let (_board, (_game, url)) = (bus.start_slow_board().await, bus.start_game_with_page("game.clock = 'none'").await);
    let browser = Browser::open(&url).await;
    browser.press("New game").await;
    browser.fill("[name=start]", "A position").await;
    browser.fill("[name=fen]", "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1").await;
    browser.press("Start").await;
    browser.read("headline", "Setting up").await;
    browser.press("Skip the set-up").await;
    browser.read("headline", "White to move").await;
    assert_eq!(bus.true_position().await.0, "4k3/8/8/8/8/8/4P3/4K3");
}
