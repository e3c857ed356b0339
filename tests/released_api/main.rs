//! Programs that use the public API of each release. They must go on compiling and passing as they are.
//!
//! Signatures are pinned by giving each function its type. A `match` without a catch-all arm pins an enum
//! that may gain no variant.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use kibitzer::Error;
use sha2::{Digest, Sha256};

/// Compiles only if each of the types meets the bounds.
macro_rules! assert_implement {
    ([$($type:ty),+]: $($bounds:tt)+) => {{
        fn meets_bounds<T: $($bounds)+>() {}
        $(meets_bounds::<$type>();)+
    }};
}

/// Checks the name of each variant, and its place in the enum.
macro_rules! assert_names {
    ($type:ident: $($variant:ident = $name:literal),+) => {{
        const _: &[&str] = &[$($type::$variant.name()),+];
        let variants = [$(($type::$variant, $name)),+];
        for (place, (variant, name)) in variants.into_iter().enumerate() {
            assert_eq!(variant.name(), name);
            assert_eq!(variant.to_string(), name);
            assert_eq!(name.parse(), Ok(variant));
            assert_eq!(variant as usize, place);
        }
    }};
}

/// The same for an enum that has these variants and no others.
macro_rules! assert_only_names {
    ($type:ident: $($variant:ident = $name:literal),+) => {{
        assert_names!($type: $($variant = $name),+);
        let _ = |value: $type| match value { $($type::$variant => {})+ };
    }};
}

trait AutoTraits: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static {}

impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static> AutoTraits for T {}

fn parsed<T: FromStr<Err = Error>>(text: &str) -> T {
    text.parse().unwrap()
}

/// The start of a text's SHA-256. The digests in these tests are those that the release gave.
fn digest(text: &str) -> String {
    Sha256::digest(text)[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}

// These come after the macros, which they use.
mod of_0_1_0;
mod of_0_1_1;
mod own_game;
