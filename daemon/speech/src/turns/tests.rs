use cyberchess_game::words::Expectation;

use super::Outlook::{Doubtful, Finished, Unfinished};
use super::*;

const NEAR: f32 = -20.0;
const FAR: f32 = -38.0;

/// Plays a script, and notes each verdict for the board with the millisecond at which it came.
#[derive(Default)]
struct Table {
    turns: Turns,
    pace: Pace,
    now: Duration,
    told: Vec<(u128, String)>,
}

impl Table {
    fn wait(&mut self, millis: u32) -> &mut Self {
        for _ in 0..millis / 10 {
            self.now += Duration::from_millis(10);
            for verdict in self.turns.advance(self.now, self.pace) {
                let label = match verdict.heard {
                    None => continue,
                    Some(Heard::BrokenOff(_)) => "broken off".into(),
                    Some(_) => verdict.label(&Default::default()),
                };
                self.told.push((self.now.as_millis(), label));
            }
        }
        self
    }

    /// Each utterance takes a second.
    fn say(&mut self, reading: fn(Said) -> Reading, words: &str, outlook: Outlook, level: f32) -> &mut Self {
        let span = Span { start: self.now, end: self.now + Duration::from_secs(1), level };
        self.turns.sound(span);
        self.wait(1_000);
        let verdict = Verdict::on_words(words, &Expectation::default());
        self.turns.pause(reading(Said { verdict, outlook, span }));
        self
    }

    fn told(&self) -> Vec<(u128, &str)> {
        self.told.iter().map(|(at, label)| (*at, label.as_str())).collect()
    }
}

#[test]
fn the_wait_depends_on_what_was_said_and_on_who_said_it() {
    for (pace, words, outlook, told) in [
        (Pace::Usual, "e4", Finished, (1_280, "e2e4")),
        (Pace::Usual, "e4", Doubtful, (1_900, "e2e4")),
        (Pace::Usual, "take back", Unfinished, (4_000, "take-back")),
        (Pace::Usual, "knight to", Unfinished, (4_000, "broken off")),
        (Pace::Slow, "e4", Finished, (2_200, "e2e4")),
        (Pace::Slow, "knight to", Unfinished, (7_000, "broken off")),
    ] {
        let mut table = Table { pace, ..Table::default() };
        assert_eq!(table.say(Reading::Fresh, words, outlook, NEAR).wait(9_000).told(), [told]);
    }
}

#[test]
fn a_sequel_that_starts_in_time_is_waited_out_whoever_else_talks() {
    let mut table = Table::default();
    table.say(Reading::Fresh, "take back", Unfinished, NEAR).wait(900);
    table.say(Reading::Fresh, "pass the salt", Doubtful, FAR).wait(900);
    assert!(table.turns.player_has_the_floor());
    table.say(Reading::Sequel, "take back two moves", Finished, NEAR).wait(9_000);
    assert_eq!((table.told(), table.turns.player_has_the_floor()), (vec![(5_080, "take-back")], false));
}

#[test]
fn a_fresh_start_drops_a_beginning_and_keeps_a_whole_command() {
    for (first, told) in [("knight to", vec!["e2e4"]), ("take back", vec!["take-back", "e2e4"])] {
        let mut table = Table::default();
        table.say(Reading::Fresh, first, Unfinished, NEAR).wait(1_500);
        table.say(Reading::Fresh, "pawn to e4", Finished, NEAR).wait(9_000);
        assert_eq!(Vec::from_iter(table.told().into_iter().map(|(_, label)| label)), told);
    }
}

#[test]
fn talk_gets_silence_until_it_is_said_again() {
    let mut table = Table::default();
    for words in ["shift that wotsit over", "oh dear", "oh dear", "shift that wotsit over"] {
        assert_eq!(table.told(), []);
        table.say(Reading::Fresh, words, Doubtful, NEAR).wait(2_000);
    }
    assert_eq!(table.told(), [(10_900, "again")]);
}

#[test]
fn the_board_waits_for_a_player_and_not_for_a_conversation_or_a_voice_further_off() {
    let mut table = Table::default();
    table.say(Reading::Fresh, "e4", Finished, NEAR).wait(2_000);
    let yields_to = |table: &mut Table, level| {
        table.turns.sound(Span { start: table.now, end: table.now, level });
        table.turns.player_has_the_floor()
    };
    assert!(yields_to(&mut table, NEAR) && !yields_to(&mut table, FAR));
    for words in ["how was your trip", "the train was late", "it always is"] {
        table.say(Reading::Fresh, words, Doubtful, NEAR).wait(1_000);
    }
    assert!(!yields_to(&mut table, NEAR));
}
