//! Saves, the archive and the clocks, as clients see them.

use crate::simulated::Simulated;
use crate::support::{cess, script};

#[test]
fn a_save_is_carried_to_another_board() {
    let [here, there] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let games = |state: &tempfile::TempDir, action: &[&str]| {
        cess(&[&["games", "--state", state.path().to_str().unwrap()], action].concat(), "")
    };
    script(here.path(), &["--clock", "5+3"], "e4\nd5\nexd5\nsave game 12\n");
    let file = here.path().join("mailed.json");
    let copy = games(&here, &["copy", "12"]).output;
    std::fs::write(&file, format!("\u{feff}{}", copy.replace('\n', "\r\n"))).unwrap();
    assert_eq!(games(&there, &["import", file.to_str().unwrap()]).output, "The game is in slot 1.\n");
    assert_eq!(games(&there, &["load", "1"]).output, "Slot 1 is loaded. Black to move.\n");
    let run = script(there.path(), &[], "yes\nQxd5\ntime left\n");
    assert_eq!(
        run.fields("say", "text").pop().unwrap(),
        "White has 5 minutes 6 seconds. Black has 5 minutes 6 seconds."
    );

    for (content, cause) in
        [(copy.replace("e4d5", "e4e8"), "ply 3"), (copy.replace("\"format\": 1", "\"format\": 2"), "format 2")]
    {
        std::fs::write(&file, content).unwrap();
        let run = games(&there, &["import", file.to_str().unwrap()]);
        assert!(run.status == 1 && run.errors.contains(cause), "{}", run.errors);
    }
}

#[test]
fn games_are_tallied_and_exported_as_pgn_that_replays() {
    let state = tempfile::tempdir().unwrap();
    let folder = state.path().to_str().unwrap();
    script(state.path(), &["--clock", "5+3"], "f3\ne5\ng4\nQh4\nnew game\nyes\ne4\nsave game\ndraw\nyes\n");
    let tally = "2 games: White won 0, Black won 1, 1 drawn, 0 unfinished.\nSlot 1: move 1, Black to play\n";
    assert_eq!(cess(&["games", "--state", folder], "").output, tally);
    let file = state.path().join("all.pgn");
    std::fs::write(&file, cess(&["games", "export", "--state", folder], "").output).unwrap();
    let mut extract = std::process::Command::new("/usr/games/pgn-extract");
    let checked = crate::support::run(extract.args(["-r", "--quiet"]).arg(&file), "");
    assert_eq!((checked.status, checked.errors.as_str()), (0, ""));
    let replayed = cess(&["replay", file.to_str().unwrap(), "--sim", "--fast", "--json"], "").json();
    assert_eq!(replayed.iter().map(|game| game["plies"].as_u64().unwrap()).collect::<Vec<_>>(), [4, 1]);
}

#[test]
fn a_mate_that_was_taken_back_is_exported_beside_the_later_result() {
    let state = tempfile::tempdir().unwrap();
    script(state.path(), &["--clock", "none"], "f3\ne5\ng4\nQh4\nno\ntake back\nyes\nd5\nresign\nyes\n");
    let export = cess(&["games", "export", "--state", state.path().to_str().unwrap()], "").output;
    let moves: Vec<_> = export.lines().filter(|line| line.starts_with("1.")).collect();
    assert_eq!(moves, ["1. f3 e5 2. g4 d5 (2... Qh4#) 0-1", "1. f3 e5 2. g4 Qh4# 0-1"]);
}

#[tokio::test]
async fn the_displays_show_the_clocks_and_go_dark_with_the_leds_in_sleep() {
    let mut table = Simulated::start(None, "5+3").await;
    table.rest().await;
    table.wait(10.0).await;
    table.game.play("e4").await.unwrap();
    table.rest().await;
    table.wait(20.5).await;
    let (white, black) = table.sim.clocks().await.unwrap();
    assert_eq!([white.trim(), black.trim()].map(|face| face.replace(':', "")), ["453", "440"]);
    for words in ["pause game", "yes"] {
        table.game.say(words).await.unwrap();
    }
    table.wait(5.0).await;
    assert_eq!(table.sim.clocks().await.unwrap().0.trim(), "");
    assert!(table.sim.leds().await.unwrap().iter().all(|led| *led == (0, 0, 0)));
    for words in ["wake up", "e5"] {
        table.game.say(words).await.unwrap();
    }
    table.rest().await;
    assert!(table.agrees().await);
}
