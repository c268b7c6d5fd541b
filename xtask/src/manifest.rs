//! The shape of `manifest.toml`.

use indexmap::IndexMap;
use serde::Deserialize;
use toml::{Table, Value};

/// The whole manifest.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// Each capability's OpenCL extensions and features.
    pub capabilities: IndexMap<String, Vec<String>>,
    /// The accuracies, the default first.
    pub accuracies: IndexMap<String, Accuracy>,
    /// The facts of each back end.
    pub architectures: IndexMap<String, Table>,
    /// The selectors, AMD's first.
    #[serde(rename = "selector")]
    pub selectors: Vec<Selector>,
    /// The libraries, in the order in which the generator fills them.
    pub libraries: IndexMap<String, Library>,
    /// ROCm's control modules.
    pub controls: IndexMap<String, Control>,
    /// OpenCL's math functions.
    pub math: IndexMap<String, MathFunction>,
    /// The GPUs, in groups.
    pub gpus: IndexMap<String, GpuGroup>,
}

/// One way to compile the math.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Accuracy {
    /// What it promises.
    pub summary: String,
    /// The macro that asks the sources for it. The default accuracy has none.
    pub define: Option<String>,
    /// The macro through which alone the sources read that one.
    pub read_as: Option<String>,
    /// The capabilities without which a selector cannot keep the promise.
    #[serde(default)]
    pub needs: Vec<String>,
    /// Whether the libraries of a selector with controls switch to it under `__oclc_unsafe_math_opt`.
    #[serde(default)]
    pub by_control: bool,
}

/// One target, and the libraries that serve it. These are the keys that the generator reads; all go
/// into the root crate's tables, where the compiler refuses an unknown one.
#[derive(Deserialize)]
pub struct Selector {
    /// The public name.
    pub name: String,
    /// What it is for, in a few words.
    pub summary: String,
    /// The cargo feature that embeds its libraries.
    pub family: String,
    /// The front of its link order.
    pub libraries: Vec<String>,
    /// The selector whose list follows.
    pub then: Option<String>,
    /// The back end's triple.
    pub triple: String,
    /// The default processor.
    pub cpu: String,
    /// What clang compiles for, where that is not the back end's target.
    pub front_end: Option<FrontEnd>,
    /// The least target features that its libraries need.
    #[serde(default)]
    pub features: Vec<String>,
    /// The width of `size_t`.
    pub pointer_bits: u32,
    /// The width of a vector register; 0 on GPUs, whose lanes are work-items.
    #[serde(default)]
    pub vector_bits: u32,
    /// Keys of [`Manifest::capabilities`].
    pub capabilities: Vec<String>,
    /// A key of [`Manifest::architectures`], and its folder under `builtins/target/`.
    pub architecture: String,
    /// Macros for those primitives.
    #[serde(default)]
    pub defines: Vec<String>,
    /// Whether the control modules follow its list.
    #[serde(default)]
    pub has_controls: bool,
    /// The data layout of its kernels, where its blobs can carry none.
    pub layout: Option<String>,
    /// Its architecture's `is_gpu`.
    #[serde(skip)]
    pub is_gpu: bool,
    /// The keys as written, without those that it inherits.
    #[serde(skip)]
    pub written: Table,
}

/// One math function. src/catalogue.rs has the shapes and the groups, and refuses others.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MathFunction {
    /// Its parameters and results.
    pub shape: String,
    /// What else is true of it.
    #[serde(default)]
    pub groups: Vec<String>,
}

/// GPUs that share most facts.
#[derive(Deserialize)]
pub struct GpuGroup {
    /// Each GPU's own facts.
    pub members: IndexMap<String, Table>,
    /// The facts that they share, `selector` and `waves` among them.
    #[serde(flatten)]
    pub shared: Table,
}

/// A stand-in target for clang: amdgcn has no 32-bit front end of its own.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FrontEnd {
    /// clang's triple.
    pub triple: String,
    /// clang's processor.
    pub cpu: String,
}

/// What goes into one library.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Library {
    /// The selectors that must agree on a function.
    pub from: Vec<String>,
    /// The folders of `builtins/` that it draws on.
    #[serde(default = "opencl_folders")]
    pub folders: Vec<String>,
    /// Limits it to the names that another selector takes from another library.
    pub counterpart: Option<Counterpart>,
    /// Whether clang must link it as builtins, because it holds a function that stays out of line:
    /// `printf`, which must become internal, or a helper that needs the kernel's target features.
    /// Never for a library with math, which would get the kernel's floating-point options too.
    #[serde(default)]
    pub as_builtins: bool,
}

fn opencl_folders() -> Vec<String> {
    vec!["gen".into(), "common".into()]
}

/// A library's counterpart for the other pointer size.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counterpart {
    /// The counterpart.
    pub library: String,
    /// The selector that links it.
    pub selector: String,
}

/// A family of control modules.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Control {
    /// The name and LLVM type of each constant.
    pub constants: Vec<(String, String)>,
    /// The constants' values in each module.
    #[serde(default)]
    pub variants: IndexMap<String, Vec<u32>>,
}

impl Accuracy {
    /// Whether the selector has libraries of this accuracy, rather than a control constant or nothing.
    pub fn has_libraries_for(&self, selector: &Selector) -> bool {
        !(self.by_control && selector.has_controls)
            && self.needs.iter().all(|capability| selector.has(capability))
    }
}

impl Selector {
    /// Whether it has that key of [`Manifest::capabilities`].
    pub fn has(&self, capability: &str) -> bool {
        self.capabilities.iter().any(|name| name == capability)
    }
}

/// A selector's keys, with those that it omits taken from the selector whose list follows its own.
fn with_inherited_keys(selector: &Table, all: &[Table]) -> Table {
    let base = all.iter().find(|other| other.get("name") == selector.get("then"));
    let mut keys = base.map(|base| with_inherited_keys(base, all)).unwrap_or_default();
    keys.extend(selector.clone());
    keys
}

impl Manifest {
    /// The checked-in manifest, with all that follows from it filled in.
    pub fn load() -> Self {
        let mut table: Table =
            toml::from_str(include_str!("../../manifest.toml")).expect("manifest.toml is TOML");
        let written: Vec<Table> = table["selector"].clone().try_into().expect("[[selector]]");
        let complete = written.iter().map(|selector| with_inherited_keys(selector, &written));
        table["selector"] = complete.collect::<Vec<_>>().into();
        let mut manifest: Self = table.try_into().expect("manifest.toml is well formed");
        for (selector, written) in manifest.selectors.iter_mut().zip(written) {
            let Some(architecture) = manifest.architectures.get(&selector.architecture) else {
                panic!("manifest.toml has no [architectures.{}]", selector.architecture)
            };
            selector.is_gpu = architecture.get("is_gpu") == Some(&Value::Boolean(true));
            selector.written = written;
            // The sources know a GPU by `!VECTOR_BITS`.
            let name = &selector.name;
            assert_eq!(selector.is_gpu, selector.vector_bits == 0, "{name}: CPUs have vector_bits");
        }
        manifest.controls["isa_version"].variants = manifest.isa_numbers();
        manifest.libraries.extend(manifest.front_libraries());
        manifest
    }

    /// Each GPU's name and own facts.
    pub fn gpus(&self) -> impl Iterator<Item = (&String, &Table)> {
        self.gpus.values().flat_map(|group| &group.members)
    }

    /// The value of `__oclc_ISA_version` for each amdgcn GPU, by its name without `gfx`.
    fn isa_numbers(&self) -> IndexMap<String, Vec<u32>> {
        let numbers = self.gpus().filter_map(|(name, facts)| {
            let version = facts.get("gfx")?.clone().try_into();
            let [major, minor, stepping]: [u32; 3] = version.expect("gfx is three numbers");
            Some((name.replace("gfx", ""), vec![major * 1000 + minor * 100 + stepping]))
        });
        numbers.collect()
    }

    /// Each control module's name, its family, and its constants' values.
    pub fn control_modules(&self) -> impl Iterator<Item = (String, &Control, &[u32])> {
        self.controls.iter().flat_map(|(name, control)| {
            let variants = control.variants.iter();
            variants.map(move |(key, values)| (format!("oclc_{name}_{key}"), control, &values[..]))
        })
    }

    /// For each other accuracy, a counterpart of each library that holds math. It draws on all the
    /// selector's folders, because a function of any of them may call the math.
    fn front_libraries(&self) -> Vec<(String, Library)> {
        let holds_math = |library: &Library| {
            library.counterpart.is_none() && library.folders.iter().any(|folder| folder == "gen")
        };
        let mut fronts = Vec::new();
        for (accuracy, facts) in self.accuracies.iter().skip(1) {
            for (name, library) in &self.libraries {
                let selector = self.selector(&library.from[0]);
                if holds_math(library) && facts.has_libraries_for(selector) {
                    let (from, folders) = (library.from.clone(), self.folders(selector));
                    let front = Library { from, folders, counterpart: None, as_builtins: false };
                    fronts.push((format!("{accuracy}.{name}"), front));
                }
            }
        }
        fronts
    }

    /// The folders of `builtins/` that a selector's libraries draw on, some more than once.
    pub fn folders(&self, selector: &Selector) -> Vec<String> {
        let order = self.link_order(selector).into_iter();
        order.flat_map(|name| self.libraries[name].folders.clone()).collect()
    }

    /// The libraries that an accuracy puts in front of a selector's list, in link order.
    pub fn fronts(&self, selector: &Selector, accuracy: &str) -> Vec<&str> {
        let front = |name| self.libraries.get_key_value(&format!("{accuracy}.{name}"));
        let fronts = self.link_order(selector).into_iter().filter_map(front);
        fronts.map(|(name, _)| name.as_str()).collect()
    }

    /// The selector of that name.
    pub fn selector(&self, name: &str) -> &Selector {
        let found = self.selectors.iter().find(|selector| selector.name == name);
        found.unwrap_or_else(|| panic!("manifest.toml has no selector {name}"))
    }

    /// A selector's libraries, in link order.
    pub fn link_order<'a>(&'a self, selector: &'a Selector) -> Vec<&'a str> {
        let mut order: Vec<&str> = selector.libraries.iter().map(String::as_str).collect();
        if let Some(next) = &selector.then {
            order.extend(self.link_order(self.selector(next)));
        }
        order
    }

    /// The OpenCL extensions and features that a selector's capabilities turn on.
    pub fn extensions<'a>(&'a self, selector: &'a Selector) -> impl Iterator<Item = &'a str> {
        let lists = selector.capabilities.iter().map(|name| &self.capabilities[name]);
        lists.flatten().map(String::as_str)
    }
}
