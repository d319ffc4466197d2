use cyberchess_game::words::listening::nato_words;

use crate::bus::{PrivateBus, Process};
use crate::rooms::spoken;
use crate::spoken_game::{PERIOD, Player};
use crate::support::{START, cess, record};

#[test]
fn each_clip_gets_a_verdict_and_a_bad_one_does_not_stop_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let clip = |text| record(folder.path(), text).display().to_string();
    let cases = [
        (clip("knight to foxtrot three"), START, "g1f3"),
        ("/nonexistent.wav".into(), START, "error"),
        (clip("queen delta one to hotel five"), START, "illegal"),
        (clip("resign"), "not a position", "error"),
        (clip("would anybody like some more of the cake"), START, "none"),
        (clip("show possible moves for knight golf one"), START, "show:g1"),
        (clip("new game"), START, "new-game"),
        (clip("delta five"), "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2", "ask e4d5"),
    ];
    let run = cess(&["hear"], cases.iter().map(|(file, fen, _)| format!("{file}\t{fen}\r\n")).collect::<String>());
    assert_eq!(run.output.lines().collect::<Vec<_>>(), cases.map(|(.., verdict)| verdict));
    assert!(
        run.status == 1
            && run.errors.contains("line 2: cannot read /nonexistent.wav")
            && run.errors.contains("line 4: that FEN")
    );
}

#[tokio::test]
async fn practice_prompts_twenty_moves_counts_them_and_saves_the_clips() {
    let bus = PrivateBus::start().await;
    let mut player = Player::plug_in(&bus).await;
    player.send(&[0; 2 * PERIOD]);
    let mut command = bus.command(env!("CARGO_BIN_EXE_cess"));
    let (_practice, lines) = Process::printing(command.args(["hear", "--practice", "--save", "clips"]));
    let mut printed = Vec::new();
    for line in lines {
        if let Some((_, prompt)) = line.split_once(". Say \"") {
            // The player says one move wrongly, and every file as a word.
            let meant = prompt.trim_end_matches('"').replace("h3", "a3");
            let as_word = |word: &str| match word.as_bytes() {
                [file @ b'a'..=b'h', rank] => {
                    format!("{} {}", nato_words()[usize::from(file - b'a')], char::from(*rank))
                }
                _ => word.to_owned(),
            };
            player.send(&spoken(&bus, &meant.split(' ').map(as_word).collect::<Vec<_>>().join(" ")));
        }
        printed.push(line);
    }
    let printed = printed.join("\n");
    assert!(
        printed.contains("Wrong: I would have played \"alpha three\".") && printed.contains("got 1 wrong"),
        "{printed}"
    );
    assert!(printed.contains("Of 20 moves") && printed.contains("always confirm"), "{printed}");

    let manifest = std::fs::read_to_string(bus.path("clips/manifest.tsv")).unwrap();
    assert_eq!((manifest.lines().count(), manifest.lines().nth(1)), (21, Some(&*format!("1.wav\t{START}\te4\te2e4"))));
    assert_eq!(bus.cess_answering(&["hear"], &format!("clips/1.wav\t{START}")).output, "e2e4\n");
    let again = bus.cess(&["hear", "--practice", "--save", "clips"]);
    assert!(again.status == 1 && again.errors.contains("clips is not empty"));
}

#[test]
fn e4_as_a_first_move_is_played_or_offered_first() {
    let folder = tempfile::tempdir().unwrap();
    let clip = folder.path().join("e4.wav");
    for voice in ["rms", "slt"] {
        let mut flite = std::process::Command::new("flite");
        assert!(flite.args(["-voice", voice, "-t", "E4.", "-o"]).arg(&clip).status().unwrap().success());
        let verdict = cess(&["hear"], format!("{}\t{START}\n", clip.display())).output;
        assert!(verdict.trim_start_matches("ask ").starts_with("e2e4"), "{voice}: {verdict}");
    }
}
