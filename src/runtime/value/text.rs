//! Text that is indexed by character.

use std::cell::{Cell, RefCell};
use std::hash::BuildHasher;
use std::ops::Deref;
use std::rc::Rc;

use compact_str::CompactString;
use foldhash::fast::FixedState;

/// Of accented text, the byte of every so-manyth character is kept.
const STRIDE: usize = 16;

pub struct Text {
    /// Short text lies right here, which saves an allocation and a cache miss.
    string: CompactString,
    characters: usize,
    /// 0 until it is needed.
    hash: Cell<u64>,
    /// Filled as far as the text has been indexed. Boxed, as most texts never need it.
    #[allow(clippy::box_collection)]
    strides: Cell<Option<Box<Vec<usize>>>>,
}

impl Clone for Text {
    fn clone(&self) -> Self {
        Self::counted(self.string.clone(), self.characters)
    }
}

impl Text {
    pub fn new(string: impl Into<CompactString>) -> Self {
        let string = string.into();
        let characters = string.chars().count();
        Self::counted(string, characters)
    }

    #[inline(always)]
    fn counted(string: CompactString, characters: usize) -> Self {
        Self { string, characters, hash: Cell::new(0), strides: Cell::default() }
    }

    #[inline(always)]
    pub fn hashed(&self) -> u64 {
        if self.hash.get() == 0 {
            self.learn_hash();
        }
        self.hash.get()
    }

    /// Text that knows its hash is quick to tell from another that does.
    #[inline(never)]
    pub fn learn_hash(&self) {
        self.hash.set(FixedState::default().hash_one(self.as_bytes()).max(1));
    }

    /// Whether two texts are equal, if that can be told without reading them.
    #[inline(always)]
    pub fn plainly_equals(&self, other: &Self) -> Option<bool> {
        let (a, b) = (self.hash.get(), other.hash.get());
        if std::ptr::eq(self, other) {
            return Some(true);
        }
        (self.characters != other.characters || a != b && a != 0 && b != 0).then_some(false)
    }

    /// Loops over text would otherwise allocate for every letter.
    pub fn of_character(character: char) -> Rc<Self> {
        thread_local! {
            static LATIN: RefCell<[Option<Rc<Text>>; 0x180]> = const { RefCell::new([const { None }; 0x180]) };
        }
        let make = || {
            let text = Self::new(&*character.encode_utf8(&mut [0; 4]));
            text.learn_hash();
            Rc::new(text)
        };
        LATIN.with_borrow_mut(|latin| match latin.get_mut(character as usize) {
            Some(shared) => shared.get_or_insert_with(make).clone(),
            None => make(),
        })
    }

    #[inline]
    pub fn joined(&self, other: &Text) -> Self {
        if self.is_empty() {
            return other.clone();
        }
        let mut string = CompactString::with_capacity(self.len() + other.len());
        string.push_str(self);
        string.push_str(other);
        Self::counted(string, self.characters + other.characters)
    }

    #[inline]
    pub fn capacity(&self) -> usize {
        self.string.capacity()
    }

    #[inline]
    pub fn append(&mut self, other: &Text) {
        self.string.push_str(other);
        self.characters += other.characters;
        self.hash.set(0);
    }

    #[inline]
    pub fn characters(&self) -> usize {
        self.characters
    }

    /// The characters from `start` up to `end`, both of which must be at most the length.
    #[inline]
    pub fn between(&self, start: usize, end: usize) -> &str {
        &self.string[self.byte_of(start)..self.byte_of(end)]
    }

    /// [`Self::between`], with no need to count the characters again.
    pub fn part(&self, start: usize, end: usize) -> Self {
        Self::counted(self.between(start, end).into(), end - start)
    }

    #[inline(always)]
    fn byte_of(&self, character: usize) -> usize {
        if self.characters == self.string.len() {
            character
        } else {
            self.accented_byte_of(character)
        }
    }

    fn accented_byte_of(&self, character: usize) -> usize {
        if character == self.characters {
            return self.string.len();
        }
        let after = |byte: usize, characters: usize| {
            let found = self.string[byte..].char_indices().nth(characters);
            found.map_or(self.string.len(), |(at, _)| byte + at)
        };
        if character < 2 * STRIDE {
            return after(0, character);
        }
        let mut strides = self.strides.take().unwrap_or_else(|| Box::new(vec![0]));
        for known in strides.len()..=character / STRIDE {
            strides.push(after(strides[known - 1], STRIDE));
        }
        let byte = after(strides[character / STRIDE], character % STRIDE);
        self.strides.set(Some(strides));
        byte
    }
}

impl PartialEq for Text {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.plainly_equals(other).unwrap_or_else(|| self.string == other.string)
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.string
    }
}
