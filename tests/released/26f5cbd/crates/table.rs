//! The crate in `table/`.

use std::collections::BTreeMap;

use cyberchess_table::{BadCell, BadColour, Cell, CellSet, Colour, Effect, Gesture, Light, Scene, Seat};
use serde_json::json;
use strum::VariantNames;

use super::{assert_words, is_error, is_hashed, is_plain, is_small};

const E2: Cell = Cell::of_square(4, 1).unwrap();
const CORNER: Cell = Cell::new(0, 0).unwrap();

const _: () = {
    is_small::<(Cell, CellSet, Colour, Effect, Light, Seat, Gesture)>();
    is_hashed::<(Cell, CellSet, Colour)>();
    is_plain::<Scene>();
    is_error::<BadCell>();
    is_error::<BadColour>();

    let _: fn(u8, u8) -> Option<Cell> = Cell::new;
    let _: fn(u8, u8) -> Option<Cell> = Cell::of_square;
    let _: (usize, u8, u8) = (E2.index(), E2.column(), E2.row());
    let _: (bool, bool, usize) = (CellSet::ALL.contains(E2), CellSet::ALL.is_empty(), CellSet::ALL.len());
    let _: CellSet = CellSet::EMPTY.with(E2).without(E2);
    let _: [u8; 3] = Colour::RED.channels();
};

fn listed(cells: impl Iterator<Item = Cell> + Clone) -> Vec<Cell> {
    cells.collect()
}

#[test]
fn cells() {
    assert_eq!((Cell::COLUMNS, Cell::ROWS, Cell::COUNT), (12_u8, 8_u8, 96_usize));
    assert_eq!((E2.index(), E2.column(), E2.row()), (18, 6, 1));
    assert_eq!((E2.file(), E2.is_square(), CORNER.is_square()), (Some(4_u8), true, false));
    assert_eq!(CORNER.distance(Cell::new(3, 4).unwrap()), 5.0_f64);
    assert_eq!(listed(Cell::all().rev()).last(), Some(&CORNER));
    assert_eq!((E2.to_string(), CORNER.to_string()), ("e2".into(), "0,0".into()));
    assert_eq!("e2".parse(), Ok::<_, BadCell>(E2));
    assert_eq!(serde_json::from_value::<Cell>(json!(E2)).unwrap().max(CORNER), E2);
}

#[test]
fn sets_of_cells() {
    let one = CellSet::from(vec![E2]);
    let two = CellSet::from_iter([E2, CORNER]);
    assert_eq!([CellSet::EMPTY, CellSet::default(), CellSet::SQUARES, CellSet::ALL].map(CellSet::len), [0, 0, 64, 96]);
    assert_eq!(CellSet::matching(Cell::is_square), CellSet::SQUARES);
    assert_eq!([one & two, one | two, one ^ two, two - one, !two].map(CellSet::len), [1, 2, 1, 1, 94]);
    assert_eq!(listed(two.iter()), Vec::<Cell>::from(two));
    assert_eq!(two.names(), vec![String::from("0,0"), String::from("e2")]);
    assert_eq!(json!(two), json!(["0,0", "e2"]));
    assert_eq!(serde_json::from_value::<CellSet>(json!(["e2"])).unwrap(), one);
}

#[test]
fn colours() {
    for (colour, name) in [
        (Colour::OFF, "off"),
        (Colour::WHITE, "white"),
        (Colour::RED, "red"),
        (Colour::ORANGE, "orange"),
        (Colour::YELLOW, "yellow"),
        (Colour::GREEN, "green"),
        (Colour::CYAN, "cyan"),
        (Colour::BLUE, "blue"),
        (Colour::PURPLE, "purple"),
        (Colour::PINK, "pink"),
    ] {
        assert_eq!(colour.name(), Some(name));
        assert_eq!(name.parse(), Ok::<_, BadColour>(colour));
        assert!(Colour::NAMED.contains(&(name, colour)));
    }
    assert_eq!(Colour::default(), Colour::OFF);
    assert_eq!(Colour(200_u8, 100_u8, 0_u8).dimmed(0.5_f32).to_string(), "#643200");
    assert_eq!(serde_json::from_value::<Colour>(json!(Colour::RED)).unwrap(), Colour::RED);
}

#[test]
fn lights() {
    let effects = [
        (Effect::Steady, "steady"),
        (Effect::Pulse, "pulse"),
        (Effect::Blink, "blink"),
        (Effect::Ripple, "ripple"),
        (Effect::Fade, "fade"),
    ];
    assert_words(&effects);
    assert!(effects.iter().all(|(effect, word)| Effect::VARIANTS.contains(word) && json!(effect) == *word));
    assert_eq!(Effect::default(), Effect::Steady);

    let scene: Scene = serde_json::from_value(json!({ "e2": { "colour": "red", "effect": "pulse" } })).unwrap();
    let lights: BTreeMap<Cell, Light> = scene;
    assert_eq!((lights[&E2].colour, lights[&E2].effect), (Colour::RED, Effect::Pulse));
    assert_eq!(json!(lights[&E2])["colour"], "#ff0000");
}

#[test]
fn gloves() {
    assert_eq!(Seat::BOTH, [Seat::White, Seat::Black]);
    assert_words(&[(Seat::White, "white"), (Seat::Black, "black")]);
    assert_words(&[
        (Gesture::Left, "left"),
        (Gesture::Right, "right"),
        (Gesture::Forward, "forward"),
        (Gesture::Back, "back"),
        (Gesture::Pinch, "pinch"),
        (Gesture::Rest, "rest"),
    ]);
}
