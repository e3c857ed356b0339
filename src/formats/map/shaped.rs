//! The quick way to cut a usual line of JSON into its fields: by the shape of an earlier line.

use super::fields::{FieldInShape, Line, Source};
use crate::json::{Filling, Key, Shape, Value};

/// So many are learnt in each block. A line that has none of them pays for trying each.
const MOST_SHAPES: usize = 3;

/// The shapes of the present block, each with the fields of the map's names.
#[derive(Default)]
pub(super) struct Shapes {
    known: Vec<(Shape, Vec<Option<FieldInShape>>)>,
    tries: usize,
    fillings: Vec<Filling>,
}

/// A name with dots may lead through objects. A list may differ in length from line to line.
fn value_of<'a>(object: Value<'a>, name: &Key) -> Option<Value<'a>> {
    object
        .field(name)
        .or_else(|| name.name.split('.').try_fold(object, |value, key| value.field(&Key::new(key))))
}

impl Shapes {
    pub(super) fn clear(&mut self) {
        self.known.clear();
        self.tries = 0;
    }

    #[inline]
    pub(super) fn has_room(&self) -> bool {
        self.tries < MOST_SHAPES
    }

    /// `line` starts with `object`, and ends with its line end.
    #[cold]
    pub(super) fn learn(&mut self, object: Value, line: &str, model: &Line) {
        let map = model.map;
        self.tries += 1;
        let shape = Shape::of(object, line);
        let field_of = |name| {
            let value = value_of(object, name)?;
            Some(FieldInShape { filling: shape.place_of(value)?, is_list: value.is_list() })
        };
        let fields = Vec::from_iter(map.names.iter().map(field_of));
        // A field that is no hole would count as empty in a `when`. Anywhere else it sends the line the long way.
        let mut conditions = map.lines.iter().flat_map(|kind| &kind.when);
        let tells_kind =
            conditions.all(|(field, _)| fields[field.name].is_some() || model.lack_of(field).is_some());
        if tells_kind {
            self.fillings.resize(self.fillings.len().max(shape.len()), Filling::default());
            self.known.push((shape, fields));
        }
    }

    /// The length and the fields of the line at the start of `text`, if it has a known shape.
    #[inline(always)]
    pub(super) fn read<'a>(&'a mut self, text: &'a str) -> Option<(usize, Source<'a>)> {
        for (shape, fields) in &self.known {
            if let Some(length) = shape.read(text, &mut self.fillings) {
                return Some((length, Source::Shaped { text, fillings: &self.fillings, fields }));
            }
        }
        None
    }
}
