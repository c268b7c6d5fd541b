//! examples/clang, as its comment says to run it.

use std::env;
use std::path::Path;

use crate::support::{Run, program, repository, scratch, undefined};

#[test]
fn the_script_builds_a_code_object_and_a_cpu_object() {
    let folder = scratch();
    let ours = Path::new(env!("CARGO_BIN_EXE_clbuiltins")).parent().unwrap().to_owned();
    let path =
        env::join_paths([ours].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap())))
            .unwrap();
    let builds = [
        (&["gfx90a", "wave.hsaco"][..], &[][..]),
        (&["CPU64_Library_AVX2", "wave.o", "-c"], &["__clbuiltins_work_item"]),
    ];
    for (arguments, hooks) in builds {
        let mut script = program("sh");
        script
            .arg(repository().join("examples/clang/build.sh"))
            .args(arguments)
            .current_dir(&folder);
        script
            .env("PATH", &path)
            .env("CLANG", "clang-22")
            .env("XDG_CACHE_HOME", folder.path().join("my cache"));
        script.succeeds();
        assert_eq!(Vec::from_iter(undefined(&folder.path().join(arguments[1]))), hooks);
    }
}
