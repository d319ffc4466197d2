use serde::Deserialize;
use smart_default::SmartDefault;

/// The `[engine]` section.
#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct EngineConfig {
    /// A program and its arguments.
    #[default(vec!["stockfish".into()])]
    pub command: Vec<String>,
    /// How late an answer may be before the engine counts as hung.
    #[default(10)]
    pub patience_seconds: u16,
    /// How long it may take to get ready for a game.
    #[default(120)]
    pub loading_seconds: u16,
}
