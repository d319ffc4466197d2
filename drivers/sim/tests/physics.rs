//! The simulator must punish a bad driver, or it proves nothing about a good one.

use std::time::Duration;

use cyberchess_sim::wires::{Input, Output};
use cyberchess_sim::{ByKind, Fault, HandError, Hold, Simulator, Spec};
use cyberchess_table::Cell;
use glam::DVec2;

const STEPS_PER_MM: f64 = 26.7347;

struct Rig(Simulator);

impl Rig {
    fn awake_and_lowered() -> Self {
        Self::built(Spec::default())
    }

    fn built(spec: Spec) -> Self {
        let rig = Self(Simulator::new(spec));
        rig.0.world().set_pin(Output::Enable(0), true);
        rig.swing(1_000);
        rig
    }

    fn wait_us(&self, micros: u64) {
        let now = self.0.world().now();
        self.0.advance_to(now + Duration::from_micros(micros));
    }

    fn swing(&self, pulse_us: u16) {
        self.0.world().set_servo_pulse(pulse_us);
        self.wait_us(250_000);
    }

    fn pulse(&self, motor: usize, high_us: u64) {
        self.0.world().set_pin(Output::Step(motor), true);
        self.wait_us(high_us);
        self.0.world().set_pin(Output::Step(motor), false);
        self.wait_us(200);
    }

    /// Goes to a place given in cells, along x and then along y.
    fn go(&self, column: f64, row: f64) {
        let distance = (DVec2::new(column, row) + 0.5) * 63.5 - self.0.world().carriage();
        self.turn_motors(distance);
    }

    fn turn_motors(&self, distance: DVec2) {
        for motor in 0..2 {
            self.0.world().set_pin(Output::Direction(motor), distance[motor] > 0.0);
            (0..(distance[motor].abs() * STEPS_PER_MM).round() as u32).for_each(|_| self.pulse(motor, 5));
        }
    }

    fn label_on(&self, name: &str) -> Option<char> {
        let world = self.0.world();
        world.pieces().iter().find(|piece| world.cell_under(piece.at) == Some(cell(name))).map(|piece| piece.label)
    }

    /// How far the piece in a cell stands from its centre.
    fn offset_on(&self, name: &str) -> DVec2 {
        let world = self.0.world();
        let piece = world.pieces().iter().find(|piece| world.cell_under(piece.at) == Some(cell(name))).unwrap();
        piece.at % 63.5 - 31.75
    }

    fn exchange<const N: usize>(&self, mut frame: [u8; N]) -> [u8; N] {
        self.0.world().exchange_with_reeds(&mut frame);
        frame
    }

    fn occupied_columns(&self, row: u8) -> u16 {
        self.exchange([0x40, 0x00, !(1 << row)]);
        let [.., low, high] = self.exchange([0x43, 0x12, 0, 0]);
        !u16::from_le_bytes([low, high])
    }
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

#[test]
fn short_pulses_and_sleeping_drivers_move_nothing() {
    let rig = Rig::awake_and_lowered();
    let start = rig.0.world().carriage();
    rig.pulse(0, 1);
    rig.0.world().set_pin(Output::Enable(0), false);
    rig.pulse(0, 5);
    rig.0.world().set_pin(Output::Enable(0), true);
    rig.pulse(0, 5);
    assert_eq!(rig.0.world().carriage(), start);
    rig.wait_us(1_000);
    rig.pulse(0, 5);
    assert!((rig.0.world().carriage().x - start.x + 1.0 / STEPS_PER_MM).abs() < 1e-9);
}

#[test]
fn a_lane_is_free_but_a_straight_line_through_a_piece_collides() {
    let rig = Rig::awake_and_lowered();
    rig.go(3.0, 0.0);
    rig.swing(2_000);
    rig.go(3.5, 2.0);
    rig.go(4.0, 2.0);
    assert_eq!((rig.label_on("c3"), rig.0.world().collisions()), (Some('N'), 0));
    rig.go(4.0, 1.0);
    assert!(rig.0.world().collisions() > 0);
}

fn trailing(lag: [f64; 6], spread: f64, tug: f64) -> Spec {
    Spec { hold: Hold { lag: ByKind(lag), spread, tug }, ..Spec::default() }
}

#[test]
fn a_piece_trails_by_the_lag_of_its_kind_and_so_stops_short() {
    let rig = Rig::built(trailing([3.0, 5.0, 0.0, 0.0, 0.0, 0.0], 0.0, 0.0));
    rig.go(3.0, 1.0);
    rig.swing(2_000);
    rig.turn_motors(DVec2::Y * 2.5);
    assert_eq!(rig.offset_on("b2"), DVec2::ZERO);
    rig.go(3.0, 3.0);
    rig.swing(1_000);
    assert!(rig.offset_on("b4").distance(DVec2::Y * -3.0) < 0.05);
    assert_eq!(rig.0.world().collisions(), 0);

    rig.go(3.0, 0.0);
    rig.swing(2_000);
    [(3.0, 2.0), (4.0, 2.0)].into_iter().for_each(|(column, row)| rig.go(column, row));
    assert!(rig.offset_on("c3").distance(DVec2::X * -5.0) < 0.05);
}

#[test]
fn the_lag_can_differ_from_carry_to_carry() {
    let rig = Rig::built(trailing([4.0; 6], 1.0, 0.0));
    let short_by = ["a4", "b4", "c4", "d4"].map(|name| {
        let column = cell(name).column().into();
        rig.go(column, 1.0);
        rig.swing(2_000);
        rig.go(column, 3.0);
        rig.swing(1_000);
        -rig.offset_on(name).y
    });
    assert!(short_by.iter().all(|lag| (2.95..5.05).contains(lag)), "{short_by:?}");
    assert!(short_by.iter().any(|lag| (lag - short_by[0]).abs() > 0.3), "{short_by:?}");
}

#[test]
fn a_lane_is_free_only_for_bases_that_fit_and_a_strong_magnet_tugs_at_its_sides() {
    let through_the_pawns = |spec: Spec| {
        let rig = Rig::built(spec);
        rig.go(3.0, 1.0);
        rig.swing(2_000);
        [(3.0, 3.0), (4.5, 3.0), (4.5, 1.0)].into_iter().for_each(|(column, row)| rig.go(column, row));
        let collisions = rig.0.world().collisions();
        (collisions > 0, rig.offset_on("c2").x)
    };
    let with_pawns = |width| Spec { bases: ByKind([width, 20.0, 20.0, 20.0, 20.0, 20.0]), ..Spec::default() };
    assert_eq!(through_the_pawns(with_pawns(31.0)), (false, 0.0));
    let (has_touched, pushed) = through_the_pawns(with_pawns(36.0));
    assert!(has_touched && pushed < -1.0);
    let (has_touched, tugged) =
        through_the_pawns(Spec { hold: trailing([0.0; 6], 0.0, 40.0).hold, ..with_pawns(25.0) });
    assert!(!has_touched && tugged > 0.5);
}

#[test]
fn a_loose_gantry_loses_its_backlash_at_each_turn_and_follows_its_own_rails() {
    let angle = 1_f64.to_radians();
    let rig =
        Rig::built(Spec { backlash: [1.0, 0.0], scale: [1.0, 1.03], rail_angles: [0.0, -angle], ..Spec::default() });
    rig.go(5.0, 3.0);
    let way_for = |distance: DVec2| {
        let before = rig.0.world().carriage();
        rig.turn_motors(distance);
        let after = rig.0.world().carriage();
        after - before
    };
    way_for(DVec2::X * 10.0);
    assert!(way_for(DVec2::X * -10.0).distance(DVec2::X * -9.0) < 0.05);
    assert!(way_for(DVec2::Y * 100.0).distance(DVec2::new(angle.sin(), angle.cos()) * 103.0) < 0.05);
}

#[test]
fn the_frame_stops_a_carriage_that_ignores_its_end_stop() {
    let rig = Rig::awake_and_lowered();
    rig.go(-0.4, 3.0);
    assert!(!rig.0.world().pin(Input::EndStop(0)));
    rig.go(-1.0, 3.0);
    assert!(rig.0.world().pin(Input::EndStop(0)) && rig.0.world().collisions() > 0);
}

#[test]
fn a_dropped_piece_stays_where_it_fell() {
    let rig = Rig::awake_and_lowered();
    rig.0.world().inject(Fault::DropPiece { after_mm: 63.5 });
    rig.go(6.0, 1.0);
    rig.swing(2_000);
    rig.go(6.0, 3.0);
    assert_eq!([rig.label_on("e2"), rig.label_on("e3"), rig.label_on("e4")], [None, Some('P'), None]);
}

#[test]
fn reeds_answer_only_after_addressing_and_lie_near_the_magnet() {
    let rig = Rig::awake_and_lowered();
    assert_eq!(rig.exchange([0x43, 0x00, 0]), [0, 0, 0]);
    rig.exchange([0x40, 0x0A, 0x08]);
    assert_eq!(rig.occupied_columns(1), 0b0011_1111_1100);
    rig.go(6.0, 3.0);
    rig.swing(2_000);
    let seen = (0..20).fold(0, |seen, _| {
        rig.wait_us(10_000);
        seen | rig.occupied_columns(3)
    });
    assert_eq!(seen, 0b1110_0000);
}

#[test]
fn an_expander_that_is_reset_takes_the_rows_directions_for_its_own() {
    let rig = Rig::awake_and_lowered();
    rig.exchange([0x40, 0x0A, 0x08]);
    rig.0.world().inject(Fault::ResetExpander(1));
    rig.exchange([0x40, 0x00, 0x7F]);
    rig.exchange([0x40, 0x0A, 0x08]);
    assert_eq!(rig.occupied_columns(3), 1 << cell("f4").column());
}

#[test]
fn pieces_outlive_the_process_and_hands_have_limits() {
    let folder = tempfile::tempdir().unwrap();
    let open = || {
        let rig = Rig::awake_and_lowered();
        let kept = rig.0.world().keep_in(&folder.path().join("pieces.json"));
        kept.map(|()| rig)
    };
    let first = open().unwrap();
    assert_eq!(first.0.world().place(cell("e4")), Err(HandError::HandEmpty));
    assert_eq!(first.0.world().lift(cell("e4")), Err(HandError::NothingThere(cell("e4"))));
    first.0.world().lift(cell("g1")).unwrap();
    assert_eq!(first.0.world().place(cell("e2")), Err(HandError::Taken(cell("e2"))));
    first.0.world().place(cell("f3")).unwrap();
    assert_eq!(open().unwrap().label_on("f3"), Some('N'));
    std::fs::write(folder.path().join("pieces.json"), "{").unwrap();
    assert!(open().is_err());
}
