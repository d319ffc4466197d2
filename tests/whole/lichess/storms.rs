//! Seeded games in which streams drop, events come twice and answers are lost.

use cyberchess_game::rules::{fen, uci};
use shakmaty::{Color, Position};

use super::against_two;
use crate::bus::patiently;
use crate::lichess_server::{State, Terms};
use crate::simulated::{Simulated, eager_move, trials};

const STEPS: usize = 120;

fn act_on_server(server: &mut State, random: &mut fastrand::Rng) {
    let position = server.game().position();
    let reply = server.game().is_on().then(|| uci(eager_move(&position, random)));
    match random.u8(..24) {
        0 | 1 => server.game().streams.clear(),
        2 => server.event_streams.clear(),
        3 | 4 => server.game().tell_state(),
        5 if server.game().is_on() => server.announce(0, "gameStart"),
        6 => server.lost_answers = 1,
        7 => server.failures = vec![(random.choice([400, 429, 500]).unwrap(), "Not now".into())],
        8 => server.game().set_away(random.bool()),
        9 => _ = server.game().act("two", &["takeback", random.choice(["yes", "no"]).unwrap()]),
        10 => _ = server.game().act("two", &["draw", random.choice(["yes", "no", "no", "no"]).unwrap()]),
        _ => reply.iter().for_each(|reply| _ = server.game().act("two", &["move", reply])),
    }
}

async fn act_at_board(table: &Simulated, random: &mut fastrand::Rng) {
    let legal = table.game.legal_moves().await.unwrap();
    let line = match (&*table.game.question().await.unwrap(), random.u8(..20)) {
        ("take-back", ..12) => "yes".into(),
        (_, 0) => "take back".into(),
        (_, 1) => "no".into(),
        _ => random.choice(legal).unwrap_or_default(),
    };
    let _ = table.game.say(&line).await;
}

#[tokio::test]
async fn the_board_always_ends_in_agreement_with_the_server() {
    let mut plies = 0;
    for seed in 0..trials(200) {
        let mut random = fastrand::Rng::with_seed(seed);
        let (server, _state, mut table) =
            against_two(if seed % 4 == 0 { Terms::CORRESPONDENCE } else { Terms::FRIEND }).await;
        for _ in 0..STEPS {
            act_on_server(&mut server.state(), &mut random);
            if table.game.result().await.unwrap() == "*" && server.state().game().is_on() {
                act_at_board(&table, &mut random).await;
            }
            table.wait(random.choice([0.0, 0.0, 1.0, 4.0, 20.0]).unwrap()).await;
        }

        if server.state().game().is_on() {
            server.state().game().finish("outoftime", Some(Color::White));
        }
        patiently(async {
            while table.game.players().await.unwrap().1 == "online" {
                let _ = table.game.say("wake up").await;
                table.wait(5.0).await;
            }
        })
        .await;
        table.rest().await;
        let (position, count, winner) = {
            let mut state = server.state();
            (state.game().position(), state.game().moves.len(), state.game().winner)
        };
        let result = winner.map_or("1/2-1/2", |side| side.fold_wb("1-0", "0-1"));
        assert_eq!(table.game.fen().await.unwrap(), fen(&position), "seed {seed}: {}", table.said());
        assert_eq!((table.game.history().await.unwrap().len(), &*table.game.result().await.unwrap()), (count, result));
        assert!(table.agrees().await, "seed {seed}");
        plies += position.fullmoves().get() * 2;
    }
    assert!(u64::from(plies) > 10 * trials(200), "the games hardly get going");
}
