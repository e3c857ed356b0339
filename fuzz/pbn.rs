//! PBN files. The first line keeps the input with that reader.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kibitzer_fuzz::check_file(&[b"% PBN 2.1\n", bytes].concat()));
