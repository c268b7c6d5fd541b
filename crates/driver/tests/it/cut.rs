//! Each symbol, cut out by itself, is the function that linking the whole list gives.
//!
//! LLVM prints both modules. A global's fingerprint covers its text and all that it reaches, with
//! attributes and metadata spelled out, and without the names that a linker is free to change.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use clbc::llvm::Linkage::{LLVMLinkOnceODRLinkage, LLVMWeakODRLinkage};
use clbc::llvm::{Context, Module};
use clbuiltins::{Accuracy, LibraryDescriptor, LibrarySelector, LinkPlan, Options};
use clbuiltins::{accuracy_descs, link_plan};

/// A printed module, by the names of its items: `@global`, `#attributes`, `!node` and `%type`.
struct Printed<'a> {
    items: HashMap<&'a str, &'a str>,
    fingerprints: HashMap<&'a str, u64>,
}

/// The name that starts `text`, with its sigil.
fn leading_name(text: &str) -> &str {
    let is_part = |c: &u8| c.is_ascii_alphanumeric() || b"._$-".contains(c);
    let length = match text[1..].strip_prefix('"') {
        Some(quoted) if !text.starts_with('!') => quoted.find('"').map_or(0, |end| end + 2),
        _ => text[1..].bytes().take_while(is_part).count(),
    };
    &text[..1 + length]
}

impl<'a> Printed<'a> {
    fn new(mut rest: &'a str) -> Self {
        let mut items = HashMap::new();
        while !rest.is_empty() {
            let end = if rest.starts_with("define") { rest.find("\n}") } else { rest.find('\n') };
            let item = rest[..end.unwrap()].trim_start_matches("attributes ");
            rest = &rest[end.unwrap() + 1..];
            let start = if item.starts_with("de") {
                item.find('@')
            } else {
                item.starts_with(['@', '#', '!', '%']).then_some(0)
            };
            items.extend(start.map(|start| (leading_name(&item[start..]), item)));
        }
        Self { items, fingerprints: HashMap::new() }
    }

    fn fingerprint(&mut self, name: &'a str) -> u64 {
        if let Some(&known) = self.fingerprints.get(name) {
            return known;
        }
        // What an item sees of itself; nothing else in the libraries forms a cycle.
        self.fingerprints.insert(name, 0);
        let item = self.items[name];
        let mut hasher = DefaultHasher::new();
        let head = item.lines().next().unwrap();
        if name.starts_with('@') && !head.contains(" internal ") && !head.contains(" private ") {
            name.hash(&mut hasher);
        }
        for line in item.lines() {
            // A label's comment lists its predecessors in an order that depends on the reader.
            let mut rest = line.split_once("  ; preds").map_or(line, |(label, _)| label);
            while let Some(start) = rest.find(['@', '#', '!', '%']) {
                let mention = leading_name(&rest[start..]);
                let is_value =
                    mention.starts_with('%') && mention[1..].starts_with(char::is_numeric);
                if !is_value && self.items.contains_key(mention) {
                    hasher.write(&rest.as_bytes()[..start]);
                    hasher.write_u64(self.fingerprint(mention));
                } else {
                    hasher.write(&rest.as_bytes()[..start + mention.len()]);
                }
                rest = &rest[start + mention.len()..];
            }
            hasher.write(rest.as_bytes());
        }
        self.fingerprints.insert(name, hasher.finish());
        hasher.finish()
    }
}

/// The list, linked by LLVM in order. The linker keeps unused definitions only if they are weak.
fn whole_list(plan: &LinkPlan) -> String {
    let context = Context::new();

    let mut whole = Module::parse(&context, "empty", &plan.cut([""; 0]).bitcode).unwrap();
    // Cuts drop them too.
    context.discard_local_names();
    for library in &plan.modules {
        let mut module = Module::parse_lazily(&context, library.name, library.bytes).unwrap();
        module.copy_target(&whole);
        for global in module.symbols().filter(|it| it.linkage() == LLVMLinkOnceODRLinkage) {
            global.set_linkage(LLVMWeakODRLinkage);
        }
        whole.link(module).unwrap();
    }
    whole.to_ir().unwrap().replace(" weak_odr ", " linkonce_odr ")
}

/// Both texts of each global that differs.
fn differences(cut: &str, whole: &mut Printed) -> String {
    let (mut cut, mut text) = (Printed::new(cut), String::new());
    for (name, ours) in cut.items.clone().into_iter().filter(|(name, _)| name.starts_with('@')) {
        if let Some((&its_name, &theirs)) = whole.items.get_key_value(name)
            && cut.fingerprint(name) != whole.fingerprint(its_name)
        {
            text += &format!("cut: {ours}\nwhole: {theirs}\n");
        }
    }
    text
}

/// Checks every `stride`th symbol of each selector, and returns how many.
fn sweep(selectors: &[LibrarySelector], stride: usize) -> usize {
    // Selectors share libraries, and LLVM need not read the same bytes twice.
    let mut seen: HashMap<u64, u64> = HashMap::new();
    let mut count = 0;
    let accuracies = |&selector| Accuracy::ALL.iter().map(move |&accuracy| (selector, accuracy));
    for (selector, accuracy) in selectors.iter().flat_map(accuracies) {
        let options = Options { accuracy: Some(accuracy), ..Options::default() };
        let plan = match link_plan(selector.into(), &options) {
            Err(clbuiltins::Error::NotReproducible { .. }) => continue,
            plan => plan.unwrap(),
        };
        // Another accuracy changes only the symbols of its own libraries.
        let own = match accuracy == Accuracy::default() {
            true => &plan.modules,
            false => accuracy_descs(selector, accuracy).unwrap(),
        };
        let symbols: BTreeSet<_> = own.iter().flat_map(LibraryDescriptor::symbols).collect();
        let whole = whole_list(&plan);
        let mut whole = Printed::new(&whole);
        for symbol in symbols.into_iter().step_by(stride) {
            let (cut, name) = (plan.cut([symbol]).bitcode, format!("@{symbol}"));
            let mut key = DefaultHasher::new();
            cut.hash(&mut key);
            let print = || {
                let module = Module::parse(&Context::new(), symbol, &cut).unwrap();
                module.verify().unwrap_or_else(|error| panic!("{symbol} of {selector}: {error}"));
                module.to_ir().unwrap()
            };
            let ours = *seen
                .entry(key.finish())
                .or_insert_with(|| Printed::new(&print()).fingerprint(&name));
            let (&name, _) = whole.items.get_key_value(&*name).unwrap();
            assert!(
                ours == whole.fingerprint(name),
                "{selector}:\n{}",
                differences(&print(), &mut whole)
            );
            count += 1;
        }
    }
    count
}

#[test]
fn fingerprints_see_through_names_but_not_through_code() {
    let module = |helper: &str, attribute: &str, constant: u32| {
        let text = format!(
            "define i32 @f() #0 {{\n  %1 = call i32 @{helper}()\n  ret i32 %1\n}}\n\
             define internal i32 @{helper}() {{\n  ret i32 {constant}\n}}\n\
             attributes #0 = {{ {attribute} }}\n"
        );
        Printed::new(&text).fingerprint("@f")
    };
    assert_eq!(module("g", "cold", 1), module("g.1", "cold", 1));
    assert_ne!(module("g", "cold", 1), module("g", "cold", 2));
    assert_ne!(module("g", "cold", 1), module("g", "hot", 1));
}

#[test]
fn a_sample_of_cuts_matches_the_whole_list() {
    let selectors = [LibrarySelector::GPU_Library_HSAIL, LibrarySelector::CPU64_Library_AVX2];
    assert!(sweep(&selectors, 17) > 800);
}

#[test]
#[ignore = "slow: every symbol of every selector"]
fn ci_every_cut_matches_the_whole_list() {
    println!("{} symbols", sweep(LibrarySelector::ALL, 1));
}
