//! Answers to a player's questions, and settings that have been changed.

use itertools::Itertools;
use shakmaty::{Board, Color, Move, Piece, Role, Square};

use super::terms::duration;
use crate::command::Preference;
use crate::english::GRAMMAR;
use crate::english::guide::basics;
use crate::english::names::{list, piece, role, side};
use crate::message::{Message, Report, SettingMessage};
use crate::rules::ends;
use crate::settings::{Confirm, Delivery, Pace, Spelling, WakeWord};

impl Message for Report<'_> {
    fn words(&self, spelling: Spelling) -> String {
        match *self {
            Self::MovesOf(mover, at, moves) => {
                format!("The {} on {} {}.", piece(mover), spelling.square(at), reach(moves, spelling))
            }
            Self::PieceOn(at, Some(found)) => format!("There is a {} on {}.", piece(found), spelling.square(at)),
            Self::PieceOn(at, None) => format!("There is no piece on {}.", spelling.square(at)),
            Self::PlacesOf(kind, board) => {
                let places = places_of(kind, board, spelling).unwrap_or(format!("no {}", role(kind.role)));
                format!("{} has {places}.", side(kind.color))
            }
            Self::AllPieces(owner, board) => {
                let mut kinds =
                    Role::ALL.into_iter().rev().filter_map(|kind| places_of(kind.of(owner), board, spelling));
                format!("{} has {}.", side(owner), kinds.join("; "))
            }
            Self::LastMoves(ref moves) if moves.is_empty() => "No move has been made.".into(),
            Self::LastMoves(ref moves) => {
                moves.iter().map(|(mover, chosen)| spelling.announcement(*mover, *chosen)).join(" ")
            }
            Self::TimeLeft(None) => "There is no clock in this game.".into(),
            Self::TimeLeft(Some(clock)) if clock.is_shared() => {
                format!("The game has {} left.", duration(clock.left(Color::White)))
            }
            Self::TimeLeft(Some(clock)) => {
                let [white, black] = [Color::White, Color::Black].map(|owner| duration(clock.left(owner)));
                format!("White has {white}. Black has {black}.")
            }
            Self::Again(words) => words.into(),
            Self::ThereIsMore => "Say \"continue\" for more.".into(),
            Self::Help(example) => {
                let example = example.map(|example| format!(", such as \"{}\"", spelling.chess_move(example)));
                let phrases = list(basics().map(quoted), "or");
                format!("Say a move{}, in your own words. You can also say {phrases}.", example.unwrap_or_default())
            }
            Self::Topic(topic, phrases) => format!("{topic}: say {}.", list(phrases.iter().copied().map(quoted), "or")),
        }
    }
}

fn quoted(phrase: &str) -> String {
    format!("\"{phrase}\"")
}

/// "can go to a3 or a4, and take on b3".
fn reach(moves: &[Move], spelling: Spelling) -> String {
    let targets = |moves: &[Move]| list(moves.iter().map(|legal| spelling.square(ends(*legal).1)), "or");
    let (captures, quiet): (Vec<Move>, Vec<Move>) = moves.iter().partition(|legal| legal.is_capture());
    match (&quiet[..], &captures[..]) {
        ([], []) => "cannot move".into(),
        (quiet, []) => format!("can go to {}", targets(quiet)),
        ([], captures) => format!("can take on {}", targets(captures)),
        (quiet, captures) => format!("can go to {}, and take on {}", targets(quiet), targets(captures)),
    }
}

/// "knights on b1 and g1".
fn places_of(kind: Piece, board: &Board, spelling: Spelling) -> Option<String> {
    let squares = board.by_piece(kind).into_iter().sorted_by_key(|square| square.coords());
    let places = list(squares.map(|square| spelling.square(square)), "and");
    match board.by_piece(kind).count() {
        0 => None,
        1 => Some(format!("a {} on {places}", role(kind.role))),
        _ => Some(format!("{}s on {places}", role(kind.role))),
    }
}

impl Message for SettingMessage {
    fn words(&self, _: Spelling) -> String {
        match *self {
            Self::Changed(preference, delivery, None) => changed(preference, delivery),
            Self::Changed(preference, delivery, Some(owner)) => {
                format!("{} That is for {}.", changed(preference, delivery), owner.as_str())
            }
            Self::Flipped => {
                "I have turned the board round on your screen, if you have one. To change colours, say \"swap sides\"."
                    .into()
            }
            Self::NotListening => "I will not listen until you say \"start listening\".".into(),
            Self::Listening => "I am listening.".into(),
            Self::WakeWords => format!(
                "My wake word can be {}. Say \"your wake word is\", and one of those.",
                list(GRAMMAR.rule("wake-name").runs().into_iter().map(String::from), "or")
            ),
        }
    }
}

fn changed(preference: Preference, Delivery { rate, volume }: Delivery) -> String {
    match preference {
        Preference::Confirm(Confirm::Always) => "I will ask about every spoken move.".into(),
        Preference::Confirm(Confirm::Unsure) => "I will ask only when I am unsure.".into(),
        Preference::Pace(Pace::Slow) => {
            "I will wait longer for you to finish. \"I speak normally\" undoes that.".into()
        }
        Preference::Pace(Pace::Usual) => "I will wait the usual time for you to finish.".into(),
        Preference::WakeWord(WakeWord::Word(word)) => {
            format!("Say \"{}\" before each move and command. \"No wake word\" undoes that.", word.as_str())
        }
        Preference::WakeWord(WakeWord::Nothing) => "You need no wake word.".into(),
        Preference::Spelling(spelling) => format!("I will say squares as in {}.", spelling.square(Square::B1)),
        Preference::Coach(true) => "The coach is on. I will ask before I play a blunder for you.".into(),
        Preference::Coach(false) => "The coach is off.".into(),
        Preference::FollowResults(false) => "The computer's level will stay as it is.".into(),
        Preference::FollowResults(true) => {
            "The computer's level will go up when you beat it, and down when you lose.".into()
        }
        Preference::Faster => format!("Faster: {rate} words a minute."),
        Preference::Slower => format!("Slower: {rate} words a minute."),
        Preference::Louder => format!("Louder: volume {volume} per cent."),
        Preference::Quieter => format!("Quieter: volume {volume} per cent."),
        Preference::TeamColour(team, colour) => {
            format!("{}'s colour is {}.", side(team), colour.name().unwrap_or("changed"))
        }
    }
}
