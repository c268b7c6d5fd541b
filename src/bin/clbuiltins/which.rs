//! `clbuiltins which`.

use std::collections::{BTreeMap, BTreeSet};

use clbuiltins::{LibraryDescriptor, find_symbol, lib_descs};

use crate::failure::{Failure, quoted};
use crate::target::TargetName;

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
    if let Some(library) = find_symbol(selector, name)? {
        return Ok(format!("{}\t{name}\n", library.name).into());
    }
    let libraries = lib_descs(selector)?;
    let mut found = BTreeMap::new();
    for library in libraries {
        for symbol in library.symbols().filter(|symbol| plain_name(symbol) == name) {
            // The first definition in link order wins.
            found.entry(symbol).or_insert(library.name);
        }
    }
    if found.is_empty() {
        let (name, nearest) = (quoted(name), nearest(libraries, name));
        return Err(Failure::Usage(format!("{selector} does not define {name}; try {nearest}")));
    }
    let lines = found.iter().map(|(symbol, library)| format!("{library}\t{symbol}\n"));
    Ok(lines.collect::<String>().into())
}

/// `sin` for `_Z3sinf`; a name that is not mangled is its own.
fn plain_name(symbol: &str) -> &str {
    let Some(mangled) = symbol.strip_prefix("_Z") else { return symbol };
    let digits = mangled.bytes().take_while(u8::is_ascii_digit).count();
    let (length, rest) = mangled.split_at(digits);
    length.parse().ok().and_then(|length: usize| rest.get(..length)).unwrap_or(symbol)
}

/// The builtin whose plain name is most like this one's.
fn nearest(libraries: &[LibraryDescriptor], name: &str) -> &'static str {
    let symbols = libraries.iter().flat_map(LibraryDescriptor::symbols);
    let names: BTreeSet<_> = symbols.map(plain_name).collect();
    let wanted: String = plain_name(name).chars().take(80).collect();
    let distance = |known: &&str| strsim::damerau_levenshtein(known, &wanted);
    names.into_iter().min_by_key(distance).unwrap_or_default()
}
