//! From an open port to a firmware that is set up for the build.

use cyberchess_klipper::{Command, Dictionary, Response};

use super::connection::{Connection, Outage, Talk};
use super::layout::Layout;

/// The bytes of the dictionary that are asked for at once.
const PIECE: i64 = 40;
/// No dictionary comes near this.
const MOST_PIECES: usize = 2_000;
/// An ATmega328P with eight analogue inputs has 23.
const SMALLEST_QUEUE: usize = 20;

/// Returns how many moves the firmware can queue. If it had been set up before, it is reset, and this must be tried again.
pub fn set_up(connection: &mut Connection, layout: &Layout) -> Talk<usize> {
    connection.start_over();
    connection.dismiss_boot_loader()?;
    // An empty block finds out which sequence the firmware expects, and whether it is there.
    connection
        .deliver(Vec::new())
        .map_err(|outage| if matches!(outage, Outage::Silent) { Outage::Mute } else { outage })?;
    connection.alarm = None;
    connection.dictionary = identify(connection)?;
    let commands = layout.commands(&connection.dictionary)?;
    let is_used = |config: &Response| config.get("is_config") != Some(0) || config.get("is_shutdown") != Some(0);
    if is_used(&get_config(connection)?) {
        return Err(reset(connection));
    }
    for (subject, commands) in commands {
        connection.send(&commands).map_err(|outage| match outage {
            Outage::ShutDown(reason) => Outage::Unfit(format!("its firmware refuses {subject}: {reason}")),
            other => other,
        })?;
    }
    let queue = get_config(connection)?.get("move_count").unwrap_or(0).try_into().unwrap_or(0);
    if queue < SMALLEST_QUEUE {
        let fix = "Build it with fewer optional features, or drive the LEDs from elsewhere";
        return Err(Outage::Unfit(format!("its firmware has memory left for only {queue} moves. {fix}")));
    }
    connection.find_clock()?;
    Ok(queue)
}

fn identify(connection: &mut Connection) -> Talk<Dictionary> {
    let mut packed = Vec::new();
    for _ in 0..MOST_PIECES {
        let offset = packed.len() as i64;
        let piece = connection
            .ask(&[Command::new("identify", &[("offset", offset), ("count", PIECE)])], |responses| {
                responses.iter().find(|response| response.get("offset") == Some(offset as i32)).cloned()
            })?;
        if piece.data.is_empty() {
            break;
        }
        packed.extend(piece.data);
    }
    Ok(Dictionary::unpack(&packed)?)
}

fn get_config(connection: &mut Connection) -> Talk<Response> {
    connection.ask(&[Command::new("get_config", &[])], |responses| {
        responses.iter().find(|response| response.name == "config").cloned()
    })
}

/// The firmware takes one set-up only, so it has to start afresh. Which command does that depends on its build.
fn reset(connection: &mut Connection) -> Outage {
    let Some(restart) = ["reset", "config_reset"].into_iter().find(|name| connection.dictionary.has(name)) else {
        return Outage::Unfit("its firmware cannot reset itself. Switch it off and on again".into());
    };
    for name in ["emergency_stop", restart] {
        // It may well not answer.
        let _ = connection.dictionary.encode(&Command::new(name, &[])).map(|content| connection.deliver(content));
    }
    Outage::Restarted
}
