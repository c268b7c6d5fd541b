//! Which external symbols a target cannot serve, and which it may leave to its host.

use std::collections::HashMap;
use std::sync::LazyLock;

use clbuiltins::{Architecture, Capability, LinkPlan};

use crate::llvm::Value;

/// Each builtin that r600 fails on, and whether it does so only if the result is used.
static R600_FAILURES: LazyLock<HashMap<&str, bool>> = LazyLock::new(|| {
    let lines =
        include_str!("../../r600-known-failures.txt").lines().filter(|line| !line.starts_with('#'));
    lines
        .map(|line| {
            line.strip_suffix(" if its result is used").map_or((line, false), |name| (name, true))
        })
        .collect()
});

/// Why the target cannot serve the calls to this builtin.
pub(crate) fn refusal(plan: &LinkPlan, builtin: Value) -> Option<String> {
    let symbol = builtin.name();
    let is_image = symbol.starts_with("_Z") && symbol.contains("ocl_image")
        || symbol == "__translate_sampler_initializer";
    if is_image && !plan.capabilities.contains(Capability::Images) {
        Some(format!("{} has no images", plan.target))
    } else if symbol == "printf" && !plan.capabilities.contains(Capability::Printf) {
        Some(format!("{} has no printf", plan.target))
    } else if plan.selector.architecture() == Architecture::R600 {
        let is_used = || builtin.users().any(|call| call.users().next().is_some());
        match R600_FAILURES.get(&*symbol)? {
            false => Some("LLVM's r600 back end cannot compile it".into()),
            true => is_used().then(|| "LLVM's r600 back end cannot return its result".into()),
        }
    } else {
        None
    }
}

/// Whether whoever loads the code defines this symbol.
pub(crate) fn is_provided_by_host(plan: &LinkPlan, symbol: &str) -> bool {
    match plan.selector.architecture() {
        Architecture::Nvptx => ["vprintf", "malloc", "free", "__assertfail"].contains(&symbol),
        Architecture::R600 | Architecture::Amdgcn => false,
        Architecture::X86 | Architecture::Arm | Architecture::Aarch64 => {
            symbol.starts_with("__clbuiltins_")
        }
    }
}
