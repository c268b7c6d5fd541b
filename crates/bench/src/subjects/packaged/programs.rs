//! The packaged programs, the kernels that are taken from each, and how to make them launch those.

#[path = "../../../../icd/tests/it/outside/darktable/edits.rs"]
mod edits;

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::{in_repository, output_of};

const FOLDER: &str = "target/recorded";
const SOURCES: &str = "crates/bench/src/subjects/packaged";

/// The newest processor in CLBlast's database.
const TUNED_FOR: &str = "Intel(R) Core(TM) i9-9980HK CPU @ 2.40GHz";

struct Program {
    name: &'static str,
    kernels: &'static str,
    run: fn(&Recorder) -> Result<()>,
}

/// Every third kernel, counted through the whole list, is set aside. So add new ones only at its end.
const PROGRAMS: [Program; 6] = [
    Program {
        name: "CLBlast",
        kernels: "XaxpyFastest Xdot Xamax XgemvFast XgemvFastRot Xger TransposeMatrix Xim2colKernelNormal Xnrm2 Xgemm \
            XgemmDirectNT CopyMatrix",
        run: |recorder| run(&mut clblast(recorder)?),
    },
    Program {
        name: "CLBlast-tuned",
        kernels: "XaxpyFastest Xdot XgemvFast Xger Xgemm XgemmDirectNT XgemvFastRot TransposeMatrixFast Xgemv",
        run: |recorder| run(clblast(recorder)?.env("RECORD_DEVICE", TUNED_FOR)),
    },
    Program {
        name: "clpeak",
        kernels: "global_bandwidth_v1_local_offset compute_sp_v1 global_bandwidth_v4_global_offset compute_sp_v16 \
            compute_dp_v4 compute_integer_v2",
        run: clpeak,
    },
    Program {
        name: "darktable",
        kernels: "colorin_unbound colisa splittoning nlmeans_horiz nlmeans_accu gauss_reduce laplacian_assemble \
            hazeremoval_box_min_x guided_filter_box_mean_y splat blur_line slice",
        run: darktable,
    },
    Program {
        name: "hashcat",
        kernels: "m00000_s04 m00500_loop m00100_s04 m01400_s04 m03200_loop m01700_s04",
        run: hashcat,
    },
    Program {
        name: "pyopencl",
        kernels: "sum_lev1 sum_final_update segments_lev1 scan_lev1 scan_final_update filter_final_update squares_stage1 \
            run rng_gen_philox4x32_normal",
        run: pyopencl,
    },
];

/// A kernel of one of the programs.
pub struct Case {
    pub program: &'static str,
    pub kernel: &'static str,
    /// Whether it is kept out of trials, so that nothing is tuned to it.
    pub is_set_aside: bool,
}

impl Case {
    pub fn all() -> Vec<Self> {
        let kernels = PROGRAMS.iter().flat_map(|program| {
            program.kernels.split_whitespace().map(|kernel| (program.name, kernel))
        });
        let case =
            |(index, (program, kernel))| Self { program, kernel, is_set_aside: index % 3 == 2 };
        kernels.enumerate().map(case).collect()
    }

    pub fn name(&self) -> String {
        format!("{} {}", self.program, self.kernel)
    }

    /// The folder of its launch. If there is none yet, its program runs on the platform that `vendors` names.
    pub fn recorded(&self, vendors: &Path) -> Result<PathBuf> {
        let folder = in_repository(FOLDER).join(self.program);
        let launch = folder.join(self.kernel).join("launch.json");
        if let Some(program) =
            PROGRAMS.iter().find(|it| it.name == self.program && !launch.exists())
        {
            eprintln!("recording {}", program.name);
            for kernel in program.kernels.split_whitespace() {
                fs::create_dir_all(folder.join(kernel))?;
            }
            let home = tempfile::tempdir()?;
            let recorder = Recorder { folder: &folder, vendors, home: home.path() };
            recorder.compile("recorder", &["-shared", "-fPIC"])?;
            (program.run)(&recorder)?;
        }
        ensure!(launch.exists(), "{} did not launch {}", self.program, self.kernel);
        Ok(folder.join(self.kernel))
    }
}

/// Runs commands with `recorder.c` as a layer, for a user with an empty home folder.
struct Recorder<'a> {
    folder: &'a Path,
    vendors: &'a Path,
    home: &'a Path,
}

impl Recorder<'_> {
    fn compile(&self, name: &str, flags: &[&str]) -> Result<PathBuf> {
        let (source, output) =
            (in_repository(SOURCES).join(format!("{name}.c")), self.home.join(name));
        run(Command::new("cc").arg(source).arg("-o").arg(&output).args(flags))?;
        Ok(output)
    }

    fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.home);
        command.envs(["HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"].map(|name| (name, self.home)));
        command.env("OCL_ICD_VENDORS", self.vendors).env("RECORD_FOLDER", self.folder);
        command.env("OPENCL_LAYERS", self.home.join("recorder"));
        command
    }
}

fn run(command: &mut Command) -> Result<()> {
    output_of(command).map(drop)
}

fn clblast(recorder: &Recorder) -> Result<Command> {
    Ok(recorder.command(recorder.compile("clblast", &["-lclblast", "-lOpenCL"])?))
}

fn clpeak(recorder: &Recorder) -> Result<()> {
    let tests = ["--global-bandwidth", "--compute-sp", "--compute-dp", "--compute-integer"];
    run(recorder.command("clpeak").args(tests).env("RECORD_SMALL_BUFFERS", "1"))
}

fn darktable(recorder: &Recorder) -> Result<()> {
    let export = |modules: &[edits::Module]| {
        fs::write(recorder.home.join("edits.xmp"), edits::sidecar(modules))?;
        let mut export = recorder.command("darktable-cli");
        export.args([edits::PHOTOGRAPH, "edits.xmp", "out.pfm", "--core"]);
        run(export.args(["--configdir", "settings", "--conf", "opencl=TRUE"]))
    };
    export(&[])?;
    edits::enable_device(&recorder.home.join("settings"))?;
    // A program that comes from darktable's cache of binaries has no source.
    fs::remove_dir_all(recorder.home.join("darktable"))?;
    export(&edits::MODULES)
}

/// Its benchmark, with the work-items for each core and the rounds of a launch fixed.
fn hashcat(recorder: &Recorder) -> Result<()> {
    let modes = [
        ("0", "512", "1024"),
        ("100", "512", "512"),
        ("500", "512", "100"),
        ("1400", "512", "256"),
        ("1700", "256", "128"),
        ("3200", "16", "4"),
    ];
    for (mode, items, rounds) in modes {
        let options = ["-D1", "--benchmark", "--force", "-m", mode, "-n", items, "-u", rounds];
        run(recorder.command("hashcat").args(options))?;
    }
    Ok(())
}

fn pyopencl(recorder: &Recorder) -> Result<()> {
    // The recorded options name its headers.
    let packages = recorder.folder.join("packages");
    let install = ["-m", "pip", "install", "pyopencl==2026.1.5", "mako", "--target"];
    run(Command::new("python3").args(install).arg(&packages))?;
    let mut python = recorder.command("python3");
    python.arg(in_repository(SOURCES).join("algorithms.py"));
    // The wheel's own loader has no layers.
    python.env("LD_PRELOAD", "libOpenCL.so.1");
    run(python.env("PYTHONPATH", packages).env("PYOPENCL_NO_CACHE", "1"))
}
