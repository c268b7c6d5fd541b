//! `clbuiltins export`, `export-libm` and `export-rocm`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clbuiltins::{Accuracy, LinkPlan, Options, cut, lib_descs, rocm};

use crate::failure::{Failure, quoted, tell};
use crate::{files, target::PlanArguments};

/// The longest list of symbols that is read. A list of all of a selector's is under 1 MiB.
const SYMBOL_LIST_LIMIT: u64 = 16 << 20;

#[derive(clap::Args)]
#[command(after_help = "\
Under GPU_Library_HSAIL, naming a GPU or a kernel option adds the oclc_* control modules.
Give llvm-link the kernel first, or it drops every builtin.")]
pub struct Arguments {
    #[command(flatten)]
    plan: PlanArguments,
    /// The folder, which is made if need be
    dir: PathBuf,
    /// Write one module with only these symbols and what they need: one a line; - is standard input
    #[arg(long, value_name = "FILE")]
    symbols: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Vec<u8>, Failure> {
    let plan = arguments.plan.plan()?;
    // A bare selector gets none: its default GPU's constants would be wrong for any other.
    let with_controls = plan.target.names_gpu() || plan.options != Options::default();
    let dir = &arguments.dir;
    let paths = match &arguments.symbols {
        Some(list) => vec![export_cut(&plan, with_controls, list, dir)?],
        None => {
            let modules = if with_controls { &plan.modules } else { lib_descs(plan.selector)? };
            let named = modules.iter().map(|module| (format!("{}.bc", module.name), module.bytes));
            named.map(|(name, bytes)| files::place(dir, &name, bytes)).collect::<Result<_, _>>()?
        }
    };
    Ok(files::lines(&paths))
}

fn export_cut(
    plan: &LinkPlan,
    with_controls: bool,
    list: &Path,
    dir: &Path,
) -> Result<PathBuf, Failure> {
    let text = read_symbol_list(list).map_err(|error| Failure::file("read", list, error))?;
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
    let symbols = lines.filter(|line| !line.is_empty()).map(without_nm_letter);
    let cut = if with_controls { plan.cut(symbols) } else { cut(plan.selector, symbols)? };
    for name in &cut.undefined {
        tell("note", format_args!("{} is not a symbol of {}", quoted(name), plan.selector));
    }
    // Named for its contents, so that cuts for different kernels can share a folder.
    let hash = xxhash_rust::xxh64::xxh64(&cut.bitcode, 0);
    files::place(dir, &format!("cut-{hash:016x}.bc"), &cut.bitcode)
}

/// `nm -u` writes a letter before each name: U, or w or v for a weak one.
fn without_nm_letter(line: &str) -> &str {
    match line.split_once([' ', '\t']) {
        Some(("U" | "w" | "v", name)) => name.trim_start(),
        _ => line,
    }
}

fn read_symbol_list(path: &Path) -> io::Result<String> {
    let input: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    if input.take(SYMBOL_LIST_LIMIT + 1).read_to_end(&mut bytes)? as u64 > SYMBOL_LIST_LIMIT {
        return Err(io::Error::other("a list of symbols is limited to 16 MiB"));
    }
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    text.ok_or_else(|| io::Error::other("it is not UTF-8 text; save it as UTF-8"))
}

#[derive(clap::Args)]
#[command(after_help = "\
libm.bc defines sinf, _ZGVdN8v_sinf and the rest; a linker takes only what a program calls.
libmvec.bc, on x86 and AArch64, exports the vector functions of exactly that level, to be compiled by itself.")]
pub struct LibmArguments {
    #[command(flatten)]
    plan: PlanArguments,
    /// The folder, which is made if need be
    dir: PathBuf,
}

pub fn libm(arguments: &LibmArguments) -> Result<Vec<u8>, Failure> {
    let plan = arguments.plan.plan()?;
    let mut paths = vec![files::place(&arguments.dir, "libm.bc", &plan.libm())?];
    if let Some(bitcode) = plan.libmvec() {
        paths.push(files::place(&arguments.dir, "libmvec.bc", &bitcode)?);
    }
    Ok(files::lines(&paths))
}

pub fn rocm_folder(dir: &Path, accuracy: Option<Accuracy>) -> Result<Vec<u8>, Failure> {
    for file in accuracy.map_or_else(rocm::stand_in_files, rocm::stand_in_files_with)? {
        files::place(dir, &file.name, &file.bytes)?;
    }
    Ok(Vec::new())
}
