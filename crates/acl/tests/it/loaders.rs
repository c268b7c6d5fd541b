use clbuiltins_acl::ffi::Functions;
use clbuiltins_acl::{Error, Library, LoadError, Mode, Platform};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const ROCCLR: &str = "aclGetTargetInfo aclCompilerInit aclCompilerFini aclReadFromMem \
    aclBinaryInit aclBinaryFini aclWriteToMem aclInsertSection aclQueryInfo aclExtractSymbol \
    aclCompile aclGetCompilerLog aclCreateFromBinary aclBinaryVersion aclLink";

/// Builds a library with those functions, which leaves `<path>.unloaded` when it is unloaded.
fn c_library(folder: &Path, name: &str, functions: &str) -> PathBuf {
    let path = folder.join(name);
    let mut source = format!(
        "#include <stdio.h>\nstatic int handle;\n__attribute__((destructor)) static void mark(void) \
         {{ FILE *f = fopen(\"{}.unloaded\", \"w\"); if (f) fclose(f); }}\n",
        path.display()
    );
    for function in functions.split_whitespace() {
        source += &format!("void *{function}(void) {{ return &handle; }}\n");
    }
    fs::write(folder.join("library.c"), source).unwrap();
    let mut cc = Command::new("cc");
    cc.current_dir(folder).args(["-shared", "-fPIC", "library.c", "-o", name]);
    assert!(cc.status().unwrap().success());
    path
}

fn strict(path: &Path) -> Result<Library, LoadError> {
    // SAFETY: the test's own library, whose functions are not called.
    unsafe { Library::strict_from(path, Mode::Offline) }
}

fn tolerant(path: &Path) -> Result<Library, LoadError> {
    // SAFETY: the test's own library, of which only aclCompilerInit is called.
    unsafe { Library::tolerant(Some(path.as_os_str())) }
}

#[test]
fn names_follow_the_platform() {
    let names = |is_windows, is_64_bit| {
        let platform = Platform { is_windows, is_64_bit };
        format!("{} | {}", platform.strict_names().join(" "), platform.fallback_names().join(" "))
    };
    assert_eq!(
        names(false, true),
        "amdhsacl64 libamdhsacl64.so | libamdocl12cl64.so libamdoclcl64.so libamdocl64.so libamdhsacl64.so"
    );
    assert_eq!(
        names(false, false),
        "amdhsacl32 libamdhsacl32.so | libamdocl12cl.so libamdoclcl.so libamdocl.so libamdhsacl.so"
    );
    assert_eq!(
        names(true, true),
        "amdhsacl64 amdhsacl64.dll | amdocl12cl64.dll amdoclcl64.dll amdocl64.dll amdhsacl64.dll"
    );
    assert_eq!(
        names(true, false),
        "amdhsacl amdhsacl.dll | amdocl12cl.dll amdoclcl.dll amdocl.dll amdhsacl.dll"
    );
}

#[test]
fn strict_needs_all_fifteen_and_unloads_otherwise() {
    let folder = tempfile::tempdir().unwrap();
    let whole = strict(&c_library(folder.path(), "whole.so", ROCCLR)).unwrap();
    assert!(whole.functions().aclDisassemble.is_none());
    assert!(!folder.path().join("whole.so.unloaded").exists());

    let some = ROCCLR.replace("aclLink", "").replace("aclQueryInfo", "");
    let error = strict(&c_library(folder.path(), "some.so", &some)).err().unwrap();
    assert!(error.to_string().ends_with("some.so lacks aclQueryInfo, aclLink"), "{error}");
    assert!(folder.path().join("some.so.unloaded").exists());

    // SAFETY: the table is empty.
    let Err(LoadError::Incomplete { missing, .. }) =
        (unsafe { Library::linked(Functions::default()) })
    else {
        panic!("an empty table was accepted");
    };
    assert_eq!(missing, ROCCLR.split_whitespace().collect::<Vec<_>>());
}

#[test]
fn tolerant_needs_only_compiler_init() {
    let folder = tempfile::tempdir().unwrap();
    let library = tolerant(&c_library(folder.path(), "least.so", "aclCompilerInit")).unwrap();
    assert_eq!(library.compiler().unwrap().log(), Err(Error::Missing("aclGetCompilerLog")));
    let error = tolerant(&c_library(folder.path(), "none.so", "aclCompile")).err().unwrap();
    assert!(error.to_string().ends_with("none.so lacks aclCompilerInit"), "{error}");
}

/// The search path is read when a process starts, so this test runs itself as the client.
#[test]
fn search_follows_the_chain_and_skips_the_working_folder() {
    if let Ok(loader) = env::var("ACL_TEST_LOADER") {
        // SAFETY: the test's own libraries, whose functions are not called.
        let library = unsafe {
            match &*loader {
                "online" => Library::strict(Mode::Online),
                "offline" => Library::strict(Mode::Offline),
                name => Library::tolerant(Some(name.as_ref())),
            }
        };
        return match library {
            Ok(library) => println!("opened {}", library.name().display()),
            Err(error) => println!("{error}"),
        };
    }
    let (full, empty) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (full, empty) = (full.path(), empty.path());
    let library = c_library(full, "libamdhsacl64.so", ROCCLR);
    for name in ["libamdocl64.so", "libamdocl-orca64.so"] {
        fs::copy(&library, full.join(name)).unwrap();
    }
    let run = |loader: &str, search: &Path| {
        let mut client = Command::new(env::current_exe().unwrap());
        client.args(["search_follows", "--nocapture"]).current_dir(full);
        let output =
            client.env("ACL_TEST_LOADER", loader).env("LD_LIBRARY_PATH", search).output().unwrap();
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap())
    };
    assert!(run("offline", full)[0].contains("opened libamdhsacl64.so"));
    assert!(run("absent.so", full)[0].contains("opened libamdocl64.so"));
    assert!(run("", full)[0].contains("opened libamdocl64.so"));
    assert!(run("libamdocl-orca64.so", full)[0].contains("opened libamdocl-orca64.so"));
    assert!(run("./libamdhsacl64.so", empty)[0].contains("opened ./libamdhsacl64.so"));

    let [failure, _] = run("absent.so", empty);
    for name in Platform::HOST.fallback_names().iter().map(String::as_str).chain(["absent.so"]) {
        assert!(failure.contains(&format!("  {name}: {name}: cannot open")), "{failure}");
    }
    let [failure, printed] = run("offline", empty);
    assert!(failure.contains("no ACL library could be opened") && printed.is_empty());
    assert!(run("online", empty)[1].contains("libamdhsacl64.so: cannot open"));
}
