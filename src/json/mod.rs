//! JSON as records use it: reading values leniently, writing text quickly, and the limits on both.

mod fields;
mod out;
mod text;
mod value;

pub(crate) use fields::Fields;
pub(crate) use out::{Fragment, Matcher, Out, fragments};
pub(crate) use text::{DEEPEST, LARGEST, Nesting, compact, quote, too_deep, too_large};
pub(crate) use value::Value;
