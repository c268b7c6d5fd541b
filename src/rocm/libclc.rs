//! Finds an installed libclc.

use std::path::{Path, PathBuf};
use std::{string::String, vec::Vec};

use super::{Producer, Root, Rule, Search, files};

/// An installed libclc.
#[derive(Debug)]
#[non_exhaustive]
pub struct Libclc {
    /// The folder of bitcode.
    pub path: PathBuf,
    /// The prefix under which it lies.
    pub rule: Rule,
    /// Its files' names without `.bc`, such as `amdgcn--amdhsa`, sorted.
    pub targets: Vec<String>,
    /// The writer of the first file, if that has a readable header.
    pub producer: Option<Producer>,
}

pub fn find(search: &Search) -> Option<Libclc> {
    let resource = search.clang_resource_dir().map(|path| Root::new(path, Rule::ResourceDir));
    let system = [("usr/local", Rule::UsrLocal), ("usr", Rule::Usr)];
    let system = system.map(|(path, rule)| Root::new(search.system_path(path), rule));
    let others = search.environment.other_roots.iter();
    let others = others.map(|(name, path)| Root::new(path, Rule::OtherVariable(name)));
    resource.into_iter().chain(system).chain(others).find_map(|prefix| {
        let folders = ["lib/libclc", "lib/clc", "lib64/clc", "share/clc", "libexec/clc"];
        folders.iter().find_map(|folder| scan(&prefix.path.join(folder), prefix.rule))
    })
}

fn scan(path: &Path, rule: Rule) -> Option<Libclc> {
    let names = files::entries(path).ok()?.filter_map(|entry| entry.file_name().into_string().ok());
    let mut targets: Vec<String> =
        names.filter_map(|name| name.strip_suffix(".bc").map(String::from)).collect();
    targets.sort();
    let producer = Producer::of_file(&path.join([targets.first()?, ".bc"].concat()));
    Some(Libclc { path: path.into(), rule, targets, producer })
}
