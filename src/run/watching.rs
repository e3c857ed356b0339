//! Judging the play of some records for the audit, while another job reads them.

use super::chosen::{Choice, Chosen, Which};
use super::job::Job;
use super::reading::{Census, survey};
use crate::analysis::{GameConduct, PlayFindings, Selection, Watch};
use crate::error::Result;
use crate::files::Inputs;
use crate::formats::Entry;

/// With tests of the play, they have this share of alpha, and those of the dealer the rest.
const SHARE_OF_PLAY: f64 = 0.5;

/// The records to audit.
#[derive(Clone, Copy)]
pub(crate) struct Watching<'a> {
    pub inputs: &'a Inputs,
    pub selection: &'a Selection,
    /// The chance that an honest log fails.
    pub alpha: f64,
    pub has_play: bool,
}

fn conduct(chosen: &Chosen) -> Result<GameConduct> {
    GameConduct::of(&*chosen.record, &chosen.location)
}

impl Watching<'_> {
    fn choice(&self) -> Choice<'_> {
        Choice { inputs: self.inputs, selection: self.selection, which: Which::All, meta_keys: &[] }
    }

    /// Judges the play and nothing else, as a shard does.
    pub(crate) fn each_conduct(
        &self,
        job: &Job,
        mut deliver: impl FnMut(GameConduct) + Send,
    ) -> Result<Census> {
        self.choice().each(job, conduct, |_, conduct| {
            deliver(conduct);
            Ok(())
        })
    }

    /// Does what [`survey`] does, and judges the play too if that is asked for. The input is read once.
    pub(super) fn survey<Part: Send>(
        &self,
        job: &Job,
        digest: impl Fn(&[Entry]) -> Part + Sync,
        deliver: impl FnMut(Part) -> Result<()> + Send,
    ) -> Result<(Census, Option<Watch>)> {
        if !self.has_play {
            let digest = |entries: Vec<Entry>| digest(&entries);
            return Ok((survey(self.inputs, job, &self.selection.meta_keys(), digest, deliver)?, None));
        }
        let mut watch = Watch::new();
        let census =
            self.choice().each_of_all(job, digest, deliver, conduct, |_, conduct| watch.add(conduct))?;
        Ok((census, Some(watch)))
    }

    pub(super) fn share_of_dealer(&self) -> f64 {
        if self.has_play { 1.0 - SHARE_OF_PLAY } else { 1.0 }
    }

    pub(super) fn play_findings(
        &self,
        watch: Option<Watch>,
        lists_players: bool,
    ) -> Result<Option<PlayFindings>> {
        watch.map(|watch| watch.findings(self.alpha, SHARE_OF_PLAY, lists_players)).transpose()
    }
}
