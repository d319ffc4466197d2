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
