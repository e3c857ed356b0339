//! What must hold of any bytes at all.

use std::io::Write;
use std::sync::LazyLock;

use kibitzer::{Conditions, Record, Summary, Verdict};
use serde::de::IgnoredAny;

/// Reads the bytes as a file. It must give records or an error, and each must stand up to use.
pub fn check_file(bytes: &[u8]) {
    let file = file_of(bytes);
    let found: Vec<_> = kibitzer::read(file.path()).collect();
    assert!(!found.is_empty(), "the file was passed over in silence");
    found.iter().flatten().for_each(check_record);
}

/// Reads the bytes as one record. What is not JSON must be unreadable.
pub fn check_json(bytes: &[u8]) {
    let record = kibitzer::verify(bytes);
    check_record(&record);
    // A reader also passes over a few marks that joining files leaves between records.
    let is_bare = bytes.starts_with(b"{") && bytes.ends_with(b"}");
    if is_bare && serde_json::from_slice::<IgnoredAny>(bytes).is_err() {
        assert_eq!(record.verdict(), Verdict::Unreadable);
    }
}

/// Reads the bytes as a map, a zero byte and a log. A wrong map must be refused, and a sound one is held to the same as a file.
pub fn check_map(bytes: &[u8]) {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let [map, log] = [(); 2].map(|()| file_of(parts.next().unwrap_or_default()));
    let Ok(records) = kibitzer::read_with_map([log.path()], map.path()) else { return };
    let found: Vec<_> = records.collect();
    assert!(!found.is_empty(), "the log was passed over in silence");
    found.iter().flatten().for_each(check_record);
}

/// Reads a text as conditions. An error must name its place, and sound ones must judge a record of every game.
pub fn check_conditions(text: &str) {
    static RECORDS: LazyLock<Vec<Record>> = LazyLock::new(|| {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/legal");
        kibitzer::read(folder).map(Result::unwrap).collect()
    });
    let conditions = match Conditions::new(text) {
        Ok(conditions) => conditions,
        Err(error) => return assert!(error.to_string().starts_with("conditions:"), "{error}"),
    };
    // One more line can only take records away, and this one takes those of other games.
    let Ok(narrower) = Conditions::new(&format!("{text}\ngame=beast")) else { return };
    for record in RECORDS.iter() {
        assert_eq!(narrower.are_met_by(record), conditions.are_met_by(record) && record.game() == Some("beast"));
    }
}

fn file_of(bytes: &[u8]) -> tempfile::NamedTempFile {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    file
}

fn check_record(record: &Record) {
    let is_sound = matches!(record.verdict(), Verdict::Legal | Verdict::Partial);
    assert_eq!(record.message().is_none(), is_sound, "a refusal must say why");
    assert_eq!(Summary::default().add(record), is_sound);
    assert_eq!(record.scores().is_some(), record.verdict() == Verdict::Legal);
    assert!(record.moves().iter().all(|(_, choice)| !choice.is_empty()));
    if let Some(meta) = record.meta() {
        serde_json::from_str::<IgnoredAny>(meta).expect("`meta` must be JSON");
    }
}
