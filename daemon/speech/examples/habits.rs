//! Counts what people play in a file of games, and prints a new `src/fusion/habits.json`.
//!
//!     cargo run --release -p cyberchess-speech --example habits < GAMES.pgn

use std::error::Error;

use cyberchess_game::pgn;
use cyberchess_speech::fusion::Habits;
use shakmaty::Position;

fn main() -> Result<(), Box<dyn Error>> {
    let mut plies = Vec::new();
    for game in pgn::games(cyberchess_files::Text::new(std::io::stdin())) {
        let game = game?;
        let mut position = game.start;
        for chosen in game.moves {
            plies.push((position.clone(), chosen));
            position.play_unchecked(chosen);
        }
    }
    println!("{}", serde_json::to_string(&Habits::count(plies))?);
    Ok(())
}
