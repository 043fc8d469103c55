//! Many short strings in one allocation, and a way to store each only once.

use std::hash::{BuildHasher, Hash};
use std::ops::Range;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// Text, or bytes whose encoding is not known yet.
pub trait Storage: Default {
    type Piece: ?Sized + Hash + Eq;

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
    codes: HashTable<u32>,
    hasher: RandomState,
}

impl<S: Storage> Interner<S> {
    #[inline]
    pub fn code(&mut self, piece: &S::Piece) -> u32 {
        let Self { strings, codes, hasher } = self;
        let hash = hasher.hash_one(piece);
        if let Some(&code) = codes.find(hash, |&code| strings.get(code) == piece) {
            return code;
        }
        let code = strings.push(piece);
        codes.insert_unique(hash, code, |&code| hasher.hash_one(strings.get(code)));
        code
    }
}
