//! Many short strings in one allocation, and a way to store each only once.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// Text, or bytes whose encoding is not known yet.
pub trait Storage: Default {
    type Piece: ?Sized + AsRef<[u8]>;

    /// Gives the new length.
    fn append(&mut self, piece: &Self::Piece) -> usize;
    fn piece(&self, range: Range<usize>) -> &Self::Piece;
}

impl Storage for String {
    type Piece = str;

    fn append(&mut self, piece: &str) -> usize {
        self.push_str(piece);
        self.len()
    }

    #[inline]
    fn piece(&self, range: Range<usize>) -> &str {
        &self[range]
    }
}

impl Storage for Vec<u8> {
    type Piece = [u8];

    fn append(&mut self, piece: &[u8]) -> usize {
        self.extend_from_slice(piece);
        self.len()
    }

    #[inline]
    fn piece(&self, range: Range<usize>) -> &[u8] {
        &self[range]
    }
}

/// A list of strings, each known by its position: its code.
#[derive(Debug, Default)]
pub struct Strings<S = String> {
    joined: S,
    ends: Vec<usize>,
}

impl<S: Storage> Strings<S> {
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub fn get(&self, code: u32) -> &S::Piece {
        let code = code as usize;
        let start = if code == 0 { 0 } else { self.ends[code - 1] };
        self.joined.piece(start..self.ends[code])
    }

    pub fn push(&mut self, piece: &S::Piece) -> u32 {
        self.ends.push(self.joined.append(piece));
        (self.ends.len() - 1) as u32
    }

    pub fn iter(&self) -> impl Iterator<Item = &S::Piece> + Clone {
        (0..self.len() as u32).map(|code| self.get(code))
    }
}

/// Gives equal strings the same code.
#[derive(Default)]
pub struct Interner<S = String> {
    pub strings: Strings<S>,
    codes: HashTable<(Digest, u32)>,
    hasher: RandomState,
}

/// All of a short string, or the hash of a long one. Most cells are short, and are then found
/// without a look at the stored strings, which would miss the cache.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Digest {
    halves: [u32; 2],
    length: u32,
}

impl Digest {
    const LONGEST_WHOLE: usize = 8;

    #[inline]
    fn of(bytes: &[u8], hasher: &RandomState) -> Self {
        let halves = match (bytes.first_chunk(), bytes.last_chunk()) {
            _ if bytes.len() > Self::LONGEST_WHOLE => {
                let hash = hasher.hash_one(bytes);
                [hash as u32, (hash >> 32) as u32]
            }
            (Some(&start), Some(&end)) => [start, end].map(u32::from_le_bytes),
            _ => [bytes.iter().fold(0, |packed, &byte| packed << 8 | u32::from(byte)), 0],
        };
        Self { halves, length: bytes.len().min(Self::LONGEST_WHOLE + 1) as u32 }
    }

    #[inline]
    fn hash(self, hasher: &RandomState) -> u64 {
        hasher.hash_one(u64::from(self.halves[0]) << 32 | u64::from(self.halves[1]))
    }
}

impl<S: Storage> Interner<S> {
    #[inline]
    pub fn code(&mut self, piece: &S::Piece) -> u32 {
        let Self { strings, codes, hasher } = self;
        let bytes = piece.as_ref();
        let digest = Digest::of(bytes, hasher);
        let is_same = |&(known, code): &(Digest, u32)| {
            known == digest
                && (bytes.len() <= Digest::LONGEST_WHOLE || strings.get(code).as_ref() == bytes)
        };
        let hash = digest.hash(hasher);
        if let Some(&(_, code)) = codes.find(hash, is_same) {
            return code;
        }
        let code = strings.push(piece);
        codes.insert_unique(hash, (digest, code), |(known, _)| known.hash(hasher));
        code
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_equal_strings_share_a_code() {
        // Every string of up to ten of these two bytes, on both sides of each way to digest one.
        let spell = |bits: u32| {
            (0..bits.ilog2()).map(|bit| ['\0', 'a'][(bits >> bit & 1) as usize]).collect()
        };
        let strings: Vec<String> = (1..2048).map(spell).collect();
        let mut interner = Interner::<String>::default();
        for _ in 0..2 {
            assert!(strings.iter().map(|string| interner.code(string)).eq(0..2047));
        }
    }
}
