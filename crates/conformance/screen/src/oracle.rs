//! Fast references for runs of consecutive floats, good to about 2^-8 ulp.
//!
//! They only screen: whatever looks wrong or worst goes to the table's reference.

use std::f64::consts::{FRAC_PI_2, PI};

/// The floats in one run. They share their sign and exponent.
pub const RUN: usize = 2048;
/// Shorter runs are cheaper to evaluate than to interpolate.
const SHORTEST_INTERPOLATED: usize = 32;

type Function = fn(f64) -> f64;
type Fill = unsafe fn(u32, &mut [u32; RUN]);

/// How one result of a function is estimated.
#[derive(Clone, Copy)]
pub enum Oracle {
    /// Its bits, computed for each input.
    Exact(Fill),
    /// A double-precision function, interpolated wherever the second function finds no period or
    /// pole between two arguments.
    Smooth(Function, fn(f64, f64) -> bool),
    /// A function of sin x and cos x, which come from the angle sum identities.
    Circular(Circular),
}

/// See [`Oracle::Circular`].
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names are the functions'")]
pub enum Circular {
    Sin,
    Cos,
    Tan,
}

impl Oracle {
    /// The function itself, good to a few ulp of a double, unless the results are exact.
    pub fn function(self) -> Option<Function> {
        match self {
            Self::Exact(_) => None,
            Self::Smooth(function, _) => Some(function),
            Self::Circular(which) => Some([f64::sin, f64::cos, f64::tan][which as usize]),
        }
    }
}

macro_rules! exact {
    (|$x:ident| $bits:expr) => {{
        #[target_feature(enable = "avx2,fma")]
        fn fill(first: u32, out: &mut [u32; RUN]) {
            for (index, slot) in out.iter_mut().enumerate() {
                let $x = f32::from_bits(first.wrapping_add(index as u32));
                *slot = $bits;
            }
        }
        Oracle::Exact(fill)
    }};
}

/// floor(log2 |x|) of a finite, nonzero float, which is normal as a double.
#[inline(always)]
fn exponent(x: f32) -> i32 {
    ((f64::from(x).to_bits() >> 52) as i32 & 0x7ff).wrapping_sub(1023)
}

#[inline(always)]
fn by_class<T>(x: f32, zero: T, number: T, other: T) -> T {
    if x == 0.0 {
        zero
    } else if x.is_finite() {
        number
    } else {
        other
    }
}

#[inline(always)]
fn mantissa(x: f32) -> f32 {
    let bits = f64::from(x).to_bits() & !(0x7ff << 52) | 1022 << 52;
    by_class(x, x, f64::from_bits(bits) as f32, x)
}

#[inline(always)]
fn gamma_sign(x: f32) -> i32 {
    let is_odd = x.floor() != 2.0 * (x * 0.5).floor() || x > -1.0;
    if x > 0.0 { 1 } else { i32::from(x != x.floor()) * if is_odd { -1 } else { 1 } }
}

fn sinpi(x: f64) -> f64 {
    let nearest = x.round_ties_even();
    let sign = if (nearest * 0.5).fract() == 0.0 { 1.0 } else { -1.0 };
    if x == nearest && x.is_finite() { 0f64.copysign(x) } else { sign * (PI * (x - nearest)).sin() }
}

fn cospi(x: f64) -> f64 {
    let turn = (x - 2.0 * (x * 0.5).round_ties_even()).abs();
    (FRAC_PI_2 * (1.0 - 2.0 * turn)).sin()
}

/// The oracle of each result of a unary float function.
#[rustfmt::skip]
pub fn oracles(name: &str) -> Option<Vec<Oracle>> {
    let smooth = |function| Oracle::Smooth(function, |_, _| true);
    // From 2^24 on, every float is an even integer.
    let periodic = |function| Oracle::Smooth(function, |a, b| (a - b).abs() < 0.01 || a.abs() >= 16_777_216.0);
    let gamma = |function| Oracle::Smooth(function, |a, b| a >= 0.0 || a.floor() == b.floor() || a <= -8_388_608.0);
    Some(match name.trim_start_matches("half_") {
        "acos" => vec![smooth(f64::acos)],
        "acosh" => vec![smooth(|x| if x < 1.0 { f64::NAN } else { libm::acosh(x) })],
        "acospi" => vec![smooth(|x| x.acos() / PI)],
        "asin" => vec![smooth(f64::asin)],
        "asinh" => vec![smooth(libm::asinh)],
        "asinpi" => vec![smooth(|x| x.asin() / PI)],
        "atan" => vec![smooth(f64::atan)],
        "atanh" => vec![smooth(libm::atanh)],
        "atanpi" => vec![smooth(|x| x.atan() / PI)],
        "cbrt" => vec![smooth(libm::cbrt)],
        "ceil" => vec![exact!(|x| x.ceil().to_bits())],
        "cos" => vec![Oracle::Circular(Circular::Cos)],
        "cosh" => vec![smooth(f64::cosh)],
        "cospi" => vec![periodic(cospi)],
        "degrees" => vec![smooth(f64::to_degrees)],
        "erf" => vec![smooth(libm::erf)],
        "erfc" => vec![smooth(libm::erfc)],
        "exp" => vec![smooth(f64::exp)],
        "exp10" => vec![smooth(libm::exp10)],
        "exp2" => vec![smooth(f64::exp2)],
        "expm1" => vec![smooth(f64::exp_m1)],
        "fabs" => vec![exact!(|x| x.abs().to_bits())],
        "floor" => vec![exact!(|x| x.floor().to_bits())],
        "fract" => vec![
            exact!(|x| by_class(x, x, (x - x.floor()).min(1f32.next_down()), x.recip()).to_bits()),
            exact!(|x| x.floor().to_bits()),
        ],
        "frexp" => vec![
            exact!(|x| mantissa(x).to_bits()),
            exact!(|x| by_class(x, 0, exponent(x).wrapping_add(1), 0) as u32),
        ],
        "ilogb" => vec![exact!(|x| by_class(x, i32::MIN, exponent(x), i32::MAX) as u32)],
        "lgamma" => vec![gamma(libm::lgamma)],
        "lgamma_r" => vec![gamma(libm::lgamma), exact!(|x| gamma_sign(x) as u32)],
        "log" => vec![smooth(f64::ln)],
        "log10" => vec![smooth(f64::log10)],
        "log1p" => vec![smooth(f64::ln_1p)],
        "log2" => vec![smooth(f64::log2)],
        "logb" => vec![exact!(|x| by_class(x, f32::NEG_INFINITY, exponent(x) as f32, x.abs()).to_bits())],
        "modf" => vec![
            exact!(|x| by_class(x, x, x.fract().copysign(x), x.recip()).to_bits()),
            exact!(|x| x.trunc().to_bits()),
        ],
        "radians" => vec![smooth(f64::to_radians)],
        "recip" => vec![smooth(f64::recip)],
        "rint" => vec![exact!(|x| x.round_ties_even().to_bits())],
        "round" => vec![exact!(|x| x.round().to_bits())],
        "rsqrt" => vec![smooth(|x| x.sqrt().recip())],
        "sign" => vec![exact!(|x| if x.is_nan() { 0.0 } else { by_class(x, x, x.signum(), x.signum()) }.to_bits())],
        "sin" => vec![Oracle::Circular(Circular::Sin)],
        "sincos" => vec![Oracle::Circular(Circular::Sin), Oracle::Circular(Circular::Cos)],
        "sinh" => vec![smooth(f64::sinh)],
        "sinpi" => vec![periodic(sinpi)],
        "sqrt" => vec![smooth(f64::sqrt)],
        "tan" => vec![Oracle::Circular(Circular::Tan)],
        "tanh" => vec![smooth(f64::tanh)],
        "tanpi" => vec![periodic(|x| sinpi(x) / cospi(x))],
        "tgamma" => vec![gamma(libm::tgamma)],
        "trunc" => vec![exact!(|x| x.trunc().to_bits())],
        _ => return None,
    })
}

/// An oracle with its results for the latest run.
pub struct Estimates {
    oracle: Oracle,
    /// Each result as a real number; unused by [`Oracle::Exact`].
    pub reals: Box<[f64; RUN]>,
    /// The bits of each result of [`Oracle::Exact`].
    pub bits: Box<[u32; RUN]>,
    /// The gap between floats for which `turns` holds.
    gap: f64,
    /// The sine and the cosine of each multiple of the gap.
    turns: Box<[[f64; RUN]; 2]>,
}

fn argument(bits: u32) -> f64 {
    f32::from_bits(bits).into()
}

impl Estimates {
    /// No results yet.
    pub fn new(oracle: Oracle) -> Self {
        let (reals, bits, turns) =
            (Box::new([0.0; RUN]), Box::new([0; RUN]), Box::new([[0.0; RUN]; 2]));
        Self { oracle, reals, bits, gap: 0.0, turns }
    }

    /// See [`Oracle::function`].
    pub fn function(&self) -> Option<Function> {
        self.oracle.function()
    }

    /// Whether the results are in [`Self::bits`].
    pub fn is_exact(&self) -> bool {
        matches!(self.oracle, Oracle::Exact(_))
    }

    /// Computes the results for the run that starts at these bits.
    pub fn fill(&mut self, first: u32) {
        crate::require_avx2();
        // SAFETY: the processor has the features that these functions are compiled for.
        unsafe {
            match self.oracle {
                Oracle::Exact(fill) => fill(first, &mut self.bits),
                Oracle::Smooth(function, is_smooth) => {
                    interpolate(function, is_smooth, first, &mut *self.reals)
                }
                Oracle::Circular(which) => self.rotate(which, first),
            }
        }
    }

    #[target_feature(enable = "avx2,fma")]
    fn rotate(&mut self, which: Circular, first: u32) {
        let start = argument(first);
        let gap = argument(first + 1) - start;
        let directly = [f64::sin, f64::cos, f64::tan][which as usize];
        if !start.is_finite() || start.abs() < 0.5 {
            return interpolate(directly, |_, _| true, first, &mut *self.reals);
        }
        let [sines, cosines] = &mut *self.turns;
        if gap != self.gap {
            self.gap = gap;
            (0..RUN)
                .for_each(|index| (sines[index], cosines[index]) = (index as f64 * gap).sin_cos());
        }
        let (sin, cos) = start.sin_cos();
        // These sums are off by 2^-51 or so, which is too much for values under 2^-18.
        let cancelled = |sum: f64| sum.abs() < 1.0 / 262_144.0;
        let at = |index: usize| {
            let (s, c) = (sines[index], cosines[index]);
            (sin.mul_add(c, cos * s), cos.mul_add(c, -sin * s))
        };
        let mut any_cancelled = false;
        for (index, real) in self.reals.iter_mut().enumerate() {
            let (s, c) = at(index);
            any_cancelled |= cancelled(s * c);
            *real = match which {
                Circular::Sin => s,
                Circular::Cos => c,
                Circular::Tan => s / c,
            };
        }
        for index in
            (0..if any_cancelled { RUN } else { 0 }).filter(|&i| cancelled(at(i).0 * at(i).1))
        {
            self.reals[index] = directly(argument(first + index as u32));
        }
    }
}

/// What a value stands for as a float's exact result: zero or infinity once it is far out of range.
fn saturated(y: f64) -> f64 {
    match y.abs() {
        size if size < 1e-50 => 0f64.copysign(y),
        size if size > 1e40 => f64::INFINITY.copysign(y),
        _ => y,
    }
}

/// Fills `out` from a cubic through four of its points, if that also meets three more. If not, it
/// tries again on each half.
#[target_feature(enable = "avx2,fma")]
fn interpolate(function: Function, is_smooth: fn(f64, f64) -> bool, first: u32, out: &mut [f64]) {
    let length = out.len();
    if length < SHORTEST_INTERPOLATED {
        let value = |index| saturated(function(argument(first + index as u32)));
        return out.iter_mut().enumerate().for_each(|(index, y)| *y = value(index));
    }
    let (start, end) = (argument(first), argument(first + (length as u32 - 1)));
    if start.is_nan() {
        return out.fill(start);
    }
    if is_smooth(start, end) {
        // The points are floats, so that functions of huge arguments see the integers that they would.
        let last = length - 1;
        let nodes =
            [0, length / 4, last - length / 4, last, length / 8, length / 2 + 1, last - length / 8];
        let ys = nodes.map(|index| saturated(function(argument(first + index as u32))));
        if ys.iter().all(|y| y.to_bits() == ys[0].to_bits() || y.is_nan() && ys[0].is_nan()) {
            return out.fill(ys[0]);
        }
        // Newton's divided differences.
        let (ts, mut c) = (nodes.map(|index| index as f64), [ys[0], ys[1], ys[2], ys[3]]);
        for order in 1..4 {
            for k in (order..4).rev() {
                c[k] = (c[k] - c[k - 1]) / (ts[k] - ts[k - order]);
            }
        }
        let cubic =
            |t: f64| c[3].mul_add(t - ts[2], c[2]).mul_add(t - ts[1], c[1]).mul_add(t, c[0]);
        let least = ys.iter().fold(f64::INFINITY, |least, y| least.min(y * ys[0].signum()));
        if (4..7).all(|k| (cubic(ts[k]) - ys[k]).abs() < least / (1u64 << 33) as f64) {
            return out
                .iter_mut()
                .enumerate()
                .for_each(|(index, y)| *y = cubic(f64::from(index as i32)));
        }
    }
    let (low, high) = out.split_at_mut(length / 2);
    interpolate(function, is_smooth, first, low);
    interpolate(function, is_smooth, first + low.len() as u32, high);
}
