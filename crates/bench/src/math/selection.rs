//! The options that narrow a math benchmark.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clbuiltins::{Accuracy, Target};
use conformance::types::Scalar;

use super::{Function, TIMED, Toolchain, others};

/// Which functions to measure, and from which libraries.
#[derive(clap::Args)]
pub struct Selection {
    /// Only these functions, which may be any of OpenCL's math; no page is written.
    #[arg(short, long, value_delimiter = ',', value_parser = function_names(), hide_possible_values = true)]
    function: Vec<Function>,
    /// Only this type; no page is written.
    #[arg(short = 't', long = "type", value_name = "TYPE", value_parser = type_names())]
    scalar: Option<Scalar>,
    /// Only this accuracy; no page is written.
    #[arg(short, long)]
    accuracy: Option<Accuracy>,
    /// Take our libraries from this folder instead of the embedded ones; no page is written.
    #[arg(long, value_name = "DIR")]
    bitcode: Option<PathBuf>,
}

fn function_names() -> impl TypedValueParser<Value = Function> {
    let all = [&TIMED[..], &others()].concat();
    PossibleValuesParser::new(all.iter().map(|function| function.name))
        .try_map(move |name| all.iter().find(|it| it.name == name).copied().ok_or("unknown"))
}

fn type_names() -> impl TypedValueParser<Value = Scalar> {
    PossibleValuesParser::new(["float", "double"])
        .map(|name| if name == "float" { Scalar::Float } else { Scalar::Double })
}

impl Selection {
    /// Whether nothing is narrowed or replaced.
    pub fn is_whole(&self) -> bool {
        let is_narrowed = self.scalar.is_some() || self.accuracy.is_some();
        self.function.is_empty() && !is_narrowed && self.bitcode.is_none()
    }

    /// The chosen types that some chosen function takes, of which there must be one.
    pub fn scalars(&self) -> Result<Vec<Scalar>> {
        let mut scalars = self.scalar.map_or(vec![Scalar::Float, Scalar::Double], |one| vec![one]);
        scalars.retain(|&scalar| !self.functions(scalar).is_empty());
        ensure!(!scalars.is_empty(), "none of these functions takes that type");
        Ok(scalars)
    }

    /// The chosen accuracy, or else precise and fast.
    pub fn accuracies(&self) -> Vec<Accuracy> {
        self.accuracy_or(&[Accuracy::Precise, Accuracy::Fast])
    }

    /// The chosen accuracy, or else these.
    pub fn accuracy_or(&self, usual: &[Accuracy]) -> Vec<Accuracy> {
        self.accuracy.map_or(usual.into(), |one| vec![one])
    }

    /// Our compiler with the chosen libraries.
    pub fn toolchain(&self, target: impl Into<Target>, accuracy: Accuracy) -> Result<Toolchain> {
        Toolchain::new(target, accuracy, self.bitcode.as_deref())
    }

    /// The chosen functions that take `scalar`, by default the timed set.
    pub fn functions(&self, scalar: Scalar) -> Vec<Function> {
        let chosen = if self.function.is_empty() { &TIMED } else { &self.function[..] };
        chosen.iter().copied().filter(|function| function.takes(scalar)).collect()
    }

    /// Whether the user named this function, or named none.
    pub fn allows(&self, function: Function) -> bool {
        self.function.is_empty() || self.function.iter().any(|it| it.name == function.name)
    }
}
