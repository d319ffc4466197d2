//! Words, hands, gloves, the switch, stops and power cuts in any order.

use cyberchess_game::io::{Input, OrderFailure};
use cyberchess_table::{Cell, Gesture};
use fastrand::Rng;

use crate::harness::{START, Table, position};

const WORDS: &str = "yes,yes,yes,no,no,queen,fix it,fix it,play on,continue,let me feel,done,take back,new game,draw,\
    pause game,wake up,save game,save game as,load game,a1,ignore nothing,stop,resign,five,per move";

fn meddle(table: &mut Table, random: &mut Rng) {
    let (full, free): (Vec<Cell>, Vec<Cell>) = Cell::all().partition(|cell| table.pieces.at(*cell).is_some());
    let legal = random.choice(table.session.view().legal_moves).unwrap_or_default();
    match random.u8(..20) {
        0..6 => table.feed(Input::Typed(legal)),
        6..14 => table.feed(Input::Typed(random.choice(WORDS.split(',').collect::<Vec<_>>()).unwrap().into())),
        14 => table.fail(OrderFailure::Stopped),
        15 => table.wait(random.f64() * 60.0),
        16 if table.orders.is_empty() => {
            table.hand(&format!("-{} +{} 2", random.choice(full).unwrap(), random.choice(free).unwrap()));
        }
        17 if table.orders.is_empty() && !legal.is_empty() => {
            let (from, to) = (&legal[..2], &legal[2..4]);
            if table.on(from).is_some() && table.on(to).is_none() {
                table.hand(&format!("-{from} +{to}"));
            }
        }
        18 => (0..random.u8(..4)).for_each(|_| table.feed(Input::Switch)),
        19 => {
            let gestures =
                [Gesture::Pinch, Gesture::Pinch, Gesture::Forward, Gesture::Right, Gesture::Left, Gesture::Back];
            let side = shakmaty::Color::from_white(random.bool());
            (0..8).for_each(|_| table.feed(Input::Glove(side, random.choice(gestures).unwrap())));
        }
        _ => {}
    }
}

/// The harness checks that every carry is possible, and that time never stands still.
#[test]
fn whatever_happens_the_session_goes_on_and_can_be_stored() {
    for seed in 0..150 {
        println!("seed {seed}");
        let (mut table, mut random) = (Table::with(START, "clock = '2+1'"), Rng::with_seed(seed));
        for _ in 0..150 {
            meddle(&mut table, &mut random);
            if random.u8(..4) > 0 {
                table.after(random.f64() * 4.0);
            }
            if random.u8(..40) == 0 {
                table = table.restart();
            }
            position(&table.session.view().fen);
        }
    }
}
