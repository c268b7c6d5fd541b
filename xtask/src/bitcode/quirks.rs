//! Every way in which one target, or a later LLVM, needs other IR than clang 15 writes.

use super::ir::{self, Item, Kind};
use super::matches::Matches;
use crate::manifest::Selector;
use regex_lite::{Captures, Regex};
use std::sync::LazyLock;

/// Adapts a compiled item to its selector. This precedes hashing, so the layers follow the result.
pub fn adapt(
    mut item: Item,
    selector: &Selector,
    matches: &mut Matches,
) -> impl Iterator<Item = Item> + use<> {
    match selector.architecture.as_str() {
        "amdgcn" | "r600" => {
            matches.rewrite("atomic metadata", &mut item.body, with_amd_atomic_metadata);
            matches.record("names of async copies", name_for_event(&mut item));
            if selector.has("sub_groups") {
                matches.rewrite("nomerge across lanes", &mut item.body, with_lanes_kept_apart);
            }
        }
        "nvptx" => matches.rewrite("relaxed atomics", &mut item.body, with_relaxed_atomics),
        _ => {}
    }
    if item.name.contains("convert_") && !item.name.contains("_sat") {
        matches.rewrite("frozen casts", &mut item.body, with_frozen_casts);
    }
    let copy = under_newer_name(&item, selector, matches);
    let printer = split_off_printer(&mut item, selector, matches);
    record_later_rewrites(&item, selector, matches);
    std::iter::once(item).chain(copy).chain(printer)
}

/// Records whether the rewrites of [`super::emit`] will match. It sees one library at a time, and so
/// cannot tell that one matches nothing in the whole selector.
fn record_later_rewrites(item: &Item, selector: &Selector, matches: &mut Matches) {
    if selector.has("printf") && selector.architecture != "amdgcn" {
        matches.record("nobuiltin on printf", is_mistaken_for_libc(item));
    }
    if selector.is_gpu {
        let marked = without_library_call_folding(item.body.clone(), selector);
        matches.record("nobuiltin on calls", marked != item.body);
    }
}

/// Adds the metadata that clang 22 puts on every atomic whose scope is narrower than the system's (that
/// one is `one-as` or has no name). Without it, LLVM 22 makes most of them compare-and-swap loops.
fn with_amd_atomic_metadata(body: &str) -> String {
    let is_short_of_system = |line: &str| {
        line.contains("= atomicrmw ")
            && line.contains(" syncscope(")
            && !line.contains(" syncscope(\"one-as\")")
    };
    let metadata = ", !amdgpu.no.fine.grained.memory !{}, !amdgpu.no.remote.memory !{}";
    append_to_lines(body, metadata, is_short_of_system)
}

/// Marks cross-lane operations `nomerge`. LLVM 15 and 16 would merge equal ones from the two arms of a
/// branch, which changes the lanes that take part.
fn with_lanes_kept_apart(body: &str) -> String {
    const CROSS_LANE: [&str; 5] = ["icmp", "readlane", "readfirstlane", "update.dpp", "ds.swizzle"];
    let is_cross_lane = |name: &str| {
        let name = name.strip_prefix("llvm.amdgcn.").unwrap_or_default();
        CROSS_LANE.iter().any(|operation| name.starts_with(operation))
    };
    append_to_lines(body, " nomerge", |line| ir::symbols(line).any(is_cross_lane))
}

/// AMD's async copies are written without their last parameter; builtins/common/async_copy.cl says why.
/// Returns whether the item is one.
fn name_for_event(item: &mut Item) -> bool {
    let is_copy = item.kind == Kind::Export && item.name.contains("async_work_group_");
    if is_copy {
        item.name += "9ocl_event";
    }
    is_copy
}

/// Follows each cast of a float to an integer with a `freeze`, which C cannot write. A result that
/// is out of range is then some value, as OpenCL says, and not poison.
fn with_frozen_casts(body: &str) -> String {
    static PATTERNS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        ["%([0-9]+) = fpto[su]i .* to (.*)", "%([0-9]+)|^([0-9]+):"]
            .map(|pattern| Regex::new(pattern).expect("valid"))
    });
    // The test of the layers adapts shipped code, whose casts are already frozen.
    let mut pairs = body.lines().zip(body.lines().skip(1));
    if pairs.all(|(line, next)| !line.contains(" = fpto") || next.contains(" = freeze ")) {
        return body.into();
    }
    let [cast, numbered] = &*PATTERNS;
    let number = |digits: &str| digits.parse::<usize>().expect("digits");
    let casts: Vec<usize> = cast.captures_iter(body).map(|found| number(&found[1])).collect();
    // Values and labels are numbered in order. A cast's users get the number of its `freeze`.
    let shifted = |old: usize| old + casts.iter().filter(|&&cast| cast <= old).count();
    let renumber = |found: &Captures| match found.get(1) {
        Some(value) => format!("%{}", shifted(number(value.as_str()))),
        None => format!("{}:", shifted(number(&found[2]))),
    };
    let rewrite = |line| {
        let line = numbered.replace_all(line, renumber);
        let Some(found) = cast.captures(&line) else { return format!("{line}\n") };
        let (frozen, lanes) = (number(&found[1]), &found[2]);
        let (raw, (_, instruction)) = (frozen - 1, line.split_once(" = ").expect("matched"));
        format!("  %{raw} = {instruction}\n  %{frozen} = freeze {lanes} %{raw}\n")
    };
    body.lines().map(rewrite).collect()
}

/// For NVPTX, clang 15 can write only sequentially consistent atomics, which LLVM 22 surrounds with
/// fences. The sources bring their own.
fn with_relaxed_atomics(body: &str) -> String {
    body.replace(" seq_cst seq_cst,", " syncscope(\"device\") monotonic monotonic,")
        .replace(" seq_cst,", " syncscope(\"device\") monotonic,")
}

/// On amdgcn, clang 19 and older mangle the generic address space as `U3AS0`, and clang 22 as nothing.
fn under_newer_name(item: &Item, selector: &Selector, matches: &mut Matches) -> Option<Item> {
    let generic = selector.has("generic_address_space");
    if !generic || selector.architecture != "amdgcn" {
        return None;
    }
    let has_older_name = item.kind == Kind::Export && item.name.contains("U3AS0");
    matches.record("generic address space", has_older_name);
    has_older_name.then(|| Item { name: item.name.replace("U3AS0", ""), ..item.clone() })
}

/// On i686 `printf` changes with AVX, so it shares a library with the math, which clang must not
/// link as builtins. Left in an object it would replace the host's. So it becomes an inlined
/// function that passes its arguments on, and this returns the internal one that does the work.
fn split_off_printer(item: &mut Item, selector: &Selector, matches: &mut Matches) -> Option<Item> {
    if selector.pointer_bits != 32 || selector.vector_bits <= 128 {
        return None;
    }
    let is_printf = item.kind == Kind::Export && item.name == "printf";
    matches.record("inlined printf", is_printf);
    if !is_printf {
        return None;
    }
    let name = "print_arguments";
    let head = ir::rename(&item.head, |_| name);
    let printer = Item { name: name.into(), kind: Kind::Internal, head, ..item.clone() };
    item.body = format!("  %2 = musttail call i32 (ptr, ...) @{name}(ptr %0, ...)\n  ret i32 %2\n");
    item.outlined = false;
    Some(printer)
}

/// Whether control flow around calls to a declaration must be kept. A CPU's work-items meet only
/// in the host's barrier.
pub fn is_convergent(declaration: &Item, selector: &Selector) -> bool {
    declaration.convergent && (selector.is_gpu || declaration.name == "__clbuiltins_barrier")
}

/// What the library's own sources may use beyond the selector's capabilities. The vendors' names need
/// variables in global memory: `malloc`'s lists, and tables that each lane reads at a place of its own.
pub fn library_extensions(selector: &Selector) -> &'static str {
    let has_vendor_names = selector.has_controls || selector.architecture == "nvptx";
    if has_vendor_names { ",+__opencl_c_program_scope_global_variables" } else { "" }
}

/// The target features that a selector's functions name. Those that name none get the kernel's, and
/// LLVM 23 inlines nothing, even with `alwaysinline`, into a function whose features conflict.
pub fn declared_features(selector: &Selector) -> Vec<&str> {
    match selector.architecture.as_str() {
        // ARM inlines only if most features of caller and callee are equal, and its triple implies NEON.
        "arm" => Vec::new(),
        // x86 inlines if the callee's features are among the caller's. The caller may be a rare path of
        // a front layer, so the base names its own features rather than take the kernel's.
        "x86" if selector.features.is_empty() => vec!["sse2"],
        _ => selector.features.iter().map(String::as_str).collect(),
    }
}

/// The width of the registers that carry a function's vectors. On x86 the same IR passes a vector
/// in other registers once wider ones exist, so that counts as other code.
pub fn argument_register_bits(head: &str, selector: &Selector) -> u32 {
    let by_value = head
        .match_indices('<')
        .filter(|(at, _)| !head[..*at].ends_with("byval(") && !head[..*at].ends_with("sret("));
    let widest = by_value.filter_map(|(at, _)| vector_bits(&head[at + 1..])).max().unwrap_or(0);
    widest.min(selector.vector_bits).max(128)
}

/// 128 for a text that starts with `3 x float>`.
fn vector_bits(text: &str) -> Option<u32> {
    let (lanes, element) = text.split('>').next()?.split_once(" x ")?;
    let element = match element {
        "half" => 16,
        "float" => 32,
        "double" => 64,
        integer => integer.strip_prefix('i')?.parse().ok()?,
    };
    Some(lanes.parse::<u32>().ok()?.next_power_of_two() * element)
}

/// Whether a function needs `nobuiltin`, or the optimiser would turn some calls to it into calls to
/// the C library's `puts` and `putchar`.
pub fn is_mistaken_for_libc(item: &Item) -> bool {
    item.name == "printf"
}

/// Whether a function needs `nobuiltin`, or AMD's optimiser would replace calls to it with an intrinsic
/// that the back end expands wrongly. gfx6 has no instruction that rounds a double, and the expansions
/// lose the sign of zero and give a fraction for the floor of a tiny negative number. gfx7 has none
/// for the root of a half: LLVM 22 does not round it correctly, and LLVM 23 hangs.
pub fn is_folded_wrongly(item: &Item, selector: &Selector) -> bool {
    static ROUNDS_DOUBLES: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^_Z(4rint|5floor|4ceil)(Dv\d+_)?d$").unwrap());
    static ROOTS_HALVES: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^_Z4sqrt(Dv\d+_)?Dh$").unwrap());
    selector.cpu == "gfx600" && ROUNDS_DOUBLES.is_match(&item.name)
        || selector.cpu.starts_with("gfx") && ROOTS_HALVES.is_match(&item.name)
}

/// AMD's optimiser rewrites calls to OpenCL's math by name. Inside the library that would turn
/// sincos, which calls sin and cos, into a call to itself. `body` has its final names.
pub fn without_library_call_folding(body: String, selector: &Selector) -> String {
    if !selector.is_gpu {
        return body;
    }
    let is_builtin = |name: &str| name.starts_with("_Z") && !name.starts_with("_ZL");
    let calls_builtin = |line: &str| line.ends_with(')') && ir::symbols(line).any(is_builtin);
    append_to_lines(&body, " nobuiltin", calls_builtin)
}

fn append_to_lines(body: &str, suffix: &str, wanted: impl Fn(&str) -> bool) -> String {
    body.lines().flat_map(|line| [line, if wanted(line) { suffix } else { "" }, "\n"]).collect()
}
