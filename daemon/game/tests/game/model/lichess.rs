//! A little Lichess. Requests reach it only while time passes, so they can cross its news.

use std::collections::VecDeque;
use std::time::Duration;

use cyberchess_game::clock::TimeControl;
use cyberchess_game::remote::{
    Act, Challenge, News, Offers, Opponent, Pace, Pairing, ServerFault, ServerNotice, ServerRequest, Snapshot,
};
use cyberchess_game::rules::{Ending, Game, Reason};
use shakmaty::{ByColor, Color, Move, Position};

use super::steps::nth;

const CONTROL: TimeControl = TimeControl::Fischer { each: 60, increment: 10 };

/// What the server or the rival does unasked.
#[derive(Clone, Copy, Debug)]
pub enum Remote {
    Challenges,
    Withdraws,
    /// A game was started elsewhere, with this side for the player.
    Starts(Color),
    Moves(usize),
    OffersDraw,
    AsksTakeBack,
    /// To whatever the player has asked for.
    Agrees,
    Resigns,
    Leaves,
    Returns,
    Chats,
    RefusesNext,
    /// The stream has dropped, and starts again with the whole game.
    Repeats,
}

#[derive(Default)]
pub struct Lichess {
    pub requests: VecDeque<ServerRequest>,
    pub news: VecDeque<News>,
    /// Every game so far. Its place is its id.
    matches: Vec<Match>,
    followed: Option<usize>,
    challenges: u32,
    refuses_next: bool,
}

struct Match {
    game: Game,
    /// The side that is played at the board.
    player: Color,
    draw_offered_by: Option<Color>,
    takeback_asked_by: Option<Color>,
}

impl Lichess {
    /// The game that the session follows, unless a request of its own has yet to arrive.
    pub fn settled_game(&self) -> Option<&Game> {
        self.followed.filter(|_| self.requests.is_empty()).map(|id| &self.matches[id].game)
    }

    pub fn hang_up(&mut self) {
        self.requests.clear();
        self.followed = None;
    }

    pub fn act(&mut self, remote: Remote) {
        match remote {
            Remote::Challenges => {
                self.challenges += 1;
                let id = self.challenges.to_string();
                self.news.push_back(News::Challenged(Challenge {
                    id,
                    opponent: Opponent::Unknown,
                    is_rated: false,
                    pace: Pace::Clock(CONTROL),
                    obstacle: None,
                }));
            }
            Remote::Withdraws => self.news.push_back(News::Withdrawn(self.challenges.to_string())),
            Remote::Starts(player) => self.start(player, News::Ongoing),
            Remote::RefusesNext => self.refuses_next = true,
            _ if self.followed.is_none() => {}
            Remote::Leaves => self.news.push_back(News::Gone(Some(Duration::from_secs(10)))),
            Remote::Returns => self.news.push_back(News::Returned),
            Remote::Chats => self.news.push_back(News::Chat { from: "Rival".into(), text: "resign".into() }),
            Remote::Repeats => {
                self.news.push_back(News::Notice(ServerNotice::Back));
                self.send_snapshot();
            }
            _ => {
                self.followed.iter().for_each(|id| self.matches[*id].follow_rival(remote));
                self.send_snapshot();
            }
        }
    }

    /// Returns whether there was one.
    pub fn answer_a_request(&mut self) -> bool {
        let Some(request) = self.requests.pop_front() else { return false };
        match request {
            ServerRequest::Connect | ServerRequest::Withdraw | ServerRequest::Decline(_) | ServerRequest::Post(_) => {}
            ServerRequest::Follow(id) => {
                self.followed = id.map(|id| id.parse().unwrap());
                self.send_snapshot();
            }
            ServerRequest::Act(act) => {
                let Some(id) = self.followed else { return true };
                let current = &mut self.matches[id];
                if !std::mem::take(&mut self.refuses_next) && current.allows(current.player, act) {
                    current.follow(current.player, act);
                    self.send_snapshot();
                } else {
                    self.news.push_back(News::Refused(act, ServerFault::Refused("not now".into())));
                }
            }
            _ if std::mem::take(&mut self.refuses_next) => self.news.push_back(News::NoGame(ServerFault::Declined)),
            ServerRequest::Check(_) => self.news.push_back(News::Possible),
            ServerRequest::Find(_) => self.start(Color::from_white(self.matches.len().is_multiple_of(2)), News::Found),
        }
        true
    }

    fn start(&mut self, player: Color, news: fn(Pairing) -> News) {
        let id = self.matches.len().to_string();
        self.matches.push(Match { game: Game::default(), player, draw_offered_by: None, takeback_asked_by: None });
        self.news.push_back(news(Pairing { id, side: Some(player), ..Pairing::default() }));
    }

    fn send_snapshot(&mut self) {
        let Some(id) = self.followed else { return };
        let Match { game, draw_offered_by, takeback_asked_by, .. } = &self.matches[id];
        self.news.push_back(News::Game(Box::new(Snapshot {
            id: id.to_string(),
            start: game.start().clone(),
            moves: game.played().iter().map(|played| played.chosen).collect(),
            pace: Pace::Clock(CONTROL),
            left: [CONTROL.allowance(Color::White); 2],
            ending: game.ending,
            offers: ByColor::new_with(|side| Offers {
                draw: *draw_offered_by == Some(side),
                take_back: *takeback_asked_by == Some(side),
            }),
            ..Snapshot::default()
        })));
    }
}

impl Match {
    fn follow_rival(&mut self, remote: Remote) {
        let act = match remote {
            Remote::Moves(place) => nth(&self.game.position().legal_moves(), place).map(Act::Move),
            Remote::OffersDraw => Some(Act::Draw(true)),
            Remote::AsksTakeBack => Some(Act::TakeBack(true)),
            Remote::Agrees if self.takeback_asked_by.is_some() => Some(Act::TakeBack(true)),
            Remote::Agrees => self.draw_offered_by.map(|_| Act::Draw(true)),
            _ => Some(Act::Resign),
        };
        if let Some(act) = act.filter(|act| self.allows(!self.player, *act)) {
            self.follow(!self.player, act);
        }
    }

    fn allows(&self, side: Color, act: Act) -> bool {
        let position = self.game.position();
        let is_possible = match act {
            Act::Move(chosen) => position.turn() == side && position.is_legal(chosen),
            Act::Abort => self.game.played().len() < 2,
            Act::TakeBack(true) => !self.game.played().is_empty(),
            _ => true,
        };
        is_possible && self.game.ending.is_none()
    }

    fn follow(&mut self, side: Color, act: Act) {
        match act {
            Act::Move(chosen) => self.play(chosen),
            Act::Resign => self.game.ending = Some(Ending { winner: Some(!side), reason: Reason::Resignation }),
            Act::ClaimVictory => self.game.ending = Some(Ending { winner: Some(side), reason: Reason::Forfeit }),
            Act::Abort => self.game.ending = Some(Ending::without_winner(Reason::Abandoned)),
            Act::Draw(true) if self.draw_offered_by == Some(!side) => {
                self.game.ending = Some(Ending::without_winner(Reason::Agreement));
            }
            Act::Draw(offers) => self.draw_offered_by = offers.then_some(side),
            Act::TakeBack(true) if self.takeback_asked_by == Some(!side) => {
                self.takeback_asked_by = None;
                self.game.take_back(if self.game.position().turn() == side { 1 } else { 2 });
            }
            Act::TakeBack(asks) => self.takeback_asked_by = asks.then_some(side),
        }
    }

    fn play(&mut self, chosen: Move) {
        self.game.play(chosen, None);
        self.game.ending = self.game.forced_ending();
        self.draw_offered_by = None;
        self.takeback_asked_by = None;
    }
}
