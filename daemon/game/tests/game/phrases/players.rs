//! The words for players, their seats and what they do.

use cyberchess_game::command::{Command, SideAct, Who, Whose};
use cyberchess_game::settings::Name;
use cyberchess_game::words::listening::first_names;
use cyberchess_game::words::{Expectation, Understanding, parse, understand};
use shakmaty::Color::{Black, White};

pub fn name(text: &str) -> Name {
    Name::new(text).unwrap()
}

fn understood(line: &str) -> Understanding {
    let names = ["Sam", "Kim", "McDonald", "Mary Ann", "Will"].map(name).into();
    understand(line, &Expectation { names, ..Expectation::default() })
}

/// Each of some lines, which are set apart by "|", means its command.
pub fn assert_all_mean(table: &[(Command, &str)]) {
    let lines = table.iter().flat_map(|(command, lines)| lines.split('|').map(move |line| (*command, line)));
    let wrong = lines.filter(|(command, line)| understood(line) != Understanding::Sure(*command));
    let wrong: Vec<String> = wrong.map(|(_, line)| format!("{line}: {:?}", understood(line))).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

pub fn assert_none_is(lines: &str, is_wrong: impl Fn(Command) -> bool) {
    for line in lines.split('|') {
        let commands = match understood(line) {
            Understanding::Sure(command) => vec![command],
            Understanding::Several(commands) => commands,
            Understanding::Partly(doubt) => Vec::from_iter(doubt.guess),
            _ => Vec::new(),
        };
        assert!(!commands.iter().copied().any(&is_wrong), "{line}: {commands:?}");
    }
}

#[test]
fn the_player_who_is_named_is_the_one_who_acts() {
    let (white, black, named) = (Who::Side(White), Who::Side(Black), |text| Who::Named(name(text)));
    assert_all_mean(&[
        (Command::By(white, SideAct::Resign), "white resigns|OK, White gives up.|white wants to resign the game"),
        (Command::By(black, SideAct::Resign), "resign for black|I resign as Black|could you resign for black?"),
        (Command::By(named("Kim"), SideAct::Resign), "Kim resigns|KIM RESIGNS|resign for kim please"),
        (Command::By(named("Mary Ann"), SideAct::Resign), "mary ann resigns"),
        (Command::By(named("Bix"), SideAct::Resign), "Bix gives up"),
        (Command::By(Who::Computer, SideAct::Resign), "the computer gives up"),
        (Command::By(black, SideAct::Draw), "black offers a draw|offer white a draw|offer a draw for black"),
        (Command::By(white, SideAct::TakeBack), "white takes back|take back white's move|undo for white"),
        (Command::By(white, SideAct::Pause), "white pauses the game|white needs a break"),
        (Command::By(black, SideAct::Yes), "black accepts|black accepts the draw|yes for black"),
        (Command::By(named("Will"), SideAct::Yes), "will agrees"),
        (Command::By(named("Sam"), SideAct::No), "Sam declines|sam says no|Sam does not accept"),
        (Command::Resign, "I resign|I give up|white flag|resign for me"),
        (Command::Draw, "I offer Kim a draw|offer the computer a draw"),
        (Command::TakeBack, "take back my move"),
    ]);
}

#[test]
fn talk_of_a_player_acts_for_nobody() {
    assert_none_is(
        "did white resign?|white resigns?|white should resign|white never resigns|if black resigns|Kim resigned|\
        white resigns tomorrow|I think black gives up|white resigns, he says|my opponent gives up|give up my seat to Bix|\
        take back white's last two moves|Kim gives up too|black is offering you a draw|he resigns|queen offers a draw|nobody accepts",
        |command| !command.is_query(),
    );
}

#[test]
fn cancelling_and_leaving_have_their_own_commands() {
    assert_all_mean(&[
        (Command::Cancel, "cancel|cancel that|no, cancel it|cancel the seek|stop looking"),
        (Command::No, "no|neither|never mind"),
        (Command::Leave, "back to the game|go back to my game|leave the puzzle|stop the puzzles|close the replay"),
        (Command::Leave, "I am done with puzzles|no more puzzles, thanks|can we go back to the game?"),
        (Command::LeaveSeat, "leave my seat|give up my seat|I give up my seat|I'd like to give up my seat now"),
        (Command::Guest(Whose::Mine), "I am a guest|I'm just a guest|play as a guest"),
        (Command::Guest(Whose::Side(Black)), "a guest plays black|guest plays black|black is a guest"),
    ]);
    assert_eq!((Command::Cancel.name(), Command::Cancel.is_answer()), ("no", true));
}

#[test]
fn a_name_is_known_in_any_case_or_spelt_out() {
    let mine = |text| Command::Name(Whose::Mine, name(text));
    assert_all_mean(&[
        (mine("Sam"), "this is Sam|this is sam|THIS IS SAM|Sam here|hi, it's sam here|I am sam|my name is S-A-M"),
        (mine("McDonald"), "this is mcdonald|my name is MCDONALD|my name is spelt m c d o n a l d"),
        (mine("Will"), "this is will"),
        (mine("Kim"), "my name is spelt k i m|this is kilo india mike|my name is Kym, spelled K, I, M."),
        (mine("Max"), "this is mike alpha x-ray|my name is m a x"),
        (mine("Anna"), "this is anna|my name is spelt a double n a"),
        (mine("Jo"), "my name is j o|this is juliet oscar"),
        (mine("Bix"), "this is Bix|my name is bix"),
        (Command::Name(Whose::Side(White), name("Sam")), "sierra alpha mike plays white|white is sam"),
        (Command::Name(Whose::Side(Black), name("Kim")), "Kim plays black|this is Kim, playing black"),
        (Command::Name(Whose::Side(Black), name("Kim")), "I'm Kim and I play black|kim is playing black"),
    ]);
    for first_name in first_names() {
        assert_eq!(parse(&format!("this is {first_name}")), Some(mine(first_name)));
    }
}

#[test]
fn talk_makes_no_player() {
    assert_none_is(
        "This is great|this is hard|this is Check|this is Hard|this is ridiculous|THIS IS RIDICULOUS|This Is Silly|\
        this is o k|this is e4|this is a draw|Wait here|Look here|is this Sam?|this is Sam's|my name is spelt|\
        this is not Sam|this is Stockfish|it is cold in here|this is Checkmate|I am a beginner",
        |command| matches!(command, Command::Name(..) | Command::Guest(_)),
    );
}
