use cyberchess_game::rules;
use cyberchess_game::words::listening::nato_words;
use shakmaty::{Chess, Position};

use crate::bus::{PrivateBus, Process};
use crate::remarks::remark;
use crate::rooms::spoken;
use crate::simulated::is_endurance;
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

/// The board may still ask whether a move was meant, or answer a question.
#[test]
fn spoken_remarks_do_nothing() {
    let (folder, mut random) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let mut case = || {
        let mut position = Chess::default();
        for _ in 0..random.usize(..40) {
            let next = position.clone().play(random.choice(position.legal_moves()).unwrap()).unwrap();
            position = if next.is_game_over() { position } else { next };
        }
        (remark(&position, &mut random), rules::fen(&position))
    };
    let cases: Vec<_> = (0..if is_endurance() { 500 } else { 20 }).map(|_| case()).collect();
    let line = |(text, fen): &(String, String)| format!("{}\t{fen}\n", record(folder.path(), &legibly(text)).display());
    let run = cess(&["hear"], cases.iter().map(line).collect::<String>());
    let verdicts: Vec<&str> = run.output.lines().collect();
    assert_eq!((verdicts.len(), run.status), (cases.len(), 0), "{}", run.errors);

    let asks = verdicts.iter().filter(|verdict| verdict.starts_with("ask ")).count();
    let ignored = verdicts.iter().filter(|verdict| **verdict == "none").count();
    println!("Of {} spoken remarks, {ignored} are ignored, and {asks} are asked about as a move.", cases.len());
    let acted_on: Vec<_> = cases.iter().zip(verdicts).filter(|(_, verdict)| !does_nothing(verdict)).collect();
    assert!(acted_on.is_empty(), "{acted_on:#?}");
}

#[test]
fn a_report_or_a_condition_that_sounds_much_like_an_order_does_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for text in ["um, I saved the game", "so I moved my pawn to h4", "pause the game, unless it's a trap"] {
        let verdict = cess(&["hear"], format!("{}\t{START}\n", record(folder.path(), &legibly(text)).display())).output;
        assert!(does_nothing(verdict.trim()), "{text}: {verdict}");
    }
}

/// The synthesiser reads a square well only as in "A-4".
fn legibly(text: &str) -> String {
    let word = |word: &str| match word.as_bytes() {
        [file @ b'a'..=b'h', b'1'..=b'8', ..] => format!("{}-{}", char::from(*file).to_uppercase(), &word[1..]),
        _ => word.to_owned(),
    };
    text.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

fn does_nothing(verdict: &str) -> bool {
    let harmless = ["none", "again", "ask", "illegal", "legal", "show", "last-moves", "repeat", "yes", "no"];
    harmless.contains(&verdict.split([' ', ':']).next().unwrap())
}
