//! Moonshine's files: what they are, and where they are kept. `scripts/prefetch-model` reads the names and the source.

use std::path::PathBuf;

use cyberchess_files::Megabytes;

pub(crate) const ENCODER: &str = "onnx/encoder_model.onnx";
pub(crate) const DECODER: &str = "onnx/decoder_model_merged_quantized.onnx";
pub(crate) const TOKENIZER: &str = "tokenizer.json";

/// The most that is read of a list of tokens or of pronunciations. Each is under 4 MB.
pub(crate) const LARGEST_LIST: Megabytes = Megabytes(16);

/// Where the files are published, under the MIT licence.
pub const SOURCE: &str =
    "https://huggingface.co/onnx-community/moonshine-tiny-ONNX/resolve/a6da1241cd305dcd64eab1edbd615f2bb9aabb95";

/// One file of the model.
pub struct ModelFile {
    /// Its path, both at the source and in a folder.
    pub name: &'static str,
    /// Its size.
    pub bytes: u64,
    /// Its checksum. The recognisers' weights were fitted to exactly these files.
    pub sha256: &'static str,
}

/// All of them.
pub const FILES: [ModelFile; 3] = [
    ModelFile {
        name: ENCODER,
        bytes: 30_882_331,
        sha256: "cbbf580f703b2af2137e0f6d14cd87f31cc67bd858bfd8715403a9489982d1a5",
    },
    ModelFile {
        name: DECODER,
        bytes: 20_243_286,
        sha256: "eed87831c3a6103534aae7d47a5d485025c659a1323901513961c39fe8a1a367",
    },
    ModelFile {
        name: TOKENIZER,
        bytes: 3_761_754,
        sha256: "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f",
    },
];

/// The folder for all users of this computer, the game's service among them.
pub fn system_folder() -> PathBuf {
    "/var/lib/cyberchess/moonshine-tiny".into()
}

/// This user's folder.
pub fn user_folder() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("cyberchess/moonshine-tiny"))
}

/// The first of the usual folders that has all the files.
pub fn installed() -> Option<PathBuf> {
    user_folder()
        .into_iter()
        .chain([system_folder()])
        .find(|folder| FILES.iter().all(|file| folder.join(file.name).is_file()))
}
