use super::terms::counted;
use super::{Importance, Message};
use crate::settings::Spelling;

/// Something about the computer that the players should know. A cause is in the system's own words.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Notice {
    /// The stored game could not be read, and is kept under this name.
    DamagedRecord(String),
    /// The same for what the coach remembers.
    DamagedProgress(String),
    CannotStore(String),
    /// So many games that have ended or left the board are not in their files yet.
    Unfiled(usize),
    MicrophoneLost,
    MicrophoneBack,
    NoMicrophone(String),
    NoSpeaker(String),
    NoSound,
    /// The recogniser's own sentence on a model that it lacks.
    PoorHearing(String),
    NoisyRoom,
    MicrophoneClips,
    EngineLoading,
    CannotPowerOff {
        program: String,
        cause: String,
    },
}

impl Message for Notice {
    fn words(&self, _: Spelling) -> String {
        match self {
            Self::DamagedRecord(name) => format!("The stored game is damaged. I have kept it as {name}."),
            Self::DamagedProgress(name) => format!("Your puzzle rating is damaged. I have kept its file as {name}."),
            Self::CannotStore(cause) => format!("I cannot save the game: {cause}."),
            Self::Unfiled(count) => format!("I have yet to store {}.", counted(*count as u64, "earlier game")),
            Self::MicrophoneLost => "I have lost the microphone, and will keep trying it.".into(),
            Self::MicrophoneBack => "The microphone is working.".into(),
            Self::NoMicrophone(cause) => format!("No microphone, so type your moves ({cause})."),
            Self::NoSpeaker(cause) => format!("No speaker, so replies are text only ({cause})."),
            Self::NoSound => "No microphone or speaker was found, so play is by keys and text.".into(),
            Self::PoorHearing(sentence) => sentence.clone(),
            Self::NoisyRoom => {
                "It is noisy here, so I will ask more often. Come closer to the microphone if you can.".into()
            }
            Self::MicrophoneClips => {
                "You are too loud for the microphone, so I will ask more often. Move back, or turn its gain down."
                    .into()
            }
            Self::EngineLoading => "The engine is still loading.".into(),
            Self::CannotPowerOff { program, cause } => {
                format!("I cannot power off, as {program} failed ({cause}), so I am only asleep.")
            }
        }
    }

    fn importance(&self) -> Importance {
        Importance::Essential
    }
}
