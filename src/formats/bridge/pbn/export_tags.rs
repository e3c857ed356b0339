//! The plain tags that a record's `meta` is written as.

use std::collections::BTreeMap;

use super::tags::{Tag, is_table_name, is_tag_name};
use crate::formats::bridge::text::is_one_of;
use crate::record::each_meta_entry;
use crate::words::FewNames;

/// Keys of `meta` are in lower case, and other programs want these names as they are spelt here.
const SPELLINGS: &str = "AnnotatorNA BCFlags BidSystemEW BidSystemNS DealId DoubleDummyTricks EastNA \
    EastType EventDate EventSponsor FrenchMP HomeTeam NorthNA NorthType OptimumScore OriginalDate PairEW PairNS \
    ParContract ScoreIMP ScoreMP ScorePercentage ScoreRubber ScoreRubberHistory SouthNA SouthType \
    TimeCall TimeCard TimeControl UTCDate UTCTime VisitTeam WestNA WestType";

/// The keys that the writer takes up by itself.
const HAVE_OWN_TAGS: [&str; 7] = ["event", "site", "date", "board", "scoring", "room", "score"];

/// The entries of `meta` that can be plain tags, by the tag's name. Those that get no tag are named in `dropped`.
pub(super) fn plain_tags(meta: &str, dropped: &mut FewNames) -> BTreeMap<String, String> {
    let mut tags = BTreeMap::new();
    each_meta_entry(meta, |key, value| {
        if HAVE_OWN_TAGS.contains(&key) {
            return;
        }
        if can_be_plain_tag(key) && !tags.contains_key(&tag_name(key)) {
            tags.insert(tag_name(key), value.text().to_owned());
        } else {
            dropped.add(&format!("meta.{key}"));
        }
    });
    tags
}

fn can_be_plain_tag(key: &str) -> bool {
    // `vg` and `rs` are LIN's own: their sense is in `Event`, `Contract` and `Result`.
    let is_taken = Tag::named(key).is_some() || is_table_name(key) || is_one_of(key, &["Note", "vg", "rs"]);
    is_tag_name(key) && key.starts_with(|letter: char| letter.is_ascii_alphabetic()) && !is_taken
}

pub(super) fn tag_name(key: &str) -> String {
    match SPELLINGS.split(' ').find(|name| name.eq_ignore_ascii_case(key)) {
        Some(name) => name.to_owned(),
        None => key[..1].to_ascii_uppercase() + &key[1..],
    }
}
