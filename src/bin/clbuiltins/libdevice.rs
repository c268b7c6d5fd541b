//! `clbuiltins export-libdevice`.

use std::path::PathBuf;

use clbuiltins::Accuracy;

use crate::failure::Failure;
use crate::files;

#[derive(clap::Args)]
#[command(after_help = "\
Triton and torch.compile take the file as TRITON_LIBDEVICE_PATH, and JAX the folder as CUDA_ROOT.")]
pub struct Arguments {
    /// The folder, which is made if need be
    dir: PathBuf,
    /// The math's accuracy
    #[arg(long, value_name = "NAME", default_value = "precise")]
    accuracy: Accuracy,
}

pub fn run(arguments: &Arguments) -> Result<Vec<u8>, Failure> {
    let bitcode = clbuiltins::libdevice(arguments.accuracy)?;
    let path = files::place(&arguments.dir.join("nvvm/libdevice"), "libdevice.10.bc", &bitcode)?;
    Ok(files::lines(&[path]))
}
