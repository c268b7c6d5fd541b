//! One selector's whole library: every compiled source linked together, and a hash for each function
//! that covers all the code that it runs.

use super::ir::{self, Item, Kind, Module};
use super::matches::Matches;
use super::quirks;
use crate::manifest::Selector;
use anyhow::{Result, bail, ensure};
use indexmap::IndexMap;
use std::collections::HashMap;
use xxhash_rust::xxh3::xxh3_128;

/// The prefixes of the symbols that a library may leave undefined.
const LEFT_UNDEFINED: &[&str] = &["llvm.", "__clbuiltins_", "__oclc_", "__nvvm_reflect", "vprintf"];

/// An item, with its links to the other items of the whole library.
pub struct Node {
    /// The item.
    pub item: Item,
    /// The top folder of its source.
    pub folder: String,
    /// The node behind each symbol that it mentions.
    pub uses: IndexMap<String, usize>,
    /// Equal for two items if they, and all that they use, are the same code under any names.
    pub hash: u128,
    /// It reaches a barrier or a cross-lane operation.
    pub convergent: bool,
}

/// A selector's functions and tables.
pub struct Whole<'m> {
    /// Whose library this is.
    pub selector: &'m Selector,
    /// The `target` lines of its modules.
    pub target: String,
    /// All items.
    pub nodes: Vec<Node>,
    /// The exports, in source order.
    pub exports: IndexMap<String, usize>,
    /// What the rewrites matched.
    pub matches: Matches,
}

impl<'m> Whole<'m> {
    /// Links modules, each given with its source's top folder.
    pub fn link(selector: &'m Selector, modules: Vec<(String, Module)>) -> Result<Self> {
        let mut whole = Self {
            selector,
            target: String::new(),
            nodes: Vec::new(),
            exports: IndexMap::new(),
            matches: Matches::default(),
        };
        let mut ranges = Vec::new();
        for (folder, module) in modules {
            let start = whole.nodes.len();
            let adapt = |item| quirks::adapt(item, selector, &mut whole.matches);
            for item in module.items.into_iter().flat_map(adapt) {
                if item.kind == Kind::Export {
                    let earlier = whole.exports.insert(item.name.clone(), whole.nodes.len());
                    ensure!(earlier.is_none(), "{} is defined twice", item.name);
                }
                let (folder, uses) = (folder.clone(), IndexMap::new());
                whole.nodes.push(Node { item, folder, uses, hash: 0, convergent: false });
            }
            ranges.push(start..whole.nodes.len());
            whole.target = module.target;
        }
        for range in ranges {
            let meaning = |index: usize| {
                let item = &whole.nodes[index].item;
                let defined = whole.exports.get(&item.name).filter(|_| item.kind == Kind::External);
                (item.name.clone(), *defined.unwrap_or(&index))
            };
            let scope: HashMap<String, usize> = range.clone().map(meaning).collect();
            for Node { item, uses, .. } in &mut whole.nodes[range] {
                let text = if item.function { &item.body } else { &item.head };
                uses.extend(ir::symbols(text).map(|name| (name.to_owned(), scope[name])));
            }
        }
        whole.move_bodies_to_rocm_names();
        for index in 0..whole.nodes.len() {
            whole.hash(index, 0)?;
        }
        Ok(whole)
    }

    /// Fails if a function calls one that no source defines.
    pub fn check_closed(&self) -> Result<()> {
        for node in &self.nodes {
            for (name, &used) in &node.uses {
                let allowed = LEFT_UNDEFINED.iter().any(|prefix| name.starts_with(prefix));
                if self.nodes[used].item.kind == Kind::External && !allowed {
                    bail!("{}: {} calls the undefined {name}", self.selector.name, node.item.name);
                }
            }
        }
        Ok(())
    }

    /// The source of `__ocml_sin_f32` only calls `sin`, but its library is linked after `sin`'s and
    /// would need a copy. Exchanging the two names makes `sin` the one that only calls.
    fn move_bodies_to_rocm_names(&mut self) {
        const REWRITE: &str = "bodies under ROCm's names";
        if self.nodes.iter().any(|node| node.folder == "ocml") {
            self.matches.record(REWRITE, false);
        }
        for outer in 0..self.nodes.len() {
            let Some(inner) = self.forwarded_to(outer) else { continue };
            let Ok([a, b]) = self.nodes.get_disjoint_mut([outer, inner]) else { continue };
            let rocm_name =
                matches!((&*a.folder, &*b.folder), ("ocml", "gen") | ("ockl", "common"));
            if rocm_name && b.item.kind == Kind::Export {
                std::mem::swap(&mut a.item.name, &mut b.item.name);
                std::mem::swap(&mut a.folder, &mut b.folder);
                self.exports[&a.item.name] = outer;
                self.exports[&b.item.name] = inner;
                self.matches.record(REWRITE, true);
            }
        }
    }

    /// The callee, if this export only passes its parameters on and returns the result.
    fn forwarded_to(&self, index: usize) -> Option<usize> {
        let Node { item, uses, .. } = &self.nodes[index];
        let (_, &callee) = uses.first().filter(|_| item.kind == Kind::Export)?;
        let unnamed = |text: &str| ir::rename(text, |_| "");
        let [call, ret] = item.body.lines().collect::<Vec<_>>()[..] else { return None };
        let (result, call) = call.trim().split_once(" = call ")?;
        let head = unnamed(&item.head);
        let same = unnamed(call) == head && unnamed(&self.nodes[callee].item.head) == head;
        (same && ret.ends_with(result)).then_some(callee)
    }

    fn hash(&mut self, index: usize, depth: usize) -> Result<()> {
        if self.nodes[index].hash != 0 {
            return Ok(());
        }
        ensure!(depth < 100, "{} calls itself", self.nodes[index].item.name);
        for position in 0..self.nodes[index].uses.len() {
            self.hash(self.nodes[index].uses[position], depth + 1)?;
        }
        let Node { item, uses, .. } = &self.nodes[index];
        let used = |name: &str| uses.get(name).map_or(0, |&used| self.nodes[used].hash).to_string();
        let text = if item.kind == Kind::External {
            item.name.clone()
        } else {
            let (head, body) = (ir::rename(&item.head, used), ir::rename(&item.body, used));
            let registers = match item.function {
                true => quirks::argument_register_bits(&item.head, self.selector),
                false => 0,
            };
            format!("{head}{body}{}{}{registers}", item.outlined, item.cold)
        };
        let hash = xxh3_128(text.as_bytes());
        let convergent = item.kind == Kind::External && quirks::is_convergent(item, self.selector)
            || item.body.contains(") convergent")
            || uses.values().any(|&used| self.nodes[used].convergent);
        (self.nodes[index].hash, self.nodes[index].convergent) = (hash, convergent);
        Ok(())
    }
}
