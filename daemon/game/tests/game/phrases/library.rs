//! The words for stored games.

use cyberchess_game::catalogue::Fortune;
use cyberchess_game::command::{Command, Day, Intent, Recorded, Wanted, Who};
use cyberchess_game::words::parse;
use shakmaty::Color;

use super::players::{assert_all_mean, assert_none_is, name};

#[derive(Clone, Copy, Default)]
struct Games {
    player: Option<Who>,
    opponent: Option<Who>,
    side: Option<Color>,
    fortune: Option<Fortune>,
    day: Option<Day>,
}

impl Games {
    fn asked(self, intent: Intent, only_latest: bool) -> Command {
        let Self { player, opponent, side, fortune, day } = self;
        Command::Games(intent, Wanted::Described { player, opponent, side, fortune, day, only_latest })
    }

    fn all(self, intent: Intent) -> Command {
        self.asked(intent, false)
    }

    fn latest(self, intent: Intent) -> Command {
        self.asked(intent, true)
    }
}

#[test]
fn games_are_described_by_players_sides_results_and_days() {
    use Intent::{Delete, Find, Replay, Resume, Review, Score};
    let (any, named) = (Games::default(), |text| Some(Who::Named(name(text))));
    let (mine, sams) = (Games { player: Some(Who::Me), ..any }, Games { player: named("Sam"), ..any });
    let (with_kim, lost) = (Games { opponent: named("Kim"), ..mine }, Some(Fortune::Lost));
    let yesterdays = Games { day: Some(Day::DaysAgo(1)), ..any };
    assert_all_mean(&[
        (with_kim.latest(Find), "my last game against Kim|find my latest game with kim|when was my last game vs Kim?"),
        (with_kim.all(Find), "my games against Kim|show me the games I played against Kim|games between me and Kim"),
        (with_kim.all(Score), "my score against Kim|what's my record against Kim?|how have I done against Kim"),
        (with_kim.latest(Replay), "replay my last game against Kim|could you show me my game against Kim?"),
        (with_kim.latest(Resume), "resume my game against Kim|let's continue my last game against Kim"),
        (with_kim.latest(Review), "review my last game against Kim"),
        (with_kim.latest(Delete), "delete my last game against Kim"),
        (Games { fortune: lost, ..with_kim }.all(Find), "my losses against Kim|which games did I lose to Kim"),
        (Games { fortune: lost, side: Some(Color::Black), ..mine }.all(Find), "the games I lost as Black"),
        (Games { fortune: Some(Fortune::Unfinished), ..mine }.all(Find), "my unfinished games"),
        (Games { opponent: Some(Who::Computer), ..mine }.all(Find), "my games against the computer"),
        (Games { opponent: named("Magnus Carlsen"), ..mine }.all(Find), "my games against Magnus Carlsen"),
        (Games { day: Some(Day::LastWeek), ..mine }.all(Find), "my games from last week|the games I played last week"),
        (Games { day: Some(Day::Weekday(4)), ..any }.latest(Find), "Friday's game|the game on friday"),
        (Games { day: Some(Day::DaysAgo(3)), ..any }.latest(Find), "the game from three days ago"),
        (yesterdays.latest(Find), "yesterday's game|the game we played yesterday"),
        (yesterdays.latest(Replay), "show me yesterday's game|replay yesterdays game"),
        (sams.all(Find), "Sam's games|list sams games|all of Sam’s games"),
        (Games { opponent: named("Kim"), ..sams }.all(Score), "Sam's score against Kim"),
        (Games { player: named("Bix"), ..any }.all(Find), "Bix's games"),
        (mine.all(Find), "list my games|all my games|how many games have I played"),
        (mine.all(Score), "my score|what is my score"),
        (mine.latest(Resume), "resume my last game"),
        (any.all(Find), "list all games|list the games"),
    ]);
}

#[test]
fn a_game_is_asked_for_by_its_number_or_as_the_one_just_found() {
    assert_all_mean(&[
        (Command::Games(Intent::Replay, Wanted::Number(12)), "replay game twelve|show me game #12"),
        (Command::Games(Intent::Replay, Wanted::Number(2_021)), "replay game two thousand and twenty-one"),
        (Command::Games(Intent::Resume, Wanted::Number(3)), "resume game three|continue game number 3"),
        (Command::Games(Intent::Delete, Wanted::Number(12)), "delete game twelve"),
        (Command::Games(Intent::Delete, Wanted::Slot(2)), "delete slot two|erase saved game 2"),
        (Command::Games(Intent::Replay, Wanted::Mentioned), "replay it|replay that game"),
        (Command::Games(Intent::Resume, Wanted::Mentioned), "resume that game|resume it"),
    ]);
}

#[test]
fn words_that_are_not_about_the_library_keep_their_meaning() {
    assert_all_mean(&[
        (Command::MyGames, "my games|my games please|list my lichess games"),
        (Command::Continue, "resume|resume the game|continue my game"),
        (Command::Load(Some(3)), "load game 3"),
        (Command::Load(None), "load my last game"),
        (Command::Review(Recorded::Archived(3)), "review game 3"),
        (Command::Review(Recorded::Latest), "review my last game|review the game"),
        (parse("play the computer").unwrap(), "a game against the computer|game against the computer"),
        (parse("who is ahead in material").unwrap(), "what is the score"),
    ]);
}

#[test]
fn a_request_with_words_left_over_is_not_carried_out_in_part() {
    assert_none_is(
        "delete game twelve and thirteen|do not delete game twelve|delete game twelve?|should I delete game 12|\
        my last game against Kim was awful|my games against Kim and Sam|review my last game against Kim in Paris|\
        the games I lost as black as white|delete game 99999999999|yesterday's game was fun|the draw|white wins",
        |command| matches!(command, Command::Games(..) | Command::Review(_) | Command::MyGames),
    );
}

#[test]
fn the_librarys_codes_mean_their_words() {
    for (code, line) in [
        ("replay:12", "replay game 12"),
        ("resume:3", "resume game 3"),
        ("delete:12", "delete game 12"),
        ("delete-slot:2", "delete slot 2"),
        ("find-games", "list all games"),
        ("score", "my score"),
    ] {
        let command = parse(line).unwrap();
        assert_eq!((Command::from_code(code), command.code().as_deref()), (Some(command), Some(code)));
    }
}
