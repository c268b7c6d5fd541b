//! The peers of each accuracy, the ratios that we aim for against them, and their timing side by side.

use anyhow::Result;
use clbuiltins::Accuracy;
use conformance::types::Scalar;

use crate::math::{Call, Case, Code, Field, Level, Libraries, Score, Toolchain, opencl_forms};
use crate::opencl::{Cores, Device, Runtime};
use crate::timer::Timer;

/// A peer of the timed set.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Rival {
    /// Intel's SVML.
    Svml,
    /// SLEEF.
    Sleef,
    /// glibc's libmvec, beside fast math.
    Libmvec,
    /// CORE-MATH, beside reproducible float.
    CoreMath,
    /// Intel's OpenCL runtime, beside precise math.
    Intel,
    /// PoCL, beside precise math.
    Pocl,
    /// Intel's runtime on scalar kernels, beside `clbc run` with precise math.
    Scalar,
}

impl Rival {
    /// Its name beside that accuracy.
    pub fn name(self, level: Level, accuracy: Accuracy, scalar: Scalar) -> &'static str {
        match (self, accuracy) {
            (Self::Svml, Accuracy::Fast) => "SVML 4 ulp",
            (Self::Svml, Accuracy::Reproducible) if scalar == Scalar::Float => "SVML `_cr`",
            (Self::Svml, Accuracy::Reproducible) => "SVML `_br`",
            (Self::Svml, _) => "SVML `_ha`",
            (Self::Sleef, Accuracy::Fast) => "SLEEF u35",
            (Self::Sleef, Accuracy::Reproducible) if level.has_fma() => "SLEEF `finz_`",
            (Self::Sleef, Accuracy::Reproducible) => "SLEEF `cinz_`",
            (Self::Sleef, _) => "SLEEF u10",
            (Self::Libmvec, _) => "libmvec",
            (Self::CoreMath, _) => "CORE-MATH",
            (Self::Intel, _) => "Intel OpenCL",
            (Self::Pocl, _) => "PoCL",
            (Self::Scalar, _) => "Intel, scalar kernels",
        }
    }

    /// Whether it is timed at that level, accuracy and type.
    pub fn competes(self, level: Level, accuracy: Accuracy, scalar: Scalar) -> bool {
        let is_correctly_rounded = accuracy == Accuracy::Reproducible && scalar == Scalar::Float;
        match self {
            Self::Svml => level.svml_suffix().is_some(),
            Self::Sleef => !is_correctly_rounded,
            Self::Libmvec => accuracy == Accuracy::Fast,
            Self::CoreMath => is_correctly_rounded,
            _ => accuracy == Accuracy::Precise && level.isa().is_some(),
        }
    }

    /// Whether it promises the accuracy that it is timed beside. The OpenCL runtimes promise less.
    pub fn is_alike(self) -> bool {
        matches!(self, Self::Svml | Self::Sleef | Self::Libmvec | Self::CoreMath)
    }

    /// The ratio to this peer that we aim for, and the one below which the benchmark reports a
    /// shortfall.
    pub fn goal(self, level: Level, accuracy: Accuracy, scalar: Scalar) -> (f64, f64) {
        let by_type = |float, double| if scalar == Scalar::Float { float } else { double };
        match (accuracy, self, level) {
            (Accuracy::Fast, Self::Svml | Self::Libmvec, Level::Avx512) => {
                (2.0, by_type(1.6, 1.45))
            }
            // At AVX2 the floors are what release 0.1.0 reached on a Zen 5.
            (Accuracy::Fast, Self::Svml, _) => (2.0, by_type(1.58, 1.39)),
            (Accuracy::Fast, Self::Libmvec, Level::Avx2) => (2.0, by_type(1.66, 1.37)),
            (Accuracy::Fast, ..) => (1.5, 1.0),
            (Accuracy::Reproducible, Self::CoreMath, Level::Avx512 | Level::Avx2) => (8.0, 4.0),
            (Accuracy::Reproducible, _, Level::Avx512 | Level::Avx2) => {
                (by_type(2.0, 3.0), by_type(1.3, 1.5))
            }
            // Without FMA only the bits are promised.
            (Accuracy::Reproducible, ..) => (1.0, 0.0),
            (_, Self::Svml, _) => (2.0, by_type(1.5, 1.3)),
            (_, Self::Sleef, Level::Avx512 | Level::Avx2) => (4.0, 2.5),
            (_, Self::Sleef, _) => (4.0, 1.5),
            _ => (1.5, 1.0),
        }
    }
}

/// A peer's result on one function.
pub struct Duel {
    /// Its time over ours; NaN if it lacks the function.
    pub lead: f64,
    /// Its own result.
    pub score: Score,
}

/// One function's results.
pub struct Row {
    /// The function.
    pub name: &'static str,
    /// Ours.
    pub ours: Score,
    /// Each of the arena's rivals'.
    pub duels: Vec<Duel>,
    /// Our wrong results.
    pub faults: Vec<String>,
}

/// Everything that competes at one level, accuracy and type.
pub struct Arena<'a> {
    /// The instruction set.
    pub level: Level,
    /// Our compiler, with the math of that accuracy.
    pub ours: Toolchain,
    /// The peers.
    pub rivals: Vec<Rival>,
    libraries: &'a Libraries,
    intel: Option<Device>,
    pocl: Option<Device>,
}

impl<'a> Arena<'a> {
    /// Starts the runtimes of those of the `chosen` peers that compete here.
    pub fn new(
        level: Level,
        ours: Toolchain,
        scalar: Scalar,
        chosen: &[Rival],
        libraries: &'a Libraries,
    ) -> Result<Self> {
        let mut rivals = chosen.to_vec();
        rivals.retain(|rival| rival.competes(level, ours.accuracy(), scalar));
        let open = |runtime, users: &[Rival]| {
            let isa = level.isa().filter(|_| users.iter().any(|user| rivals.contains(user)));
            isa.map(|isa| Device::open_caching(runtime, Cores::One, isa)).transpose()
        };
        let intel = open(Runtime::Intel, &[Rival::Intel, Rival::Scalar])?;
        let pocl = open(Runtime::Pocl, &[Rival::Pocl])?;
        Ok(Self { level, ours, rivals, libraries, intel, pocl })
    }

    fn forms(&self, rival: Rival, call: Call) -> Result<Vec<Code<'_>>> {
        match (rival, &self.intel, &self.pocl) {
            (Rival::Svml, ..) => self.libraries.svml(&self.ours, self.level, call),
            (Rival::Sleef, ..) => self.libraries.sleef(&self.ours, self.level, call),
            (Rival::Libmvec, ..) => self.libraries.libmvec(&self.ours, self.level, call),
            (Rival::CoreMath, ..) => self.libraries.core_math(&self.ours, self.level, call),
            (Rival::Intel, Some(intel), _) => opencl_forms(Runtime::Intel, intel, call),
            (Rival::Pocl, _, Some(pocl)) => opencl_forms(Runtime::Pocl, pocl, call),
            (Rival::Scalar, Some(intel), _) => {
                Ok(vec![Code::opencl(intel, Call { width: 1, ..call }, "")?])
            }
            _ => Ok(Vec::new()),
        }
    }

    /// Checks and times every contestant on one function.
    pub fn race(&self, case: &Case, timer: Timer) -> Result<Row> {
        let (function, scalar) = (case.function, case.scalar);
        let call = Call { function, scalar, width: self.level.lanes(scalar) };
        let mut columns = vec![vec![self.ours.builtin(call, false)?], Vec::new()];
        if self.rivals.contains(&Rival::Scalar) {
            columns[1].push(self.ours.kernel(Call { width: 1, ..call })?);
        }
        for &rival in &self.rivals {
            columns.push(self.forms(rival, call)?);
        }
        let mut scores = Field(columns).race(case, timer)?;
        let peers = scores.split_off(2);
        let duel = |(&rival, score): (&Rival, Score)| {
            let ours = &scores[usize::from(rival == Rival::Scalar)];
            Duel { lead: score.nanoseconds / ours.nanoseconds, score }
        };
        let duels = self.rivals.iter().zip(peers).map(duel).collect();
        let faults = scores.iter().filter_map(|score| score.verdict.fault.clone()).collect();
        Ok(Row { name: function.name, ours: scores.remove(0), duels, faults })
    }
}
