//! Clients that race, vanish, never read or send nonsense.

use std::collections::HashMap;

use cyberchess_dbus::board::{self, BoardSignal, Event, Outcome};
use cyberchess_dbus::{Error, Inbox, builder, game, sim};
use cyberchess_table::Cell;
use futures_util::future::{join_all, select_all};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::bus::{PrivateBus, Process, patiently};
use crate::simulated::{Simulated, trials};
use crate::support::{START, cess};

#[tokio::test]
async fn of_callers_that_move_at_once_one_wins() {
    let bus = PrivateBus::start().await;
    let _services = (bus.start_board().await, bus.start_game().await);
    let clients = join_all((0..8).map(|_| bus.connect())).await;
    let moves = clients
        .iter()
        .zip('a'..)
        .map(async |(client, file)| game::connect(client).await.unwrap().play(&format!("{file}2{file}4")).await);
    let outcomes = join_all(moves).await;
    assert_eq!(outcomes.iter().filter(|outcome| outcome.is_ok()).count(), 1);
    assert!(outcomes.iter().all(|outcome| matches!(outcome, Ok(()) | Err(Error::IllegalMove(_)))));

    patiently(game::connect(&bus.connection).await.unwrap().wait_until("at-rest")).await.unwrap();
    let carries = clients
        .iter()
        .zip('a'..)
        .map(async |(client, file)| board::connect(client).await.unwrap().carry("e7", &format!("{file}6")).await);
    let outcomes = join_all(carries).await;
    assert_eq!(outcomes.iter().filter(|outcome| outcome.is_ok()).count(), 1);
    assert!(outcomes.iter().all(|outcome| matches!(outcome, Ok(_) | Err(Error::NoPiece(_)))));
}

async fn outcome_of(job: board::JobId, signals: &mut Inbox<BoardSignal>) -> Outcome {
    loop {
        match patiently(signals.next()).await.unwrap().event {
            Event::JobEnded { job: ended, outcome, .. } if ended == job => return outcome,
            _ => {}
        }
    }
}

#[tokio::test]
async fn a_caller_that_vanishes_leaves_the_magnet_released() {
    let bus = PrivateBus::start().await;
    let _board = bus.start_board().await;
    let (sim, mut signals) =
        (sim::connect(&bus.connection).await.unwrap(), Inbox::open(&bus.connection).await.unwrap());
    let client = bus.connect().await;
    let board = board::connect(&client).await.unwrap();
    patiently(async { while board.state().await.unwrap() != "idle" {} }).await;
    let carry = board.carry("g1", "f3").await.unwrap();
    client.close().await.unwrap();
    assert_eq!(outcome_of(carry, &mut signals).await, Outcome::Done);

    let client = bus.connect().await;
    let tools = builder::connect(&client).await.unwrap();
    tools.claim().await.unwrap();
    let last = join_all((0..100).map(|_| tools.flex(5.0))).await.into_iter().flatten().max().unwrap();
    patiently(async { while sim.carriage().await.unwrap().2 < 1.0 {} }).await;
    client.close().await.unwrap();
    assert_eq!(outcome_of(last, &mut signals).await, Outcome::Cancelled);
    patiently(async { while sim.carriage().await.unwrap().2 > 0.0 {} }).await;
}

#[tokio::test]
async fn a_caller_that_vanishes_gives_up_its_places_among_those_who_wait() {
    let bus = PrivateBus::start().await;
    let _services = (bus.start_board().await, bus.start_game().await);
    let client = bus.connect().await;
    let (rude, game) = (game::connect(&client).await.unwrap(), game::connect(&bus.connection).await.unwrap());
    let (one_too_many, ..) = patiently(select_all((0..65).map(|_| Box::pin(rude.wait(86_400.0))))).await;
    assert!(matches!((one_too_many, game.wait(0.01).await), (Err(Error::Busy(_)), Err(Error::Busy(_)))));
    client.close().await.unwrap();
    patiently(async { while game.wait(0.01).await.is_err() {} }).await;
}

#[tokio::test]
async fn a_subscriber_that_never_reads_holds_nobody_up() {
    let bus = PrivateBus::start().await;
    let _services = (bus.start_board().await, bus.start_game_with("game.clock = 'none'").await);
    let (watcher, mut lines) = Process::printing(bus.command(env!("CARGO_BIN_EXE_cess")).arg("watch"));
    lines.next().unwrap();
    kill(Pid::from_raw(watcher.0.id() as i32), Signal::SIGSTOP).unwrap();
    let game = game::connect(&bus.connection).await.unwrap();
    // Several times what a socket holds.
    for _ in 0..1_500 {
        patiently(game.say("read the board")).await.unwrap();
    }
    game.play("e4").await.unwrap();
    patiently(game.wait_until("at-rest")).await.unwrap();
    assert_eq!(bus.true_position().await.0, "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR");
}

/// Each call must fail with a named error, and a sentence that does not echo all that it was sent.
macro_rules! assert_refused {
    ($($call:expr),+) => {$(
        let error = $call.await.expect_err(stringify!($call));
        let is_clear = !matches!(error, Error::ZBus(_)) && (10..300).contains(&error.to_string().chars().count());
        assert!(is_clear, "{}: {:.400}", stringify!($call), error.to_string());
    )+};
}

#[tokio::test]
async fn numbers_out_of_range_and_huge_texts_get_a_short_named_error() {
    let mut table = Simulated::ready().await;
    let Simulated { game, board, sim, .. } = &table;
    let tools = builder::connect(board.inner().connection()).await.unwrap();
    let point = (100.0, 250.0);
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e300, -1e5] {
        assert_refused!(game.wait(bad), sim.tilt("white", bad, 0.0), sim.drop_piece(bad));
        assert_refused!(tools.jog(bad, 0.0), tools.jog(0.0, bad), tools.flex(bad));
        assert_refused!(tools.push((bad, 250.0), point, 50.0, 50.0));
        assert_refused!(tools.push(point, (100.0, bad), 50.0, 50.0));
        assert_refused!(tools.push(point, point, bad, 50.0));
        assert_refused!(tools.push(point, point, 50.0, bad));
        assert_refused!(tools.bench_steps(bad));
        assert_refused!(sim.advance(bad));
    }
    let most = u32::MAX;
    assert_refused!(game.save(most), game.load(most), board.cancel(most));
    assert_refused!(game.set_players("human", "engine", 11), game.set_whistle(1_800, 1_500));

    for huge in ["é".repeat(2_200_000), format!("{START} {}", "1".repeat(1 << 20))] {
        let (huge, list) = (huge.as_str(), [huge.clone()]);
        assert_refused!(game.play(huge), game.say(huge), game.set_up(huge), game.assume(huge));
        assert_refused!(game.say_at(huge, "", "e4"), game.say_at("", huge, "e4"));
        assert_refused!(game.set_clock(huge), game.challenge(huge), game.wait_until(huge));
        assert_refused!(game.review(START, &list), game.set_players(huge, huge, 1));
        assert_refused!(game.import_save(huge));
        assert_refused!(game.import_save(&format!(r#"{{"format": 1, "start": "{START}", "moves": "{huge}"}}"#)));
        assert_refused!(board.carry(huge, "e4"));
        assert_refused!(board.plan_route("e2", "e4", &list));
        assert_refused!(board.park(huge), board.ignore(&list, &[]), board.set_clocks(huge, ""));
        for (colour, effect) in [(huge, ""), ("red", huge)] {
            assert_refused!(board.set_lights(&[("e4".into(), colour.into(), effect.into())]));
        }
        assert_refused!(sim.lift(huge), sim.pick_up(huge), sim.stick_reed("e4", huge));
        assert_refused!(sim.arrange(&HashMap::from([("e4".into(), huge.into())])));
    }
    assert_refused!(board.set_lights(&vec![("e4".into(), "red".into(), String::new()); 97]));
    assert_refused!(game.review(START, &vec!["e2e4".into(); 18_001]));
    assert_refused!(game.hear(&vec![0; 302 * 16_000]));
    assert_eq!(table.say("e4").await, "White pawn e2 to e4.");
    assert!(table.agrees().await);
}

#[test]
fn an_endless_file_is_refused() {
    let state = tempfile::tempdir().unwrap();
    for (command, reason) in [
        ("play --sim --fast --config /dev/zero", "over 1 MB"),
        ("play --sim --fast --board /dev/zero", "over 1 MB"),
        (&format!("games --state {} import /dev/zero", state.path().display()), "too large"),
    ] {
        let run = cess(&command.split(' ').collect::<Vec<_>>(), "");
        assert!(run.status == 1 && run.errors.contains(reason), "{}", run.errors);
    }
}

#[tokio::test]
async fn a_carriage_that_has_slept_is_not_jogged_into_the_frame() {
    let mut table = Simulated::ready().await;
    let tools = builder::connect(table.board.inner().connection()).await.unwrap();
    tools.jog(9_000.0, 0.0).await.unwrap();
    table.board.sleep().await.unwrap();
    for _ in 0..5 {
        tools.jog(40.0, 0.0).await.unwrap();
        table.wait(10.0).await;
    }
    assert!((740.0..750.0).contains(&table.sim.carriage().await.unwrap().0));
    assert_eq!(table.sim.collisions().await.unwrap(), 0);
}

/// With no pieces on the table, a collision is the carriage meeting the frame.
#[tokio::test]
async fn no_storm_of_calls_drives_the_carriage_off_the_table_or_leaves_the_magnet_on() {
    for seed in 0..trials(200) {
        let (mut table, mut random) = (Simulated::ready().await, fastrand::Rng::with_seed(seed));
        let (board, sim) = (table.board.clone(), table.sim.clone());
        let tools = builder::connect(board.inner().connection()).await.unwrap();
        let mut cell = || random.choice(Cell::all().collect::<Vec<_>>()).unwrap().to_string();
        let cells: Vec<String> = (0..2 * 60).map(|_| cell()).collect();
        sim.arrange(&HashMap::new()).await.unwrap();
        for pair in cells.chunks(2) {
            let mut point = || (random.f64() * 800.0, random.f64() * 540.0);
            let (from, to) = (point(), point());
            let _ = match random.u8(..12) {
                0 => board.home().await.map(drop),
                1 => board.recover().await.map(drop),
                2 => board.sleep().await.map(drop),
                3 => board.stop().await,
                4 => board.park(&pair[0]).await,
                5 => board.ignore(&pair[..1], &pair[..1]).await.and(board.carry(&pair[0], &pair[1]).await.map(drop)),
                6 => tools.flex(5.0).await.map(drop),
                7 => tools.push(from, to, 400.0, 100_000.0).await.map(drop),
                8 => tools.jog(10.0 * from.0 - 2_000.0, 10.0 * from.1 - 2_000.0).await.map(drop),
                _ => tools.jog(from.0 / 20.0, from.1 / 20.0).await.map(drop),
            };
            table.wait(3.0 * random.f64()).await;
        }
        table.wait(300.0).await;
        assert_eq!((sim.collisions().await.unwrap(), sim.carriage().await.unwrap().2), (0, 0.0), "seed {seed}");
    }
}
