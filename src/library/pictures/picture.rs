//! Pictures as values.

use std::path::Path;
use std::rc::Rc;

use super::{PixelRun, images, save_picture};
use crate::common::{Noun, Problem, Result};
use crate::domain::picture::{Picture, View};
use crate::domain::turtle::Marker;
use crate::runtime::{FromValue, Key, Object, SaveOptions, Value, Vm};

/// Shares its marks with the canvas, and its pixels with its copies, until one of them changes.
#[derive(Clone)]
pub struct SharedPicture {
    pub picture: Rc<Picture>,
    /// Filled in only for showing.
    pub turtles: Vec<Marker>,
}

impl From<Rc<Picture>> for SharedPicture {
    fn from(picture: Rc<Picture>) -> Self {
        Self { picture, turtles: Vec::new() }
    }
}

impl From<Picture> for Value {
    fn from(picture: Picture) -> Self {
        SharedPicture::from(Rc::new(picture)).into()
    }
}

/// A pixel run serves as its output.
impl<'a> FromValue<'a> for &'a Picture {
    const WANTED: Noun = noun!("a picture");

    fn from_value(value: &'a Value) -> Option<Self> {
        let shared = value.as_object::<SharedPicture>().map(|shared| &*shared.picture);
        shared.or_else(|| value.as_object().map(PixelRun::output))
    }
}

impl Object for SharedPicture {
    fn kind(&self) -> &'static str {
        "picture"
    }

    fn noun(&self) -> Noun {
        noun!("picture")
    }

    fn brief(&self) -> String {
        let View { width, height, .. } = View::of(&self.picture);
        let noun = match self.picture.as_bitmap() {
            Some(_) => noun!(
                "an image of {width} × {height} pixels" | "an image of {width} × {height} pixels",
                height,
                width
            ),
            None if self.picture.is_blank() => noun!("an empty picture"),
            None => noun!(
                "a picture of {width} × {height} pixels" | "a picture of {width} × {height} pixels",
                height,
                width
            ),
        };
        noun.alone().for_output()
    }

    fn equals(&self, other: &Value) -> bool {
        other.as_object::<Self>().is_some_and(|other| self.picture == other.picture)
    }

    fn field(&self, name: &str) -> Option<Result<Value>> {
        match name {
            "width" => Some(Ok(View::of(&self.picture).width.into())),
            "height" => Some(Ok(View::of(&self.picture).height.into())),
            _ => None,
        }
    }

    fn field_names(&self) -> Vec<String> {
        vec!["width".into(), "height".into()]
    }

    fn length(&self) -> Option<usize> {
        Some(self.picture.as_bitmap()?.height())
    }

    fn items_to_copy(&self) -> usize {
        self.picture.as_bitmap().map_or(0, |bitmap| bitmap.width() * bitmap.height())
    }

    fn item(&self, position: usize) -> Value {
        self.picture.as_bitmap().map(|bitmap| images::row(bitmap, position)).into()
    }

    fn index(&self, key: &Value) -> Option<Result<Value>> {
        let Some(bitmap) = self.picture.as_bitmap() else { return Some(Err(no_pixels())) };
        key.is_number().then(|| Ok(images::row(bitmap, images::row_at(bitmap, key)?)))
    }

    fn index_twice(&self, y: &Value, x: &Value) -> Option<Result<Value>> {
        let bitmap = self.picture.as_bitmap().filter(|_| y.is_number() && x.is_number())?;
        Some(images::pixel(bitmap, y, x))
    }

    fn set(&mut self, path: &[Key], value: Value) -> Result<()> {
        images::set(
            Rc::make_mut(&mut self.picture).as_bitmap_mut().ok_or_else(no_pixels)?,
            path,
            &value,
        )
    }

    fn save(&self, vm: &mut Vm, path: &Path, options: SaveOptions) -> Option<Result<()>> {
        Some(save_picture(vm, &self.picture, path, options))
    }
}

fn no_pixels() -> Problem {
    problem!("This picture is made of lines and shapes, so it has no pixels to read or set.")
        .hint(msg!("`to_image(picture)` turns it into an image that has."))
}
