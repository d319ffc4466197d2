//! PGN as people have it.

use cyberchess_game::pgn;

/// Each game's plies, and its flaw.
fn read(text: impl AsRef<[u8]>) -> String {
    let about = |game: pgn::PgnGame| {
        format!("{}{}", game.moves.len(), game.flaw.map_or(String::new(), |flaw| format!(" ({flaw})")))
    };
    pgn::games(text.as_ref()).map(|game| about(game.unwrap())).collect::<Vec<_>>().join(", ")
}

#[test]
fn moves_are_read_however_they_are_written() {
    for text in [
        "1. e4 d5 2. exd5 c6 3. dxc6 Nf6 4. cxb7 e5 5. bxa8=Q Bc5 6. Nf3 O-O *",
        "1.e4 d5 2.ed5 c6 3.dxc6 Nf6 4.cxb7 e5 5.bxa8Q Bc5!? 6.Nf3 0-0 ½-½",
        "1. e2e4 d7d5 2. e4d5 c7c6 3. d5c6 g8f6 4. c6b7 e7e5 5. b7a8q f8c5 6. g1f3 e8g8",
        "1. e2-e4 d7-d5 2. e4xd5 c7-c6 3. d5xc6 Ng8-f6 4. c6xb7 e7-e5 5. b7xa8Q Bf8-c5 6. Ng1-f3 o-o 1–0",
        "1 e4 d5 2 exd5 c6 3 dxc6 ♞f6 4 cxb7 e5 5 bxa8=♕ ♝c5 6 ♘f3 O-O +- 0-1",
        "% note\n1. e4$1 {a ( [b\"] ;} 1... d5 (1... e5 {)} (1... Z0)) 2. exd5 ; c5\r2…c6 N 3. dxc6 Nf6 4. cxb7 e5 5. bxa8=Q Bc5 6. Nf3 O-O",
    ] {
        assert_eq!(read(text), "12", "{text}");
    }
    assert_eq!(read("1. e4 a6 2. e5 d5 3. exd6 e.p. c5 4. a4 c4 5. b4 cxb3e.p. *"), "10");
}

#[test]
fn files_are_read_however_they_were_saved() {
    let clean = "[Event \"a\"]\n[White \"A \\\"B\\\" [C]\"] [Black \"D\"]\n\n1. e4 {[%clk\n0:01:00]} e5 *\n\n[Event \"b\"]\n\n[Event \"c\"]\n1. d4\n";
    for text in [
        clean.to_owned(),
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace(' ', "\t"),
        format!("{clean}\u{1a}"),
    ] {
        assert_eq!(read(&text), "2, 0, 1", "{text:?}");
        assert_eq!(pgn::games(text.as_bytes()).next().unwrap().unwrap().title, "A \"B\" [C] - D");
    }
    assert_eq!(read(b"[White \"M\xfcller\"]\n1. e4 {sch\xf6n} e5 *"), "2");
}

#[test]
fn no_move_is_passed_over_in_silence() {
    for (text, outcome) in [
        ("1. e4 e5 2. Nf9 Nc6 * 1. d4 *", "2 (it stops at move 2. Nf9: That is not a move of standard chess.), 1"),
        ("1. e4 d5 2. takes *", "2 (it stops at move 2. takes: That is not a move of standard chess.)"),
        ("1. e4 -- 2. d4 *", "1 (it stops at move 1..., which is a null move (a pass))"),
        ("1. e4 { e5 *", "1 (a comment or a variation in it is never closed)"),
        ("1. e4 (1. d4 e5 *\n[Event \"b\"]\n1. d4 *", "1 (a comment or a variation in it is never closed), 1"),
        ("[Variant \"Atomic\"]\n1. e4 *", "0 (it is a game of Atomic, and this board plays standard chess)"),
    ] {
        assert_eq!(read(text), outcome);
    }
}

#[test]
fn an_endless_database_is_streamed() {
    let database = std::io::Read::chain(&b"1. e4 * 1. d4 d5 * "[..], std::io::repeat(b'x'));
    assert_eq!(pgn::games(database).take(2).map(|game| game.unwrap().moves.len()).sum::<usize>(), 3);
}
