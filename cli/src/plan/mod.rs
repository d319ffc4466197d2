//! `cess plan`: how a move would be carried out.

mod svg;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use argh::{ArgsInfo, FromArgs};
use cyberchess_dbus::Bus;
use cyberchess_dbus::board::parse_floor;
use cyberchess_game::command::Command;
use cyberchess_game::english::names;
use cyberchess_game::logistics::{Bases, Carry, Costs, Layout, Speeds, Ways, cell_of, plan_move};
use cyberchess_game::rules::{Resolution, ends, parse_fen};
use cyberchess_game::settings::Spelling;
use cyberchess_game::words;
use shakmaty::{Chess, Move, Piece, Position};

use crate::services::Services;
use crate::{Host, Simulation, print};

/// Show how a move would be carried out. Nothing moves.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "plan", example = "cess plan '4k3/8/8/8/8/8/PPP5/1N2K3 w - - 0 1' Nc3 --svg > route.svg")]
pub struct Plan {
    /// the position
    #[argh(positional)]
    fen: String,
    /// the move, in SAN, UCI or words
    #[argh(positional, arg_name = "move")]
    words: Vec<String>,
    /// print a drawing
    #[argh(switch)]
    svg: bool,
    /// plan for the board that this file describes, not for the running one or the reference machine
    #[argh(option, arg_name = "FILE")]
    board: Option<PathBuf>,
}

/// One carry, and the way that it takes.
struct Leg {
    piece: Piece,
    carry: Carry,
    /// In cells from the table's outer corner.
    points: Vec<(f64, f64)>,
    seconds: f64,
}

impl Plan {
    pub async fn run(self, buses: &[Bus], host: &impl Host) -> Result<()> {
        let position = parse_fen(&self.fen)?;
        let chosen = read_move(&self.words.join(" "), &position)?;
        let mut before = Layout::showing(position.board()).context("that position cannot be set up")?;
        let services = match Services::join(buses).await {
            Ok(running) if self.board.is_none() => running,
            _ => {
                let simulation = Simulation { fast: true, board: self.board, ..Simulation::default() };
                Services::join_or_simulate(buses, host, true, simulation).await?
            }
        };
        let after = position.play(chosen)?;
        let board = &services.board;
        let pitch = board.pitch().await?;
        let (drag, travel) = (board.drag_limits().await?, board.travel_limits().await?);
        let floor = parse_floor(&board.floor().await?)?;
        before.keep_only(floor.standing_room());
        let costs = Costs::new(Speeds::from_millimetres(pitch, drag, travel, board.swing_seconds().await?), floor);
        let bases = Bases::from_millimetres(&board.bases().await?, pitch);
        let ways = Ways::new(costs, bases);
        let (mut layout, mut legs) = (before.clone(), Vec::new());
        for carry in plan_move(&before, chosen, after.board(), cell_of(ends(chosen).0), &ways) {
            let (from, to) = (carry.from.to_string(), carry.to.to_string());
            let (points, seconds) = board.plan_route_among(&from, &to, &layout.crowd().letters()).await?;
            let points: Vec<_> = points.into_iter().map(|(x, y)| (x / pitch, y / pitch)).collect();
            legs.extend(layout.at(carry.from).map(|piece| Leg { piece, carry, points, seconds }));
            layout.apply(carry);
        }
        if self.svg {
            return print(svg::Sheet { floor, bases }.draw(&before, &legs, &Spelling::Letters.chess_move(chosen)));
        }
        legs.iter().try_for_each(|Leg { piece, carry, seconds, .. }| {
            print(format_args!(
                "{} from {} to {}: {seconds:.2} s of dragging",
                names::piece(*piece),
                carry.from,
                carry.to
            ))
        })
    }
}

fn read_move(line: &str, position: &Chess) -> Result<Move> {
    let Some(Command::Move(request)) = words::parse(line) else {
        bail!("name a move after the FEN, such as Nf3 or g1f3, and put the FEN in quotes");
    };
    match request.resolve(position) {
        Resolution::Legal(chosen) => Ok(chosen),
        Resolution::Illegal(reason) => bail!("that move is illegal. {}", Spelling::Letters.illegal(reason)),
        _ => bail!("more than one move fits: give both squares, and what a pawn becomes"),
    }
}
