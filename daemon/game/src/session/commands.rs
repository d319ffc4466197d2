//! Sends each command to its rule.

use shakmaty::{Color, Position};

use super::questions::Question;
use super::{Answer, Purpose, Refusal, RefusalKind, Session};
use crate::remote::Act;
use crate::rules;
use crate::words::{self, Command};

const HELP: &str = "Say a move, such as \"knight b1 to c3\", \"e4\" or \"castle kingside\". You can also say \"show\" and a \
    square, \"repeat\", \"stop\", \"take back\", \"draw\", \"pause game\", \"resign\", \"new game\" or \"more help\".";
const MORE_HELP: &str = "Ask \"what is on e4\", \"where are my knights\", \"read the board\", \"last moves\" or \"time left\". \
    Alone, say \"play the computer, level three\", \"hint\" or \"seek a game\". \
    Say \"let me feel\" before you touch the pieces. Say \"save game\", \"load game\", \"end game\" or \"switch off\". \
    To change me, say \"speak faster\", \"speak louder\", \"use NATO words\", \"always confirm\" or \"white team green\".";

pub fn understand(line: &str) -> Result<Command, Refusal> {
    words::parse(line).ok_or_else(|| {
        let shown: String = line.trim().chars().filter(|letter| !letter.is_control()).take(40).collect();
        let reason = format!("I do not understand \"{shown}\". Say a move such as \"knight b1 to c3\", or \"help\".");
        Refusal::new(RefusalKind::NotUnderstood, reason)
    })
}

impl Session {
    /// `by` is the player who said it, where that is known. Otherwise it is taken to be the one who has the move.
    pub(super) fn obey(&mut self, command: Command, by: Option<Color>) -> Answer {
        if command == Command::Stop {
            self.stop();
            return Ok(());
        }
        if self.asleep && command == Command::Continue {
            self.wake_and_greet();
            return Ok(());
        }
        self.wake();
        self.settle_touches();
        if let Some(slot) = self.slot_named_by(command) {
            return self.answer(Command::Number(slot, None));
        }
        let speaker = self.lone_side().or(by).unwrap_or(self.game.position().turn());
        let (is_online, is_review) = (self.online.game.is_some(), self.review.is_some());
        match command {
            Command::Move(request) => match request.names_a_piece(self.game.position()) {
                Some(square) => self.show_moves(square)?,
                None => self.request_move(request)?,
            },
            Command::Yes
            | Command::No
            | Command::Choose(_)
            | Command::Piece(_)
            | Command::Number(..)
            | Command::ClockKind(_) => self.answer(command)?,

            Command::Stop => {}
            Command::Continue => self.go_on()?,
            Command::NewGame => self.request_new_game(speaker)?,
            Command::Resign => self.require_game().map(|()| self.ask(Question::Resign { asked: speaker }))?,
            Command::Draw => self.offer_draw(speaker)?,
            Command::EndGame => {
                self.require_game().map(|()| self.ask(Question::EndGame { asked: self.consenting(speaker) }))?
            }
            Command::TakeBack if is_online => {
                self.act(Act::TakeBack(true));
                self.reply("I have asked your opponent to take back a move.");
            }
            Command::Back => self.step_back()?,
            Command::TakeBack if is_review => self.step_back()?,
            Command::TakeBack => self.ask_to_take_back(self.lone_side().or(by))?,
            Command::Pause if is_review => self.run_review(false)?,
            Command::Pause | Command::SwitchOff => self.request_rest(speaker, command == Command::SwitchOff)?,
            Command::Next => self.step_forward()?,
            Command::PlayFromHere => self.play_from_here()?,

            Command::Computer(seating, level) => self.seat_engine(seating, level, speaker)?,
            Command::Hint => self.request_hint()?,
            Command::Online(rival) => self.look_for(rival)?,

            Command::Save(slot) => self.save(slot, false)?,
            Command::SaveAs => self.browse(Purpose::Save),
            Command::Load(None) => self.browse(Purpose::Load),
            Command::Load(Some(slot)) => self.request_load(slot, speaker)?,

            Command::FixIt => self.fix_table()?,
            Command::PlayOn => self.play_on()?,
            Command::Ignore(square) => self.ignore(square),
            Command::IgnoreNothing => self.ignore_nothing(),
            Command::Feel => self.let_feel(),

            Command::Show(square) => self.show_moves(square)?,
            Command::What(square) => self.say_what_is_on(square),
            Command::Where(whose, role) => self.say_where(whose, role, speaker),
            Command::ReadBoard => self.read_board(),
            Command::LastMoves => self.say_last_moves(),
            Command::TimeLeft => self.say_time_left(),
            Command::Repeat => self.reply(self.last_said.clone()),
            Command::Help => self.reply(HELP),
            Command::MoreHelp => self.reply(MORE_HELP),

            Command::Clock(control) => self.choose_clock(control)?,
            Command::Set(preference) => self.prefer(preference),
        }
        Ok(())
    }

    /// A command from someone who saw the position `fen`, and may speak for only one side.
    pub(super) fn obey_from_afar(&mut self, fen: &str, by: Option<Color>, command: Command) -> Answer {
        if command != Command::Stop {
            // A hand may have moved, with the reeds still settling.
            self.settle_touches();
        }
        match command {
            Command::Stop => {}
            _ if !fen.is_empty() && fen != rules::fen(self.game.position()) => {
                return Err(Refusal::new(
                    RefusalKind::Stale,
                    format!("The position has changed. {}", self.whose_move()),
                ));
            }
            Command::Move(_) if by == Some(!self.game.position().turn()) && self.require_game().is_ok() => {
                return Err(self.out_of_turn());
            }
            answer if answer.is_answer() => self.require_addressee(by)?,
            _ => {}
        }
        self.obey(command, by)
    }

    fn offer_draw(&mut self, speaker: Color) -> Answer {
        self.require_game()?;
        if self.online.game.is_some() {
            self.act(Act::Draw(true));
            self.reply("I have offered a draw.");
        } else if let Some(reason) = self.game.claimable_draw() {
            self.ask(Question::Claim(reason));
        } else if self.is_engine(!speaker) {
            self.offer_engine_a_draw();
        } else {
            self.ask(Question::Draw { asked: !speaker });
        }
        Ok(())
    }

    /// The move to undo is the speaker's last, or the very last if there is no telling who spoke.
    fn ask_to_take_back(&mut self, by: Option<Color>) -> Answer {
        let mover = self.game.position().turn();
        let (plies, speaker) = if by == Some(mover) { (2, mover) } else { (1, !mover) };
        if self.game.played().len() < plies {
            return Err(Refusal::not_now("There is no move to take back."));
        }
        self.ask(Question::TakeBack { asked: self.consenting(speaker), plies });
        Ok(())
    }
}
