//! Decides which library holds each export, so that every selector's list gives its whole library.

use super::whole::Whole;
use crate::manifest::{Library, Manifest};
use anyhow::{Result, ensure};
use indexmap::IndexMap;

/// The filled libraries.
pub struct Layers<'a> {
    /// The whole libraries that they were drawn from, by selector.
    pub wholes: &'a IndexMap<&'a str, Whole<'a>>,
    /// Each library's exports, with their hashes.
    pub contents: IndexMap<&'a str, IndexMap<&'a str, u128>>,
    orders: IndexMap<&'a str, Vec<&'a str>>,
}

/// The selectors whose code decides what a library holds.
pub fn inputs(library: &Library) -> impl Iterator<Item = &str> {
    library.from.iter().chain(library.twin.iter().map(|twin| &twin.selector)).map(String::as_str)
}

/// Fills every library that the given selectors list.
pub fn fill<'a>(
    manifest: &'a Manifest,
    wholes: &'a IndexMap<&'a str, Whole<'a>>,
) -> Result<Layers<'a>> {
    let orders = wholes.iter().map(|(&name, whole)| (name, manifest.link_order(whole.selector)));
    let mut layers = Layers { wholes, contents: IndexMap::new(), orders: orders.collect() };
    for (name, library) in &manifest.libraries {
        if layers.orders.values().any(|order| order.contains(&name.as_str())) {
            let exports = layers.choose(library);
            layers.contents.insert(name, exports);
        }
    }
    for (selector, whole) in wholes {
        for (name, &index) in &whole.exports {
            let linked = layers.first(&layers.orders[selector], name).map(|(_, hash)| hash);
            let expected = Some(whole.nodes[index].hash);
            ensure!(linked == expected, "no library of {selector} can take its {name}");
        }
    }
    Ok(layers)
}

impl<'a> Layers<'a> {
    /// The names of the filled libraries.
    pub fn libraries(&self) -> Vec<&'a str> {
        self.contents.keys().copied().collect()
    }

    /// Whether `library` can call that export by name: linkers make one pass, so under every
    /// selector the first definition from `library` on must be this code.
    pub fn reaches(&self, library: &str, name: &str, hash: u128) -> bool {
        self.orders.values().all(|order| match order.iter().position(|&other| other == library) {
            Some(from) => self.first(&order[from..], name).is_some_and(|(_, found)| found == hash),
            None => true,
        })
    }

    fn first(&self, order: &[&'a str], name: &str) -> Option<(&'a str, u128)> {
        order.iter().find_map(|&library| Some((library, *self.contents.get(library)?.get(name)?)))
    }

    fn choose(&self, library: &Library) -> IndexMap<&'a str, u128> {
        let linked = |selector: &str, name: &str| self.first(&self.orders[selector], name);
        let whole = &self.wholes[&*library.from[0]];
        let mut exports = IndexMap::new();
        for (name, &index) in &whole.exports {
            let node = &whole.nodes[index];
            let belongs = match &library.twin {
                Some(twin) => {
                    let peer = &self.wholes[&*twin.selector];
                    let twin_name = if peer.exports.contains_key(name) {
                        name.clone()
                    } else {
                        narrow_size_t(name, peer)
                    };
                    linked(&twin.selector, &twin_name)
                        .is_some_and(|(holder, _)| holder == twin.library)
                }
                None => library.folders.contains(&node.folder),
            };
            let agreed = library.from.iter().all(|selector| {
                let other = &self.wholes[&**selector];
                other.exports.get(name).is_some_and(|&index| other.nodes[index].hash == node.hash)
            });
            let lacking = |selector: &String| {
                linked(selector, name).is_none_or(|(_, hash)| hash != node.hash)
            };
            if belongs && agreed && library.from.iter().any(lacking) {
                exports.insert(name.as_str(), node.hash);
            }
        }
        exports
    }
}

/// The name that a function with `size_t` parameters has in a 32-bit library: some of the `m`s
/// (64 bits) after its mangled identifier are `j`s (32 bits) there.
fn narrow_size_t(name: &str, peer: &Whole) -> String {
    let digits = name[2..].bytes().take_while(u8::is_ascii_digit).count();
    let parameters = name[2..2 + digits].parse().map_or(name.len(), |n: usize| 2 + digits + n);
    let places: Vec<usize> =
        name.match_indices('m').map(|(at, _)| at).filter(|&at| at >= parameters).collect();
    for chosen in 1..1u32 << places.len() {
        let mut candidate = name.to_owned();
        for (bit, &at) in places.iter().enumerate() {
            if chosen >> bit & 1 == 1 {
                candidate.replace_range(at..=at, "j");
            }
        }
        if peer.exports.contains_key(&candidate) {
            return candidate;
        }
    }
    String::new()
}
