//! The generator: `builtins/` to `bitcode/`.
//!
//! Every source is compiled once for each selector ([`compile`]), which gives that selector's whole
//! library ([`whole`]). Comparing those decides which library holds each function ([`layers`]), so
//! the law of layers holds by construction. Each further accuracy repeats this, and fills libraries
//! in front of the lists. What is particular to a target is in [`quirks`].

mod blob;
pub mod compile;
mod emit;
mod ir;
mod known;
mod layers;
mod matches;
mod ordinary_path;
mod quirks;
mod stamp;
mod template;
#[cfg(test)]
mod tests;
mod whole;

use crate::manifest::{Accuracy, Manifest, Selector};
use crate::{root, write_if_changed};
use anyhow::{Context, Result, bail, ensure};
use compile::Toolchain;
use indexmap::IndexMap;
use rayon::prelude::*;
use std::fs;
use std::path::{Path, PathBuf};
use template::Source;
use whole::Whole;

/// The arguments of `cargo xtask bitcode`.
#[derive(clap::Args)]
pub struct Arguments {
    /// Change nothing, and fail unless the checked-in blobs are what the sources give.
    #[arg(long, conflicts_with_all = ["only", "out"])]
    check: bool,
    /// Build only these selectors' libraries, for a quick trial.
    #[arg(long, value_delimiter = ',', value_name = "SELECTOR")]
    only: Vec<String>,
    /// Write to this folder instead of bitcode/.
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

/// Regenerates or checks the blobs.
pub fn run(arguments: &Arguments) -> Result<()> {
    let manifest = Manifest::load();
    let selectors = with_their_bases(&manifest, &arguments.only)?;
    let toolchain = Toolchain::new()?;
    let blobs: Vec<(String, Vec<u8>)> = modules(&manifest, &toolchain, &selectors)?
        .into_par_iter()
        .map(|(name, text)| {
            let bitcode =
                toolchain.assemble(&text).with_context(|| format!("assembling {name}"))?;
            Ok((format!("{name}.bc"), blob::without_symbol_table(&bitcode)?))
        })
        .collect::<Result<_>>()?;

    let shipped = root().join("bitcode");
    if arguments.check {
        return check(&shipped, &blobs);
    }
    let folder = arguments.out.as_deref().unwrap_or(&shipped);
    fs::create_dir_all(folder).with_context(|| format!("creating {}", folder.display()))?;
    let mut changed = 0;
    for (file, bytes) in &blobs {
        changed += usize::from(write_if_changed(&folder.join(file), bytes)?);
    }
    if arguments.only.is_empty() {
        write_if_changed(&folder.join(stamp::FILE), stamp::of(folder)?.as_bytes())?;
    }
    println!("{} blobs, {changed} changed", blobs.len());
    Ok(())
}

/// The name and IR of each module that the selectors link, under any accuracy.
fn modules(
    manifest: &Manifest,
    toolchain: &Toolchain,
    selectors: &[&Selector],
) -> Result<Vec<(String, String)>> {
    let sources = template::sources()?;
    let (mut modules, mut filled) = (Vec::new(), layers::Contents::new());
    for (name, accuracy) in &manifest.accuracies {
        let wholes = build_wholes(manifest, toolchain, selectors, accuracy, &sources)?;
        for (&selector, whole) in &wholes {
            whole.check_closed()?;
            whole.matches.check().with_context(|| selector.to_owned())?;
        }
        if accuracy.define.is_none() {
            modules.extend(emit::control_modules(manifest, &wholes));
        }
        let earlier = filled.len();
        let layers = layers::fill(manifest, name, &wholes, filled)?;
        let new: Vec<&str> = layers.contents.keys().skip(earlier).copied().collect();
        modules.par_extend(
            new.par_iter()
                .map(|&library| (library.to_owned(), emit::library(manifest, &layers, library))),
        );
        filled = layers.contents;
    }
    Ok(modules)
}

/// The named selectors (all, if none is named) and every selector that shapes their libraries.
fn with_their_bases<'m>(manifest: &'m Manifest, names: &[String]) -> Result<Vec<&'m Selector>> {
    let all: Vec<&str> = manifest.selectors.iter().map(|s| s.name.as_str()).collect();
    let mut needed = Vec::new();
    for name in names {
        let Some(&known) = all.iter().find(|known| known.eq_ignore_ascii_case(name)) else {
            bail!("no selector is called {name}; there are {}", all.join(", "));
        };
        needed.push(known);
    }
    let mut next = 0;
    while let Some(&name) = needed.get(next) {
        for library in manifest.link_order(manifest.selector(name)) {
            for base in layers::inputs(&manifest.libraries[library]) {
                if !needed.contains(&base) {
                    needed.push(base);
                }
            }
        }
        next += 1;
    }
    let wanted = |selector: &&Selector| names.is_empty() || needed.contains(&&*selector.name);
    Ok(manifest.selectors.iter().filter(wanted).collect())
}

/// The whole library of each of the selectors that has code of its own for the accuracy.
fn build_wholes<'m>(
    manifest: &'m Manifest,
    toolchain: &Toolchain,
    selectors: &[&'m Selector],
    accuracy: &Accuracy,
    sources: &[Source],
) -> Result<IndexMap<&'m str, Whole<'m>>> {
    let wholes: Vec<Whole> = selectors
        .par_iter()
        .filter(|selector| accuracy.has_libraries_for(selector))
        .map(|&selector| {
            let modules = toolchain.compile_all(manifest, selector, accuracy, sources)?;
            Whole::link(selector, modules).with_context(|| format!("linking {}", selector.name))
        })
        .collect::<Result<_>>()?;
    Ok(wholes.into_iter().map(|whole| (whole.selector.name.as_str(), whole)).collect())
}

fn check(folder: &Path, blobs: &[(String, Vec<u8>)]) -> Result<()> {
    let mut stale = Vec::new();
    for (file, fresh) in blobs {
        let shipped = fs::read(folder.join(file)).unwrap_or_default();
        if !blob::same_module(&shipped, fresh) {
            stale.push(file.as_str());
        }
    }
    ensure!(stale.is_empty(), "stale: {}; run `cargo xtask bitcode`", stale.join(", "));
    println!("all {} blobs are what the sources give", blobs.len());
    Ok(())
}
