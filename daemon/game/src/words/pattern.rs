/// One place in a phrase, and what may be said there. An empty choice makes it optional.
pub type Slot = Vec<&'static str>;
/// A family of phrases: one choice from each slot, in order. A choice may be several words.
pub type Pattern = Vec<Slot>;
