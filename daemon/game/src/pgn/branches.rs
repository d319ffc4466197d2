//! Writes moves with their variations and their notes.

use std::time::Duration;

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Move, Position};

use super::write::{assembled, number_of};
use crate::clock::seconds_shown;
use crate::rules::Game;

/// A main line and the lines that leave it. Its nodes are numbered: 0 is the start, and N the main line's Nth ply.
pub struct Branches {
    nodes: Vec<Node>,
    main_plies: usize,
}

struct Node {
    parent: usize,
    /// The start has none.
    made: Option<(Move, SanPlus)>,
    after: Chess,
    clock: Option<Duration>,
    notes: Vec<String>,
    /// The first goes on with the line, and the others are its variations.
    children: Vec<usize>,
}

/// What is still to be written. A list of these stands in for recursion, as variations can nest without end.
enum Task {
    Move(usize),
    After(usize),
    Open,
    Close,
}

impl Branches {
    /// That game as the main line.
    pub fn of(game: &Game) -> Self {
        let after = game.start().clone();
        let start = Node { parent: 0, made: None, after, clock: None, notes: Vec::new(), children: Vec::new() };
        let mut branches = Self { nodes: vec![start], main_plies: game.played().len() };
        for (ply, played) in game.played().iter().enumerate() {
            branches.push(ply, played.chosen, played.clock);
        }
        branches
    }

    /// The position at a node.
    pub fn position(&self, node: usize) -> &Chess {
        &self.nodes[node].after
    }

    /// The node that a legal move leads to, which is added unless it is there. The main line must have a move.
    pub fn add(&mut self, mut parent: usize, chosen: Move, clock: Option<Duration>) -> usize {
        // PGN has no way to go on from the end of the main line, but for a variation that repeats its last move.
        if parent == self.main_plies
            && let Node { parent: earlier, made: Some((last, _)), clock, .. } = self.nodes[parent]
        {
            parent = self.child(earlier, last, 1).unwrap_or_else(|| self.push(earlier, last, clock));
        }
        self.child(parent, chosen, 0).unwrap_or_else(|| self.push(parent, chosen, clock))
    }

    /// Puts comments, NAGs and variations, each as PGN writes it, after a node's move.
    pub fn annotate(&mut self, node: usize, notes: &[String]) {
        self.nodes[node].notes.extend_from_slice(notes);
    }

    /// As a whole game.
    pub fn pgn(&self, tags: &[(String, String)], result: &str) -> String {
        let tags = tags.iter().map(|(name, value)| (name.as_str(), value.clone())).collect();
        assembled(tags, self.movetext().into_iter().chain([result.to_owned()]))
    }

    fn child(&self, parent: usize, chosen: Move, skipped: usize) -> Option<usize> {
        let is_wanted = |child: &usize| self.nodes[*child].made.is_some_and(|(made, _)| made == chosen);
        self.nodes[parent].children.iter().copied().skip(skipped).find(is_wanted)
    }

    fn push(&mut self, parent: usize, chosen: Move, clock: Option<Duration>) -> usize {
        let (node, mut after) = (self.nodes.len(), self.nodes[parent].after.clone());
        let made = Some((chosen, SanPlus::from_move_and_play_unchecked(&mut after, chosen)));
        self.nodes.push(Node { parent, made, after, clock, notes: Vec::new(), children: Vec::new() });
        self.nodes[parent].children.push(node);
        node
    }

    fn movetext(&self) -> Vec<String> {
        let mut pieces = self.nodes[0].remarks();
        let (mut tasks, mut needs_number, mut opening) = (vec![Task::After(0)], true, "");
        while let Some(task) = tasks.pop() {
            match task {
                Task::After(node) => {
                    let Some((first, others)) = self.nodes[node].children.split_first() else { continue };
                    tasks.push(Task::After(*first));
                    for other in others.iter().rev() {
                        tasks.extend([Task::Close, Task::After(*other), Task::Move(*other), Task::Open]);
                    }
                    tasks.push(Task::Move(*first));
                }
                Task::Move(node) => {
                    let node = &self.nodes[node];
                    let (before, remarks) = (self.position(node.parent), node.remarks());
                    let number = if needs_number || before.turn().is_white() { number_of(before) } else { "".into() };
                    pieces.extend(node.made.map(|(_, san)| format!("{opening}{number}{san}")));
                    (needs_number, opening) = (!remarks.is_empty(), "");
                    pieces.extend(remarks);
                }
                Task::Open => (needs_number, opening) = (true, "("),
                Task::Close => {
                    pieces.last_mut().into_iter().for_each(|last| last.push(')'));
                    needs_number = true;
                }
            }
        }
        pieces
    }
}

impl Node {
    /// Its clock, unless a note tells that, and its notes, in the pieces between which a line may break.
    fn remarks(&self) -> Vec<String> {
        let is_told = self.notes.iter().any(|note| note.starts_with('{') && note.contains("[%clk"));
        let seconds = self.clock.filter(|_| !is_told).map(seconds_shown);
        let clock = seconds.map(|all| format!("{{[%clk {}:{:02}:{:02}]}}", all / 3_600, all / 60 % 60, all % 60));
        let mut pieces = Vec::from_iter(clock);
        for word in self.notes.iter().flat_map(|note| note.split_whitespace()) {
            // A command stays with its value. At the start of a line, % would hide the line and [ would pass for a tag.
            match pieces.last_mut() {
                Some(last) if word.starts_with(['%', '[']) || ends_in_command(last) => *last += &format!(" {word}"),
                _ => pieces.push(word.to_owned()),
            }
        }
        pieces
    }
}

/// Whether its last word opens a command, as "{[%clk" does.
fn ends_in_command(piece: &str) -> bool {
    piece.rsplit(' ').next().is_some_and(|word| word.contains("[%") && !word.contains(']'))
}
