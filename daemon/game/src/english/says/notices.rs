use super::terms::counted;
use crate::message::{Importance, Message, Notice};
use crate::settings::Spelling;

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
