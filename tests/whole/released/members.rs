//! The members of the D-Bus interfaces, and their signatures.

use std::collections::BTreeSet;

use crate::bus::PrivateBus;

/// The tags of some introspection data. It is not read as XML, as a released comment has a `--` in it.
fn tags(xml: &str) -> impl Iterator<Item = &str> {
    let between_comments = xml.split("-->").map(|part| part.split("<!--").next().unwrap());
    between_comments.flat_map(|part| part.split('<').skip(1))
}

fn attribute<'a>(tag: &'a str, name: &str) -> &'a str {
    let value = tag.split_once(&format!(" {name}=\"")).map_or("", |(_, value)| value);
    value.split('"').next().unwrap()
}

/// A line for each thing that a client can rely on, such as `org.cyberchess.Board1 method Carry in:s in:s out:u`.
fn promises(xml: &str) -> BTreeSet<String> {
    let mut interface = "";
    let mut promises = Vec::new();
    for tag in tags(xml) {
        let [name, signature, direction] = ["name", "type", "direction"].map(|name| attribute(tag, name));
        match tag.split_whitespace().next().unwrap() {
            "interface" => interface = name,
            kind @ ("method" | "signal") => promises.push(format!("{interface} {kind} {name}")),
            "arg" => *promises.last_mut().unwrap() += &format!(" {direction}:{signature}"),
            "property" => {
                promises.push(format!("{interface} property {name} {signature}"));
                promises.push(format!("{interface} signals changes of {name}"));
            }
            "annotation" if name.ends_with("EmitsChangedSignal") && attribute(tag, "value") == "false" => {
                promises.pop();
            }
            _ => {}
        }
    }
    promises.into_iter().collect()
}

#[tokio::test]
async fn every_member_is_served_with_its_signature() {
    let bus = PrivateBus::start().await;
    let _services = (bus.start_board().await, bus.start_game().await);
    for (service, interface) in [("Game1", "Game1"), ("Board1", "Board1"), ("Board1", "Builder1"), ("Board1", "Sim1")] {
        let name = format!("org.cyberchess.{service}");
        let path = format!("/org/cyberchess/{service}");
        let introspectable = Some("org.freedesktop.DBus.Introspectable");
        let reply = bus.connection.call_method(Some(&*name), &*path, introspectable, "Introspect", &()).await.unwrap();
        let served = promises(&reply.body().deserialize::<String>().unwrap());

        for file in super::files(&format!("dbus/org.cyberchess.{interface}.xml")) {
            let released = promises(&std::fs::read_to_string(file).unwrap());
            let lost: Vec<_> = released.difference(&served).collect();
            assert!(!released.is_empty() && lost.is_empty(), "{interface} has lost {lost:#?}");
        }
    }
}
