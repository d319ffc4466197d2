//! The proxies of the crate in `dbus/`.

#![expect(dead_code, reason = "it only has to compile")]

use std::collections::HashMap;

use cyberchess_dbus::Result;
use cyberchess_dbus::board::{self, BoardProxy, JobId, WireLight};
use cyberchess_dbus::builder::{self, Lateness, WorkshopProxy};
use cyberchess_dbus::game::{self, GameProxy, Snapshot};
use cyberchess_dbus::sim::{self, SimProxy, TruePiece};
use zbus::Connection;

/// Calls each method with arguments of these types, and takes a reply of that type.
macro_rules! methods {
    ($proxy:ident: $($name:ident($($argument:ty),*) -> $reply:ty;)*) => {
        $(let _: $reply = $proxy.$name($(any::<$argument>()),*).await;)*
    };
}

fn any<T>() -> T {
    unreachable!()
}

async fn board(connection: &Connection) {
    let proxy: BoardProxy<'static> = board::connect(connection).await.unwrap();
    methods! { proxy:
        carry(&str, &str) -> Result<JobId>;
        home() -> Result<JobId>;
        recover() -> Result<JobId>;
        park(&str) -> Result<()>;
        plan_route(&str, &str, &[String]) -> Result<(Vec<(f64, f64)>, f64)>;
        ignore(&[String], &[String]) -> Result<()>;
        sleep() -> Result<JobId>;
        cancel(JobId) -> Result<()>;
        stop() -> Result<()>;
        set_lights(&[WireLight]) -> Result<()>;
        set_clocks(&str, &str) -> Result<()>;
        state() -> zbus::Result<String>;
        occupied() -> zbus::Result<Vec<String>>;
        carriage() -> zbus::Result<(f64, f64, bool)>;
        dragging() -> zbus::Result<String>;
        lights() -> zbus::Result<Vec<WireLight>>;
        troubles() -> zbus::Result<Vec<String>>;
        claimed() -> zbus::Result<bool>;
        pitch() -> zbus::Result<f64>;
        simulated() -> zbus::Result<bool>;
    }
}

async fn builder(connection: &Connection) {
    let proxy: WorkshopProxy<'static> = builder::connect(connection).await.unwrap();
    methods! { proxy:
        claim() -> Result<()>;
        release() -> Result<()>;
        jog(f64, f64) -> Result<JobId>;
        flex(f64) -> Result<JobId>;
        push((f64, f64), (f64, f64), f64, f64) -> Result<JobId>;
        read_switches() -> Result<(bool, bool, bool)>;
        commission() -> Result<()>;
        bench_steps(f64) -> Result<(Lateness, Lateness, bool)>;
        commissioned() -> zbus::Result<bool>;
        origin() -> zbus::Result<(f64, f64)>;
        top_speed() -> zbus::Result<f64>;
    }
}

async fn game(connection: &Connection) {
    let proxy: GameProxy<'static> = game::connect(connection).await.unwrap();
    methods! { proxy:
        new_game() -> Result<()>;
        play(&str) -> Result<()>;
        say(&str) -> Result<()>;
        say_at(&str, &str, &str) -> Result<()>;
        set_up(&str) -> Result<()>;
        assume(&str) -> Result<()>;
        review(&str, &[String]) -> Result<()>;
        set_clock(&str) -> Result<()>;
        set_players(&str, &str, u16) -> Result<()>;
        reload_lichess_token() -> Result<()>;
        challenge(&str) -> Result<()>;
        save(u32) -> Result<()>;
        load(u32) -> Result<()>;
        list_saves() -> Result<Vec<(u32, String)>>;
        export_save(u32) -> Result<String>;
        import_save(&str) -> Result<u32>;
        list_archive() -> Result<Vec<(u32, String)>>;
        archived_game(u32) -> Result<String>;
        pgn() -> Result<String>;
        set_whistle(u16, u16) -> Result<()>;
        lend_microphone() -> Result<()>;
        hear(&[i16]) -> Result<()>;
        wait(f64) -> Result<()>;
        wait_until(&str) -> Result<()>;
        fen() -> zbus::Result<String>;
        legal_moves() -> zbus::Result<Vec<String>>;
        history() -> zbus::Result<Vec<String>>;
        result() -> zbus::Result<String>;
        state() -> zbus::Result<String>;
        question() -> zbus::Result<String>;
        offers() -> zbus::Result<Vec<String>>;
        answers() -> zbus::Result<Vec<String>>;
        setting_up() -> zbus::Result<bool>;
        time_control() -> zbus::Result<String>;
        clocks() -> zbus::Result<(u64, u64, String)>;
        players() -> zbus::Result<(String, String)>;
        level() -> zbus::Result<u16>;
        lichess_token_file() -> zbus::Result<String>;
        pieces() -> zbus::Result<HashMap<String, String>>;
        last_said() -> zbus::Result<String>;
        speaking() -> zbus::Result<bool>;
        notices() -> zbus::Result<Vec<String>>;
        snapshot() -> zbus::Result<Snapshot>;
    }
}

async fn sim(connection: &Connection) {
    let proxy: SimProxy<'static> = sim::connect(connection).await.unwrap();
    methods! { proxy:
        lift(&str) -> Result<()>;
        place(&str) -> Result<()>;
        put_off() -> Result<()>;
        pick_up(&str) -> Result<()>;
        arrange(&HashMap<String, String>) -> Result<()>;
        tilt(&str, f64, f64) -> Result<()>;
        pinch(&str, bool) -> Result<()>;
        press(bool) -> Result<()>;
        drop_piece(f64) -> Result<()>;
        lose_steps(u32, u32, f64) -> Result<()>;
        stick_reed(&str, &str) -> Result<()>;
        set_driver_fault(bool) -> Result<()>;
        set_power(bool) -> Result<()>;
        begin_trace(u32, &str) -> Result<()>;
        end_trace() -> Result<String>;
        hurry() -> Result<()>;
        advance(f64) -> Result<u64>;
        pieces() -> zbus::Result<Vec<TruePiece>>;
        in_hand() -> zbus::Result<String>;
        carriage() -> zbus::Result<(f64, f64, f64)>;
        collisions() -> zbus::Result<u32>;
        leds() -> zbus::Result<Vec<(u16, u16, u16)>>;
        clocks() -> zbus::Result<(String, String)>;
        trace_header() -> zbus::Result<String>;
    }
}
