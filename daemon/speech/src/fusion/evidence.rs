use serde::{Deserialize, Serialize};

use crate::moonshine::Readings;
use crate::recogniser::Reading;

/// All that the recognisers make of one utterance.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Evidence {
    pub(crate) seconds: f32,
    pub(crate) sphinx: Reading,
    pub(crate) moonshine: Option<Readings>,
}

impl Evidence {
    /// What there would be without Moonshine.
    #[must_use]
    pub fn sphinx_alone(self) -> Self {
        Self { moonshine: None, ..self }
    }

    /// What there is before Moonshine's decoder has run.
    #[must_use]
    pub fn without_decoder(self) -> Self {
        Self { moonshine: self.moonshine.map(|readings| Readings { text: None, ..readings }), ..self }
    }
}
