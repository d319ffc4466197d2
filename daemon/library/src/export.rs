//! A game's tree as PGN.

use std::time::Duration;

use cyberchess_game::pgn::{self, Branches};
use cyberchess_game::rules::{self, Game};
use cyberchess_game::saved::SavedGame;
use itertools::Itertools;
use shakmaty::ByColor;

use crate::tree::{ROOT, Stop, Tree, result_of};
use crate::{Error, Result};

const NO_DATE: &str = "????.??.??";
/// The tags of an imported game that stop being true when it is played on.
const TAGS_OF_A_LINE: [&str; 5] = ["White", "Black", "Result", "Termination", "PlyCount"];

/// What a game in the export has beside its main line.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    OneLine,
    AllLines,
}

/// The main line with all others as variations, and then each other line that has a result.
pub fn pgn(tree: &Tree) -> Result<String> {
    let main = tree.main();
    let mut games = vec![(main.clone(), Extent::AllLines)];
    // A variation needs a move to hang from, so the lines of a game that ended before its first go with another.
    if main.node == ROOT && tree.nodes().len() > 1 {
        games[0].1 = Extent::OneLine;
        games.extend(tree.stops().into_iter().rfind(|stop| stop.node != ROOT).map(|stop| (stop, Extent::AllLines)));
    }
    let results = tree.endings().iter().filter(|stop| stop.has_result());
    let others = results.filter(|stop| games.iter().all(|(written, _)| written != *stop)).cloned().collect_vec();
    games.extend(others.into_iter().map(|stop| (stop, Extent::OneLine)));
    let written: Vec<String> = games.iter().map(|(stop, extent)| write(tree, stop, *extent)).try_collect()?;
    Ok(written.join("\n"))
}

fn write(tree: &Tree, stop: &Stop, extent: Extent) -> Result<String> {
    let line = tree.line(stop);
    let mut game = line.game()?;
    ByColor { white: game.heading.white, black: game.heading.black } = line.titles();
    let mut branches = Branches::of(&game);

    // Where each of the tree's nodes is among the branches.
    let mut places = vec![None; tree.nodes().len()];
    for (ply, node) in [ROOT].into_iter().chain(tree.path(stop.node)).enumerate() {
        places[node] = Some(ply);
    }
    for (index, node) in tree.nodes().iter().enumerate().filter(|_| extent == Extent::AllLines) {
        if let (None, Some(parent)) = (places[index], places[node.parent]) {
            let chosen = rules::parse_uci(&node.uci, branches.position(parent)).ok_or(Error::Damaged)?;
            places[index] = Some(branches.add(parent, chosen, node.time_ms.map(Duration::from_millis)));
        }
    }
    for (node, notes) in tree.source.iter().flat_map(|source| &source.notes) {
        if let Some(Some(place)) = places.get(*node) {
            branches.annotate(*place, notes);
        }
    }
    Ok(branches.pgn(&tags(tree, stop, &line, &game), result_of(&line)))
}

fn tags(tree: &Tree, stop: &Stop, line: &SavedGame, game: &Game) -> Vec<(String, String)> {
    let control = line.clock.as_ref().map(|clock| clock.control).unwrap_or_default();
    let fresh = pgn::tags(game, control, ByColor::default(), NO_DATE);
    let Some(source) = &tree.source else { return fresh };
    if stop.node == source.plies && result_of(line) == source.result {
        return source.tags.clone();
    }
    let renewed = |tag: &(String, String)| match TAGS_OF_A_LINE.contains(&tag.0.as_str()) {
        true => fresh.iter().find(|(name, _)| *name == tag.0).cloned(),
        false => Some(tag.clone()),
    };
    source.tags.iter().filter_map(renewed).collect()
}
