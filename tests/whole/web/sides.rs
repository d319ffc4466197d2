//! Who a page speaks for.

use fantoccini::actions::{InputSource, MOUSE_BUTTON_LEFT, MouseActions, PointerAction};

use super::Board;

#[tokio::test]
async fn a_shared_page_asks_who_and_gives_the_computer_the_side_that_is_to_answer() {
    let board = Board::start().await;
    board.say("e4").await;
    let browser = board.open().await;
    browser.press("Draw").await;
    browser.press("White").await;
    browser.read("said", "White offers a draw. Black, do you accept?").await;
    browser.press("No").await;
    browser.press("Resign").await;
    browser.press("White").await;
    browser.read("said", "White, do you really resign?").await;
    browser.press("No").await;

    browser.press("Computer").await;
    browser.press("Go on").await;
    browser.read("black-seat", "Computer").await;
    browser.until("moves.querySelectorAll('button').length === 2").await;
}

#[tokio::test]
async fn each_of_two_pages_keeps_to_its_side_and_a_third_only_watches() {
    let board = Board::start().await;
    board.say("e4").await;
    let (white, black, watcher) = (board.open().await, board.open().await, board.open().await);
    let element = white.find("#white-seat").await;
    let click = [PointerAction::Down { button: MOUSE_BUTTON_LEFT }, PointerAction::Up { button: MOUSE_BUTTON_LEFT }];
    let aim = MouseActions::new("mouse".into()).then(PointerAction::MoveToElement {
        element,
        duration: None,
        x: 0.0,
        y: 0.0,
    });
    white.page.perform_actions(click.iter().chain(&click).cloned().fold(aim, InputSource::then)).await.unwrap();
    black.read("white-seat", "Taken").await;
    black.press("Play Black").await;
    white.read("black-seat", "Taken").await;
    assert_eq!(white.text("white-seat").await, "You play White");

    watcher.find("#resign:disabled").await;
    watcher.until("[...document.querySelectorAll('#commands :enabled, #lead :enabled, #hand:not([hidden])')].map((it) => it.textContent).join() === 'Stop,Games,Invite'").await;
    white.press("Hand").await;
    white.click("e7").await;
    white.read("trouble", "leave the pieces to them").await;

    white.press("Draw").await;
    black.read("answers", "Yes").await;
    white.say("yes").await;
    white.read("trouble", "That is for Black to answer.").await;
    assert_eq!([white.text("answers").await, watcher.text("answers").await], ["", ""]);
    assert_eq!(black.text("said").await, "White offers a draw. Black, do you accept?");
    assert!(!black.text("log").await.contains("for Black to answer"));
}

#[tokio::test]
async fn a_resume_is_offered_at_each_start_and_one_page_alone_cannot_end_it() {
    let mut board = Board::start().await;
    board.say("e4").await;
    let relay = super::relay::Relay::to(board.address()).await;
    let (white, black) = (
        super::Browser::open(&board.url_through(&relay)).await,
        super::Browser::open(&board.url_through(&relay)).await,
    );
    white.press("Play White").await;
    black.press("Play Black").await;
    white.read("black-seat", "Taken").await;
    black.read("white-seat", "Taken").await;
    for offers in 1..=2 {
        board.restart().await;
        relay.lead_to(board.address());
        white.until(&format!("log.textContent.split('Shall we resume it?').length > {offers}")).await;
    }
    white.read("black-seat", "Taken").await;
    white.press("No").await;
    black.read("said", "White asks to put this game aside").await;
    black.press("No").await;
    black.read("said", "Shall we resume it?").await;
    black.press("Yes").await;
    white.read("said", "The game goes on. Black to move.").await;
    assert_eq!(board.game.history().await.unwrap(), ["e4"]);
}

#[tokio::test]
async fn a_closed_tabs_seat_comes_back_at_a_press_and_an_open_ones_does_not() {
    let board = Board::start().await;
    let browser = board.open().await;
    browser.press("Play White").await;
    browser.read("white-seat", "You play White").await;
    browser.play("e2", "e4", "e4").await;
    browser.page.refresh().await.unwrap();
    browser.read("white-seat", "You play White").await;

    let first = browser.page.window().await.unwrap();
    let second = browser.page.new_window(true).await.unwrap().handle;
    browser.page.switch_to_window(second.clone()).await.unwrap();
    browser.page.goto(&board.url).await.unwrap();
    browser.press("Taken").await;
    browser.read("trouble", "White is held by a page").await;

    browser.page.switch_to_window(first).await.unwrap();
    let secret = browser.evaluate("import('./page/client.js').then((module) => module.client())").await;
    browser.page.close_window().await.unwrap();
    browser.page.switch_to_window(second).await.unwrap();
    let seat = board.url.replace('?', &format!("api/seat?client={}&", secret.as_str().unwrap()));
    browser.until(&format!("fetch('{seat}').then((reply) => reply.json()).then((seat) => !seat.connected)")).await;
    browser.press("Taken").await;
    browser.read("white-seat", "You play White").await;
    board.say("e5").await;
    browser.read("moves", "e5").await;
    browser.play("g1", "f3", "Nf3").await;
}

#[tokio::test]
async fn a_page_turns_round_when_it_asks_the_game_to() {
    let board = Board::start().await;
    let browser = board.open().await;
    browser.press("Play White").await;
    browser.read("white-seat", "You play White").await;
    for pressed in [true, false] {
        browser.evaluate("import('./page/link.js').then((link) => link.call('say', {fen: '', command: 'flip'}))").await;
        browser.find(&format!("#flip[aria-pressed={pressed}]")).await;
    }
}

#[tokio::test]
async fn the_board_turns_with_the_seat_and_the_forms_follow_it() {
    let board = Board::start().await;
    let browser = board.open().await;
    browser.press("Play White").await;
    browser.read("white-seat", "You play White").await;
    browser.say("my name is Sam").await;
    browser.read("white-name", "Sam").await;
    browser.say("swap sides").await;
    browser.read("black-seat", "You play Black").await;
    browser.find("#flip[aria-pressed=true]").await;

    browser.press("Computer").await;
    browser.press("Go on").await;
    browser.read("white-seat", "Computer").await;
    browser.until("moves.querySelectorAll('button').length === 1").await;

    browser.press("New game").await;
    browser.fill("[name=side]", "White").await;
    browser.press("Start").await;
    browser.read("white-seat", "You play White").await;
    browser.read("white-name", "Sam").await;
    browser.read("black-seat", "Computer").await;
    browser.find("#flip[aria-pressed=false]").await;
}
