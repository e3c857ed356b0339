//! JSON records, alone and as a log.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    kibitzer_fuzz::check_json(bytes.trim_ascii());
    kibitzer_fuzz::check_file(bytes);
});
