//! Builds commands from the facts of a reading. A rule that has no facts needs nothing here, as its name is its code.

use itertools::Itertools;
use shakmaty::{ByRole, Chess, Color, File, Move, Position, Rank, Square};

use super::clocks::{self, seconds, time_control};
use super::moves::{self, among, file, rank, role, role_called, square, wing};
use super::{Expectation, people};
use crate::coach::PuzzleId;
use crate::command::{
    Activity, Command, Dictated, Intent, Preference, Query, Recorded, Rival, Seating, SideAct, Subject, Term, Who,
    Whose,
};
use crate::grammar::{Fact, Facts};
use crate::rules::{Aim, MoveRequest, Mover, PieceMove};
use crate::settings::{LEVELS, Name, WakeWord};

/// What a reading comes to.
#[derive(Clone, Debug, PartialEq)]
pub struct Meant {
    pub commands: Vec<Command>,
    /// Whether the words leave it open if that is wanted now.
    pub is_doubtful: bool,
    /// The rule of the first command.
    pub rule: String,
}

/// `None` unless every fact is used, and the commands make sense together.
pub fn meant(facts: &[Fact], expectation: &Expectation) -> Option<Meant> {
    let (mut commands, mut rules, mut is_doubtful) = (Vec::new(), Vec::new(), false);
    let is_small_talk =
        |fact: &&Fact| ["chatted", "piece-spoken-of"].iter().any(|flag| Facts::of(&[**fact]).flag(flag));
    let (small_talk, facts): (Vec<Fact>, Vec<Fact>) = facts.iter().partition(is_small_talk);
    for part in facts.chunk_by(|_, next| next.key.as_str() != "command") {
        let mut facts = Facts::of(part);
        let rule: String = facts.take("command")?;
        is_doubtful |= facts.flag("doubt");
        match rule.as_str() {
            "place" | "place-alone" | "clear" => {
                commands.extend(dictated(&mut facts)?.into_iter().map(Command::Dictate))
            }
            _ => commands.push(command(&rule, &mut facts, expectation)?),
        }
        rules.push(facts.are_used().then_some(rule)?);
    }
    let request = commands.iter().find_map(|command| command.request());
    // "Take it" is a move by itself, but among other words it may be about a biscuit.
    is_doubtful |= !small_talk.is_empty() && request.is_some_and(MoveRequest::names_nothing);
    // A bare square is a pawn's move, but not surely in "here comes the knight, f3".
    is_doubtful |= Facts::of(&small_talk).flag("piece-spoken-of")
        && request.is_some_and(|request| suits_a_piece_too(request, &expectation.position));
    is_doubtful |= request.is_some_and(|request| boasts_of_mate(request, &expectation.position));
    // A draw is offered with the move, whichever is said first.
    if let [Command::Draw, Command::Move(_)] = commands[..] {
        commands.reverse();
    }
    // Two moves in a row are a plan, or a line that is being worked out.
    let moves = commands.iter().filter(|command| command.request().is_some()).count();
    commands.dedup_by(|second, first| as_one(*first, *second).inspect(|both| *first = *both).is_some());
    let stands_alone = |command: &Command| matches!(command, Command::Wait | Command::Thanks | Command::Beyond(_));
    let is_sound = moves <= 1 && (commands.len() == 1 || !(is_doubtful || commands.iter().any(stands_alone)));
    is_sound.then_some(Meant { commands, is_doubtful, rule: rules.into_iter().next()? })
}

/// Whether a move is said to be mate, and is stalemate.
fn boasts_of_mate(request: MoveRequest, position: &Chess) -> bool {
    let is_stalemate = |chosen: Move| position.clone().play(chosen).is_ok_and(|after| after.is_stalemate());
    matches!(request, MoveRequest::Piece(named) if named.aims().contains(&Aim::Mate))
        && request.resolve(position).moves().into_iter().any(is_stalemate)
}

fn suits_a_piece_too(request: MoveRequest, position: &Chess) -> bool {
    let MoveRequest::Piece(bare @ PieceMove { mover: Mover::Unnamed, .. }) = request else { return false };
    let by_any = MoveRequest::Piece(PieceMove { mover: Mover::Any, ..bare }).resolve(position).moves();
    by_any.len() > request.resolve(position).moves().len()
}

/// Some commands only say another again, or complete it: "that's wrong, take it back".
fn as_one(first: Command, second: Command) -> Option<Command> {
    use Command::{
        Back, Easier, EndGame, Help, Hint, NewGame, Pause, Rematch, Repeat, Resign, TakeBack, TakeBackMoves, Wake,
        Wrong,
    };
    match (first, second) {
        (NewGame, Rematch)
        | (EndGame, NewGame | Rematch)
        | (Wrong, TakeBack | TakeBackMoves(_) | Back)
        | (Wake | Easier | Pause | EndGame, Resign)
        | (Resign, Command::By(_, SideAct::Resign))
        | (Help, Hint) => Some(second),
        (Resign, Wake | Easier | EndGame)
        | (Rematch, NewGame)
        | (TakeBack | TakeBackMoves(_), Wrong)
        | (Wrong, Command::TryAgain) => Some(first),
        (Command::Online(rival, None), Command::Clock(control)) => Some(Command::Online(rival, Some(control))),
        (Repeat, _) if second.is_query() => Some(second),
        (_, Repeat) if first.is_query() => Some(first),
        _ if first == second => Some(first),
        _ => None,
    }
}

fn command(rule: &str, facts: &mut Facts, expectation: &Expectation) -> Option<Command> {
    let position = &expectation.position;
    let games = |intent, facts: &mut Facts| Command::Games(intent, people::wanted(facts, expectation));
    Some(match rule {
        "move" => match (moves::request(facts, position)?, facts.flag("instead")) {
            ((request, None), true) => Command::Instead(request),
            ((request, None), false) => Command::Move(request),
            ((request, Some(side)), _) => Command::MoveFor(side, request),
        },
        "kind-chosen" => Command::Piece(role(facts, "role")?),
        "which" => Command::Which(moves::piece(facts, position)),
        "time" => match seconds(facts, "seconds")? {
            whole if whole % 60 == 0 => Command::Number(whole / 60, Some(60)),
            seconds => Command::Number(seconds, Some(1)),
        },
        "amount-given" => Command::Number(facts.take("number")?, None),

        "take-back" => {
            facts.take("moves").filter(|moves| *moves != 1).map_or(Command::TakeBack, Command::TakeBackMoves)
        }
        "save" => Command::Save(facts.take("slot")),
        "load" => Command::Load(facts.take("slot")),
        "clock" => Command::Clock(time_control(facts)?),
        "clock-in-periods" => Command::Clock(clocks::periods(facts)?),
        "unequal-clock" => clocks::unequal(facts)?,

        "computer" => Command::Computer(seating(facts), level(facts)),
        "play-as" => Command::PlayAs(facts.take("side")?),
        "name" => Command::Name(facts.take("side").unwrap_or(Whose::Mine), people::name(facts, expectation)?),
        "guest" => Command::Guest(facts.take("side").unwrap_or(Whose::Mine)),
        "for-a-side" => match (people::who(facts, "who", expectation)?, facts.take::<SideAct>("act")?) {
            (Who::Me, act) => act.command(),
            (who, act) => Command::By(who, act),
        },
        "seek" => Command::Online(Rival::Anyone, time_control(facts)),
        "challenge" => Command::Online(rival(facts)?, time_control(facts)),
        "challenge-correspondence" => Command::Correspond(rival(facts)?),

        "find-games" => games(Intent::Find, facts),
        "score" => games(Intent::Score, facts),
        "replay" => games(Intent::Replay, facts),
        "resume-game" => games(Intent::Resume, facts),
        "review-found" => games(Intent::Review, facts),
        "delete" => games(Intent::Delete, facts),
        "review" => {
            let by_number = facts.take("number").map(Recorded::Archived);
            Command::Review(by_number.or_else(|| facts.take("slot").map(Recorded::Slot)).unwrap_or(Recorded::Latest))
        }

        "puzzle" => Command::Begin(Activity::Puzzle(facts.take_with("id", PuzzleId::new))),
        "show-opening" => Command::Begin(Activity::ShowOpening(facts.take_with("name", Name::new)?)),
        "odds" => Command::Begin(odds(facts)),
        "chess960" => Command::Begin(Activity::Chess960(small_number(facts, "number"))),
        "amend" => Command::Dictate(Dictated::Amend(square(facts, "at")?)),
        "rights" => Command::Dictate(rights(facts)?),
        "done" => Command::Wake,
        "ignore" => Command::Ignore(square(facts, "at")?),
        "wake-word" => Command::Set(Preference::WakeWord(WakeWord::Word(facts.take_with("word", Name::new)?))),
        "team-colour" => Command::Set(Preference::TeamColour(
            facts.take("side")?,
            facts.take_with("colour", |name| name.to_lowercase().parse().ok())?,
        )),

        "show" => match subject(facts)? {
            Subject::Square(square) => Command::Show(square),
            piece => Command::Ask(Query::Moves(piece)),
        },
        "what-is-on" => Command::What(square(facts, "at")?),
        "where" => Command::Where(whose(facts), role(facts, "role")?),
        "legal-moves" if facts.flag("escape") => Command::Ask(Query::WaysOutOfCheck),
        "legal" => {
            let (request, side) = moves::request(facts, position)?;
            Command::Ask(Query::Legal(request, side.map_or_else(|| whose(facts), Whose::Side)))
        }
        _ => return Command::from_code(rule).or_else(|| query(rule, facts).map(Command::Ask)),
    })
}

fn query(rule: &str, facts: &mut Facts) -> Option<Query> {
    Some(match rule {
        "how-moves" => Query::HowItMoves(role(facts, "role")?),
        "explain" => Query::Explain(Term(facts.take("term")?)),
        "where-square" => Query::WhereSquare(square(facts, "at")?),
        "why-stuck" => Query::WhyStuck(subject(facts)?),
        "pinned" => Query::Pinned(subject(facts)?),
        "pawns" => Query::Pawns(facts.take("kind")?, whose(facts)),
        "pieces-of" => Query::Pieces(whose(facts)),
        "read-rank" => rank(facts, "rank").map_or_else(|| Query::BackRank(whose(facts)), Query::Rank),
        "read-file" => Query::File(file(facts, "file")?),
        "diagonal" => Query::Diagonal(square(facts, "from")?, square(facts, "to")?),
        "last-move-of" => Query::LastMove(whose(facts)),
        "numbered-move" => Query::Move(facts.take("number")?),
        "attackers" => Query::Attackers(subject(facts)?),
        "targets" => Query::Targets(subject(facts)?),
        "defenders" => Query::Defenders(subject(facts)?),
        "wards" => Query::Wards(subject(facts)?),
        "safety" => Query::Safety(subject(facts)?),
        "threatened" => Query::Threatened(facts.take("whose").unwrap_or(Whose::Mine)),
        "undefended" => Query::Undefended(facts.take("whose").unwrap_or(Whose::Mine)),
        "captures" => match facts.clone().take::<String>("role").or(facts.clone().take("at.file")) {
            Some(_) => Query::CapturesBy(subject(facts)?),
            None => Query::Captures(whose(facts)),
        },
        _ => return None,
    })
}

fn whose(facts: &mut Facts) -> Whose {
    facts.take("whose").unwrap_or(Whose::Both)
}

/// A square says it all, as the answer names what stands there.
fn subject(facts: &mut Facts) -> Option<Subject> {
    let (whose, role, among) = (whose(facts), role(facts, "role"), among(facts));
    match (file(facts, "at.file"), rank(facts, "at.rank")) {
        (Some(file), Some(rank)) => Some(Subject::Square(Square::from_coords(file, rank))),
        (file, _) => Some(Subject::Piece { whose, role: role?, file, among }),
    }
}

/// One that is too large becomes the largest, which its limit then refuses.
fn small_number(facts: &mut Facts, key: &str) -> Option<u16> {
    facts.take::<u32>(key).map(|number| number.try_into().unwrap_or(u16::MAX))
}

fn seating(facts: &mut Facts) -> Seating {
    let both = facts.remove("engine", "both").then_some(Seating::Both);
    both.or_else(|| facts.take("engine").map(Seating::Only)).unwrap_or(Seating::Opponent)
}

fn level(facts: &mut Facts) -> Option<u16> {
    let extreme = [("lowest", *LEVELS.start()), ("highest", *LEVELS.end())]
        .into_iter()
        .find(|(name, _)| facts.remove("level", name));
    extreme.map(|(_, level)| level).or_else(|| small_number(facts, "level"))
}

fn rival(facts: &mut Facts) -> Option<Rival> {
    if facts.remove("rival", "computer") {
        Some(Rival::Computer(level(facts)))
    } else {
        small_number(facts, "friend").map(Rival::Friend)
    }
}

fn odds(facts: &mut Facts) -> Activity {
    let mut given = ByRole::<u8>::default();
    for (key, count) in [("role", 1), ("pair", 2)] {
        facts.take_all::<String>(key).iter().filter_map(|name| role_called(name)).for_each(|role| given[role] += count);
    }
    Activity::Odds(whose(facts), given)
}

/// One step for each square. Without a piece, the squares are to be cleared.
fn dictated(facts: &mut Facts) -> Option<Vec<Dictated>> {
    let files = facts.take_all("at.file").into_iter().filter_map(File::from_char);
    let ranks = facts.take_all("at.rank").into_iter().filter_map(Rank::from_char);
    let squares = files.zip(ranks).map(|(file, rank)| Square::from_coords(file, rank)).collect_vec();
    let (side, role) = (facts.take("side"), role(facts, "role"));
    let step =
        |square: &Square| role.map_or(Dictated::Clear(Some(*square)), |role| Dictated::Place(side, role, *square));
    facts.take::<usize>("count").is_none_or(|count| count == squares.len()).then(|| squares.iter().map(step).collect())
}

fn rights(facts: &mut Facts) -> Option<Dictated> {
    let side: Option<Color> = facts.take("side");
    let viewer = side.unwrap_or(Color::White);
    Some(match wing(facts, "only", viewer) {
        Some(only) => Dictated::Castling { side, wing: Some(only.other()), is_allowed: false },
        None => Dictated::Castling { side, wing: wing(facts, "wing", viewer), is_allowed: facts.take("allowed")? },
    })
}
