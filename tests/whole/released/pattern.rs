//! Holds today's output against released output, and passes over whatever has been added.

use serde_json::Value;

/// In a text it stands for any text. At the end of a list it stands for other items, and frees the order.
const ANYTHING: &str = "…";

/// An object may have more fields than its pattern.
pub fn fits(pattern: &Value, found: &Value) -> bool {
    match (pattern, found) {
        (Value::Object(pattern), Value::Object(found)) => {
            pattern.iter().all(|(key, value)| found.get(key).is_some_and(|found| fits(value, found)))
        }
        (Value::Array(pattern), Value::Array(found)) => list_fits(pattern, found),
        (Value::String(pattern), Value::String(found)) => text_fits(pattern, found),
        _ => pattern == found,
    }
}

fn list_fits(pattern: &[Value], found: &[Value]) -> bool {
    match pattern {
        [wanted @ .., last] if last == ANYTHING => wanted.iter().all(|item| found.iter().any(|any| fits(item, any))),
        _ => pattern.len() == found.len() && pattern.iter().zip(found).all(|(item, found)| fits(item, found)),
    }
}

fn text_fits(pattern: &str, found: &str) -> bool {
    let Some((start, later)) = pattern.split_once(ANYTHING) else { return pattern == found };
    let Some(rest) = found.strip_prefix(start) else { return false };
    (0..=rest.len()).filter_map(|skipped| rest.get(skipped..)).any(|end| text_fits(later, end))
}

#[test]
fn additions_fit_and_losses_do_not() {
    let pattern = serde_json::json!({ "question": null, "offers": ["e2…4"], "notices": ["one", "…"] });
    for (found, expected) in [
        (r#"{ "question": null, "offers": ["e2e4"], "notices": ["two", "one"], "new": 1 }"#, true),
        (r#"{ "offers": ["e2e4"], "notices": ["one"] }"#, false),
        (r#"{ "question": "", "offers": ["e2e4"], "notices": ["one"] }"#, false),
        (r#"{ "question": null, "offers": ["e2e4q"], "notices": ["one"] }"#, false),
        (r#"{ "question": null, "offers": ["e2e4", "d2d4"], "notices": ["one"] }"#, false),
        (r#"{ "question": null, "offers": ["e2e4"], "notices": ["two"] }"#, false),
    ] {
        assert_eq!(fits(&pattern, &serde_json::from_str(found).unwrap()), expected, "{found}");
    }
}
