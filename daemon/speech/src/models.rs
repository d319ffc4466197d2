//! The models' files: what they are, and where they are kept. `scripts/prefetch-model` reads this list too.

use std::path::PathBuf;

use cyberchess_files::Megabytes;

/// The most that is read of a list of tokens or of pronunciations. Each is under 4 MB.
pub(crate) const LARGEST_LIST: Megabytes = Megabytes(16);

/// A model that is downloaded.
pub struct Model {
    /// What it is called.
    pub title: &'static str,
    /// The name of its folder.
    pub folder: &'static str,
    /// Where its files are published.
    pub source: &'static str,
    /// All of them.
    pub files: &'static [ModelFile],
}

/// One file of a model.
pub struct ModelFile {
    /// Its path, both at the source and in a folder.
    pub name: &'static str,
    /// Its size.
    pub bytes: u64,
    /// Its checksum.
    pub sha256: &'static str,
}

/// The recogniser, under the MIT licence. The phone network and the weights were fitted to exactly these files.
pub const MOONSHINE: Model = Model {
    title: "Moonshine",
    folder: "moonshine-tiny",
    source: "https://huggingface.co/onnx-community/moonshine-tiny-ONNX/resolve/a6da1241cd305dcd64eab1edbd615f2bb9aabb95",
    files: &[
        ModelFile {
            name: "onnx/encoder_model.onnx",
            bytes: 30_882_331,
            sha256: "cbbf580f703b2af2137e0f6d14cd87f31cc67bd858bfd8715403a9489982d1a5",
        },
        ModelFile {
            name: "onnx/decoder_model_merged_quantized.onnx",
            bytes: 20_243_286,
            sha256: "eed87831c3a6103534aae7d47a5d485025c659a1323901513961c39fe8a1a367",
        },
        ModelFile {
            name: "tokenizer.json",
            bytes: 3_761_754,
            sha256: "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f",
        },
    ],
};
pub(crate) const ENCODER: &str = MOONSHINE.files[0].name;
pub(crate) const DECODER: &str = MOONSHINE.files[1].name;
pub(crate) const TOKENIZER: &str = MOONSHINE.files[2].name;

/// Piper's voice, which was trained on LJ Speech. That is in the public domain.
pub const VOICE: Model = Model {
    title: "The voice",
    folder: "ljspeech",
    source: "https://huggingface.co/rhasspy/piper-voices/resolve/787e2bde51f316fdd6727dbe37b765f37c766413/en/en_US/ljspeech/medium",
    files: &[
        ModelFile {
            name: "en_US-ljspeech-medium.onnx",
            bytes: 63_531_379,
            sha256: "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
        },
        ModelFile {
            name: "en_US-ljspeech-medium.onnx.json",
            bytes: 4_972,
            sha256: "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860",
        },
    ],
};
pub(crate) const VOICE_NETWORK: &str = VOICE.files[0].name;
pub(crate) const VOICE_SETTINGS: &str = VOICE.files[1].name;

/// All that play uses.
pub const ALL: [Model; 2] = [MOONSHINE, VOICE];

impl Model {
    /// The folder for all users of this computer, the game's service among them.
    pub fn system_folder(&self) -> PathBuf {
        PathBuf::from("/var/lib/cyberchess").join(self.folder)
    }

    /// This user's folder.
    pub fn user_folder(&self) -> Option<PathBuf> {
        Some(dirs::data_dir()?.join("cyberchess").join(self.folder))
    }

    /// The first of the usual folders that has all the files.
    pub fn installed(&self) -> Option<PathBuf> {
        let mut folders = self.user_folder().into_iter().chain([self.system_folder()]);
        folders.find(|folder| self.files.iter().all(|file| folder.join(file.name).is_file()))
    }
}
