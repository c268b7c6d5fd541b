//! The cutter: copies the functions that a kernel calls out of the libraries, into one small module.
//! docs/architecture.md has its design.
//!
//! The index finds a symbol's record and body without reading anything else. Copying a body
//! renumbers every type, attribute, global and constant that it mentions, and queues those that
//! are new, so the work is in step with the size of the cut, not of the libraries.
//! The only input is our own bitcode, every symbol of which the tests cut; hence the panics.

mod body;
mod globals;
mod glue;
mod libdevice;
mod output;
mod tables;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{string::String, vec, vec::Vec};

use crate::bitcode::index::{Index, Table};
use crate::glue::Function;
use crate::{Error, LibraryDescriptor, LibrarySelector, LinkPlan, lib_descs};
pub use libdevice::libdevice;
use output::Output;

/// A module with some builtins and what they need.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cut {
    /// The bitcode, for LLVM 15 and later. It replaces the whole list of libraries.
    pub bitcode: Vec<u8>,
    /// The names that were asked for and are not builtins, each once, in the order given.
    pub undefined: Vec<String>,
}

/// Cuts some symbols out of a selector's libraries. Linking the cut gives the same functions as
/// linking the whole list, in a small fraction of the time.
///
/// Symbols are linker names, such as `_Z3sinf`. The `__oclc_*` constants stay undefined;
/// [`LinkPlan::cut`] includes them.
///
/// ```
/// use clbuiltins::{LibrarySelector, cut};
///
/// let cut = cut(LibrarySelector::CPU64_Library_AVX2, ["_Z3sinf", "my_helper"])?;
/// assert_eq!(cut.undefined, ["my_helper"]);
/// # Ok::<(), clbuiltins::Error>(())
/// ```
///
/// # Errors
/// [`Error::FamilyDisabled`].
pub fn cut(
    selector: LibrarySelector,
    symbols: impl IntoIterator<Item = impl AsRef<str>>,
) -> Result<Cut, Error> {
    Ok(cut_modules(selector, lib_descs(selector)?, symbols, None, |_| Vec::new()))
}

impl LinkPlan {
    /// Like [`cut`], out of [`Self::modules`], so the control constants come too.
    ///
    /// The module has the triple of a kernel that was compiled with [`Self::clang_args`], and
    /// LLVM 15's data layout, which later versions upgrade to their own as they read it.
    pub fn cut(&self, symbols: impl IntoIterator<Item = impl AsRef<str>>) -> Cut {
        cut_modules(self.selector, &self.modules, symbols, None, |names| self.glue(names))
    }

    /// Like [`Self::cut`], with the data layout of the module that the cut will be linked into.
    /// LLVM 22 has no upgrade for NVPTX's layout, and without this it warns as it links.
    pub fn cut_with_layout(
        &self,
        symbols: impl IntoIterator<Item = impl AsRef<str>>,
        layout: &str,
    ) -> Cut {
        cut_modules(self.selector, &self.modules, symbols, Some(layout), |names| self.glue(names))
    }

    /// A module of these functions and what they need.
    pub(crate) fn module_of(&self, functions: Vec<Function>) -> Vec<u8> {
        cut_modules(self.selector, &self.modules, [""; 0], None, |_| functions).bitcode
    }
}

fn cut_modules(
    selector: LibrarySelector,
    modules: &[LibraryDescriptor],
    symbols: impl IntoIterator<Item = impl AsRef<str>>,
    layout: Option<&str>,
    glue: impl FnOnce(&mut Vec<String>) -> Vec<Function>,
) -> Cut {
    let mut cutter = Cutter::new(modules);
    let (mut undefined, mut reported) = (Vec::new(), BTreeSet::new());
    for symbol in symbols {
        let symbol = symbol.as_ref();
        if cutter.request(symbol).is_none() && reported.insert(String::from(symbol)) {
            undefined.push(symbol.into());
        }
    }
    let triple = selector.front_end().map_or(selector.triple(), |front_end| front_end.triple);
    let layout = layout.map_or_else(|| default_layout(selector, modules), Vec::from);
    Cut { bitcode: cutter.finish(triple, &layout, &glue(&mut undefined)), undefined }
}

/// The position of a module in the link order.
type Library = usize;

/// One module, and the new ids of those of its items that the cut already holds.
struct Source {
    index: Index,
    /// For each table, each item's id in the cut plus one, or 0 if the cut lacks it. A table's
    /// vector is allocated when its first item is copied.
    new_ids: [Vec<u32>; crate::bitcode::index::TABLE_COUNT],
}

impl Source {
    #[inline]
    fn new_id(&self, table: Table, id: usize) -> Option<u32> {
        self.new_ids[table as usize].get(id)?.checked_sub(1)
    }

    fn set_new_id(&mut self, table: Table, id: usize, new_id: u32) -> u32 {
        let ids = &mut self.new_ids[table as usize];
        if ids.is_empty() {
            *ids = vec![0; self.index.len(table)];
        }
        ids[id] = new_id + 1;
        new_id
    }
}

/// A cut in the making.
struct Cutter {
    sources: Vec<Source>,
    /// The library and old id of each of the cut's globals and constants, in the order of their new
    /// ids. They are also the queues of what is still to be copied.
    globals: Vec<(Library, usize)>,
    constants: Vec<(Library, usize)>,
    /// The new ids of intrinsics and other names that no module defines.
    declarations: BTreeMap<&'static [u8], u32>,
    /// The definitions from this id on become internal.
    exported: usize,
    tables: tables::Tables,
    output: Output,
}

impl Cutter {
    fn new(modules: &[LibraryDescriptor]) -> Self {
        let source = |module: &LibraryDescriptor| Source {
            index: module.index(),
            new_ids: Default::default(),
        };
        Self {
            sources: modules.iter().map(source).collect(),
            globals: Vec::new(),
            constants: Vec::new(),
            declarations: BTreeMap::new(),
            exported: usize::MAX,
            tables: tables::Tables::default(),
            output: Output::default(),
        }
    }

    fn index(&self, library: Library) -> Index {
        self.sources[library].index
    }

    fn finish(mut self, triple: &str, layout: &[u8], glue: &[Function]) -> Vec<u8> {
        let globals = self.copy_with_glue(glue);
        let counts = output::Counts {
            types: self.tables.type_count(),
            globals,
            constants: self.constants.len() as u32,
        };
        self.tables.finish(&mut self.output);
        self.output.assemble(triple, layout, counts)
    }
}

/// LLVM 15's data layout for a selector's kernels.
fn default_layout(selector: LibrarySelector, modules: &[LibraryDescriptor]) -> Vec<u8> {
    match (selector.facts().layout, modules.first()) {
        (None, Some(first)) => first.index().layout().operands().map(|byte| byte as u8).collect(),
        (layout, _) => layout.unwrap_or_default().into(),
    }
}
