//! Text that is indexed by character.

use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::Rc;

use compact_str::CompactString;

/// Of accented text, the byte of every so-manyth character is kept.
const STRIDE: usize = 16;

pub struct Text {
    /// Short text lies right here, which saves an allocation and a cache miss.
    string: CompactString,
    characters: usize,
    /// Filled as far as the text has been indexed. Boxed, as most texts never need it.
    #[allow(clippy::box_collection)]
    strides: Cell<Option<Box<Vec<usize>>>>,
}

impl Clone for Text {
    fn clone(&self) -> Self {
        Self { string: self.string.clone(), characters: self.characters, strides: Cell::default() }
    }
}

impl Text {
    pub fn new(string: impl Into<CompactString>) -> Self {
        let string = string.into();
        Self { characters: string.chars().count(), string, strides: Cell::default() }
    }

    /// Loops over text would otherwise allocate for every letter.
    pub fn of_character(character: char) -> Rc<Self> {
        thread_local! {
            static LATIN: RefCell<[Option<Rc<Text>>; 0x180]> = const { RefCell::new([const { None }; 0x180]) };
        }
        let make = || Rc::new(Self::new(&*character.encode_utf8(&mut [0; 4])));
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
        Self { string, characters: self.characters + other.characters, strides: Cell::default() }
    }

    #[inline]
    pub fn capacity(&self) -> usize {
        self.string.capacity()
    }

    #[inline]
    pub fn append(&mut self, other: &Text) {
        self.string.push_str(other);
        self.characters += other.characters;
    }

    #[inline]
    pub fn characters(&self) -> usize {
        self.characters
    }

    /// The characters from `start` up to `end`, both of which must be at most the length.
    pub fn between(&self, start: usize, end: usize) -> &str {
        &self.string[self.byte_of(start)..self.byte_of(end)]
    }

    /// [`Self::between`], with no need to count the characters again.
    pub fn part(&self, start: usize, end: usize) -> Self {
        Self {
            string: self.between(start, end).into(),
            characters: end - start,
            strides: Cell::default(),
        }
    }

    fn byte_of(&self, character: usize) -> usize {
        if character == self.characters {
            return self.string.len();
        }
        if self.characters == self.string.len() {
            return character;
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

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.string
    }
}
