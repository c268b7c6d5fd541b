//! The cache of compiled kernels, as processes share it.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::process::Command;

use crate::{Home, output};

const SINE: &str = "kernel void k(global int *x) { *x = 1000 * sin(*x + 1e20f); }";

type Damage<'a> = &'a dyn Fn(&mut Vec<u8>);

fn client(home: &Home, source: &str, options: &str) -> Command {
    let mut client = home.client("result");
    client.args(["source", source, options]);
    client
}

/// Each entry with its inode, which a write changes.
fn entries(home: &Home) -> Vec<(PathBuf, u64)> {
    let shards = fs::read_dir(home.path("cache/clbc")).into_iter().flatten();
    let files = shards.flat_map(|shard| fs::read_dir(shard.unwrap().path()).unwrap()).flatten();
    let mut entries: Vec<_> =
        files.map(|file| (file.path(), file.metadata().unwrap().ino())).collect();
    entries.sort();
    entries
}

#[test]
fn concurrent_writers_leave_whole_entries_that_later_runs_use() {
    let home = Home::new();
    let clients: Vec<Command> = (0..8).map(|_| client(&home, SINE, "")).collect();
    std::thread::scope(|scope| {
        for mut client in clients {
            scope.spawn(move || assert_eq!(output(&mut client), "656"));
        }
    });
    let written = entries(&home);
    assert!(!written.is_empty());
    assert_eq!(output(&mut client(&home, SINE, "")), "656");
    assert_eq!(entries(&home), written);
}

#[test]
fn damaged_entries_are_replaced() {
    let home = Home::new();
    output(&mut client(&home, SINE, ""));
    let other = fs::read(&entries(&home)[0].0).unwrap();
    let damages: [Damage; 4] = [
        &|bytes| bytes.clear(),
        &|bytes| bytes.truncate(bytes.len() / 2),
        &|bytes| bytes.iter_mut().skip(200).step_by(500).for_each(|byte| *byte ^= 4),
        &|bytes| *bytes = if *bytes == other { vec![0; 99] } else { other.clone() },
    ];
    for damage in damages {
        let damaged = |(path, _): (PathBuf, u64)| {
            let mut bytes = fs::read(&path).unwrap();
            damage(&mut bytes);
            fs::write(&path, &bytes).unwrap();
            (path, bytes)
        };
        let damaged: Vec<_> = entries(&home).into_iter().map(damaged).collect();
        assert_eq!(output(&mut client(&home, SINE, "")), "656");
        assert!(damaged.iter().all(|(path, bytes)| fs::read(path).unwrap() != *bytes));
    }
}

#[test]
fn a_changed_or_hidden_header_is_noticed() {
    let home = Home::new();
    let source = "#include \"outer.h\"\nkernel void k(global int *x) { *x = N; }";
    let result = || output(&mut client(&home, source, "-I first -I second"));
    let write = |name: &str, text: &str| fs::write(home.path(name), text).unwrap();
    ["first", "second"].into_iter().for_each(|name| fs::create_dir(home.path(name)).unwrap());
    write("second/outer.h", "#include <inner.h>\n");
    for (name, value) in
        [("second/inner.h", "1"), ("second/inner.h", "2"), ("first/inner.h", "3"), ("outer.h", "4")]
    {
        write(name, &format!("#define N {value}\n"));
        assert_eq!([result(), result()], [value; 2], "{name}");
    }
    write("outer.h", "#if __has_include(<new.h>)\n#define N 6\n#else\n#define N 5\n#endif\n");
    assert_eq!(result(), "5");
    write("first/new.h", "");
    assert_eq!(result(), "6");
}

#[test]
fn it_may_be_off_or_unusable() {
    let home = Home::new();
    for setting in ["off", "/dev/null/folder"] {
        assert_eq!(output(client(&home, SINE, "").env("CLBC_CACHE", setting)), "656");
    }
    assert!(entries(&home).is_empty() && !home.path("off").exists());
}
