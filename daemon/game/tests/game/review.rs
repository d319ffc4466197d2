use cyberchess_game::io::Call;
use cyberchess_game::pgn;

use crate::harness::Table;

fn reviewing() -> Table {
    let text = "[FEN \"4k3/3p4/8/8/4P3/8/8/4K3 b - - 0 1\"]\n1... d5 2. exd5 Kd7 *";
    let (game, mut table) = (pgn::games(text.as_bytes()).next().unwrap().unwrap(), Table::standard());
    table.feed(crate::origins::call(Call::Show(game.game().into())));
    table.after(0.0);
    table
}

#[test]
fn a_recorded_game_is_stepped_through_and_taken_over() {
    let mut table = reviewing();
    assert_eq!(table.say("back"), "This is the first position.");
    assert_eq!(table.play("next next"), "White pawn e4 takes pawn on d5.");
    assert_eq!(table.say("back"), "Taken back: white pawn e4 takes pawn on d5. White to move.");
    assert!(table.shows_game() && table.say("e5").starts_with("This is a recorded game."));
    assert_eq!(table.say("play from here"), "The game is yours. White to move.");
    table.say("e5");
    assert!(table.history() == "d5 e5" && table.shows_game());
}

#[test]
fn it_plays_by_itself_until_it_is_paused_or_over() {
    let mut table = reviewing();
    table.say("continue");
    assert_eq!(table.after(2.0), "Black pawn d7 to d5.");
    table.say("pause");
    assert_eq!(table.after(60.0), "");
    table.say("continue");
    let rest = [(); 4].map(|()| table.after(2.0));
    assert_eq!(rest[1..], ["Black king e8 to d7.", "That was the last move.", ""]);
}
