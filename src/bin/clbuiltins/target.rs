//! The arguments that choose a target and its options.

use clap::builder::{PossibleValue, TypedValueParser};
use clbuiltins::{
    Accuracy, CodeObjectVersion, Gpu, LibrarySelector, LinkPlan, Options, Target, link_plan,
};

use crate::Failure;

#[derive(clap::Args)]
pub struct TargetName {
    /// A selector (see `list`), a GPU such as gfx90a:xnack+, tahiti or sm_90, or `host`
    #[arg(value_name = "SELECTOR", value_parser = Completed, hide_possible_values = true)]
    name: String,
    /// The GPU to compile for under that selector
    #[arg(long, value_name = "NAME")]
    gpu: Option<String>,
}

impl TargetName {
    pub fn target(&self) -> Result<Target, Failure> {
        let target: Target = self.name.parse()?;
        let Some(gpu) = &self.gpu else { return Ok(target) };
        if target.names_gpu() {
            return Err(Failure::Usage(format!("{target} is a GPU; --gpu goes with a selector")));
        }
        Ok(Target::from_target_id(gpu)?.with_selector(target.selector())?)
    }
}

/// Takes any text, and offers the known names to shell completion.
#[derive(Clone)]
struct Completed;

impl TypedValueParser for Completed {
    type Value = String;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        value: &std::ffi::OsStr,
    ) -> Result<String, clap::Error> {
        Ok(value.to_string_lossy().into())
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let selectors = LibrarySelector::ALL.iter().map(|selector| selector.name());
        let names = selectors.chain(["host"]).chain(Gpu::all().iter().flat_map(Gpu::names));
        Some(Box::new(names.map(PossibleValue::new)))
    }
}

#[derive(clap::Args)]
pub struct PlanArguments {
    #[command(flatten)]
    target: TargetName,
    /// The math: precise, fast or reproducible [default: precise, or fast with unsafe math]
    #[arg(long, value_name = "NAME", help_heading = KERNEL)]
    accuracy: Option<Accuracy>,
    /// Assume that there are no NaNs or infinities
    #[arg(long, help_heading = KERNEL)]
    finite_math_only: bool,
    /// Allow less accurate math
    #[arg(long, help_heading = KERNEL)]
    unsafe_math_optimizations: bool,
    /// Both of the above
    #[arg(long, help_heading = KERNEL)]
    fast_relaxed_math: bool,
    /// Allow float subnormals to be flushed to zero
    #[arg(long, help_heading = KERNEL)]
    denorms_are_zero: bool,
    /// Round float division and sqrt correctly
    #[arg(long, help_heading = KERNEL)]
    fp32_correctly_rounded_divide_sqrt: bool,
    /// Use waves of 64 on gfx10 and later
    #[arg(long, help_heading = KERNEL)]
    wavefrontsize64: bool,
    /// The HSA code object version: 4, 5 or 6 [default: 5; 4 for gfx7 and gfx8; 6 for a generic GPU]
    #[arg(long, value_name = "N", help_heading = KERNEL)]
    code_object_version: Option<CodeObjectVersion>,
}

const KERNEL: &str = "Kernel options";

impl PlanArguments {
    pub fn plan(&self) -> Result<LinkPlan, Failure> {
        let options = Options {
            finite_only: self.finite_math_only || self.fast_relaxed_math,
            unsafe_math: self.unsafe_math_optimizations || self.fast_relaxed_math,
            denorms_are_zero: self.denorms_are_zero,
            correctly_rounded_sqrt: self.fp32_correctly_rounded_divide_sqrt,
            wavefrontsize64: self.wavefrontsize64,
            code_object_version: self.code_object_version,
            accuracy: self.accuracy,
            libm: false,
        };
        Ok(link_plan(self.target.target()?, &options)?)
    }
}
