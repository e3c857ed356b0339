//! Writing boards as PBN with their double-dummy results. Those from PBN are copied, and others are written afresh.

use std::sync::Arc;

use super::bridge::{BridgeFormat, LastingTags, PBN_HEADER, PbnCopy, write_pbn};
use super::detect::Format;
use crate::engine::AnyRecord;
use crate::error::Result;
use crate::files::{Inputs, Output, Source, Verbatim};
use crate::games::contract_bridge::TrickTable;
use crate::record::Location;
use crate::words::FewNames;

/// The PBN file that `solve` writes.
pub(crate) struct SolvedPbn<'a> {
    output: Output,
    inputs: &'a Inputs,
    /// Whether only some of the records are wanted.
    is_selection: bool,
    /// The file of the latest record, and its copy if it is PBN.
    file: Option<Arc<str>>,
    copy: Option<PbnCopy>,
    lasting: LastingTags,
    /// What the boards that are written afresh do not keep.
    dropped: FewNames,
}

impl<'a> SolvedPbn<'a> {
    /// Readies `inputs`, before they are read, to be read again for their copies.
    pub(crate) fn prepare(inputs: &mut Inputs) -> Result<()> {
        inputs.reading.is_for_rewriting = true;
        for (path, _) in &inputs.files {
            inputs.reading.allow_reopening(path).map_err(|error| error.at(path.display()))?;
        }
        Ok(())
    }

    pub(crate) fn new(output: Output, inputs: &'a Inputs, is_selection: bool) -> Self {
        Self {
            output,
            inputs,
            is_selection,
            file: None,
            copy: None,
            lasting: LastingTags::default(),
            dropped: FewNames::default(),
        }
    }

    /// `dropped` names what the record does not keep of its file.
    pub(crate) fn add(
        &mut self,
        location: &Location,
        record: &dyn AnyRecord,
        dropped: &[String],
        table: &TrickTable,
    ) -> Result<()> {
        if self.file.as_ref() != Some(&location.file) {
            self.start_file(&location.file)?;
        } else if self.copy.is_none() {
            self.output.write(b"\r\n")?;
        }
        if let Some(copy) = &mut self.copy {
            return copy.add(location.record, table, &self.lasting, &mut self.output);
        }
        dropped.iter().for_each(|name| self.dropped.add(name));
        let game = write_pbn(record, location.record, Some(table), &mut self.dropped)?;
        self.output.write(self.lasting.shield(game).as_bytes())
    }

    fn start_file(&mut self, file: &Arc<str>) -> Result<()> {
        let is_first = self.file.replace(Arc::clone(file)).is_none();
        let copy = self.open_copy(file).map_err(|error| error.at(file))?;
        match std::mem::replace(&mut self.copy, copy) {
            Some(earlier) => earlier.finish_before_others(&mut self.lasting, &mut self.output),
            None if !is_first => self.output.write(b"\r\n"),
            None if self.copy.is_none() => self.output.write(PBN_HEADER.as_bytes()),
            None => Ok(()),
        }
    }

    fn open_copy(&self, file: &str) -> Result<Option<PbnCopy>> {
        let mut paths = self.inputs.files.iter().map(|(path, _)| path);
        let Some(path) = paths.find(|path| path.to_string_lossy() == file) else { return Ok(None) };
        let reading = self.inputs.reading.uncounted();
        let (Format::Bridge(BridgeFormat::Pbn), decoded) = Format::of(Source::open(path, &reading)?) else {
            return Ok(None);
        };
        let is_alone = self.inputs.files.len() == 1;
        let text =
            if is_alone { Verbatim::open(path, &reading)? } else { Verbatim::open_as_utf8(path, &reading)? };
        Ok(Some(PbnCopy::new(decoded, text, !self.is_selection)))
    }

    /// The output, which is still to be finished, and what it does not keep.
    pub(crate) fn close(mut self) -> Result<(Output, FewNames)> {
        if let Some(copy) = &mut self.copy {
            copy.finish(&mut self.output)?;
        }
        Ok((self.output, self.dropped))
    }
}
