//! Whose turn it is to speak. This takes what has been made of each utterance and when, and decides when to act on it.
//!
//! An utterance is read at its first pause, but the verdict is held back for as long as the speaker may go on. If they
//! do, the two parts are read again as one.

pub mod sequel;

use std::collections::VecDeque;
use std::time::Duration;

use cyberchess_game::io::Heard;
use cyberchess_game::settings::Pace;
use cyberchess_game::words::Understanding;

use crate::Verdict;

/// Speech that starts again within this time is the same utterance, whatever was made of its first part.
pub const SAME_UTTERANCE: Duration = Duration::from_millis(900);
/// Talk that is longer than this is not a misheard beginning.
const LONGEST_MISHEARD: Duration = Duration::from_secs(2);
/// The talk of so long ago counts as company, and so much of it as a conversation.
const COMPANY: Duration = Duration::from_secs(8);
const CONVERSATION: Duration = Duration::from_secs(3);
/// So many utterances are remembered for so long, in case one is said again.
const MOST_IGNORED: usize = 4;
const REPEATED_WITHIN: Duration = Duration::from_secs(30);
/// Talk with this probability of being a beginning is kept for so long, as the board has not asked for its rest.
const LIKE_A_BEGINNING: f32 = 0.05;
const UNANSWERED: Duration = Duration::from_secs(20);
/// A sound that goes on for longer is not waited out before the board speaks.
const LONGEST_FLOOR: Duration = Duration::from_secs(4);
/// In decibels. A voice that is so much fainter than another is someone else's.
const FURTHER: f32 = 10.0;

/// Whether more words are to be expected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    Finished,
    Doubtful,
    Unfinished,
}

impl Outlook {
    /// The silence after which the speaker has finished.
    fn wait(self, pace: Pace) -> Duration {
        Duration::from_millis(match (pace, self) {
            (Pace::Usual, Self::Finished) => 280,
            (Pace::Usual, Self::Doubtful) => 900,
            (Pace::Usual, Self::Unfinished) => 3_000,
            (Pace::Slow, Self::Finished) => 1_200,
            (Pace::Slow, Self::Doubtful) => 2_000,
            (Pace::Slow, Self::Unfinished) => 6_000,
        })
    }
}

/// When a voice was heard, from the start of the stream, and its peak in decibels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub start: Duration,
    pub end: Duration,
    pub level: f32,
}

impl Span {
    fn length(self) -> Duration {
        self.end.saturating_sub(self.start)
    }

    /// Whether it is loud enough to be the voice of `other`, and not someone further off.
    fn is_as_near_as(self, other: Self) -> bool {
        self.level > other.level - FURTHER
    }
}

/// An utterance, as far as it has got.
#[derive(Clone, Debug)]
pub struct Said {
    pub verdict: Verdict,
    pub outlook: Outlook,
    pub span: Span,
}

impl Said {
    /// When its sequel is no longer waited for.
    fn due(&self, pace: Pace) -> Duration {
        let is_unanswered = self.verdict.heard.is_none() && self.verdict.begun >= LIKE_A_BEGINNING;
        self.span.end + if is_unanswered { UNANSWERED } else { self.outlook.wait(pace) }
    }
}

/// What is made of an utterance at a pause.
#[derive(Clone, Debug)]
pub enum Reading {
    Fresh(Said),
    /// The verdict is on the utterance that was waiting and this one together.
    Sequel(Said),
}

#[derive(Default)]
#[expect(clippy::large_enum_variant, reason = "there is one for each microphone")]
enum Present {
    #[default]
    Quiet,
    Sounding(Span),
    Paused(Reading),
}

#[derive(Default)]
pub struct Turns {
    present: Present,
    /// The utterance before the present one, while a sequel may still come.
    waiting: Option<Said>,
    /// What has been taken for talk since the board was last spoken to, the oldest first.
    ignored: VecDeque<Said>,
    last_addressed: Option<Span>,
}

impl Turns {
    /// Takes note that a voice is sounding. What was made of it at an earlier pause no longer counts.
    pub fn sound(&mut self, span: Span) {
        self.present = Present::Sounding(span);
    }

    pub fn pause(&mut self, reading: Reading) {
        self.present = Present::Paused(reading);
    }

    /// Drops what has not been acted on.
    pub fn start_over(&mut self) {
        (self.present, self.waiting) = (Present::Quiet, None);
    }

    /// Whether no utterance is under way. One may still wait for its sequel.
    pub fn is_quiet(&self) -> bool {
        matches!(self.present, Present::Quiet)
    }

    /// The utterance that `span` may be the sequel of.
    pub fn before(&self, span: Span) -> Option<&Said> {
        self.waiting.as_ref().filter(|earlier| span.is_as_near_as(earlier.span) && earlier.span.is_as_near_as(span))
    }

    /// How much talk there has just been as near as `span`: from 0 to 1, which is a conversation.
    pub fn company(&self, span: Span) -> f32 {
        company(self.ignored.iter().map(|said| said.span), span)
    }

    /// Whether someone seems to be speaking to the board, so that it must not start to speak.
    pub fn player_has_the_floor(&self) -> bool {
        let is_a_players = |span: Span| {
            let is_near = self.last_addressed.is_none_or(|last| span.is_as_near_as(last));
            is_near && span.length() < LONGEST_FLOOR && self.company(span) < 1.0
        };
        let is_addressed = |said: &Said| said.verdict.heard.is_some();
        self.waiting.as_ref().is_some_and(is_addressed)
            || match &self.present {
                Present::Quiet => false,
                Present::Sounding(span) => is_a_players(*span),
                Present::Paused(Reading::Fresh(said) | Reading::Sequel(said)) => is_addressed(said),
            }
    }

    /// Lets time pass, and returns the verdicts that are now final.
    pub fn advance(&mut self, now: Duration, pace: Pace) -> Vec<Verdict> {
        let mut verdicts = Vec::new();
        let is_over = |said: &Said| now >= said.span.end + said.outlook.wait(pace).min(SAME_UTTERANCE);
        match std::mem::take(&mut self.present) {
            Present::Paused(Reading::Sequel(said)) if is_over(&said) => {
                self.waiting = None;
                verdicts.extend(self.settle(said));
            }
            Present::Paused(Reading::Fresh(said)) if is_over(&said) => verdicts.extend(self.settle(said)),
            under_way => self.present = under_way,
        }
        let may_be_its_sequel = match &self.present {
            Present::Quiet => false,
            Present::Sounding(span) | Present::Paused(Reading::Fresh(Said { span, .. })) => {
                self.before(*span).is_some()
            }
            Present::Paused(Reading::Sequel(_)) => true,
        };
        let is_due = |said: &mut Said| !may_be_its_sequel && now >= said.due(pace);
        verdicts.extend(self.waiting.take_if(is_due).and_then(|said| broken_off(said.verdict)));
        verdicts
    }

    /// At the end of a clip, a verdict for the board that still waits for a sequel.
    pub fn finish(&mut self) -> Option<Verdict> {
        self.present = Present::Quiet;
        self.waiting.take_if(|said| said.verdict.heard.is_some()).map(|said| said.verdict)
    }

    /// Takes an utterance that is over. Returns the verdict that this makes final, if there is one.
    fn settle(&mut self, mut said: Said) -> Option<Verdict> {
        self.ignored.retain(|earlier| said.span.start < earlier.span.end + REPEATED_WITHIN);
        if said.verdict.heard.is_none() && self.ignored.iter().any(|earlier| said.verdict.repeats(&earlier.verdict)) {
            said.verdict = said.verdict.taken_as_meant();
        }
        if said.verdict.heard.is_none() {
            return Some(self.pass_over(said));
        }
        self.ignored.clear();
        self.last_addressed = Some(said.span);
        // A whole command counts though another follows it. A beginning has been given up.
        let earlier = self.waiting.replace(said)?.verdict;
        (earlier.heard.is_some() && !earlier.is_a_beginning()).then_some(earlier)
    }

    fn pass_over(&mut self, talk: Said) -> Verdict {
        let verdict = Verdict { utterance: Vec::new(), ..talk.verdict.clone() };
        if self.ignored.len() == MOST_IGNORED {
            self.ignored.pop_front();
        }
        self.ignored.push_back(Said { verdict, ..talk });
        match &mut self.waiting {
            Some(earlier) if !talk.span.is_as_near_as(earlier.span) => {}
            // It may be the rest of a remark: "knight takes ... would be a mistake".
            Some(earlier) if earlier.verdict.heard.is_some() => earlier.verdict.doubt_its_move(),
            waiting => {
                let may_begin = talk.outlook == Outlook::Unfinished || talk.span.length() < LONGEST_MISHEARD;
                *waiting = may_begin.then(|| Said { outlook: Outlook::Unfinished, ..talk.clone() });
            }
        }
        talk.verdict
    }
}

/// How much of `talk` has just gone by as near as `span`: from 0 to 1, which is a conversation.
pub fn company(talk: impl Iterator<Item = Span>, span: Span) -> f32 {
    let recent = talk.filter(|talk| talk.is_as_near_as(span) && span.start < talk.end + COMPANY);
    recent.map(Span::length).sum::<Duration>().div_duration_f32(CONVERSATION).min(1.0)
}

/// The verdict on an utterance whose sequel has not come. Talk has had its verdict already.
fn broken_off(verdict: Verdict) -> Option<Verdict> {
    let heard = match verdict.heard? {
        Heard::Said(Understanding::Begun(beginning)) => Heard::BrokenOff(beginning),
        whole => whole,
    };
    Some(Verdict { heard: Some(heard), ..verdict })
}

#[cfg(test)]
mod tests;
