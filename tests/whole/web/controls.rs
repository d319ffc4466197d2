//! The dialogs, the review and the puzzles.

use super::Board;

#[tokio::test]
async fn a_game_is_started_from_the_form_and_the_settings_are_changed() {
    let board = Board::start().await;
    let browser = board.open().await;
    browser.press("New game").await;
    for (name, text) in
        [("opponent", "The computer"), ("side", "Black"), ("level", "2"), ("black_name", "<b>Zoë"), ("clock", "5+3")]
    {
        browser.fill(&format!("[name={name}]"), text).await;
    }
    browser.fill("[name=start]", "Odds of a queen").await;
    browser.press("Start").await;
    browser.read("new-game-trouble", "A name starts with a letter").await;
    browser.fill("[name=black_name]", "Zoë <b>").await;
    browser.press("Start").await;
    browser.read("black-name", "Zoë <b>").await;
    browser.read("white-seat", "Computer, level 2").await;
    browser.find("#flip[aria-pressed=true]").await;
    let pgn = board.game.pgn().await.unwrap();
    assert!(pgn.contains("/RNB1KBNR w") && pgn.contains("[TimeControl \"300+3\"]"), "{pgn}");

    browser.press("Settings").await;
    browser.fill("[data-setting=spelling]", "Bravo 1").await;
    browser.fill("[data-setting=coach]", "Ask").await;
    browser.press("Faster").await;
    browser.read("delivery", "200 words a minute").await;
    browser.read("log", "as in bravo 1").await;
    browser.read("log", "The coach is on.").await;
}

#[tokio::test]
async fn games_are_saved_stepped_through_reviewed_and_taken_in_and_out() {
    let board = Board::start().await;
    board.say("f3;e5").await;
    let browser = board.open().await;
    browser.press("Games").await;
    browser.press("Save this game").await;
    browser.read("saved", "Slot 1: move 2, White to play").await;
    browser.press("Close").await;
    board.say("g4;Qh4").await;

    browser.read("moves", "Qh4#").await;
    browser.press("‹").await;
    browser.read("headline", "After 2. g4").await;
    browser.find("[aria-label='d8, black queen']").await;
    browser.press("Back to the game").await;
    browser.press("Review").await;
    browser.press("2. g4??").await;
    browser.read("said", "Blunder. That allows mate in 1.").await;
    browser.find("#graph .blunder").await;
    browser.find("#graph svg").await.click().await.unwrap();
    browser.read("said", "chances after it").await;
    browser.press("Try the next mistake").await;
    browser.press("Show me").await;
    browser.read("log", "That was the line").await;

    browser.press("Games").await;
    let link = browser.find("[aria-label='PGN of game 1']").await.prop("href").await.unwrap().unwrap();
    assert!(
        browser
            .evaluate(&format!("fetch('{link}').then((reply) => reply.text())"))
            .await
            .as_str()
            .unwrap()
            .contains("Qh4# 0-1")
    );
    std::fs::write(board.bus.path("in.pgn"), "\u{feff}1. d4 d4 *\r\n\r\n1. c4 c5 *\r\n").unwrap();
    browser.fill("[name=file]", board.bus.path("in.pgn").to_str().unwrap()).await;
    browser.press("Show it on the board").await;
    browser.read("games-trouble", "Cannot show that game, as it stops at move 1... d4").await;
    browser.fill("[name=game]", "2").await;
    browser.press("Show it on the board").await;
    browser.read("headline", "A recorded game").await;
    browser.press("Next").await;
    browser.read("moves", "c4").await;

    browser.press("Games").await;
    browser.press("Load").await;
    browser.read("moves", "f3 e5").await;
    browser.press("Coach").await;
    browser.press("Give me a puzzle").await;
    browser.press("Yes").await;
    browser.read("said", "has just played").await;
    browser.press("Hint").await;
    browser.until("/Look at your|You could play/.test(said.textContent)").await;
}

#[tokio::test]
async fn a_game_comes_back_from_under_a_puzzle_and_from_the_list() {
    let board = Board::start().await;
    board.say("white is Sam;black is Kim;e4;e5").await;
    let browser = board.open().await;
    for (words, activity) in [("give me a puzzle", "puzzle"), ("show me the Sicilian", "recorded")] {
        board.say(words).await;
        if !board.game.question().await.unwrap().is_empty() {
            board.say("yes").await;
        }
        assert_eq!(board.game.activity().await.unwrap(), activity);
        browser.press("Back to the game").await;
        browser.until("moves.textContent === 'e4 e5 ' && !answers.textContent.includes('Back to')").await;
    }

    board.game.new_game().await.unwrap();
    board.say("d4").await;
    browser.press("Games").await;
    browser.until(r"/Game 1: Sam against Kim, \d{4}-\d\d-\d\d, unfinished/.test(latest.textContent)").await;
    browser.read("latest", "on the board").await;
    browser.press("Resume").await;
    browser.press("Yes").await;
    browser.read("moves", "e4 e5").await;
}
