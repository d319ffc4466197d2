//! A disk that takes nothing for a while. A limit on the size of files binds root too.

use cyberchess_dbus::Inbox;
use cyberchess_dbus::game::{self, GameSignal};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::bus::{PrivateBus, Process, patiently};
use crate::conversation::Conversation;
use crate::migration::{games, movetexts};
use crate::support::{isolated, run};

const LOST: &str = "the latest moves could not be stored, and are lost";

fn limit_files(process: &Process, bytes: &str) {
    let limit = run(isolated("prlimit").args([format!("--pid={}", process.0.id()), format!("--fsize={bytes}:")]), "");
    assert_eq!(limit.status, 0, "{}", limit.errors);
}

/// No page of the database fits into this, but a service's log does.
fn fill(process: &Process) {
    limit_files(process, "4000");
}

fn free(process: &Process) {
    limit_files(process, "unlimited");
}

#[test]
fn a_game_that_ends_is_stored_once_there_is_room() {
    let state = tempfile::tempdir().unwrap();
    let mut table = Conversation::start(state.path());
    table.say("f3, e5, g4");
    fill(&table.cess);
    table.expect("Qh4", "I cannot archive the game");
    assert!(!table.say("new game, yes, e4").contains("cannot"));
    assert_eq!(movetexts(state.path()), ["1. f3 e5 2. g4 *"]);
    free(&table.cess);
    table.expect("/wait 31", "The game that I could not archive is stored now.");
    assert_eq!(movetexts(state.path()), ["1. f3 e5 2. g4 Qh4# 0-1", "1. e4 *"]);
    assert_eq!(table.quit().0, 0);
}

#[test]
fn it_neither_claims_to_have_saved_nor_powers_off() {
    let state = tempfile::tempdir().unwrap();
    let settings = state.path().join("game.toml");
    std::fs::write(&settings, "power.off_command = ['false']").unwrap();
    let mut table = Conversation::with(state.path(), &["--config", settings.to_str().unwrap()]);
    table.say("e4");
    fill(&table.cess);
    table.say("e5");
    for (wish, truth) in [("pause game", "The game is paused, but I cannot store it"), ("switch off", "only sleep")] {
        table.say(wish);
        let said = table.say("yes");
        assert!(said.contains(truth) && !said.contains("saved"), "{said}");
    }
    free(&table.cess);
    table.say("/wait 31");
    drop(table);
    assert!(Conversation::start(state.path()).fen.starts_with("rnbqkbnr/pppp1ppp/8/4p3/4P3/"));
}

#[test]
fn a_game_that_is_not_resumed_gets_its_slot_after_a_full_disk_or_is_offered_again() {
    for has_room_in_time in [true, false] {
        let state = tempfile::tempdir().unwrap();
        Conversation::start(state.path()).say("e4, d5, exd5");
        let mut table = Conversation::start(state.path());
        fill(&table.cess);
        table.expect("no", "I cannot save the old game");
        if has_room_in_time {
            free(&table.cess);
            table.expect("d4", "The old game is saved in slot 1.");
        }
        drop(table);

        assert!(Conversation::start(state.path()).said.contains("Shall we resume it?"));
        let overview = games(state.path(), &[]).output;
        let rest = match has_room_in_time {
            true => "On the board: move 1, Black to play\nSlot 1: move 2, Black to play\n",
            false => "On the board: move 2, Black to play\n",
        };
        assert_eq!(overview.split_once('\n').unwrap().1, rest);
    }
}

#[test]
fn cess_play_fails_if_it_ends_with_moves_that_are_not_stored() {
    for (has_room_in_time, status, stored) in [(false, 1, "1. e4 *"), (true, 0, "1. e4 e5 *")] {
        let state = tempfile::tempdir().unwrap();
        let mut table = Conversation::start(state.path());
        table.say("e4");
        fill(&table.cess);
        table.expect("e5", "I cannot save the game");
        if has_room_in_time {
            free(&table.cess);
        }
        let (exit, errors) = table.quit();
        assert_eq!((exit, errors.contains(LOST)), (status, !has_room_in_time), "{errors}");
        assert_eq!(movetexts(state.path()), [stored]);
    }
}

#[tokio::test]
async fn cessd_warns_once_plays_on_and_fails_if_it_is_stopped_with_moves_that_are_not_stored() {
    let bus = PrivateBus::start().await;
    let (_board, mut cessd) = (bus.start_board().await, bus.start_game_with("game.clock = 'none'").await);
    let game = game::connect(&bus.connection).await.unwrap();
    let mut signals = Inbox::open(&bus.connection).await.unwrap();
    let play = async |moves: &[&str]| {
        for san in moves {
            game.play(san).await.unwrap();
        }
        patiently(game.wait_until("at-rest")).await.unwrap();
    };
    play(&[]).await;
    fill(&cessd);
    play(&["f3", "e5", "g4", "Qh4"]).await;
    let is_warning = |signal: &_| matches!(signal, GameSignal::Said { text } if text.starts_with("I cannot save"));
    assert_eq!(std::iter::from_fn(|| signals.try_next()).filter(is_warning).count(), 1);
    assert_eq!(bus.true_position().await.0, "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR");
    game.new_game().await.unwrap();
    assert_eq!(game.notices().await.unwrap().iter().filter(|notice| notice.starts_with("I ")).count(), 2);

    free(&cessd);
    play(&["e4"]).await;
    assert!(!game.notices().await.unwrap().iter().any(|notice| notice.starts_with("I ")));
    assert_eq!(game.list_archive().await.unwrap(), [(1, "0-1".into())]);

    fill(&cessd);
    play(&["e5"]).await;
    kill(Pid::from_raw(cessd.0.id().cast_signed()), Signal::SIGTERM).unwrap();
    assert_eq!(cessd.0.wait().unwrap().code(), Some(1));
    assert!(bus.log_of(game::NAME).contains(LOST), "{}", bus.log_of(game::NAME));
    assert_eq!(movetexts(&bus.path("game")), ["1. f3 e5 2. g4 Qh4# 0-1", "1. e4 *"]);
}
