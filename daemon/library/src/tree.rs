//! One game with every line that has been played in it. It only grows.

use std::collections::{BTreeMap, HashMap};

use cyberchess_game::clock::Clock;
use cyberchess_game::rules::{self, Heading, Reason};
use cyberchess_game::saved::{Credit, GameId, SavedGame};
use cyberchess_game::settings::Choices;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shakmaty::{ByColor, Color};

use crate::{Error, Result};

/// The node of the first position. Every other comes after its parent.
pub const ROOT: usize = 0;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    pub id: GameId,
    start: String,
    nodes: Vec<Node>,
    /// Everyone who has made a move.
    credits: Vec<Credit>,
    /// Where the last line that was kept stops.
    tip: Stop,
    /// In the order in which they were reached.
    endings: Vec<Stop>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

/// What a game came with, if it came as PGN. Its main line then was the first nodes, in order.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub tags: Vec<(String, String)>,
    pub plies: usize,
    pub result: String,
    /// The comments, NAGs and variations after a node's move.
    pub notes: BTreeMap<usize, Vec<String>>,
}

/// A move. The same move by someone else is another node.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Packed", into = "Packed")]
pub struct Node {
    pub parent: usize,
    pub uci: String,
    /// The mover's time when it was first made.
    pub time_ms: Option<u64>,
    /// A place in the tree's credits.
    by: usize,
    /// The child that was played last.
    latest: Option<usize>,
}

type Packed = (usize, String, Option<u64>, usize, Option<usize>);

impl From<Packed> for Node {
    fn from((parent, uci, time_ms, by, latest): Packed) -> Self {
        Self { parent, uci, time_ms, by, latest }
    }
}

impl From<Node> for Packed {
    fn from(node: Node) -> Self {
        (node.parent, node.uci, node.time_ms, node.by, node.latest)
    }
}

/// The end of a line, and how things stood there.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Stop {
    pub node: usize,
    ending: Option<(String, Reason)>,
    clock: Option<Clock>,
    settings: Choices,
    heading: Heading,
    /// The plies that were made again on this line at another time, with that time.
    retimed: Vec<(usize, Option<u64>)>,
}

impl Stop {
    /// Whether it is won or drawn, and not just broken off.
    pub fn has_result(&self) -> bool {
        self.ending.as_ref().is_some_and(|(_, reason)| *reason != Reason::Abandoned)
    }

    fn ends_like(&self, other: &Self) -> bool {
        self.node == other.node && self.ending == other.ending
    }
}

/// A line's result, as in PGN.
pub fn result_of(line: &SavedGame) -> &str {
    line.ending.as_ref().map_or("*", |(result, _)| result)
}

impl Tree {
    /// A game of this one line.
    pub fn of(id: GameId, line: &SavedGame) -> Self {
        let (start, nodes) = (line.start.clone(), vec![Node::default()]);
        let mut tree =
            Self { id, start, nodes, credits: Vec::new(), tip: Stop::default(), endings: Vec::new(), source: None };
        tree.grow(line);
        tree
    }

    /// As it is stored: JSON, compressed with zlib.
    pub fn pack(&self) -> Result<Vec<u8>> {
        Ok(miniz_oxide::deflate::compress_to_vec_zlib(&serde_json::to_vec(self)?, 3))
    }

    /// Reads what was stored, and checks every number that points at something.
    pub fn unpack(packed: &[u8]) -> Result<Self> {
        let json = miniz_oxide::inflate::decompress_to_vec_zlib(packed).map_err(|_| Error::Damaged)?;
        let tree: Self = serde_json::from_slice(&json)?;
        let count = tree.nodes.len();
        let is_sound = |(place, node): (usize, &Node)| {
            (place == ROOT || (node.parent < place && node.by < tree.credits.len()))
                && node.latest.is_none_or(|child| (place + 1..count).contains(&child))
        };
        let stops_exist = tree.endings.iter().chain([&tree.tip]).all(|stop| stop.node < count);
        if stops_exist && tree.nodes.iter().enumerate().all(is_sound) { Ok(tree) } else { Err(Error::Damaged) }
    }

    /// Takes in a line, which becomes the tip.
    pub fn merge(&mut self, line: &SavedGame) -> Result<()> {
        // Another board's save may spell its first position in its own way.
        let spelt_here = |start: &str| rules::parse_fen(start).map(|position| rules::fen(&position));
        if line.start != self.start && spelt_here(&line.start) != spelt_here(&self.start) {
            return Err(Error::Refused("it does not start where the stored game does".into()));
        }
        self.grow(line);
        Ok(())
    }

    fn grow(&mut self, line: &SavedGame) {
        let (node, retimed) = self.add_moves(line);
        let SavedGame { ending, clock, settings, heading, .. } = line.clone();
        let stop = Stop { node, ending, clock, settings, heading, retimed };
        if stop.ending.is_some() && self.is_new_ending(&stop) {
            self.endings.push(stop.clone());
        }
        self.tip = stop;
    }

    fn add_moves(&mut self, line: &SavedGame) -> (usize, Vec<(usize, Option<u64>)>) {
        let key = |(place, node): (usize, &Node)| ((node.parent, node.uci.clone(), node.by), place);
        let known: HashMap<_, _> = self.nodes.iter().enumerate().skip(1).map(key).collect();
        let (mut parent, mut retimed) = (ROOT, Vec::new());
        for (ply, (uci, (_, credit))) in line.moves.iter().zip(line.credits()).enumerate() {
            let time_ms = line.times_ms.get(ply).copied().flatten();
            let by = self.credits.iter().position(|known| *known == credit).unwrap_or_else(|| {
                self.credits.push(credit);
                self.credits.len() - 1
            });
            let node = known.get(&(parent, uci.clone(), by)).copied().unwrap_or_else(|| {
                self.nodes.push(Node { parent, uci: uci.clone(), time_ms, by, latest: None });
                self.nodes.len() - 1
            });
            if self.nodes[node].time_ms != time_ms {
                retimed.push((ply, time_ms));
            }
            self.nodes[parent].latest = Some(node);
            parent = node;
        }
        (parent, retimed)
    }

    /// An ending counts again only if it is reached again by other people, and not if they sit down after it.
    fn is_new_ending(&self, stop: &Stop) -> bool {
        let mut alike = self.endings.iter().filter(|old| old.ends_like(stop));
        match self.tip.has_result() {
            true => alike.next().is_none(),
            false => alike.all(|old| self.seated(old) != self.seated(stop)),
        }
    }

    fn seated(&self, stop: &Stop) -> ByColor<Credit> {
        let line = self.line(&Stop { node: ROOT, ..stop.clone() });
        ByColor::new_with(|side| line.sitting(side))
    }

    /// Drops the endings of a game from PGN, whose reasons were guessed, so that the known one can take their place.
    pub fn forget_guessed_ending(&mut self) {
        self.endings.clear();
    }

    /// Whether it has neither a move nor a result.
    pub fn is_blank(&self) -> bool {
        self.nodes.len() == 1 && !self.has_ended()
    }

    /// Whether any of its lines has a result.
    pub fn has_ended(&self) -> bool {
        self.endings.iter().any(Stop::has_result)
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn tip(&self) -> &Stop {
        &self.tip
    }

    pub fn endings(&self) -> &[Stop] {
        &self.endings
    }

    /// The tip if that has a result, or else the end of what was last played from there.
    pub fn main(&self) -> Stop {
        if self.tip.has_result() {
            let alike = || self.endings.iter().filter(|old| old.ends_like(&self.tip));
            let same_people = alike().find(|old| self.seated(old) == self.seated(&self.tip));
            return same_people.or(alike().next_back()).unwrap_or(&self.tip).clone();
        }
        match std::iter::successors(self.nodes[self.tip.node].latest, |node| self.nodes[*node].latest).last() {
            Some(leaf) => self.stop_at(leaf),
            None => self.tip.clone(),
        }
    }

    /// The last ending at a node, or else the node with the tip's settings.
    fn stop_at(&self, node: usize) -> Stop {
        let ending = self.endings.iter().filter(|stop| stop.node == node).max_by_key(|stop| stop.has_result());
        ending.cloned().unwrap_or_else(|| Stop { node, ending: None, retimed: Vec::new(), ..self.tip.clone() })
    }

    /// Every ending, and every leaf that has none.
    pub fn stops(&self) -> Vec<Stop> {
        let has_ending = |node: usize| self.endings.iter().any(|stop| stop.node == node);
        let leaves = self.nodes.iter().positions(|node| node.latest.is_none()).filter(|leaf| !has_ending(*leaf));
        let open = leaves.map(|leaf| if leaf == self.tip.node { self.tip.clone() } else { self.stop_at(leaf) });
        self.endings.iter().cloned().chain(open).collect()
    }

    /// The nodes of the moves that lead to a node.
    pub fn path(&self, node: usize) -> Vec<usize> {
        let upwards = std::iter::successors(Some(node), |node| Some(self.nodes[*node].parent));
        let mut path = upwards.take_while(|node| *node != ROOT).collect_vec();
        path.reverse();
        path
    }

    pub fn line(&self, stop: &Stop) -> SavedGame {
        let nodes = self.path(stop.node).into_iter().map(|node| &self.nodes[node]).collect_vec();
        let mut times_ms = nodes.iter().map(|node| node.time_ms).collect_vec();
        for (ply, time) in &stop.retimed {
            times_ms.get_mut(*ply).into_iter().for_each(|first| *first = *time);
        }
        SavedGame {
            id: Some(self.id),
            start: self.start.clone(),
            moves: nodes.iter().map(|node| node.uci.clone()).collect(),
            times_ms: if times_ms.iter().any(Option::is_some) { times_ms } else { Vec::new() },
            by: nodes.iter().map(|node| self.credits[node.by].clone()).collect(),
            ending: stop.ending.clone(),
            clock: stop.clock.clone(),
            settings: stop.settings.clone(),
            heading: stop.heading.clone(),
        }
    }

    /// Everyone who has moved for a side on any line, or has had it at an ending.
    pub fn players(&self) -> ByColor<Vec<Credit>> {
        let mut movers = vec![Color::from_white(self.start.split_whitespace().nth(1) == Some("b"))];
        let mut players = ByColor::<Vec<Credit>>::default();
        for node in &self.nodes[1..] {
            let mover = !movers[node.parent];
            movers.push(mover);
            players[mover].push(self.credits[node.by].clone());
        }
        for seated in self.endings.iter().chain([&self.main()]).map(|stop| self.seated(stop)) {
            Color::ALL.into_iter().for_each(|side| players[side].push(seated[side].clone()));
        }
        players.map(|all| all.into_iter().unique().collect())
    }
}
