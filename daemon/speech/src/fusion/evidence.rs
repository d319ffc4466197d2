use serde::{Deserialize, Serialize};

use crate::Signal;
use crate::moonshine::Readings;
use crate::recogniser::Reading;

/// All that the recognisers make of one utterance.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Evidence {
    pub(crate) seconds: f32,
    pub(crate) signal: Signal,
    pub(crate) sphinx: Reading,
    pub(crate) moonshine: Option<Readings>,
}

impl Evidence {
    /// What there would be without Moonshine.
    #[must_use]
    pub fn sphinx_alone(self) -> Self {
        Self { moonshine: None, ..self }
    }

    /// What there is before PocketSphinx and Moonshine's decoder have run.
    #[must_use]
    pub fn phones_alone(self) -> Self {
        let moonshine = self.moonshine.map(|readings| Readings { text: None, retold: Vec::new(), ..readings });
        Self { moonshine, sphinx: Reading::default(), ..self }
    }
}
