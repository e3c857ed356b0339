//! The values of a map, which may have the fields of a line in them: `"bid {score}"`.

use crate::error::{Result, fail};
use crate::json::Key;

/// A field of a line. Names are places among those of the map.
#[derive(Clone, Debug)]
pub(super) struct Field {
    pub name: usize,
    /// For a name with dots, the part before the first, and the others. They count if the line lacks the whole name.
    pub inside: Option<(usize, Vec<Key>)>,
}

#[derive(Clone, Debug)]
pub(super) enum Part {
    Text(String),
    Field(Field),
}

#[derive(Clone, Debug)]
pub(super) enum Template {
    /// A field alone, which keeps a list or an object whole.
    Field(Field),
    Text(Vec<Part>),
    List(Vec<Template>),
    Table(Vec<(String, Template)>),
}

fn place_of(name: &str, names: &mut Vec<Key>) -> usize {
    names.iter().position(|known| known.name == name).unwrap_or_else(|| {
        names.push(Key::new(name));
        names.len() - 1
    })
}

impl Field {
    pub(super) fn new(name: &str, names: &mut Vec<Key>) -> Self {
        let inside = name
            .split_once('.')
            .map(|(root, path)| (place_of(root, names), path.split('.').map(Key::new).collect()));
        Self { name: place_of(name, names), inside }
    }

    /// The names by which a line may have it.
    pub(super) fn names(&self) -> impl Iterator<Item = usize> {
        [self.name].into_iter().chain(self.inside.as_ref().map(|&(root, _)| root))
    }
}

impl Template {
    /// `{{` and `}}` stand for braces.
    pub(super) fn of_text(text: &str, names: &mut Vec<Key>) -> Result<Self> {
        let mut parts = Vec::new();
        let mut rest = text;
        while let Some(brace) = rest.find(['{', '}']) {
            let (before, from_brace) = rest.split_at(brace);
            parts.extend((!before.is_empty()).then(|| Part::Text(before.to_owned())));
            let (part, after) = match from_brace[1..].split_once('}') {
                _ if from_brace.starts_with("{{") || from_brace.starts_with("}}") => {
                    (Part::Text(from_brace[..1].to_owned()), &from_brace[2..])
                }
                Some((name, after))
                    if from_brace.starts_with('{') && !name.contains('{') && !name.trim().is_empty() =>
                {
                    (Part::Field(Field::new(name.trim(), names)), after)
                }
                _ => fail!("`{text}` has a brace that holds no field; a field is written as `{{name}}`"),
            };
            parts.push(part);
            rest = after;
        }
        parts.extend((!rest.is_empty()).then(|| Part::Text(rest.to_owned())));
        Ok(if let [Part::Field(field)] = &parts[..] { Self::Field(field.clone()) } else { Self::Text(parts) })
    }

    pub(super) fn fields(&self) -> Vec<&Field> {
        match self {
            Self::Field(field) => vec![field],
            Self::Text(parts) => parts
                .iter()
                .filter_map(|part| if let Part::Field(field) = part { Some(field) } else { None })
                .collect(),
            Self::List(items) => items.iter().flat_map(Self::fields).collect(),
            Self::Table(entries) => entries.iter().flat_map(|(_, value)| value.fields()).collect(),
        }
    }

    /// Its text, if it has no fields.
    pub(super) fn constant(&self) -> Option<&str> {
        match self {
            Self::Text(parts) => match &parts[..] {
                [] => Some(""),
                [Part::Text(text)] => Some(text),
                _ => None,
            },
            _ => None,
        }
    }
}
