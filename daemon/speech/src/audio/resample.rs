use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Fft, FixedSync, Resampler as _};

/// The rates that sound cards and files have.
pub const RATES: std::ops::RangeInclusive<usize> = 4_000..=384_000;

/// Changes the rate of a mono stream.
pub struct Resampler {
    filter: Option<Fft<f32>>,
    pending: Vec<f32>,
}

impl Resampler {
    pub fn new(from: usize, to: usize) -> Result<Self, String> {
        if let Some(odd) = [from, to].into_iter().find(|rate| !RATES.contains(rate)) {
            return Err(format!("its rate of {odd} Hz is outside {} to {} Hz", RATES.start(), RATES.end()));
        }
        let filter = (from != to).then(|| Fft::new(from, to, from / 50, 1, FixedSync::Both));
        Ok(Self { filter: filter.transpose().map_err(|error| error.to_string())?, pending: Vec::new() })
    }

    /// Takes some samples, and returns as many as are ready.
    pub fn feed(&mut self, samples: impl IntoIterator<Item = f32>) -> Vec<f32> {
        self.pending.extend(samples);
        let Some(filter) = &mut self.filter else { return std::mem::take(&mut self.pending) };
        let (taken, given) = (filter.input_frames_next(), filter.output_frames_next());
        let blocks = self.pending.len() / taken;
        let mut output = vec![0.0; blocks * given];
        for (block, converted) in self.pending.chunks_exact(taken).zip(output.chunks_exact_mut(given)) {
            let source = InterleavedSlice::new(block, 1, taken).expect("the block has that length");
            let mut sink = InterleavedSlice::new_mut(converted, 1, given).expect("the block has that length");
            filter.process_into_buffer(&source, &mut sink, None).expect("the blocks have the sizes that it asked for");
        }
        self.pending.drain(..blocks * taken);
        output
    }

    /// Converts a whole clip.
    pub fn convert(mut self, samples: impl IntoIterator<Item = f32>) -> Vec<f32> {
        let flush = self.filter.as_ref().map_or(0, |filter| 2 * filter.input_frames_next());
        self.feed(samples.into_iter().chain(std::iter::repeat_n(0.0, flush)))
    }
}
