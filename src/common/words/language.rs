//! The languages that Zelva speaks, and which of them is in use.
//!
//! A translation is a gettext PO file. It is read only when the first words are needed.

use std::borrow::Cow;
use std::cell::Cell;
use std::sync::{LazyLock, Mutex, OnceLock, RwLock};

use tr::{PoTranslator, Translator};

use crate::common::Result;

/// The default is English.
#[derive(Clone, Copy, Default)]
pub struct Language(Option<&'static Catalogue>);

struct Catalogue {
    code: String,
    po: Cow<'static, [u8]>,
    translator: OnceLock<std::result::Result<PoTranslator, String>>,
}

/// The languages of the words in what a program prints, returns and saves.
#[derive(Clone, Copy, Default)]
pub struct Speech {
    pub shown: Language,
    /// Inside `output_of`, where a check must not depend on who runs it.
    pub checked: Language,
}

static OF_PERSON: RwLock<Language> = RwLock::new(Language::ENGLISH);
static USUAL_SPEECH: RwLock<Speech> = RwLock::new(Speech::of(Language::ENGLISH));
static KNOWN: LazyLock<Mutex<Vec<Language>>> = LazyLock::new(|| Mutex::new(built_in()));
static FETCH: OnceLock<fn(&str) -> Option<String>> = OnceLock::new();

thread_local! {
    /// Of the program that ran last on this thread.
    static OF_OUTPUT: Cell<Option<Language>> = const { Cell::new(None) };
}

#[cfg(not(target_arch = "wasm32"))]
fn built_in() -> Vec<Language> {
    use include_dir::{Dir, include_dir};
    static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/locales/po");
    let language = |file: &'static include_dir::File| {
        Some(Language::new(file.path().to_str()?.strip_suffix(".po")?, file.contents().into()))
    };
    FILES.files().filter_map(language).collect()
}

/// The page fetches only the one that is wanted.
#[cfg(target_arch = "wasm32")]
fn built_in() -> Vec<Language> {
    Vec::new()
}

impl PartialEq for Language {
    fn eq(&self, other: &Self) -> bool {
        self.code() == other.code()
    }
}

impl Language {
    pub const ENGLISH: Self = Self(None);

    fn new(code: &str, po: Cow<'static, [u8]>) -> Self {
        let catalogue = Catalogue { code: code.to_owned(), po, translator: OnceLock::new() };
        Self(Some(Box::leak(Box::new(catalogue))))
    }

    pub fn from_po(code: &str, po: String) -> Result<Self> {
        let language = Self::new(code, po.into_bytes().into());
        match language.0.map(Catalogue::translator) {
            Some(Err(reason)) => bail!("This translation cannot be read: {reason}", reason),
            _ => Ok(language),
        }
    }

    /// Gives the translations that are not built in, by their codes.
    #[cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]
    pub fn fetch_with(fetch: fn(&str) -> Option<String>) {
        FETCH.get_or_init(|| fetch);
    }

    /// English, and then those that are at hand.
    pub fn all() -> Vec<Self> {
        let known = KNOWN.lock().map(|known| known.clone()).unwrap_or_default();
        [vec![Self::ENGLISH], known].concat()
    }

    /// By a code such as `cs`, `sk-SK` or `cs_CZ.UTF-8`.
    pub fn named(locale: &str) -> Option<Self> {
        let code = locale.trim().split(['-', '_', '.', '@']).next()?.to_lowercase();
        if code == Self::ENGLISH.code() {
            return Some(Self::ENGLISH);
        }
        Self::all().into_iter().find(|it| it.code() == code).or_else(|| {
            let fetched = Self::new(&code, FETCH.get()?(&code)?.into_bytes().into());
            KNOWN.lock().ok()?.push(fetched);
            Some(fetched)
        })
    }

    pub fn code(self) -> &'static str {
        self.0.map_or("en", |catalogue| &catalogue.code)
    }

    pub fn of_person() -> Self {
        OF_PERSON.read().map(|chosen| *chosen).unwrap_or_default()
    }

    pub fn use_for_person(self) {
        OF_PERSON.write().iter_mut().for_each(|chosen| **chosen = self);
    }

    pub fn of_output() -> Self {
        OF_OUTPUT.get().unwrap_or_else(|| Speech::usual().shown)
    }

    pub fn use_for_output(self) {
        OF_OUTPUT.set(Some(self));
    }

    /// Prose that is no message, such as a paragraph of the help or of a lesson.
    pub fn text(self, english: &str) -> String {
        self.translation(Some("text"), english, None).into_owned()
    }

    /// `plural` is a count, and the English for more than one.
    pub fn translation<'a>(
        self,
        context: Option<&'a str>,
        text: &'a str,
        plural: Option<(u64, &'a str)>,
    ) -> Cow<'a, str> {
        let translator = self.0.and_then(|catalogue| catalogue.translator().as_ref().ok());
        let translated = translator.map(|translator| match plural {
            Some((count, plural)) => translator.ntranslate(count, text, plural, context),
            None => translator.translate(text, context),
        });
        let english = plural.filter(|(count, _)| *count != 1).map_or(text, |(_, plural)| plural);
        translated.filter(|text| !text.is_empty()).unwrap_or(english.into())
    }
}

impl Catalogue {
    fn translator(&self) -> &std::result::Result<PoTranslator, String> {
        // The crate misses a plural rule after a space. Its `from_vec_u8` reads nothing, but its
        // parser takes the text itself where it takes a path.
        self.translator.get_or_init(|| {
            let po = String::from_utf8_lossy(&self.po);
            PoTranslator::from_path(po.replacen("; plural=", ";plural=", 1).as_ref())
                .map_err(|reason| reason.to_string())
        })
    }
}

impl Speech {
    /// Where the language has been asked for by name.
    pub const fn of(language: Language) -> Self {
        Self { shown: language, checked: language }
    }

    /// Where a person is typing, as in the REPL and on the page.
    pub fn of_person() -> Self {
        Self { shown: Language::of_person(), checked: Language::ENGLISH }
    }

    /// What each program starts with.
    pub fn usual() -> Self {
        USUAL_SPEECH.read().map(|chosen| *chosen).unwrap_or_default()
    }

    pub fn make_usual(self) {
        USUAL_SPEECH.write().iter_mut().for_each(|chosen| **chosen = self);
        OF_OUTPUT.take();
    }
}
