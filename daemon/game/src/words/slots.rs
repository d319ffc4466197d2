//! What the grammar leaves open: `<@digits>`, names, and conditions such as `<if dictating>`.

use std::sync::LazyLock;

use super::Expectation;
use super::sentence::{Sentence, Strangers};
use crate::english::{GRAMMAR, tokens};
use crate::grammar::Value;
use crate::settings::Name;

impl Sentence<'_> {
    /// Where a slot may end if it starts at `place`, and what it holds then.
    pub(super) fn fill(&self, slot: &str, place: usize) -> Vec<(usize, Option<Value>)> {
        let Some(token) = self.tokens.get(place).filter(|_| !self.is_pause(place)) else { return Vec::new() };
        match slot {
            "digits" => {
                Vec::from_iter(tokens::number(&token.text).map(|number| (place + 1, Some(Value::Number(number)))))
            }
            "harmless" => Vec::from_iter(self.is_harmless(place).then_some((place + 1, None))),
            "doing" => Vec::from_iter(tokens::is_a_gerund(&token.text).then_some((place + 1, None))),
            "player" => self.players(place, ""),
            "player's" => match self.players(place, tokens::POSSESSIVE) {
                none if none.is_empty() => Vec::from_iter(self.strange_owner(place)),
                known => known,
            },
            _ => Vec::from_iter(self.written_word(slot, place).map(|end| (end, None))),
        }
    }

    pub(super) fn is_so(&self, condition: &str) -> bool {
        let Expectation { dictating, question, .. } = *self.expectation;
        match condition {
            "statement" => !self.is_asking,
            "asking" => self.is_asking,
            "playing" => !dictating,
            "dictating" => dictating,
            "unasked" => question.is_none(),
            "asked" => question.is_some(),
            "known" => !(0..self.tokens.len()).any(|place| self.is_unknown(place)),
            "guessing" => self.strangers == Strangers::AreSmallTalk,
            _ => question.is_some() && condition.strip_prefix("asked-") == question,
        }
    }

    /// Whether a word can be passed over in a clause beside a command. An unknown one can only for a guess.
    fn is_harmless(&self, place: usize) -> bool {
        static HARMFUL: LazyLock<Vec<&str>> = LazyLock::new(|| GRAMMAR.rule("harmful-word").runs());
        !HARMFUL.contains(&self.tokens[place].text.as_str()) && (!self.is_unknown(place) || self.is_so("guessing"))
    }

    /// The known players whose names are written from here on, in any letter case and with that ending.
    fn players(&self, place: usize, ending: &str) -> Vec<(usize, Option<Value>)> {
        let plain = |text: &str| text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
        let named = |name: &Name| {
            let (wanted, mut said, mut end) = (plain(name.as_str()) + ending, String::new(), place);
            while said.len() < wanted.len() {
                said += &plain(self.written[self.tokens.get(end)?.written]);
                end = self.written_word("word", end)?;
            }
            (said == wanted).then(|| (end, Value::text(name.as_str())))
        };
        self.expectation.names.iter().filter_map(named).collect()
    }

    fn strange_owner(&self, place: usize) -> Option<(usize, Option<Value>)> {
        let name = tokens::owner(self.written[self.tokens[place].written])?;
        let is_common = GRAMMAR.rule("first-name").runs().contains(&name.to_lowercase().as_str());
        Some((self.written_word(if is_common { "word" } else { "unknown" }, place)?, Value::text(name)))
    }

    /// The end of the written word that starts here, if it is of that kind.
    fn written_word(&self, kind: &str, place: usize) -> Option<usize> {
        let own = self.tokens[place].written;
        let end = place + self.tokens[place..].iter().take_while(|token| token.written == own).count();
        let (word, is_its_start) = (self.written[own], place == 0 || self.tokens[place - 1].written != own);
        let has_digit = word.contains(|letter: char| letter.is_ascii_digit());
        let is_unknown = (place..end).any(|place| self.is_unknown(place)) && !has_digit;
        let fits = match kind {
            "word" => true,
            "unknown" => is_unknown,
            "id" => is_unknown || has_digit,
            "name-word" => !GRAMMAR.rule("not-a-name").runs().contains(&self.tokens[place].text.as_str()),
            "capital-unknown" => {
                // Capitals mark a name only if some word goes without.
                let is_in_title_case =
                    self.written.len() > 2 && !self.written.iter().any(|word| word.starts_with(char::is_lowercase));
                let has_capital = word.starts_with(char::is_uppercase) && word.contains(char::is_lowercase);
                is_unknown && has_capital && !is_in_title_case && tokens::owner(word).is_none()
            }
            _ => unreachable!("the tests try every slot of the grammar, and {kind} is none"),
        };
        (fits && is_its_start).then_some(end)
    }
}
