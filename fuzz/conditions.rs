//! Files of conditions.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| kibitzer_fuzz::check_conditions(text));
