//! `clbuiltins which`.

use std::collections::{BTreeMap, BTreeSet};

use clbuiltins::{LibraryDescriptor, LibrarySelector, find_symbol, lib_descs};

use crate::{Failure, target::TargetName};

#[derive(clap::Args)]
#[command(after_help = "Prints a line for each overload: the library, a tab, and the symbol.")]
pub struct Arguments {
    #[command(flatten)]
    target: TargetName,
    /// A symbol such as _Z3sinf, or a plain name such as sin for all its overloads
    #[arg(id = "builtin", value_name = "NAME")]
    name: String,
}

pub fn run(arguments: &Arguments) -> Result<Vec<u8>, Failure> {
    let (selector, name) = (arguments.target.target()?.selector(), arguments.name.trim());
    let mut found = BTreeMap::new();
    match find_symbol(selector, name)? {
        Some(library) => found.extend([(name, library.name)]),
        // Back to front, so that the first definition in link order is the one that stays.
        None => lib_descs(selector)?.iter().rev().for_each(|library| {
            let overloads = library.symbols().filter(|symbol| plain_name(symbol) == name);
            found.extend(overloads.map(|symbol| (symbol, library.name)));
        }),
    }
    if found.is_empty() {
        return Err(unknown(selector, name)?);
    }
    let lines = found.iter().map(|(symbol, library)| format!("{library}\t{symbol}\n"));
    Ok(lines.collect::<String>().into())
}

/// `sin` for `_Z3sinf`; a name that is not mangled is its own.
fn plain_name(symbol: &str) -> &str {
    let demangle = |mangled: &'_ str| {
        let digits = mangled.find(|c: char| !c.is_ascii_digit())?;
        Some((digits, mangled[..digits].parse::<usize>().ok()?))
    };
    let Some(mangled) = symbol.strip_prefix("_Z") else { return symbol };
    demangle(mangled).and_then(|(start, length)| mangled[start..].get(..length)).unwrap_or(symbol)
}

fn unknown(selector: LibrarySelector, name: &str) -> Result<Failure, Failure> {
    let symbols = lib_descs(selector)?.iter().flat_map(LibraryDescriptor::symbols);
    let names: BTreeSet<_> = symbols.map(plain_name).collect();
    let wanted: String = plain_name(name).chars().take(80).collect();
    let nearest = names.into_iter().min_by_key(|known| strsim::damerau_levenshtein(known, &wanted));
    let hint = nearest.map(|nearest| format!("; try {nearest}")).unwrap_or_default();
    Ok(Failure::Usage(format!("{selector} does not define {:?}{hint}", format!("{name:.80}"))))
}
