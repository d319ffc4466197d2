//! Moonshine's encoder and decoder, on rten.

use std::error::Error;
use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use rten::{Model, ModelOptions, NodeId, RunOptions, ThreadPool, Value, ValueOrView};
use rten_onnx::onnx::ModelProto;

use super::loudness;
use super::slimming::share_token_table;
use crate::models::{DECODER, ENCODER};

pub type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const FOREIGN: &str = "its decoder is not Moonshine's";

/// From sound to phones. Its weights can be shared between threads.
pub struct Encoder {
    encoder: Arc<Model>,
    phones: Arc<Model>,
    /// One thread. The matrices are so small that more would spend their time waiting for each other.
    threads: Arc<ThreadPool>,
}

pub struct Network {
    pub encoder: Encoder,
    decoder: Model,
    /// For each key and each value of each layer: its input, and the output that feeds that at the next step.
    own_past: Vec<(NodeId, NodeId)>,
    /// The same for the attention to the sound.
    sound_past: Vec<(NodeId, NodeId)>,
    /// The heads, and the width of one.
    heads: (usize, usize),
}

/// The decoder's memory of one utterance.
pub struct Decoding {
    sound: Value,
    own_past: Vec<([usize; 4], Vec<f32>)>,
    sound_past: Vec<Value>,
}

fn slim_decoder(folder: &Path) -> Result<Vec<u8>> {
    let mut model = ModelProto::parse_file(File::open(folder.join(DECODER))?)?;
    model.graph.as_mut().and_then(share_token_table).ok_or(FOREIGN)?;
    Ok(model.write_buf()?)
}

impl Encoder {
    /// One that never waits for this one's thread.
    pub fn twin(&self) -> Self {
        let threads = Arc::new(ThreadPool::with_num_threads(1));
        Self { encoder: self.encoder.clone(), phones: self.phones.clone(), threads }
    }

    fn options(&self) -> Option<RunOptions> {
        Some(RunOptions::default().with_thread_pool(Some(self.threads.clone())))
    }

    /// What the decoder needs of a sound, and the log probability of each phone in each frame.
    pub fn encode(&self, samples: &[f32]) -> Result<(Decoding, Vec<f32>)> {
        let input = Value::from_shape([1, samples.len()], samples.to_vec())?;
        let sound = self.encoder.run_one(input.into(), self.options())?;
        let ([_, frames, width], encoded) = sound.clone().into_shape_vec::<f32, 3>()?;
        let rows = encoded.chunks(width).zip(loudness::of_frames(samples, frames));
        let features = Vec::from_iter(rows.flat_map(|(row, loudness)| [row, &loudness].concat()));
        let features = Value::from_shape([1, frames, features.len() / frames.max(1)], features)?;
        let (_, phones) = self.phones.run_one(features.into(), self.options())?.into_shape_vec::<f32, 3>()?;
        Ok((Decoding { sound, own_past: Vec::new(), sound_past: Vec::new() }, phones))
    }
}

impl Network {
    pub fn load(folder: &Path) -> Result<Self> {
        let threads = Arc::new(ThreadPool::with_num_threads(1));
        // Weights that are packed ahead are kept twice. That pays for the decoder's, which are used at every step.
        let decoder = slim_decoder(folder)?;
        let decoder = threads.run(|| ModelOptions::with_all_ops().prepack_weights(true).load(decoder))?;
        let encoder = threads.run(|| Model::load_file(folder.join(ENCODER)))?;
        let past = |attention: &str| -> Vec<(NodeId, NodeId)> {
            let names = (0..).flat_map(|layer| ["key", "value"].map(|part| format!("{layer}.{attention}.{part}")));
            let nodes = |name| {
                Some((
                    decoder.find_node(&format!("past_key_values.{name}"))?,
                    decoder.find_node(&format!("present.{name}"))?,
                ))
            };
            names.map_while(nodes).collect()
        };
        let (own_past, sound_past) = (past("decoder"), past("encoder"));
        let shape = own_past.first().and_then(|(input, _)| decoder.node_info(*input)?.shape());
        let Some([_, rten::Dimension::Fixed(count), _, rten::Dimension::Fixed(width)]) = shape.as_deref() else {
            return Err(FOREIGN.into());
        };
        let phones = threads.run(|| Model::load(super::phones::NETWORK.to_vec()))?;
        let encoder = Encoder { encoder: encoder.into(), phones: phones.into(), threads };
        Ok(Self { heads: (*count, *width), encoder, decoder, own_past, sound_past })
    }

    /// Extends several texts by a token each, and returns the logits of what follows, text after text. Each entry is
    /// the place of the text in the step before, and its new token.
    pub fn step(&self, decoding: &mut Decoding, texts: &[(usize, u32)]) -> Result<Vec<f32>> {
        let (first, node) = (decoding.own_past.is_empty(), |name| self.decoder.node_id(name));
        let tokens: Vec<i32> = texts.iter().map(|(_, token)| *token as i32).collect();
        let mut inputs: Vec<(NodeId, ValueOrView<'_>)> = vec![
            (node("input_ids")?, Value::from_shape([texts.len(), 1], tokens)?.into()),
            (node("encoder_hidden_states")?, decoding.sound.as_view().into()),
            (node("use_cache_branch")?, Value::from_shape([1], vec![i32::from(!first)])?.into()),
        ];
        let mut outputs = vec![node("logits")?];
        outputs.extend(self.own_past.iter().map(|(_, output)| output));
        if first {
            for (input, _) in self.own_past.iter().chain(&self.sound_past) {
                inputs.push((*input, Value::from_shape([1, self.heads.0, 0, self.heads.1], Vec::<f32>::new())?.into()));
            }
            outputs.extend(self.sound_past.iter().map(|(_, output)| output));
        }
        for ((input, _), ([_, heads, length, width], past)) in self.own_past.iter().zip(&decoding.own_past) {
            let size = heads * length * width;
            let rows = texts.iter().map(|(parent, _)| &past[parent * size..][..size]).collect::<Vec<_>>().concat();
            inputs.push((*input, Value::from_shape([texts.len(), *heads, *length, *width], rows)?.into()));
        }
        // All the texts attend to the same sound, so one copy is broadcast over them.
        inputs.extend(
            self.sound_past.iter().zip(&decoding.sound_past).map(|((input, _), past)| (*input, past.as_view().into())),
        );

        let mut values = self.decoder.run(inputs, &outputs, self.encoder.options())?.into_iter();
        let (_, logits) = values.next().ok_or("the decoder gave no logits")?.into_shape_vec::<f32, 3>()?;
        decoding.own_past = values
            .by_ref()
            .take(self.own_past.len())
            .map(Value::into_shape_vec)
            .collect::<std::result::Result<_, _>>()?;
        decoding.sound_past.extend(values);
        Ok(logits)
    }
}
