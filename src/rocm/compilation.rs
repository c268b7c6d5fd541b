//! Which of a set's libraries one compilation links, in clang 22's order.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{format, io, string::String, vec::Vec};

use super::{DeviceLibs, Error, Rejection, Search};
use crate::{CodeObjectVersion, Controls, Options, Target};

/// The language of the device code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// OpenCL C, and LLVM IR.
    OpenCl,
    /// HIP.
    Hip,
    /// OpenMP offloading.
    OpenMp,
}

/// All that decides which libraries are linked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Compilation {
    /// The language.
    pub language: Language,
    /// The GPU and the math options.
    pub controls: Controls,
    /// Whether it links any. `-nogpulib` says no, and so does `-nostdlib` for OpenCL.
    pub links_libraries: bool,
    /// `-fsanitize=address`, which HIP and OpenMP heed only on an `xnack+` target.
    pub address_sanitizer: bool,
    /// Each `--hip-device-lib`. If there are any, they replace the whole list.
    pub hip_device_libs: Vec<PathBuf>,
    /// `--gpu-instrument-lib`, which goes last.
    pub instrument_lib: Option<PathBuf>,
}

/// One file to link.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Library {
    /// The bitcode file.
    pub path: PathBuf,
    /// Whether only what is needed is linked, and then made internal. All but `asanrtl` are.
    pub internalize: bool,
}

impl Library {
    fn builtin(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), internalize: true }
    }
}

impl Compilation {
    /// A compilation with no sanitizer and no libraries of the user's.
    pub fn new(language: Language, controls: Controls) -> Self {
        Self {
            language,
            controls,
            links_libraries: true,
            address_sanitizer: false,
            hip_device_libs: Vec::new(),
            instrument_lib: None,
        }
    }

    /// Reads clang's arguments as clang 22 does, with its defaults. It ignores all that do not
    /// bear on the libraries, and takes values only in the form `-flag=value`.
    ///
    /// # Errors
    /// [`Error::NoGpu`], or [`Error::Registry`] for a bad GPU or code object version.
    pub fn from_clang_args(language: Language, args: &[impl AsRef<str>]) -> Result<Self, Error> {
        let args: Vec<&str> = args.iter().map(AsRef::as_ref).collect();
        let has = |flag| args.contains(&flag);
        let values = |flag| args.iter().filter_map(move |arg| arg.strip_prefix::<&str>(flag));
        // The later of -fX and -fno-X, or of -mX and -mno-X.
        let switch = |on: &str| {
            let off = format!("{}no-{}", &on[..2], &on[2..]);
            args.iter().rev().find(|&&arg| arg == on || arg == off).map(|&arg| arg == on)
        };
        let is_on = |flag| switch(flag) == Some(true);
        let is_hip = language == Language::Hip;

        let id = values("--offload-arch=").chain(values("-mcpu=")).next_back();
        let target =
            Target::from_target_id(id.or(is_hip.then_some("gfx906")).ok_or(Error::NoGpu)?)?;
        let gpu = target.gpu().filter(|gpu| gpu.gfx.is_some());
        let gpu = gpu.ok_or(Error::NotRocm(target.selector()))?;
        let fast = has("-cl-fast-relaxed-math") || is_on("-ffast-math");
        let version = values("-mcode-object-version=").next_back().map(str::parse).transpose()?;
        let options = Options {
            finite_only: fast || has("-cl-finite-math-only") || is_on("-ffinite-math-only"),
            unsafe_math: fast
                || has("-cl-unsafe-math-optimizations")
                || is_on("-funsafe-math-optimizations"),
            denorms_are_zero: has("-cl-denorms-are-zero"),
            correctly_rounded_sqrt: match language {
                Language::OpenCl => has("-cl-fp32-correctly-rounded-divide-sqrt"),
                _ => switch("-fhip-fp32-correctly-rounded-divide-sqrt").unwrap_or(true),
            },
            wavefrontsize64: is_on("-mwavefrontsize64"),
            libm: false,
            code_object_version: version.or(Some(CodeObjectVersion::V6)),
            accuracy: None,
        };
        let mut compilation = Self::new(language, Controls::new(gpu, &options)?);
        compilation.links_libraries = asks_for_libraries(language, &args);
        compilation.address_sanitizer = asks_for_address_sanitizer(&args)
            && switch("-fgpu-sanitize").unwrap_or(true)
            && (language == Language::OpenCl
                || target.id_features().any(|it| it == ("xnack", true)));
        if is_hip {
            let flush = switch("-fgpu-flush-denormals-to-zero");
            compilation.controls.daz = flush.unwrap_or(gpu.flushes_subnormals);
            compilation.hip_device_libs = values("--hip-device-lib=").map(Into::into).collect();
            compilation.instrument_lib =
                values("--gpu-instrument-lib=").next_back().map(Into::into);
        }
        Ok(compilation)
    }

    /// The files to link, in order. It searches only if it needs a set.
    ///
    /// # Errors
    /// [`Error::MissingLibrary`] if the set lacks the GPU or the code object version,
    /// [`Error::File`] if a library of the user's is absent, and any error of the search.
    pub fn libraries(&self, search: &Search) -> Result<Vec<Library>, Error> {
        if !self.links_libraries {
            return Ok(Vec::new());
        }
        if self.hip_device_libs.is_empty() {
            let set = super::device_libs::find(search, &super::roots::roots(search))?;
            return self.libraries_of(&set);
        }
        let variable = search.environment.device_lib_path.iter().flat_map(std::env::split_paths);
        let folders: Vec<_> = search.device_lib_paths.iter().cloned().chain(variable).collect();
        let locate = |name: &PathBuf| {
            let found = folders.iter().map(|folder| folder.join(name)).find(|path| path.exists());
            found.map(Library::builtin).ok_or_else(|| absent(name))
        };
        self.hip_device_libs.iter().map(locate).collect()
    }

    /// The files of a set that was already found, in order.
    ///
    /// # Errors
    /// As for [`Self::libraries`].
    pub fn libraries_of(&self, set: &DeviceLibs) -> Result<Vec<Library>, Error> {
        if !self.links_libraries {
            return Ok(Vec::new());
        }
        let file = |name: &str| set.files.get(name).map(Library::builtin);
        let required = |name: &str, purpose: String| {
            let missing =
                Error::MissingLibrary { purpose, folder: set.path.clone(), name: name.into() };
            file(name).ok_or(missing)
        };
        let [daz, switches @ .., isa, abi] = &self.controls.module_names();
        let mut list = Vec::new();
        if self.language == Language::OpenCl {
            list.extend(file("opencl"));
        }
        if self.address_sanitizer {
            list.extend(file("asanrtl").map(|asan| Library { internalize: false, ..asan }));
        }
        // HIP 5's headers call this function, which clang 22 leaves undefined.
        if self.language == Language::Hip && set.mentions("hip", "__atomic_work_item_fence") {
            list.extend(file("hip"));
        }
        list.extend(file("ocml"));
        if self.language != Language::OpenMp || self.address_sanitizer {
            list.extend(file("ockl"));
        }
        // Older ROCm reads this constant, which clang 22 leaves undefined too.
        list.extend(file(daz).filter(|_| set.mentions("ocml", "__oclc_daz_opt")));
        list.extend(switches.iter().filter_map(|name| file(name)));
        list.push(required(isa, self.controls.gpu.name.into())?);
        match self.controls.code_object_version {
            CodeObjectVersion::V4 => list.extend(file(abi)),
            version => list.push(required(abi, format!("ABI version {version}"))?),
        }
        if let Some(path) = &self.instrument_lib {
            list.push(path.exists().then(|| Library::builtin(path)).ok_or_else(|| absent(path))?);
        }
        Ok(list)
    }

    /// The arguments for `clang -cc1` that link these libraries and set the subnormal mode.
    pub fn cc1_args(&self, libraries: &[Library]) -> Vec<OsString> {
        let flush = "-fdenormal-fp-math-f32=preserve-sign,preserve-sign";
        let mut args: Vec<OsString> = self.controls.daz.then(|| flush.into()).into_iter().collect();
        for Library { path, internalize } in libraries {
            let flag = if *internalize { "-mlink-builtin-bitcode" } else { "-mlink-bitcode-file" };
            args.extend([flag.into(), path.into()]);
        }
        args
    }
}

/// The later of `--offloadlib` and its opposite decides.
fn asks_for_libraries(language: Language, args: &[&str]) -> bool {
    let last_word = args.iter().rev().find_map(|&arg| match arg {
        "--offloadlib" => Some(true),
        "--no-offloadlib" | "-nogpulib" | "-nocudalib" => Some(false),
        _ => None,
    });
    let is_bare = language == Language::OpenCl && args.contains(&"-nostdlib");
    last_word.unwrap_or(true) && !is_bare
}

/// The last `-fsanitize=` or `-fno-sanitize=` that covers `address` decides.
fn asks_for_address_sanitizer(args: &[&str]) -> bool {
    let mut is_on = false;
    for (flag, list) in args.iter().filter_map(|arg| arg.split_once('=')) {
        for name in list.split(',') {
            match (flag, name) {
                ("-fsanitize", "address") => is_on = true,
                ("-fno-sanitize", "address" | "all") => is_on = false,
                _ => {}
            }
        }
    }
    is_on
}

fn absent(path: &Path) -> Error {
    Error::File(Rejection::new(path, io::Error::from(io::ErrorKind::NotFound)))
}
