//! Text that is indexed by character.

use std::cell::{Cell, RefCell};
use std::ops::Deref;
use std::rc::Rc;

use compact_str::CompactString;

#[derive(Clone)]
pub struct Text {
    /// Short text lies right here, which saves an allocation and a cache miss.
    string: CompactString,
    characters: usize,
    /// The last character looked up and its byte, so that walking accented text by index is linear.
    cursor: Cell<(usize, usize)>,
}

impl Text {
    pub fn new(string: impl Into<CompactString>) -> Self {
        let string = string.into();
        Self { characters: string.chars().count(), string, cursor: Cell::default() }
    }

    /// Loops over text would otherwise allocate for every letter.
    pub fn of_character(character: char) -> Rc<Self> {
        thread_local! {
            static ASCII: RefCell<[Option<Rc<Text>>; 128]> = const { RefCell::new([const { None }; 128]) };
        }
        let make = || Rc::new(Self::new(&*character.encode_utf8(&mut [0; 4])));
        ASCII.with_borrow_mut(|ascii| match ascii.get_mut(character as usize) {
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
        Self { string, characters: self.characters + other.characters, cursor: Cell::default() }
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

    fn byte_of(&self, character: usize) -> usize {
        if self.characters == self.string.len() {
            return character;
        }
        let known = [(0, 0), self.cursor.get(), (self.characters, self.string.len())];
        let (from, byte) =
            known.into_iter().min_by_key(|(from, _)| from.abs_diff(character)).unwrap_or_default();
        let byte = if character >= from {
            self.string[byte..]
                .char_indices()
                .nth(character - from)
                .map_or(self.string.len(), |(at, _)| byte + at)
        } else {
            self.string[..byte]
                .char_indices()
                .nth_back(from - character - 1)
                .map_or(0, |(at, _)| at)
        };
        self.cursor.set((character, byte));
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
