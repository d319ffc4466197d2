//! The values in what Lichess sends. None is trusted: names and ids are checked, and text is made harmless.

use cyberchess_game::remote::Opponent;
use itertools::Itertools;
use serde_json::Value;
use shakmaty::Color;

const LONGEST_TEXT: usize = 300;

/// Whether `text` is fit to stand in a URL, and to be spoken.
pub fn is_name(text: &str) -> bool {
    (1..=40).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte))
}

pub fn name(value: &Value) -> Option<String> {
    value.as_str().filter(|text| is_name(text)).map(str::to_owned)
}

pub fn user(value: &Value) -> Opponent {
    name(value).map_or(Opponent::Unknown, Opponent::User)
}

/// Free text, without what could steer a terminal.
pub fn text(value: &Value) -> Option<String> {
    value.as_str().map(harmless)
}

fn harmless(text: &str) -> String {
    text.chars().filter(|letter| !letter.is_control()).take(LONGEST_TEXT).collect()
}

pub fn count(value: &Value) -> Option<u32> {
    value.as_u64()?.try_into().ok()
}

pub fn colour(value: &Value) -> Option<Color> {
    value.as_str()?.parse().ok()
}

pub fn is_standard(game: &Value) -> bool {
    matches!(game["variant"]["key"].as_str(), None | Some("standard" | "fromPosition"))
}

/// The reason in a refusal's body: a sentence, or some for each field of a form.
pub fn complaint(body: &Value) -> Option<String> {
    let Some(fields) = body["error"].as_object() else { return text(&body["error"]) };
    let about = |(field, faults): (&String, &Value)| {
        let faults = faults.as_array().into_iter().flatten().chain([faults]).filter_map(Value::as_str).join(", ");
        if field == "global" { faults } else { format!("{field}: {faults}") }
    };
    Some(harmless(&fields.iter().map(about).join("; "))).filter(|reason| !reason.is_empty())
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::complaint;

    #[test]
    fn both_shapes_of_a_refusal_are_read() {
        for (body, reason) in [
            (json!({ "error": "Not your turn\u{1b}" }), Some("Not your turn")),
            (json!({ "error": { "global": ["Too fast"] }, "global": ["Too fast"] }), Some("Too fast")),
            (
                json!({ "error": { "days": ["Invalid", "Too many"], "time": "Odd" } }),
                Some("days: Invalid, Too many; time: Odd"),
            ),
            (json!({ "error": {} }), None),
        ] {
            assert_eq!(complaint(&body).as_deref(), reason);
        }
    }
}
