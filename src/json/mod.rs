//! JSON as records use it: reading values leniently, writing text quickly, and the limits on both.

mod bytes;
mod document;
mod fields;
mod keys;
mod members;
mod out;
mod shape;
#[cfg(test)]
mod tests;
mod text;
mod token;
mod tokeniser;
mod value;

pub(crate) use bytes::READ_AHEAD;
pub(crate) use document::Parser;
pub(crate) use fields::Fields;
pub(crate) use members::Members;
pub(crate) use out::{Fragment, Matcher, Out, fragments, written};
pub(crate) use shape::{Filling, Shape};
pub(crate) use text::{DEEPEST, LARGEST, Nesting, escape, quote, too_deep, too_large};
pub(crate) use value::{Children, Key, Value, short_of};
