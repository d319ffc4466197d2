use std::fs::File;
use std::path::Path;

use hound::{SampleFormat, WavSpec, WavWriter};
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::{MediaSource, MediaSourceStream};

use super::resample::Resampler;
use super::{AudioError, RATE, to_i16};

/// Far longer than anything that is said to a board, or by one.
const LONGEST_SECONDS: usize = 300;

/// Reads a WAV or FLAC file of any rate and any number of channels.
pub fn read_clip(path: &Path) -> Result<Vec<i16>, AudioError> {
    let clip = File::open(path).map_err(|error| error.to_string()).and_then(|file| decode(Box::new(file)));
    clip.map_err(|cause| AudioError::Clip { name: path.display().to_string(), cause })
}

/// Writes a WAV file.
pub fn write_clip(path: &Path, samples: &[i16]) -> Result<(), AudioError> {
    let write = || {
        let spec =
            WavSpec { channels: 1, sample_rate: RATE as u32, bits_per_sample: 16, sample_format: SampleFormat::Int };
        let mut writer = WavWriter::create(path, spec)?;
        samples.iter().try_for_each(|sample| writer.write_sample(*sample))?;
        writer.finalize()
    };
    write().map_err(|cause| AudioError::Unwritten { name: path.display().to_string(), cause: cause.to_string() })
}

/// Reads such a file from any source.
pub fn decode(source: Box<dyn MediaSource>) -> Result<Vec<i16>, String> {
    let describe = |error: Error| error.to_string();
    let stream = MediaSourceStream::new(source, Default::default());
    let probed = symphonia::default::get_probe().probe(&Hint::new(), stream, Default::default(), Default::default());
    let mut format = probed.map_err(|_| "it is in neither format")?;
    let track = format.default_track(TrackType::Audio).and_then(|track| track.codec_params.as_ref()?.audio().cloned());
    let track = track.ok_or("it has no sound track")?;
    let rate = track.sample_rate.ok_or("it has no sample rate")? as usize;
    let resampler = Resampler::new(rate, RATE)?;
    let mut decoder =
        symphonia::default::get_codecs().make_audio_decoder(&track, &Default::default()).map_err(describe)?;

    let (mut mono, mut interleaved) = (Vec::new(), Vec::<f32>::new());
    loop {
        let packet = match format.next_packet() {
            Ok(Some(packet)) => packet,
            Ok(None) => break,
            // A recorder that writes to a pipe, or is interrupted, leaves a length in the header that it never reaches.
            Err(Error::IoError(error)) if error.kind() == std::io::ErrorKind::UnexpectedEof && !mono.is_empty() => {
                break;
            }
            Err(error) => return Err(describe(error)),
        };
        let decoded = decoder.decode(&packet).map_err(describe)?;
        decoded.copy_to_vec_interleaved(&mut interleaved);
        let channels = decoded.spec().channels().count().max(1);
        mono.extend(interleaved.chunks_exact(channels).map(|frame| frame.iter().sum::<f32>() / channels as f32));
        if mono.len() > LONGEST_SECONDS * rate {
            return Err(format!("it is longer than {LONGEST_SECONDS} seconds"));
        }
    }
    Ok(resampler.convert(mono).into_iter().map(to_i16).collect())
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    fn tone(rate: u32, channels: u16, hertz: f32) -> Vec<u8> {
        let spec = hound::WavSpec {
            channels,
            sample_rate: rate,
            bits_per_sample: 24,
            sample_format: hound::SampleFormat::Int,
        };
        let mut bytes = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
        for index in 0..rate * u32::from(channels) {
            let phase = std::f32::consts::TAU * hertz * (index / u32::from(channels)) as f32 / rate as f32;
            writer.write_sample((phase.sin() * 4_194_304.0) as i32).unwrap();
        }
        writer.finalize().unwrap();
        bytes.into_inner()
    }

    fn read(bytes: Vec<u8>) -> Result<Vec<i16>, String> {
        decode(Box::new(Cursor::new(bytes)))
    }

    #[test]
    fn any_rate_keeps_pitch_and_level_and_does_not_alias() {
        for (rate, channels) in [(8_000, 1), (16_000, 1), (44_100, 2), (48_000, 2)] {
            let middle = read(tone(rate, channels, 500.0)).unwrap()[4_000..12_000].to_vec();
            let crossings = middle.array_windows().filter(|[a, b]| *a < 0 && *b >= 0).count();
            assert!(
                (249..=251).contains(&crossings) && (16_000..16_500).contains(middle.iter().max().unwrap()),
                "{rate}"
            );
        }
        assert!(read(tone(48_000, 1, 12_000.0)).unwrap()[4_000..12_000].iter().all(|sample| sample.abs() < 100));
    }

    #[test]
    fn a_cut_recording_is_read_and_anything_else_is_refused() {
        let whole = tone(16_000, 1, 500.0);
        assert!(read(whole[..whole.len() / 2].to_vec()).unwrap().len() > 6_000);
        for bytes in [Vec::new(), b"1. e4 e5".to_vec(), whole[..30].to_vec()] {
            assert!(read(bytes).is_err());
        }
    }
}
