//! Writes the IR of a library or of a control module.

use super::ir::{self, Kind};
use super::layers::Layers;
use super::quirks;
use super::whole::{Node, Whole};
use crate::manifest::Manifest;
use indexmap::IndexMap;
use itertools::Itertools;
use std::collections::HashSet;
use std::fmt::Write;

/// Every control module's name and IR, if the selector that has them is being built.
pub fn control_modules(
    manifest: &Manifest,
    wholes: &IndexMap<&str, Whole>,
) -> Vec<(String, String)> {
    const PREFIX: &str = "linkonce_odr hidden local_unnamed_addr addrspace(4) constant";
    let Some(whole) = wholes.values().find(|whole| whole.selector.has_controls) else {
        return Vec::new();
    };
    let modules = manifest.control_modules().map(|(name, control, values)| {
        let mut text = format!("source_filename = \"\"\n{}", whole.target);
        for ((symbol, ty), value) in control.constants.iter().zip(values) {
            let _ = writeln!(text, "@{symbol} = {PREFIX} {ty} {value}");
        }
        (name, text)
    });
    modules.collect()
}

/// A library's IR: its exports, a copy of what they need from earlier libraries, and declarations.
pub fn library(manifest: &Manifest, layers: &Layers, name: &str) -> String {
    let whole = &layers.wholes[&*manifest.libraries[name].from[0]];
    // A library that serves both r600 and amdgcn can carry neither's triple or layout.
    let neutral = whole.selector.layout.is_some();
    let mut writer = Writer {
        layers,
        whole,
        library: name,
        copies: IndexMap::new(),
        taken: whole.exports.keys().cloned().collect(),
        declared: HashSet::new(),
        text: format!("source_filename = \"\"\n{}", if neutral { "" } else { &whole.target }),
    };
    for export in layers.contents[name].keys() {
        writer.define(&whole.nodes[whole.exports[export]], export, "linkonce_odr hidden");
    }
    writer.text
}

struct Writer<'a> {
    layers: &'a Layers<'a, 'a>,
    whole: &'a Whole<'a>,
    library: &'a str,
    /// The names of the internal items written so far, by hash.
    copies: IndexMap<u128, String>,
    taken: HashSet<String>,
    declared: HashSet<&'a str>,
    text: String,
}

impl<'a> Writer<'a> {
    /// Makes a node available in this library, and returns its name here.
    fn reference(&mut self, node: &'a Node) -> String {
        let item = &node.item;
        let by_name = match item.kind {
            Kind::External => true,
            Kind::Export => self.layers.reaches(self.library, &item.name, node.hash),
            Kind::Internal => false,
        };
        if by_name {
            let here = self.layers.contents[self.library].contains_key(&*item.name);
            if !here && self.declared.insert(&item.name) {
                self.declare(node);
            }
            return item.name.clone();
        }
        if let Some(name) = self.copies.get(&node.hash) {
            return name.clone();
        }
        let numbered = (1..).map(|number| format!("{}.{number}", item.name));
        let mut names = std::iter::once(item.name.clone()).chain(numbered);
        let name = names.find(|name| self.taken.insert(name.clone())).expect("endless");
        self.copies.insert(node.hash, name.clone());
        self.define(node, &name, "internal");
        name
    }

    fn declare(&mut self, node: &Node) {
        let item = &node.item;
        let _ = if item.function {
            let head = ir::rename(&item.head, |_| &item.name);
            let convergent = if node.convergent { " convergent" } else { "" };
            writeln!(self.text, "declare {head} nounwind{convergent}")
        } else {
            writeln!(self.text, "@{} = external local_unnamed_addr {}", item.name, item.head)
        };
    }

    fn define(&mut self, node: &'a Node, name: &str, linkage: &str) {
        let whole = self.whole;
        let names: IndexMap<&str, String> = node
            .uses
            .iter()
            .map(|(old, &used)| (&**old, self.reference(&whole.nodes[used])))
            .collect();
        let item = &node.item;
        let _ = if item.function {
            let head = ir::rename(&item.head, |_| name);
            let body = ir::rename(&item.body, |old| &names[old]);
            let body = quirks::without_library_call_folding(body, whole.selector);
            writeln!(self.text, "define {linkage} {head} {} {{\n{body}}}", self.attributes(node))
        } else {
            let head = ir::rename(&item.head, |old| &names[old]);
            writeln!(self.text, "@{name} = {linkage} unnamed_addr {head}")
        };
    }

    fn attributes(&self, node: &Node) -> String {
        let item = &node.item;
        let mut attributes = String::from("nounwind");
        // Only alwaysinline gets a function into kernels of either denormal mode on every LLVM.
        // A helper with features of its own must not be inlined by force, so that the back end can
        // drop it on the chips that lack them.
        if item.outlined {
            attributes += " noinline";
        } else if item.features.is_none() {
            attributes += " alwaysinline";
        }
        // AMD's optimiser would put its own code, or the host's results, in the place of these.
        let keeps_its_bits = self.library.starts_with("reproducible.")
            && self.whole.selector.has_controls
            && item.kind == Kind::Export;
        if keeps_its_bits
            || quirks::is_mistaken_for_libc(item)
            || quirks::is_folded_wrongly(item, self.whole.selector)
        {
            attributes += " nobuiltin";
        }
        if item.cold {
            attributes += " cold";
        }
        if node.convergent {
            attributes += " convergent";
        }
        let declared = quirks::declared_features(self.whole.selector);
        let selector = declared.iter().map(|feature| format!("+{feature}"));
        let features = selector.chain(item.features.clone()).join(",");
        if !features.is_empty() {
            let _ = write!(attributes, " \"target-features\"=\"{features}\"");
        }
        attributes
    }
}
