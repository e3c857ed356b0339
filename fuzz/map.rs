//! Maps, and the logs that they read. The input is a map, a zero byte, and a log.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| kibitzer_fuzz::check_map(bytes));
