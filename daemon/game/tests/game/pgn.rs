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
        ("1. N f3 *", "0 (it stops at move 1. f3: If the N before it is its piece, write Nf3. If not, delete that.)"),
        (
            "1. e4 ♞ f6",
            "1 (it stops at move 1... f6: If the ♞ before it is its piece, write ♞f6. If not, delete that.)",
        ),
        ("1. e4 -- 2. d4 *", "1 (it stops at move 1..., which is a null move (a pass))"),
        ("1. e4 { e5 *", "1 (the comment or variation that opens on line 1 is never closed)"),
        (
            "1. e4 (1. d4 e5 *\n[Event \"b\"]\n1. d4 *",
            "1 (the comment or variation that opens on line 1 is never closed), 1",
        ),
        (
            "[Variant \"Atomic\"]\n1. e4 *",
            "0 (it is a game of Atomic, and this board plays standard chess and Chess960)",
        ),
    ] {
        assert_eq!(read(text), outcome);
    }
}

#[test]
fn an_endless_database_is_streamed() {
    let database = std::io::Read::chain(&b"1. e4 * 1. d4 d5 * "[..], std::io::repeat(b'x'));
    assert_eq!(pgn::games(database).take(2).map(|game| game.unwrap().moves.len()).sum::<usize>(), 3);
}

#[test]
fn tags_moves_and_results_may_be_close_together_or_oddly_spaced() {
    for (text, outcome) in [
        ("[Event \"x\" ] 1. e4 e5 *", "2"),
        ("[ Event \"x\\\\\"\t][Site \"] \"]1. e4 e5 *", "2"),
        ("1. e4 e5*\n\n1. d4 *", "2, 1"),
        ("1. e4 e5*1. d4 d5 2. c41-0 1.c41/2-1/2", "2, 3, 1"),
        ("1. e4 e5\n\n1. d4", "2, 1"),
        ("1.\u{a0}e4\u{a0}e5\u{202f}2.\u{2009}Nf3\u{200b}Nf6\u{a0}\u{a0}3. Be2 Be7 4. 0—0 O‑O 1−0", "8"),
    ] {
        assert_eq!(read(text), outcome, "{text}");
    }
    assert_eq!(read(b"1.\xa0e4\xa0e5 \xa02. d4 *"), "3");
    assert_eq!(read("Nf3\u{a0}Nf6\u{a0}Ng1\u{a0}Ng8\u{a0}".repeat(100)), "400");
}

#[test]
fn a_piece_of_another_language_is_never_taken_for_a_pawn() {
    for (text, plies, letter) in [
        ("1. e4 e5 2. c3 d5 3. Nf3 d4 4. Cxd4", 6, 'C'),
        ("1. d4 e5 2. Dxe5", 2, 'D'),
        ("1. f4 g5 2. Fxg5", 2, 'F'),
        ("1. e4 e5 2. Pf3", 2, 'P'),
        ("1. Sf3", 0, 'S'),
    ] {
        let outcome = read(text);
        assert!(
            outcome.starts_with(&format!("{plies} (")) && outcome.contains(&format!(": {letter} is no piece")),
            "{outcome}"
        );
    }
    assert_eq!(read("1. Pe4 D5 2. EXD5 C7-C6 *"), "4");
}

#[test]
fn a_comment_that_is_never_closed_is_named_by_its_line_and_invents_no_game() {
    let tagged = "[Event \"a\"]\n\n1. e4 {oops\ne5 *\n\n[Event \"b\"]\n\n1. d4 {fine} d5 2. c4 *\n";
    for text in
        [tagged.to_owned(), tagged.replace('\n', "\r\n"), tagged.replace('\n', "\r"), tagged.replace("Event", "White")]
    {
        assert_eq!(read(&text), "1 (the comment or variation that opens on line 3 is never closed), 3", "{text:?}");
    }
    assert_eq!(
        read("1. e4 {oops e5 2. Nf3 {fine} Nc6 *"),
        "1 (the comment or variation that opens on line 1 is never closed)"
    );
    assert_eq!(read("1. e4 {+0.25 {book}} e5 {as in\n[White \"Morphy\"] 1. e4} *"), "2");
}

#[test]
fn what_is_written_has_the_seven_tags_first_with_the_players_and_the_day_of_the_first_move() {
    let mut table = crate::harness::Table::standard();
    table.say("my name is Zoë");
    table.session.set_today(jiff::civil::date(2020, 2, 28));
    table.say("e4");
    table.session.set_today(jiff::civil::date(2020, 3, 1));
    let mut table = table.restart();
    table.play("yes e5 resign yes");
    let tags = "[Event \"Casual game\"]\n[Site \"?\"]\n[Date \"2020.02.28\"]\n[Round \"-\"]\n[White \"Zoë\"]\n[Black \"?\"]\n[Result \"0-1\"]\n";
    assert!(table.archive()[0].starts_with(tags), "{}", table.archive()[0]);
}
