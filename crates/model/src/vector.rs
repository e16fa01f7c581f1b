//! Runs plain loops with the widest vectors that the processor has.

/// Calls `work`, compiled for AVX2 where there is such. It and all that it calls must be
/// `#[inline(always)]`. The results are the same either way.
#[allow(unsafe_code)]
#[inline]
pub fn widely<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") {
        #[target_feature(enable = "avx2,bmi1")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has both features, as was just checked.
        return unsafe { with_avx2(work) };
    }
    work()
}
