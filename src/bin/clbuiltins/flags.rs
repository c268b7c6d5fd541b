//! `clbuiltins flags`.

use std::borrow::Cow;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};

use clbuiltins::LinkPlan;

use crate::failure::{Failure, tell};
use crate::{files, target::PlanArguments};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  clang $(clbuiltins flags CPU64_Library_AVX2) -O2 -c kernel.cl
  clang $(clbuiltins flags host --language c) -O2 program.c -lm

For OpenCL, add no -march or -mavx of your own: the libraries pass vectors as the selector's level does.")]
pub struct Arguments {
    #[command(flatten)]
    plan: PlanArguments,
    /// What clang compiles
    #[arg(long, value_enum, ignore_case = true, default_value_t = Language::Opencl)]
    language: Language,
    /// Leave out the libraries
    #[arg(long)]
    no_link: bool,
    /// Where to put the libraries and the header [default: clbuiltins in the user's cache folder]
    #[arg(long, value_name = "DIR")]
    cache_dir: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Language {
    /// OpenCL C
    Opencl,
    /// C or C++, whose calls of math.h then use our math, and vectorize
    #[value(alias = "c++")]
    C,
}

pub fn run(arguments: &Arguments) -> Result<Vec<u8>, Failure> {
    let plan = arguments.plan.plan()?;
    let folder = cache_folder(arguments)?;
    Ok(shell_line(match arguments.language {
        Language::Opencl => for_opencl(&plan, &folder, arguments.no_link)?,
        Language::C => for_c(&plan, &folder, arguments.no_link)?,
    }))
}

fn for_opencl(plan: &LinkPlan, folder: &Path, no_link: bool) -> Result<Vec<OsString>, Failure> {
    let mut words: Vec<OsString> = plan.clang_args().into_iter().map(OsString::from).collect();
    let prelude = cached(folder, "prelude", "h", plan.clang_prelude().as_bytes())?;
    words.extend(unwarned(vec!["-include".into(), prelude]));
    if !no_link {
        words.extend(plan.clang_link_args(cached_files(plan, folder)?));
    }
    Ok(words)
}

fn for_c(plan: &LinkPlan, folder: &Path, no_link: bool) -> Result<Vec<OsString>, Failure> {
    if no_link {
        return Err(Failure::Usage("--no-link does not go with --language c".into()));
    }
    let mut words: Vec<OsString> = plan.c_args().into_iter().map(OsString::from).collect();
    words.extend(["-include".into(), cached(folder, "prelude", "h", plan.c_prelude().as_bytes())?]);
    words.extend(["-Xclang", "-mlink-bitcode-file", "-Xclang"].map(OsString::from));
    words.push(cached(folder, "libm", "bc", &plan.c_library())?);
    Ok(unwarned(words))
}

/// clang would warn of these arguments where its input is bitcode or an object.
fn unwarned(words: Vec<OsString>) -> Vec<OsString> {
    let [start, end] = ["--start-no-unused-arguments", "--end-no-unused-arguments"];
    [vec![start.into()], words, vec![end.into()]].concat()
}

fn shell_line(arguments: Vec<OsString>) -> Vec<u8> {
    let words: Vec<_> = arguments.iter().map(|one| shell_word(one.as_encoded_bytes())).collect();
    if words.iter().any(|word| matches!(word, Cow::Owned(_))) {
        let advice = "use `eval`, or pass --cache-dir with a plainer one";
        tell("note", format_args!("the cache folder's path needs quotes; {advice}"));
    }
    [&*words.join(&b' '), b"\n"].concat()
}

/// `$(...)` does not undo quotes, so they are added only where the shell would misread a word.
fn shell_word(word: &[u8]) -> Cow<'_, [u8]> {
    let is_plain =
        |c: &u8| c.is_ascii_alphanumeric() || !c.is_ascii() || b"/._-+=:,@%~".contains(c);
    match word.iter().all(is_plain) {
        true => word.into(),
        false => {
            shlex::bytes::try_quote(word).map_or(word.into(), |quoted| quoted.into_owned().into())
        }
    }
}

fn cache_folder(arguments: &Arguments) -> Result<PathBuf, Failure> {
    let default = || Some(dirs::cache_dir()?.join("clbuiltins"));
    let folder = arguments.cache_dir.clone().or_else(default);
    let folder =
        folder.ok_or(Failure::Usage("there is no cache folder; pass --cache-dir".into()))?;
    path::absolute(&folder).map_err(|error| Failure::file("find", &folder, error))
}

/// Names a file for its contents.
fn cached(folder: &Path, stem: &str, extension: &str, bytes: &[u8]) -> Result<OsString, Failure> {
    let hash = xxhash_rust::xxh64::xxh64(bytes, 0);
    files::place(folder, &format!("{stem}-{hash:016x}.{extension}"), bytes).map(OsString::from)
}

fn cached_files(plan: &LinkPlan, folder: &Path) -> Result<Vec<OsString>, Failure> {
    let cache = |module: &clbuiltins::LibraryDescriptor| {
        let name = format!("{}-{:016x}.bc", module.name, module.hash);
        files::place(folder, &name, module.bytes).map(OsString::from)
    };
    plan.modules.iter().map(cache).collect()
}
