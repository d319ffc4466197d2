//! All that was said is acted on, or none of it.

mod generated;
mod joined;
mod remarks;
mod several;

use crate::harness::{START, Table};

const ITALIAN: &str = "e4 e5 Nf3 Nc6 Bc4 Bc5";

fn after(moves: &str) -> Table {
    let mut table = if moves.contains('/') { Table::at(moves) } else { Table::with(START, "clock = 'none'") };
    table.play(if moves.contains('/') { "" } else { moves });
    table
}

fn last_move(table: &Table) -> String {
    table.session.view().history.last().cloned().unwrap_or_default()
}

#[test]
fn a_move_is_played_however_it_is_singled_out() {
    const ROOKS: &str = "r4rk1/ppp2ppp/8/8/8/8/PPP2PPP/R4RK1 b - - 0 1";
    for (moves, played, lines) in [
        (
            "e4 e5",
            "Bc4",
            "b- b- bishop to c- c4|b-b-bishop to, to c4|bish... bishop... to c... c4|bishop, c4, yes, c4|bc4|Laeufer Cesar vier|Läufer nach Cesar vier",
        ),
        (ITALIAN, "O-O", "kurze Rochade|castle with the rook on my right|swap my king and my rook"),
        ("", "Nf3", "right horse up two and one to the left|I've made up my mind, knight f3|knight f3, your move"),
        ("e4", "c5", "the third pawn from the right goes up two|queen's bishop's pawn two squares|c5, the Sicilian"),
        ("e4", "Nf6", "attack the pawn with my knight|my left knight towards the centre|knight to king's bishop three"),
        ("e4", "e5", "put my pawn right in front of his|copy him|the pawn in front of my king, two steps"),
        ("e4 e5 Nf3 Nc6 Bb5 a6", "Bf1", "bishop back where it came from|send the bishop home"),
        ("e4 e5 Nf3 Nc6 Bb5 a6", "Bxc6", "trade my bishop for his knight|bishop gobbles up the horse"),
        ("e4 d5 exd5 Qxd5 Nc3", "Qa5", "queen all the way to my right|slide my queen along the rank to the a file"),
        ("d4 e6 c4 Bb4+", "Bd2", "put the bishop in the way|cover the check with my bishop"),
        ("e4 e5 Qh5 Nc6 Qxe5+", "Nxe5", "take the piece that's checking me|take him back|get the one that just moved"),
        ("e4 e5 Nf3 Nc6 Nc3 d6", "Bb5", "pin the knight with my bishop"),
        (
            "d4 d5 Nf3 Nf6",
            "Nfd2",
            "the knight that came from g1 to d2|the knight I just moved goes to d2|knight back to d2",
        ),
        ("d4 d5 Nf3 Nf6", "Nbd2", "the knight that hasn't moved yet goes to d2"),
        ("e4 e5 Nf3 Nc6 Bb5 Nf6 Bxc6", "bxc6", "capture it with the pawn on the right"),
        ("e4 e5 Nf3 Nc6 Bb5 Nf6 Bxc6", "dxc6", "take it with the left pawn"),
        ("", "h3", "the end pawn on the right, just one step"),
        ("", "Nc3", "knight to the centre, I mean c3"),
        ("e4 d5", "e5", "my furthest pawn takes one more step"),
        (ROOKS, "Rfd8", "the rook next to my king to d8|left rook to d8|rook to d8, the one from f8"),
    ] {
        for line in lines.split('|') {
            let mut table = after(moves);
            let said = table.say(line);
            assert_eq!(last_move(&table), played, "{line}: {said}");
        }
    }
}

#[test]
fn a_small_b_is_a_pawn_or_a_bishop_as_the_position_has_it() {
    const BOTH: &str = "4k3/8/8/8/2p5/1P1B4/8/4K3 w - - 0 1";
    for (line, played, question) in [("bxc4", "bxc4", ""), ("Bxc4", "Bxc4", ""), ("bc4", "", "move")] {
        let mut table = after(BOTH);
        table.say(line);
        assert_eq!((last_move(&table).as_str(), table.question()), (played, question), "{line}");
    }
}

#[test]
fn words_that_only_contain_a_command_do_nothing() {
    for line in [
        "would you really play d4?",
        "hold on d4",
        "go down the A4",
        "give me five minutes",
        "move the pieces more slowly",
        "read the diagonal from f1 to a6",
        "explain castling",
        "d4 and then knight c3",
        "take it to the kitchen",
    ] {
        for moves in ["", "e4 d5 a3 e6"] {
            let mut table = after(moves);
            let (before, voice) = (table.session.record(), table.session.delivery());
            let said = table.say(line);
            assert_eq!((table.session.record(), table.question()), (before, ""), "{line}: {said}");
            assert!(table.session.delivery() == voice && !said.is_empty(), "{line}: {said}");
        }
    }
}

#[test]
fn an_answer_among_other_words_is_no_answer() {
    for (answer, result) in [("yes please, milk no sugar", "*"), ("yes, the blue one", "*"), ("yes, I resign", "0-1")] {
        let mut table = after(ITALIAN);
        table.say("resign");
        table.say(answer);
        assert_eq!((table.session.view().result(), table.question() == "resign"), (result, result == "*"), "{answer}");
    }
}

#[test]
fn an_unknown_word_is_named_and_the_guess_is_only_asked_about() {
    let mut table = after(ITALIAN);
    assert_eq!(
        table.say("knight to g5, zorp"),
        "I do not understand \"zorp\". Did you mean knight foxtrot 3 to golf 5?"
    );
    table.say("no");
    assert_eq!(table.say("save the zorp game"), "I do not understand \"zorp\". You could say \"save game\".");
    assert!(table.say("I resign, zorp").starts_with("I do not understand \"zorp\". ") && table.question() == "resign");
    assert!(table.history() == ITALIAN && table.saves().is_empty());

    // Against the computer a pause needs no yes, so it is not tried on a guess.
    let mut table = after("");
    table.play("computer e4");
    assert!(table.say("pause the game, zorp").ends_with("You could say \"pause game\".") && table.state() != "asleep");
}

#[test]
fn a_beginning_swallows_neither_a_no_to_a_question_nor_never_mind() {
    let mut table = after("e4 e5 Nf3");
    table.say("take back");
    table.say("two moves");
    table.say("no");
    assert_ne!(table.question(), "take-back");
    table.say("knight to f6, wait");
    assert_eq!(table.say("never mind"), "The game goes on.");
}

#[test]
fn stop_counts_among_any_words_that_do_not_negate_it() {
    for (line, stops) in [
        ("oh no zorp stop stop", true),
        ("I need you to stop it right there", true),
        ("no, don't, stop!", true),
        ("stop, take that zorp back", true),
        ("don't stop", false),
        ("that was to stop the pin", false),
        ("there's no need to stop now", false),
    ] {
        let mut table = after("e4");
        table.say(line);
        assert_eq!(table.question() == "continue", stops, "{line}");
    }
    for (is_moving, stops) in [(true, true), (false, false)] {
        let mut table = after("");
        _ = if is_moving { table.speak("e4") } else { table.say("e4") };
        table.speak("stop kicking the table");
        table.settle();
        assert_eq!(table.question() == "continue", stops);
    }
}

#[test]
fn each_question_gets_its_own_answer() {
    for (line, answer) in [
        (
            "which pieces are undefended",
            "Undefended: the white rook on a1, the white bishop on c4, the white pawn on e4, the white pawn on g2 and the white rook on h1.",
        ),
        (
            "what is my f3 knight defending",
            "The white knight on f3 defends the white pawn on d2 and the white pawn on h2.",
        ),
        ("read the diagonal from f1 to a6", "The diagonal from f1 to a6 has a white bishop on c4."),
        ("read the diagonal from f1 to a5", "Those two squares are not on one diagonal."),
        ("what can my bishop on c4 take", "White can capture: bishop c4 takes pawn on f7."),
        ("thanks", "You are welcome."),
        ("hang on", "Take your time."),
    ] {
        assert_eq!(after(ITALIAN).say(line), answer);
    }
    assert_eq!(after("e4 f5 Qh5+").say("how do I get out of check"), "Black can play pawn g7 to g6.");
}

#[test]
fn a_bare_square_is_not_played_as_a_pawn_once_a_piece_has_been_spoken_of() {
    for (line, played) in [
        ("here comes the knight, f3", "Nf3"),
        ("knight to f3, ah no, better c3", "Nc3"),
        ("pawn to c3, sorry, the knight", "Nc3"),
        ("now for the knight, c3", ""),
        ("c3, come on the knight", ""),
        ("now for the knight, e4", "e4"),
    ] {
        let mut table = after("");
        let said = table.say(line);
        assert_eq!(
            (last_move(&table).as_str(), table.question() == "move"),
            (played, played.is_empty()),
            "{line}: {said}"
        );
    }
}

#[test]
fn an_offer_in_a_clause_of_its_own_is_asked_about_unless_the_rest_puts_it_off() {
    for (line, question) in [
        ("neither of us is getting anywhere, I'll offer a draw", "draw"),
        ("would you accept a draw here", "draw"),
        ("my head's not in it, I concede", "resign"),
        ("I concede, if my head's not in it", ""),
        ("do you want to resign", ""),
        ("I resign, he said", ""),
    ] {
        let mut table = after(ITALIAN);
        let said = table.say(line);
        assert_eq!((table.question(), table.session.view().result()), (question, "*"), "{line}: {said}");
    }
}

#[test]
fn a_stalemate_that_is_called_mate_is_asked_about() {
    for (line, played) in [("queen g6 checkmate", ""), ("queen g7 checkmate", "Qg7#")] {
        let mut table = after("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1");
        table.say(line);
        assert_eq!((last_move(&table).as_str(), table.question() == "move"), (played, played.is_empty()), "{line}");
    }
}
