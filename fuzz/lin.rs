//! LIN files. The first pair keeps the input with that reader.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kibitzer_fuzz::check_file(&[b"pn|s,w,n,e|", bytes].concat()));
