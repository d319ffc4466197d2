//! Learns which letters of one voice are heard too readily, and which too seldom. It keeps eight numbers, and no sound.

use shakmaty::{ByColor, Chess, File, Move, Position};

// In nats.
/// How far one mistake shifts a letter.
const STEP: f32 = 0.8;
const MOST_BIAS: f32 = 2.5;

/// A move that an utterance may have been.
#[derive(Clone, Debug, PartialEq)]
pub struct Rival {
    pub(super) chosen: Move,
    pub(super) words: String,
    pub(super) probability: f32,
}

/// What is added to the score of words with each file's letter in them.
#[derive(Clone, Copy, Debug, Default)]
pub struct Accent([f32; 8]);

fn letters(words: &str) -> impl Iterator<Item = usize> {
    words.split(' ').filter_map(|word| File::from_char(word.parse().ok()?)).map(File::to_usize)
}

impl Accent {
    pub(super) fn bias(&self, words: &str) -> f32 {
        letters(words).map(|letter| self.0[letter]).sum()
    }

    /// Shifts the letters towards the move that was meant, by as much as it was doubted.
    pub fn learn(&mut self, rivals: &[Rival], meant: Move) {
        let Some(right) = rivals.iter().find(|rival| rival.chosen == meant) else { return };
        for rival in rivals {
            letters(&right.words).for_each(|letter| self.0[letter] += STEP * rival.probability);
            letters(&rival.words).for_each(|letter| self.0[letter] -= STEP * rival.probability);
        }
        self.0 = self.0.map(|bias| bias.clamp(-MOST_BIAS, MOST_BIAS));
    }
}

/// The utterances of one turn, and the move that stands after them for now.
struct Turn {
    position: Chess,
    utterances: Vec<Vec<Rival>>,
    played: Option<Move>,
}

/// Each side's accent. A move is taken to be what was meant once the game has gone on from it, so an answer to a
/// question and a "no" both teach.
#[derive(Default)]
pub struct Accents {
    of: ByColor<Accent>,
    turn: Option<Turn>,
}

impl Accents {
    pub fn of_mover(&self, position: &Chess) -> Accent {
        self.of[position.turn()]
    }

    /// Takes note of what may have been said in a position.
    pub fn hear(&mut self, position: &Chess, rivals: &[Rival]) {
        self.follow(position);
        if rivals.is_empty() {
            return;
        }
        if self.turn.as_ref().is_some_and(|turn| turn.position != *position) {
            self.close_turn();
        }
        let turn = self.turn.get_or_insert(Turn { position: position.clone(), utterances: Vec::new(), played: None });
        turn.utterances.push(rivals.to_vec());
    }

    /// Takes note of how the game stands.
    pub fn follow(&mut self, position: &Chess) {
        let Some(turn) = &mut self.turn else { return };
        let leads_here = |chosen: &Move| turn.position.clone().play(*chosen).is_ok_and(|after| after == *position);
        turn.played = match turn.utterances.iter().flatten().map(|rival| rival.chosen).find(leads_here) {
            None if turn.position != *position => return self.close_turn(),
            played => played,
        };
    }

    fn close_turn(&mut self) {
        if let Some(Turn { position, utterances, played: Some(meant) }) = self.turn.take() {
            utterances.iter().for_each(|rivals| self.of[position.turn()].learn(rivals, meant));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::meaning::Meaning;
    use super::*;

    #[test]
    fn a_move_that_is_put_right_teaches_the_right_letter_to_that_side_alone() {
        let start = Chess::default();
        let rival = |words: &str, probability| Rival {
            chosen: Meaning::of(words, &Default::default()).moves()[0],
            words: words.into(),
            probability,
        };
        let rivals = [rival("b four", 0.9), rival("d four", 0.1)];
        let [misheard, meant] = rivals.clone().map(|rival| start.clone().play(rival.chosen).unwrap());
        let replied = meant.clone().play(meant.legal_moves()[0]).unwrap();

        let mut accents = Accents::default();
        accents.hear(&start, &rivals);
        [&misheard, &start, &meant, &replied].into_iter().for_each(|position| accents.follow(position));
        let biases = |position| ["b five", "d five", "delta five"].map(|words| accents.of_mover(position).bias(words));
        assert!(matches!(biases(&start), [b, d, 0.0] if b < -0.5 && d > 0.5));
        assert_eq!(biases(&meant), [0.0; 3]);
    }
}
