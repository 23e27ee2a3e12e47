//! Arithmetic on vectors of totals. They are whole blocks long, so that no loop has a ragged end.

pub const LANES: usize = 8;

/// Block `b` has the totals from `b * LANES`. Nobody is up at total 0, so that lane stays 0.
pub type Block = [f64; LANES];

pub const EMPTY: Block = [0.0; LANES];

/// Does the work, and all that is inlined in it, four lanes at a time if the processor can. The results are the same.
#[inline(always)]
pub fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        #[target_feature(enable = "avx2")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: the processor has just been seen to have AVX2.
        return unsafe { with_avx2(work) };
    }
    work()
}

#[inline]
pub fn sum(block: &Block) -> f64 {
    let [a, b, c, d, e, f, g, h] = block;
    ((a + c) + (e + g)) + ((b + d) + (f + h))
}

#[inline]
pub fn sum_all(blocks: &[Block]) -> f64 {
    let mut all = EMPTY;
    for block in blocks {
        add_block(&mut all, 1.0, *block);
    }
    sum(&all)
}

#[inline(always)]
pub fn blend(scale: f64, block: &Block, other_scale: f64, other: &Block) -> Block {
    let mut both = EMPTY;
    for lane in 0..LANES {
        both[lane] = scale * block[lane] + other_scale * other[lane];
    }
    both
}

/// As far as both go.
#[inline]
pub fn dot(one: &[Block], other: &[Block]) -> f64 {
    one.iter().zip(other).fold(0.0, |all, (one, other)| all + sum(&std::array::from_fn(|lane| one[lane] * other[lane])))
}

#[inline]
fn add_block(into: &mut Block, scale: f64, from: Block) {
    for (into, from) in into.iter_mut().zip(from) {
        *into += scale * from;
    }
}

/// `into += scale * from`, as far as both go.
#[inline]
pub fn add_scaled(into: &mut [Block], scale: f64, from: &[Block]) {
    into.iter_mut().zip(from).for_each(|(into, from)| add_block(into, scale, *from));
}

/// `into += amount`.
#[inline]
pub fn add_flat(into: &mut [Block], amount: f64) {
    into.iter_mut().for_each(|into| add_block(into, amount, [1.0; LANES]));
}

/// `into[i] += scale * Σ weights[k] * from[i + k]`.
pub fn add_sliding(into: &mut [Block], scale: f64, from: &[f64], weights: &[f64]) {
    vectorized(
        #[inline(always)]
        || {
            for (place, into) in into.iter_mut().enumerate() {
                let mut all = EMPTY;
                for (&weight, window) in weights.iter().zip(from[place * LANES..].array_windows()) {
                    add_block(&mut all, weight, *window);
                }
                add_block(into, scale, all);
            }
        },
    )
}
