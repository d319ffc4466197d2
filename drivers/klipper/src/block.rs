//! Blocks on the line: length, sequence, content, checksum and a sync byte.

use crc::{CRC_16_MCRF4XX, Crc};

pub const SYNC: u8 = 0x7E;
pub const LONGEST: usize = 64;
const SHORTEST: usize = 5;
/// The bytes of commands that fit in a block.
pub const MOST_CONTENT: usize = LONGEST - SHORTEST;
/// The upper half of the sequence byte.
const MARK: u8 = 0x10;
const CHECKSUM: Crc<u16> = Crc::<u16>::new(&CRC_16_MCRF4XX);

#[derive(Debug, PartialEq, Eq)]
pub struct Block {
    /// From 0 to 15.
    pub sequence: u8,
    pub content: Vec<u8>,
}

impl Block {
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = vec![(self.content.len() + SHORTEST) as u8, MARK | self.sequence];
        bytes.extend(&self.content);
        bytes.extend(CHECKSUM.checksum(&bytes).to_be_bytes());
        bytes.push(SYNC);
        bytes
    }

    fn at_the_start_of(bytes: &[u8]) -> Option<Self> {
        let [checked @ .., high, low, SYNC] = bytes.get(..usize::from(*bytes.first()?))? else { return None };
        let [_, sequence, content @ ..] = checked else { return None };
        let is_sound = content.len() <= MOST_CONTENT
            && sequence & 0xF0 == MARK
            && CHECKSUM.checksum(checked) == u16::from_be_bytes([*high, *low]);
        is_sound.then(|| Self { sequence: sequence & 0x0F, content: content.to_vec() })
    }
}

/// Finds the sound blocks among whatever arrives.
#[derive(Default)]
pub struct Reader {
    bytes: Vec<u8>,
}

impl Reader {
    /// A block may start anywhere, so a damaged length holds up none of those behind it.
    pub fn read(&mut self, arrived: &[u8]) -> Vec<Block> {
        self.bytes.extend(arrived);
        let mut blocks = Vec::new();
        let first_in =
            |bytes: &[u8]| (0..bytes.len()).find_map(|start| Some((start, Block::at_the_start_of(&bytes[start..])?)));
        while let Some((start, block)) = first_in(&self.bytes) {
            self.bytes.drain(..start + block.content.len() + SHORTEST);
            blocks.push(block);
        }
        self.bytes.drain(..self.bytes.len().saturating_sub(LONGEST));
        blocks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_block_is_found_among_rubbish_however_it_is_cut_up() {
        for seed in 0..300 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut noise = |most: usize| -> Vec<u8> { (0..random.usize(..=most)).map(|_| random.u8(..)).collect() };
            let blocks: Vec<Block> = (0..16).map(|sequence| Block { sequence, content: noise(MOST_CONTENT) }).collect();
            let line: Vec<u8> = blocks.iter().flat_map(|block| [noise(100), block.bytes()].concat()).collect();
            let mut reader = Reader::default();
            let found: Vec<Block> = line.chunks(1 + seed as usize).flat_map(|part| reader.read(part)).collect();
            assert!(found == blocks && reader.bytes.len() <= LONGEST, "seed {seed}");
        }
    }
}
