//! Holding a conversation: pauses, talk, cutting in, and the board's voice.

use std::path::{Path, PathBuf};

use cyberchess_speech::audio::{RATE, read_clip, write_clip};

use crate::support::{Run, START, cess, record, script};

const ITALIAN: &str = "e4\ne5\nNf3\nNc6\nBc4\nBc5\n";

fn without_quiet_end(mut sound: Vec<i16>) -> Vec<i16> {
    sound.truncate(sound.iter().rposition(|sample| sample.unsigned_abs() > 100).unwrap());
    sound
}

/// A line of a scripted game that plays the text, with so many seconds of silence at each "...".
fn saying(folder: &Path, text: &str, pause: f64) -> String {
    let part = |words: &str| without_quiet_end(read_clip(&record(folder, words.trim())).unwrap());
    let parts = text.split("...").map(|words| if words.is_empty() { Vec::new() } else { part(words) });
    let spoken = parts.collect::<Vec<_>>().join(&vec![0; (pause * RATE as f64) as usize][..]);
    let file = folder.join(format!("{text} {pause}.wav"));
    write_clip(&file, &[vec![0; RATE / 2], spoken].concat()).unwrap();
    format!("/say {}\n", file.display())
}

fn play(lines: impl FnOnce(&Path) -> String) -> Run {
    let folder = tempfile::tempdir().unwrap();
    script(folder.path(), &["--clock", "none"], lines(folder.path()))
}

#[test]
fn a_sentence_with_a_breath_in_it_is_one_sentence() {
    let run = play(|folder| {
        let say = |text, pause| saying(folder, text, pause);
        let opening = [say("knight to foxtrot ... three", 0.7), "Nc6\n".into(), say("bishop to ... charlie four", 2.5)];
        let attack = [say("bishop charlie four ... takes foxtrot seven", 1.5), say("take back ... two moves", 2.0)];
        format!("e4\ne5\n{}Bc5\n{}yes\n", opening.concat(), attack.concat())
    });
    assert_eq!(run.fields("move", "san"), ["e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5", "Bxf7+"]);
    let before_the_bishops_met = "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R b";
    assert!(run.fields("ready", "fen").pop().unwrap().starts_with(before_the_bishops_met), "{}", run.output);
    assert!(run.fields("refused", "reason").is_empty(), "{}", run.output);
}

#[test]
fn a_beginning_that_is_left_is_asked_about_and_a_slow_speaker_gets_longer() {
    let run = play(|folder| {
        let say = |text, pause| saying(folder, text, pause);
        [say("knight to ...", 4.0), say("charlie three", 0.0), say("I speak slowly", 0.0)].concat()
            + &say("knight to ... charlie six", 5.0)
    });
    assert_eq!(run.fields("move", "san"), ["Nc3", "Nc6"], "{}", run.output);
    assert_eq!(run.fields("say", "text").iter().filter(|line| *line == "Knight to where?").count(), 1);
}

#[test]
fn listening_and_the_wake_word_are_set_by_voice() {
    let run = play(|folder| {
        let lines = [
            ["stop listening", "pawn to hotel four", "start listening", "pawn to echo four"],
            ["your wake word is Merlin", "pawn to hotel five", "Merlin, pawn to echo five", "no wake word"],
        ];
        lines.concat().into_iter().chain(["knight to foxtrot three"]).map(|text| saying(folder, text, 0.0)).collect()
    });
    assert_eq!(run.fields("move", "san"), ["e4", "e5", "Nf3"], "{}", run.output);
}

#[test]
fn talk_gets_silence_unless_it_is_repeated_or_calls_the_board() {
    let answers = |texts: &[&str]| {
        let run =
            play(|folder| ITALIAN.to_owned() + &String::from_iter(texts.iter().map(|it| saying(folder, it, 0.0))));
        let after_the_opening = run.output.split("\"san\":\"Bc5\"").nth(1).unwrap().to_owned();
        assert!(!after_the_opening.contains("\"event\":\"move\""), "{after_the_opening}");
        after_the_opening
            .split("\"event\":\"ready\"")
            .skip(1)
            .map(|part| part.contains("\"event\":\"say\""))
            .collect::<Vec<_>>()
    };
    let (request, other) = ("shuffle the tall fellow sideways", "would anybody like some more of the cake");
    let texts = [request, other, request, "hey board, is it raining outside"];
    assert_eq!(answers(&texts)[..4], [false, false, true, true]);
}

fn spoken_by_the_board(folder: &Path, text: &str) -> PathBuf {
    let file = folder.join("board.wav");
    let run = cess(&["speak", text, "--out", file.to_str().unwrap()], "");
    assert_eq!(run.status, 0, "{}", run.errors);
    file
}

#[test]
fn a_player_is_heard_over_the_boards_voice_and_the_board_never_obeys_itself() {
    let folder = tempfile::tempdir().unwrap();
    let line = "Stop. Knight g1 to f3. You can say stop, or resign, or pawn to e4. Say stop to stop me reading.";
    let played = spoken_by_the_board(folder.path(), line);
    let echo = [vec![0; RATE / 8], read_clip(&played).unwrap(), vec![0; RATE]].concat();
    let over_it = |text: &str| {
        let words = if text.is_empty() { Vec::new() } else { read_clip(&record(folder.path(), text)).unwrap() };
        let voice = std::iter::repeat_n(0, 2 * RATE).chain(words).chain(std::iter::repeat(0));
        let file = folder.path().join(format!("over {text}.wav"));
        write_clip(&file, &Vec::from_iter(echo.iter().zip(voice).map(|(echo, voice)| echo / 2 + voice / 3))).unwrap();
        format!("{}\t{START}\t{}\n", file.display(), played.display())
    };
    let run = cess(&["hear"], ["", "knight to charlie three", "stop"].map(over_it).concat());
    assert_eq!(run.output, "none\nb1c3\nstop\n", "{}", run.errors);
}

#[test]
fn the_boards_voice_says_a_move_that_can_be_understood_and_bad_input_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let clip = spoken_by_the_board(folder.path(), "Knight g1 to f3.");
    assert_eq!(cess(&["hear"], format!("{}\t{START}\n", clip.display())).output, "g1f3\n");
    for (arguments, cause) in [
        (&["speak", "...", "--out", "unused.wav"][..], "no words"),
        (&["speak", "e4", "--rate", "9", "--out", "unused.wav"], "from 100 to 400"),
        (&["speak", "e4", "--out", "/dev/null/e4.wav"], "cannot write /dev/null/e4.wav"),
    ] {
        let run = cess(arguments, "");
        assert!(run.status == 1 && run.errors.contains(cause), "{}", run.errors);
    }
}

#[test]
fn without_its_model_espeak_speaks_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let (settings, clip) = (folder.path().join("game.toml"), folder.path().join("e4.wav"));
    std::fs::write(&settings, "speech.voice_model = '/nonexistent'").unwrap();
    let run = cess(&["speak", "e4", "--config", settings.to_str().unwrap(), "--out", clip.to_str().unwrap()], "");
    assert!(run.status == 0 && run.errors.contains("espeak-ng stands in"), "{}", run.errors);
    assert!(read_clip(&clip).unwrap().iter().any(|sample| *sample > 5_000));
}
