//! Speaking to the page, and hearing it.

use std::path::Path;

use cyberchess_speech::audio::{RATE, read_clip};

use super::{Board, Browser};
use crate::bus::patiently;
use crate::support::record;

/// Chromium plays the file once each time that the microphone is opened.
async fn with_microphone(board: &Board, file: &Path) -> Browser {
    let source = format!("--use-file-for-fake-audio-capture={}%noloop", file.display());
    let flags = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream", &source];
    let browser = Browser::open_with(&board.url, &flags).await;
    browser.read("machine", "Simulated board").await;
    browser
}

impl Browser {
    /// Says a move until it is played, as someone would whose words get lost on a busy computer.
    async fn speak(&self, board: &Board, file: &Path, words: &str, san: &str) {
        let clip = read_clip(&record(&board.bus.path(""), words)).unwrap();
        let format = hound::WavSpec {
            channels: 1,
            sample_rate: RATE as u32,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let mut writer = hound::WavWriter::create(file, format).unwrap();
        [vec![0; RATE], clip].concat().into_iter().for_each(|sample| writer.write_sample(sample).unwrap());
        writer.finalize().unwrap();

        let is_played = async || board.game.history().await.unwrap().last().is_some_and(|last| last == san);
        patiently(async {
            while !is_played().await {
                board.rest().await;
                self.press("Talk").await;
                self.until("level.value > 0.3").await;
                for _ in 0..100 {
                    if board.game.question().await.unwrap() == "move" {
                        board.game.say(san).await.unwrap();
                    }
                    if is_played().await {
                        break;
                    }
                    board.game.wait(0.1).await.unwrap();
                }
                self.press("Talk").await;
            }
        })
        .await;
    }
}

#[tokio::test]
async fn a_game_is_spoken_into_two_pages_that_each_hold_a_side() {
    let board = Board::start().await;
    let files = ["white.wav", "black.wav"].map(|name| board.bus.path(name));
    let (white, black) = (with_microphone(&board, &files[0]).await, with_microphone(&board, &files[1]).await);
    white.press("Play White").await;
    black.press("Play Black").await;
    white.read("black-seat", "Taken").await;
    white.speak(&board, &files[0], "pawn to foxtrot three", "f3").await;
    white.read("heard", "foxtrot three").await;
    black.speak(&board, &files[1], "pawn to echo five", "e5").await;
    white.speak(&board, &files[0], "pawn to golf four", "g4").await;
    black.speak(&board, &files[1], "queen to hotel four", "Qh4#").await;
    white.read("headline", "Black wins").await;
}

#[tokio::test]
async fn the_page_plays_the_boards_voice_and_its_tunes() {
    let board = Board::start().await;
    let browser = board.open().await;
    let keep_count = "(window.played = [], AudioBufferSourceNode.prototype.start = function () {
        played.push([sound.dataset.playing, Math.max(...this.buffer.getChannelData(0).slice(0, 20000)) > 0.05]);
        setTimeout(() => this.onended());
    }, null)";
    browser.evaluate(keep_count).await;
    browser.press("Sound").await;
    browser.play("e2", "e4", "e4").await;
    browser.until("JSON.stringify(played).includes('[\"White pawn e2 to e4.\",true]')").await;
    board.rest().await;
    board.game.new_game().await.unwrap();
    browser.until("JSON.stringify(played).includes('[\"start\",true]')").await;
}

#[tokio::test]
async fn a_page_that_is_not_secure_says_why_it_has_no_microphone() {
    let board = Board::with("web.hosts = ['board.test']").await;
    let url = board.url.replace("127.0.0.1", "board.test");
    let browser = Browser::open_with(&url, &["--host-resolver-rules=MAP board.test 127.0.0.1"]).await;
    browser.read("machine", "Simulated board").await;
    browser.press("Talk").await;
    browser.read("trouble", "Set web.tls = true").await;
}
