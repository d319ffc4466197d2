//! Which stops a game that starts later must obey.

use cyberchess_dbus::game::{self, GameProxy};
use cyberchess_dbus::{board, sim};

use crate::bus::{PrivateBus, Process, patiently};

const AFTER_E4: &str = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR";

async fn start_game(bus: &PrivateBus) -> (Process, GameProxy<'static>) {
    let cessd = bus.start_game_with("game.clock = 'none'").await;
    let game = game::connect(&bus.connection).await.unwrap();
    rest(&game).await;
    (cessd, game)
}

async fn rest(game: &GameProxy<'_>) {
    patiently(game.wait_until("at-rest")).await.unwrap();
}

async fn say(game: &GameProxy<'_>, line: &str) {
    game.say(line).await.unwrap();
    rest(game).await;
}

#[tokio::test]
async fn a_stop_while_cessd_is_down_holds_until_continue() {
    for restarts_board in [false, true] {
        let bus = PrivateBus::start().await;
        let mut board = bus.start_board().await;
        drop(start_game(&bus).await);
        assert_eq!(bus.cess(&["stop"]).status, 0);
        if restarts_board {
            drop(board);
            board = bus.start_board().await;
        }
        let sim = sim::connect(&bus.connection).await.unwrap();
        let place = async || sim.carriage().await.map(|(x, y, _)| (x, y)).unwrap();
        let stopped_at = place().await;

        // The second start has the stop from the game's own record.
        drop(start_game(&bus).await);
        let (cessd, game) = start_game(&bus).await;
        assert_eq!([game.state().await.unwrap(), game.question().await.unwrap()], ["halted", "continue"]);
        say(&game, "e4").await;
        assert_eq!(place().await, stopped_at);
        say(&game, "continue").await;
        assert_eq!(bus.true_position().await.0, AFTER_E4);

        drop((cessd, board));
        let (_board, (_cessd, game)) = (bus.start_board().await, start_game(&bus).await);
        say(&game, "yes").await;
        assert_eq!(game.state().await.unwrap(), "playing");
    }
}

#[tokio::test]
async fn the_game_takes_a_stop_over_so_that_continue_lifts_it_even_if_nothing_then_moves() {
    let bus = PrivateBus::start().await;
    let _board = bus.start_board().await;
    let board = board::connect(&bus.connection).await.unwrap();
    assert_eq!(bus.cess(&["stop"]).status, 0);
    assert!(board.stop_pending().await.unwrap());
    let (_cessd, game) = start_game(&bus).await;
    assert_eq!(game.state().await.unwrap(), "halted");
    assert!(!board.stop_pending().await.unwrap());

    say(&game, "continue").await;
    assert_eq!(bus.cess(&["stop"]).status, 0);
    assert!(!board.stop_pending().await.unwrap() && bus.path("board/stopped").exists());
}

#[tokio::test]
async fn a_stop_of_the_games_own_does_not_come_back_as_a_hold() {
    let bus = PrivateBus::start().await;
    let board = bus.start_board().await;
    let (cessd, game) = start_game(&bus).await;
    say(&game, "let me feel").await;
    assert!(bus.path("board/stopped").exists());
    drop((cessd, board));

    let (_board, (_cessd, game)) = (bus.start_board().await, start_game(&bus).await);
    say(&game, "e4").await;
    assert_eq!(game.state().await.unwrap(), "playing");
    assert_eq!(bus.true_position().await.0, AFTER_E4);
}
