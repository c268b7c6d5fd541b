//! The shipped blobs against their sources: freshness and the law of layers.

use super::compile::{LLVM, Toolchain, filter, reads_accuracy, target_flags};
use super::ir::{self, Kind, Module};
use super::whole::Whole;
use super::{build_wholes, known, layers, quirks, stamp, template};
use crate::manifest::{Manifest, Selector};
use crate::{root, setup};
use itertools::Itertools;
use rayon::prelude::*;
use std::path::PathBuf;
use std::process::Command;

#[test]
fn the_blobs_are_not_stale() {
    let folder = root().join("bitcode");
    let recorded = std::fs::read_to_string(folder.join(stamp::FILE)).unwrap();
    assert_eq!(recorded, stamp::of(&folder).unwrap(), "run `cargo xtask bitcode`");
}

#[test]
fn atomics_get_only_their_own_targets_changes() {
    const AMD: &str = ", !amdgpu.no.fine.grained.memory !{}, !amdgpu.no.remote.memory !{}";
    let manifest = Manifest::load();
    let atomic = |order| format!("  %2 = atomicrmw add ptr %0, i32 1 {order}, align 4");
    for (selector, before, after, metadata) in [
        ("GPU_Library_HSAIL", r#"syncscope("agent") acquire"#, None, AMD),
        ("GPU_Library_Evergreen", r#"syncscope("agent-one-as") acquire"#, None, AMD),
        ("GPU_Library_HSAIL", r#"syncscope("one-as") acquire"#, None, ""),
        ("GPU_Library_HSAIL", "seq_cst", None, ""),
        ("GPU64_Library_NVPTX", "seq_cst", Some(r#"syncscope("device") monotonic"#), ""),
        ("CPU64_Library_AVX", r#"syncscope("singlethread") seq_cst"#, None, ""),
    ] {
        let text = format!("define void @f(ptr %0) {{\n{}\n}}", atomic(before));
        let item = Module::parse(&text).unwrap().items.remove(0);
        let adapted = quirks::adapt(item, manifest.selector(selector), &mut Default::default())
            .next()
            .unwrap();
        assert_eq!(adapted.body, format!("{}{metadata}\n", atomic(after.unwrap_or(before))));
    }
}

#[test]
fn a_rewrite_that_matches_nothing_is_an_error_that_names_it() {
    const PTX: &str = "define void @printf(ptr %0) {\n  \
        %2 = atomicrmw add ptr %0, i32 1 seq_cst, align 4\n  call void @_Z1fv()\n}\n\
        declare void @_Z1fv()";
    let manifest = Manifest::load();
    let idle = |selector, folder: &str, text: &str| {
        let modules = vec![(folder.to_owned(), Module::parse(text).unwrap())];
        let whole = Whole::link(manifest.selector(selector), modules).unwrap();
        whole.matches.check().err().map(|error| error.to_string()).unwrap_or_default()
    };
    assert_eq!(idle("GPU64_Library_NVPTX", "gen", PTX), "");
    for (selector, folder, text, named) in [
        ("GPU64_Library_NVPTX", "gen", PTX.replace("seq_cst", "acq_rel"), "relaxed atomics"),
        ("GPU64_Library_NVPTX", "gen", PTX.replace("printf", "print"), "nobuiltin on printf"),
        ("GPU64_Library_NVPTX", "gen", PTX.replace("_Z1fv", "f"), "nobuiltin on calls"),
        ("CPU_Library_AVX", "gen", PTX.replace("printf", "print"), "inlined printf"),
        ("GPU_Library_HSAIL", "gen", PTX.into(), "atomic metadata"),
        ("GPU_Library_HSAIL", "gen", PTX.into(), "generic address space"),
        ("GPU_Library_HSAIL", "ocml", PTX.into(), "ROCm's names"),
    ] {
        assert!(idle(selector, folder, &text).contains(named), "{named}");
    }
}

#[test]
fn what_the_generator_does_not_know_is_an_error_that_names_it() {
    const KNOWN: &str = "@t = internal constant i32 1\n\
        define i32 @f(ptr %0) #0 {\n  %2 = load i32, ptr %0, align 4, !range !1\n  ret i32 %2\n}\n\
        attributes #0 = { nounwind \"target-cpu\"=\"x86-64\" }\n!1 = !{i32 0, i32 9}\n";
    known::check(KNOWN).unwrap();
    for (old, new, named) in [
        ("nounwind", "nounwind strictfp", "attribute strictfp"),
        ("target-cpu", "unsafe-fp-math", "attribute \"unsafe-fp-math\""),
        ("!range !1", "!range !1, !nontemporal !1", "metadata !nontemporal"),
        ("#0 {\n", "#0 align 64 {\n", "align on a function"),
        ("#0 {\n", "#0 !dbg !1 {\n", "!dbg on a function"),
        ("internal", "internal thread_local", "thread_local on a variable"),
        ("@t =", "module asm \"nop\"\n@t =", "`module`"),
    ] {
        let error = known::check(&KNOWN.replace(old, new)).unwrap_err();
        assert!(format!("{error:#}").contains(named), "{error:#}");
    }
}

#[derive(Clone, Copy, Debug)]
enum Linker {
    Clang,
    LlvmLink,
}

fn blob(library: &str) -> PathBuf {
    root().join(format!("bitcode/{library}.bc"))
}

/// The exports that do not come out of the link as they are in the whole library.
fn differences(whole: &Whole, names: &[&str], order: &[&str], linker: Linker) -> Vec<String> {
    // A kernel that needs each name. clang internalizes what it links, which keeps the name.
    let mut kernel = whole.target.clone();
    for name in names {
        let head = ir::rename(&whole.nodes[whole.exports[*name]].item.head, |_| name);
        kernel += &format!("declare {head}\n");
    }
    let pointers = names.iter().map(|name| format!("ptr @{name}")).join(", ");
    kernel += &format!("@needed = addrspace(1) global [{} x ptr] [{pointers}]\n", names.len());

    let tool = |name| Command::new(setup::llvm_tool(LLVM, name).unwrap());
    let mut command;
    match linker {
        Linker::LlvmLink => {
            command = tool("llvm-link");
            command.args(["-S", "-"]).args(order.iter().map(|library| blob(library)));
        }
        Linker::Clang => {
            // clang links builtins only into source, which can name them with asm labels.
            let declare = |(index, name)| format!("void f{index}(void) __asm__(\"{name}\");");
            kernel = names.iter().enumerate().map(declare).join("\n");
            let pointers = (0..names.len()).map(|index| format!("f{index}")).join(", ");
            kernel += &format!("\nvoid (*needed[])(void) = {{{pointers}}};");
            command = tool("clang");
            command.args(target_flags(whole.selector));
            command.args("-x c - -S -emit-llvm -o - -Xclang -disable-llvm-passes".split(' '));
            for library in order {
                command.args(["-Xclang", "-mlink-builtin-bitcode", "-Xclang"]).arg(blob(library));
            }
        }
    }
    let text = String::from_utf8(filter(&mut command, kernel.as_bytes()).unwrap()).unwrap();
    let mut module = Module::parse(&text).unwrap();
    module.items.retain(|item| item.name != "needed");
    for item in module.items.iter_mut().filter(|item| item.kind == Kind::Export) {
        item.kind = Kind::Internal;
    }
    let linked = Whole::link(whole.selector, vec![(String::new(), module)]).unwrap();
    let hashes: std::collections::HashMap<&str, u128> =
        linked.nodes.iter().map(|node| (&*node.item.name, node.hash)).collect();
    let differs =
        |name: &&&str| hashes.get(**name) != Some(&whole.nodes[whole.exports[**name]].hash);
    names.iter().filter(differs).map(|name| name.to_string()).collect()
}

/// Links every `stride`th export of each selector for each accuracy, in order and with the front
/// layer last.
fn check_law(selectors: impl Fn(&Selector) -> bool, stride: usize) {
    let manifest = Manifest::load();
    let selectors = manifest.selectors.iter().filter(|selector| selectors(selector)).collect_vec();
    let (toolchain, sources) = (Toolchain::new().unwrap(), template::sources().unwrap());
    for (accuracy, facts) in &manifest.accuracies {
        let wholes = build_wholes(&manifest, &toolchain, &selectors, facts, &sources).unwrap();
        wholes.values().collect_vec().par_iter().for_each(|whole| {
            let selector = whole.selector;
            let case = format!("{} with {accuracy} math", selector.name);
            let mut order = layers::order(&manifest, selector, accuracy);
            let names = whole.exports.keys().step_by(stride).map(String::as_str).collect_vec();
            for linker in [Linker::Clang, Linker::LlvmLink] {
                let wrong = differences(whole, &names, &order, linker);
                assert!(wrong.is_empty(), "{case} through {linker:?}: {wrong:?}");
            }
            let front = match manifest.fronts(selector, accuracy).len() {
                0 if selector.then.is_some() => selector.libraries.len(),
                0 => return,
                fronts => fronts,
            };
            order.rotate_left(front);
            let wrong = differences(whole, &names, &order, Linker::LlvmLink);
            assert!(!wrong.is_empty(), "the front layers of {case} override nothing");
        });
    }
}

#[test]
fn only_a_use_of_precise_makes_a_source_depend_on_the_accuracy() {
    let manifest = Manifest::load();
    let reads_accuracy = |text| reads_accuracy(text, &manifest.accuracies["fast"]);
    assert!(!reads_accuracy("#undef PRECISE\n#ifdef IMPRECISE"));
    assert!(!reads_accuracy("// PRECISE is 1.\n#ifndef PRECISE\n#define PRECISE 1\n#endif"));
    assert!(reads_accuracy("#define PRECISE 1\n#define TERMS (PRECISE ? 7 : 5)"));
    assert!(reads_accuracy("  if (PRECISE) x += low; // The second word."));
}

#[test]
fn linking_a_list_gives_the_whole_library_and_its_order_matters() {
    check_law(|selector| ["GPU64_Library_CI", "CPU64_Library_FMA4"].contains(&&*selector.name), 3);
}

#[test]
#[ignore = "slow: compiles every selector"]
fn ci_the_law_of_layers_holds_for_every_export() {
    check_law(|_| true, 1);
}

#[test]
fn only_comment_lines_leave_the_cache_key_alone() {
    let key = super::template::without_comment_lines;
    assert_eq!(key("#line 1\n// a\n  //   b\nint x;\n#line 9\n"), key("int x;\n"));
    assert_ne!(key("// a \\\nint x;\n"), key("// a\nint x;\n"));
    assert_ne!(key("#define A \\\n// a\nint x;\n"), key("#define A \\\nint x;\n"));
}
