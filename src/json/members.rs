//! Writing the members of a JSON object straight into a buffer.

use serde::{Serialize, Serializer as _};
use serde_json::Serializer;

use super::out::Out;
use crate::seat::Seat;

/// Members of an object, each followed by a comma. Their names need no escapes.
///
/// Writing to memory cannot fail, so the serialiser's results are dropped.
pub(crate) struct Members<'a> {
    pub out: &'a mut Vec<u8>,
    /// A name and its value as JSON, to be written before the first name that is later in the alphabet.
    pub waiting: Option<(&'static str, &'a [u8])>,
}

impl Members<'_> {
    #[inline(always)]
    fn open(&mut self, name: &str) {
        if let Some((earlier, json)) = self.waiting.take_if(|(waiting, _)| *waiting < name) {
            self.add_json(earlier, json);
        }
        self.write_name(name);
    }

    pub(crate) fn add_json(&mut self, name: &str, json: &[u8]) {
        self.write_name(name);
        self.out.bytes(json);
        self.out.letter(b',');
    }

    #[inline(always)]
    fn write_name(&mut self, name: &str) {
        self.out.letter(b'"');
        self.out.text(name);
        self.out.text("\":");
    }

    #[inline(always)]
    fn add_with(
        &mut self,
        name: &str,
        write: impl FnOnce(&mut Serializer<&mut Vec<u8>>) -> serde_json::Result<()>,
    ) {
        self.open(name);
        let _ = write(&mut Serializer::new(self.out));
        self.out.letter(b',');
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, name: &str, value: impl Serialize) {
        self.add_with(name, |json| value.serialize(json));
    }

    /// A string that needs no escapes.
    #[inline(always)]
    pub(crate) fn add_plain(&mut self, name: &str, write: impl FnOnce(&mut Vec<u8>)) {
        self.open(name);
        self.out.letter(b'"');
        write(self.out);
        self.out.text("\",");
    }

    #[inline(always)]
    pub(crate) fn add_list(&mut self, name: &str, items: impl Iterator<Item: Serialize>) {
        self.add_with(name, |json| json.collect_seq(items));
    }

    /// An object with a value for each of `seats`.
    #[inline(always)]
    pub(crate) fn add_by_seat<T: Serialize>(
        &mut self,
        name: &str,
        seats: &[Seat],
        value: impl Fn(Seat) -> T,
    ) {
        self.open(name);
        self.out.by_seat(seats, |out, place| drop(serde_json::to_writer(out, &value(seats[place]))));
        self.out.letter(b',');
    }
}
