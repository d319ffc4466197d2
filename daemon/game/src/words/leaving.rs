//! Reads the ways to leave a seat, or what has been put on top of a game.

use super::reader::{REQUESTS, Reader};
use crate::command::Command;

const ASIDES: &str = "puzzle|puzzles|replay|review|opening|recording";
const LEAVING_AN_ASIDE: &str = "leave|stop|end|quit|close|exit|cancel|finish|no more|enough|enough of|thats enough|that is enough|\
    done with|i am done with|im done with|we are done with|i am finished with|im finished with|i have finished with";
const LEAVING_A_SEAT: &str = "leave|leaving|give up|giving up|free|release|vacate|let go of";

pub fn leaving(line: &str, mut reader: Reader) -> Option<Command> {
    if !reader.take(REQUESTS) && line.contains('?') {
        return None;
    }
    reader.take("please");
    let goes_back = reader.is(&["back|go back|get back|take me back|return", "to", "the|my|our", "game"]);
    let leaves_an_aside = reader.is(&[LEAVING_AN_ASIDE, "?doing", "?the|this|these", ASIDES]);
    let leaves_a_seat = reader.is(&["?i|i am|im", LEAVING_A_SEAT, "my|the|this", "seat|chair|side|place"]);
    (goes_back || leaves_an_aside).then_some(Command::Leave).or(leaves_a_seat.then_some(Command::LeaveSeat))
}
