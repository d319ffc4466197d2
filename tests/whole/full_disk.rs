//! A disk that takes nothing for a while. No file can be put in the place of a folder, or into a file, not even by root.

use std::fs;
use std::path::Path;

use crate::simulated::Simulated;

fn fill(state: &Path) {
    fs::rename(state.join("game.json"), state.join("last.json")).unwrap();
    fs::create_dir(state.join("game.json")).unwrap();
    ["archive", "saves"].into_iter().for_each(|shelf| fs::write(state.join(shelf), "").unwrap());
}

fn free_record(state: &Path) {
    fs::remove_dir(state.join("game.json")).unwrap();
}

fn free_shelves(state: &Path) {
    ["archive", "saves"].into_iter().for_each(|shelf| fs::remove_file(state.join(shelf)).unwrap());
}

async fn after(state: &Path, moves: &str, settings: &str) -> Simulated {
    let mut table = Simulated::configured(Some(state), "none", settings).await;
    table.rest().await;
    for san in moves.split_whitespace() {
        table.say(san).await;
    }
    table
}

#[tokio::test]
async fn a_game_that_ends_is_archived_once_there_is_room() {
    let state = tempfile::tempdir().unwrap();
    let mut table = after(state.path(), "f3 e5 g4", "").await;
    fill(state.path());
    table.game.play("Qh4").await.unwrap();
    table.hear("I cannot archive the game").await;
    table.game.new_game().await.unwrap();
    assert!(!table.say("e4").await.contains("cannot") && table.game.notices().await.unwrap().len() == 2);
    free_record(state.path());
    free_shelves(state.path());
    table.wait(31.0).await;
    assert_eq!(table.game.list_archive().await.unwrap(), [(1, "0-1".into())]);
    assert!(table.game.notices().await.unwrap().is_empty());
}

#[tokio::test]
async fn it_neither_claims_to_have_saved_nor_powers_off() {
    let state = tempfile::tempdir().unwrap();
    let mut table = after(state.path(), "e4", "power.off_command = ['false']").await;
    fill(state.path());
    table.say("e5").await;
    for (wish, truth) in [("pause game", "The game is paused, but I cannot store it"), ("switch off", "only sleep")] {
        table.say(wish).await;
        let said = table.say("yes").await;
        assert!(said.contains(truth) && !said.contains("saved"), "{said}");
    }
    free_record(state.path());
    table.wait(31.0).await;
    assert!(fs::read_to_string(state.path().join("game.json")).unwrap().contains("e7e5"));
}

#[tokio::test]
async fn a_game_that_is_not_resumed_waits_for_its_slot_even_through_a_restart() {
    let state = tempfile::tempdir().unwrap();
    drop(after(state.path(), "e4 d5 exd5", "").await);
    let left = crate::power_cuts::snapshot(state.path());
    let mut table = after(left.path(), "", "").await;
    fill(left.path());
    assert!(table.say("no").await.contains("I cannot save the old game"));
    free_record(left.path());
    table.say("d4").await;

    let later = crate::power_cuts::snapshot(left.path());
    free_shelves(later.path());
    let table = after(later.path(), "", "").await;
    assert_eq!(table.game.list_saves().await.unwrap(), [(1, "move 2, Black to play".into())]);
    assert_eq!(table.game.history().await.unwrap(), ["d4"]);
}
