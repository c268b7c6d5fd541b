//! Fetching the suite and running all of it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use clbc::run::Settings;

use crate::{Exceptions, Verdict, run_file};

/// The folders that hold program tests.
const FOLDERS: [&str; 2] = ["tests/cl/program", "generated_tests/cl"];

/// An unpacked copy of piglit.
pub struct Suite {
    root: PathBuf,
}

/// The counts of a run.
#[derive(Debug, Default)]
pub struct Summary {
    /// Test files.
    pub files: usize,
    /// Subtests that passed.
    pub passed: usize,
    /// Files and subtests that were skipped.
    pub skipped: usize,
    /// Subtests that failed, whether listed as disputed or not.
    pub failed: usize,
    /// See [`Exceptions::surprises`].
    pub surprises: Vec<String>,
}

impl Suite {
    /// The copy in this folder, which holds `tests` and `generated_tests`.
    pub fn at(root: PathBuf) -> Self {
        Self { root }
    }

    /// Debian's copy, which is downloaded into `target/downloads` the first time.
    pub fn fetch() -> Result<Self> {
        let downloads = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/downloads");
        let root = downloads.join("piglit-cl");
        if !root.exists() {
            eprintln!("piglit: downloading Debian's package into {}", downloads.display());
            std::fs::create_dir_all(&downloads)?;
            let folder = tempfile::tempdir_in(&downloads)?;
            let script = "apt-get -qq download piglit && mkdir suite && dpkg-deb --fsys-tarfile piglit_*.deb \
                | tar -x -C suite --strip-components=5 --wildcards '*/tests/cl/*' '*/generated_tests/cl/*'";
            let status = Command::new("sh")
                .args(["-c", script])
                .current_dir(&folder)
                .stdout(Stdio::null())
                .status()?;
            ensure!(
                status.success(),
                "cannot download piglit by apt; unpack its OpenCL tests in {}",
                root.display()
            );
            std::fs::rename(folder.path().join("suite"), &root)?;
        }
        Ok(Self { root })
    }

    /// The test files, relative to the root and sorted.
    pub fn files(&self) -> Result<Vec<String>> {
        let (mut files, mut folders) = (Vec::new(), FOLDERS.map(String::from).to_vec());
        while let Some(folder) = folders.pop() {
            let path = self.root.join(&folder);
            for entry in path.read_dir().with_context(|| path.display().to_string())? {
                let name = format!("{folder}/{}", entry?.file_name().display());
                if self.root.join(&name).is_dir() {
                    folders.push(name);
                } else if name.ends_with(".cl") || name.ends_with(".program_test") {
                    files.push(name);
                }
            }
        }
        files.sort();
        Ok(files)
    }

    /// Runs files on all cores, and compares the outcomes with the exceptions.
    pub fn run(&self, files: &[String], settings: &Settings, exceptions: &Exceptions) -> Summary {
        let state =
            Mutex::new((files.iter(), Summary { files: files.len(), ..Summary::default() }));
        let lock = || state.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        let next = || lock().0.next();
        let work = || {
            while let Some(file) = next() {
                let outcomes = run_file(&self.root, &self.root.join(file), settings);
                let summary = &mut lock().1;
                summary.surprises.extend(exceptions.surprises(file, &outcomes));
                for outcome in outcomes {
                    match outcome.verdict {
                        Verdict::Pass => summary.passed += 1,
                        Verdict::Skip(_) => summary.skipped += 1,
                        Verdict::Fail(_) => summary.failed += 1,
                    }
                }
            }
        };
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        std::thread::scope(|scope| (0..cores).for_each(|_| _ = scope.spawn(work)));
        let mut summary = std::mem::take(&mut lock().1);
        summary.surprises.sort();
        summary
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.surprises.iter().try_for_each(|line| writeln!(formatter, "{line}"))?;
        let Self { files, passed, skipped, failed, surprises } = self;
        write!(
            formatter,
            "{files} files: {passed} subtests passed, {failed} did not, {skipped} skips; "
        )?;
        write!(formatter, "{} differences from exceptions.tsv", surprises.len())
    }
}
