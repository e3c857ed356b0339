//! Finding and gathering set bits, on any processor and on those with a fast `pdep`.
//!
//! Hot loops are written once as a [`HotLoop`], generic over [`Bits`], and compiled twice. [`fastest`]
//! picks the copy at run time. Both give the same results.

/// A way to find set bits.
pub(crate) trait Bits: Copy {
    /// The position of the set bit of `set` that has `k` set bits below it. There must be one.
    fn nth(self, set: u64, k: u32) -> u32;

    /// The bits of `word` that `mask` has, side by side from bit 0.
    fn extract(self, word: u64, mask: u64) -> u64;

    /// The reverse: the lowest bits of `word`, in the places that `mask` has.
    fn deposit(self, word: u64, mask: u64) -> u64;

    /// Moves the bits of `word` at the places `from` to the places `to`, in their order.
    #[inline(always)]
    fn repack(self, word: u64, from: u64, to: u64) -> u64 {
        self.deposit(self.extract(word, from), to)
    }

    /// Runs a task in this way, as a function of its own. So a task can recur.
    fn run<T: HotLoop>(self, task: T) -> T::Output;
}

/// Work that is worth compiling for the processor. All that `run` calls in its loop must be inlined into
/// it, or the tuned copy calls back into portable code. `#[inline]` is enough for a few operations on
/// a word; anything longer needs `#[inline(always)]`.
pub(crate) trait HotLoop {
    type Output;
    fn run<B: Bits>(self, bits: B) -> Self::Output;
}

/// Plain arithmetic, for every processor.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

const EACH_BYTE: u64 = 0x0101_0101_0101_0101;

const NTH_IN_BYTE: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut byte = 0;
    while byte < 256 {
        let mut rest = byte as u8;
        let mut k = 0;
        while rest != 0 {
            table[byte][k] = rest.trailing_zeros() as u8;
            rest &= rest - 1;
            k += 1;
        }
        byte += 1;
    }
    table
};

impl Bits for Portable {
    /// Finds the byte from running totals of the bytes' counts, without a branch.
    #[inline(always)]
    fn nth(self, set: u64, k: u32) -> u32 {
        let pairs = set - (set >> 1 & (0x55 * EACH_BYTE));
        let nibbles = (pairs & (0x33 * EACH_BYTE)) + (pairs >> 2 & (0x33 * EACH_BYTE));
        let totals = ((nibbles + (nibbles >> 4)) & (0x0F * EACH_BYTE)).wrapping_mul(EACH_BYTE);
        let passed = (((u64::from(k) | 0x80) * EACH_BYTE) - totals) >> 7 & EACH_BYTE;
        let shift = (passed.wrapping_mul(EACH_BYTE) >> 56) as u32 * 8;
        let before = (totals << 8 >> shift) as u8;
        let byte = (set >> shift) as u8;
        let within_byte = k as usize - usize::from(before);
        shift + u32::from(NTH_IN_BYTE[usize::from(byte)][within_byte & 7])
    }

    #[inline(always)]
    fn extract(self, word: u64, mask: u64) -> u64 {
        runs(mask).fold(0, |packed, (run, gap)| packed | (word & run) >> gap)
    }

    #[inline(always)]
    fn deposit(self, word: u64, mask: u64) -> u64 {
        runs(mask).fold(0, |spread, (run, gap)| spread | (word << gap) & run)
    }

    fn run<T: HotLoop>(self, task: T) -> T::Output {
        task.run(self)
    }
}

/// Each unbroken run of set bits, with the number of clear bits below it.
#[inline(always)]
fn runs(mut mask: u64) -> impl Iterator<Item = (u64, u32)> {
    let mut set_below = 0;
    std::iter::from_fn(move || {
        let start = (mask != 0).then(|| mask.trailing_zeros())?;
        let length = (mask >> start).trailing_ones();
        let run = u64::MAX >> (64 - length) << start;
        mask ^= run;
        set_below += length;
        Some((run, start + length - set_below))
    })
}

/// Runs `task` in the quickest way that this processor has.
#[inline]
pub(crate) fn fastest<T: HotLoop>(task: T) -> T::Output {
    #[cfg(target_arch = "x86_64")]
    if let Some(tuned) = tuned::Tuned::detect() {
        return tuned.run(task);
    }
    task.run(Portable)
}

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod tuned {
    use std::arch::x86_64::{__cpuid, _pdep_u64, _pext_u64};
    use std::sync::LazyLock;

    use super::{Bits, HotLoop};

    /// Proof that the processor has the features that [`run_tuned`] is compiled for.
    #[derive(Clone, Copy)]
    pub(super) struct Tuned(());

    impl Tuned {
        #[inline]
        pub(super) fn detect() -> Option<Self> {
            static USABLE: LazyLock<bool> = LazyLock::new(|| {
                std::env::var_os("KIBITZER_PORTABLE").is_none_or(|value| value.is_empty() || value == "0")
                    && is_x86_feature_detected!("avx2")
                    && is_x86_feature_detected!("bmi1")
                    && is_x86_feature_detected!("bmi2")
                    && is_x86_feature_detected!("lzcnt")
                    && is_x86_feature_detected!("popcnt")
                    && !pdep_is_microcoded()
            });
            USABLE.then_some(Self(()))
        }
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn run_tuned<T: HotLoop>(task: T, bits: Tuned) -> T::Output {
        task.run(bits)
    }

    impl Bits for Tuned {
        #[inline(always)]
        fn nth(self, set: u64, k: u32) -> u32 {
            self.deposit(1 << k, set).trailing_zeros()
        }

        #[inline(always)]
        fn extract(self, word: u64, mask: u64) -> u64 {
            // SAFETY: a `Tuned` exists only on a processor with BMI2.
            unsafe { _pext_u64(word, mask) }
        }

        #[inline(always)]
        fn deposit(self, word: u64, mask: u64) -> u64 {
            // SAFETY: as for `extract`.
            unsafe { _pdep_u64(word, mask) }
        }

        #[inline]
        fn run<T: HotLoop>(self, task: T) -> T::Output {
            // SAFETY: a `Tuned` exists only after `detect` has found every one of these features.
            unsafe { run_tuned(task, self) }
        }
    }

    /// AMD before Zen 3 (family 0x19), and Hygon, take hundreds of cycles for a `pdep`.
    fn pdep_is_microcoded() -> bool {
        let vendor = __cpuid(0).ebx.to_le_bytes();
        let signature = __cpuid(1).eax;
        let family = (signature >> 8 & 0xF) + (signature >> 20 & 0xFF);
        matches!(&vendor, b"Auth" | b"Hygo") && family < 0x19
    }
}

/// The positions of the set bits, lowest first.
#[inline]
pub(crate) fn ones(set: u64) -> Ones {
    Ones(set)
}

/// See [`ones`].
#[derive(Clone, Debug)]
pub(crate) struct Ones(u64);

impl Iterator for Ones {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros())?;
        self.0 &= self.0 - 1;
        Some(lowest)
    }
}

impl DoubleEndedIterator for Ones {
    #[inline]
    fn next_back(&mut self) -> Option<u32> {
        let highest = self.0.checked_ilog2()?;
        self.0 ^= 1 << highest;
        Some(highest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Chance;

    struct EveryNth(u64);

    impl HotLoop for EveryNth {
        type Output = Vec<u32>;

        fn run<B: Bits>(self, bits: B) -> Vec<u32> {
            (0..self.0.count_ones()).map(|k| bits.nth(self.0, k)).collect()
        }
    }

    struct ThereAndBack {
        word: u64,
        mask: u64,
    }

    impl HotLoop for ThereAndBack {
        type Output = (u64, u64);

        fn run<B: Bits>(self, bits: B) -> (u64, u64) {
            let packed = bits.extract(self.word, self.mask);
            (packed, bits.deposit(packed, self.mask))
        }
    }

    #[test]
    fn both_ways_gather_and_scatter_bits() {
        let mut rng = Chance::new(2, 0).for_deal();
        let masks = Vec::from_iter((0..1000).map(|_| rng.next_word()).chain([0, 1 << 63, u64::MAX]));
        for mask in masks {
            let word = rng.next_word();
            let packed = ones(mask).rev().fold(0, |packed, bit| packed << 1 | word >> bit & 1);
            assert_eq!(ThereAndBack { word, mask }.run(Portable), (packed, word & mask));
            assert_eq!(fastest(ThereAndBack { word, mask }), (packed, word & mask));
        }
    }

    #[test]
    fn both_ways_find_every_set_bit() {
        let mut rng = Chance::new(1, 0).for_deal();
        let drawn = (0..3000).map(|round| (0..=round % 4).fold(u64::MAX, |set, _| set & rng.next_word()));
        for set in drawn.chain([1, 1 << 63, u64::MAX]) {
            let expected: Vec<u32> = (0..64).filter(|bit| set >> bit & 1 == 1).collect();
            assert_eq!(EveryNth(set).run(Portable), expected);
            assert_eq!(fastest(EveryNth(set)), expected);
        }
    }
}
