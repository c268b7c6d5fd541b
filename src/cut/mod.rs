//! Cuts the functions that a kernel calls out of the libraries, into one small module.
//!
//! The index finds a symbol's record and body without reading anything else. Copying a body
//! renumbers every type, attribute, global and constant that it mentions, and queues those that
//! are new, so the work is in step with the size of the cut, not of the libraries.
//! The only input is our own bitcode, every symbol of which the tests cut; hence the panics.

mod body;
mod globals;
mod output;
mod tables;

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{string::String, vec, vec::Vec};

use crate::bitcode::index::{Index, Table};
use crate::{Error, LibraryDescriptor, LibrarySelector, LinkPlan, lib_descs};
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
    Ok(cut_modules(selector, lib_descs(selector)?, symbols))
}

impl LinkPlan {
    /// Like [`cut`], out of [`Self::modules`], so the control constants come too.
    ///
    /// The module has the triple and layout of a kernel that was compiled with
    /// [`Self::clang_args`], in a form that every LLVM from 15 on links without a warning
    /// (for NVPTX, from 16 on).
    pub fn cut(&self, symbols: impl IntoIterator<Item = impl AsRef<str>>) -> Cut {
        cut_modules(self.selector, &self.modules, symbols)
    }
}

fn cut_modules(
    selector: LibrarySelector,
    modules: &[LibraryDescriptor],
    symbols: impl IntoIterator<Item = impl AsRef<str>>,
) -> Cut {
    let mut cutter = Cutter::new(modules);
    let (mut undefined, mut reported) = (Vec::new(), BTreeSet::new());
    for symbol in symbols {
        let symbol = symbol.as_ref();
        if !cutter.request(symbol) && reported.insert(String::from(symbol)) {
            undefined.push(symbol.into());
        }
    }
    Cut { bitcode: cutter.finish(selector), undefined }
}

/// The position of a module in the link order.
type Library = usize;

/// One module, and the new ids of those of its items that the cut already holds.
struct Source {
    index: Index,
    /// Each is 0 where the item is not in the cut, and is allocated when first used.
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

struct Cutter {
    sources: Vec<Source>,
    /// The cut's globals and constants, in the order of their new ids, by where they come from.
    globals: Vec<(Library, usize)>,
    constants: Vec<(Library, usize)>,
    /// The new ids of intrinsics and other names that no module defines.
    declarations: BTreeMap<&'static [u8], u32>,
    tables: tables::Tables,
    output: Output,
}

impl Cutter {
    fn new(modules: &[LibraryDescriptor]) -> Self {
        let source = |module: &LibraryDescriptor| Source {
            index: module.index,
            new_ids: Default::default(),
        };
        Self {
            sources: modules.iter().map(source).collect(),
            globals: Vec::new(),
            constants: Vec::new(),
            declarations: BTreeMap::new(),
            tables: tables::Tables::default(),
            output: Output::default(),
        }
    }

    fn index(&self, library: Library) -> Index {
        self.sources[library].index
    }

    fn finish(mut self, selector: LibrarySelector) -> Vec<u8> {
        self.copy_queued();
        let (triple, layout) = self.triple_and_layout(selector);
        let counts = output::Counts {
            types: self.tables.type_count(),
            globals: self.globals.len() as u32,
            constants: self.constants.len() as u32,
        };
        self.tables.finish(&mut self.output);
        self.output.assemble(triple, &layout, counts)
    }

    /// LLVM 15's layouts, which later versions upgrade to their own as they read them.
    fn triple_and_layout(&self, selector: LibrarySelector) -> (&'static str, Vec<u8>) {
        let triple = selector.front_end().map_or(selector.triple(), |front_end| front_end.triple);
        let layout = match selector.family() {
            // NVPTX's layout has changed with no upgrade. From 16 on, LLVM links a library that has
            // none into any NVPTX module, provided that it has this triple.
            "nvptx" => return ("nvptx64-nvidia-gpulibs", Vec::new()),
            // These blobs serve two back ends, and so have no layout of their own.
            "amdil" => {
                const COMMON: &str = "-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256\
                    -v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1";
                const GCN: &str = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32";
                match selector.pointer_bits() {
                    32 => ["e-p:32:32", COMMON, ""].concat().into(),
                    _ => [GCN, COMMON, "-ni:7"].concat().into(),
                }
            }
            _ => {
                let first = self.sources.iter().take(1);
                first.flat_map(|source| source.index.layout().operands()).map(|c| c as u8).collect()
            }
        };
        (triple, layout)
    }
}
