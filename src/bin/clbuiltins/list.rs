//! `clbuiltins list`.

use clbuiltins::{Accuracy, Capability, Gpu, LibraryDescriptor, LibrarySelector, Options};
use clbuiltins::{accuracy_descs, lib_descs, link_plan};
use serde_json::{Map, Value, json};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Vec<u8> {
    let embedded = LibrarySelector::ALL.iter().filter_map(|&one| Some((one, lib_descs(one).ok()?)));
    let text = match arguments.json {
        true => format!("{:#}\n", embedded.map(as_json).collect::<Value>()),
        false => embedded.map(as_text).collect::<Vec<_>>().join("\n"),
    };
    text.into()
}

fn capabilities(selector: LibrarySelector) -> Vec<&'static str> {
    selector.capabilities().iter().map(Capability::name).collect()
}

fn gpus(selector: LibrarySelector) -> impl Iterator<Item = &'static Gpu> {
    Gpu::all().iter().filter(move |gpu| gpu.is_served_by(selector))
}

/// The list for an accuracy: with its libraries in front, or with the control module that picks it.
/// `None` if the selector refuses the accuracy.
fn with_accuracy(selector: LibrarySelector, accuracy: Accuracy) -> Option<Vec<LibraryDescriptor>> {
    let modules = |accuracy| {
        let plan = link_plan(selector.into(), &Options { accuracy, ..Options::default() });
        Some(plan.ok()?.modules)
    };
    let (list, usual) = (lib_descs(selector).unwrap_or_default(), modules(None)?);
    let mut chosen = modules(Some(accuracy))?;
    chosen.retain(|module| list.contains(module) || !usual.contains(module));
    Some(chosen)
}

fn as_text((selector, libraries): (LibrarySelector, &[LibraryDescriptor])) -> String {
    let mut text = format!("{selector}: {} ({})\n", selector.summary(), selector.triple());
    for library in libraries {
        text += &format!("  {:<24}{:>9} bytes\n", library.name, library.bytes.len());
    }
    for &accuracy in Accuracy::ALL {
        let fronts = accuracy_descs(selector, accuracy).unwrap_or_default();
        if !fronts.is_empty() {
            let names: Vec<_> = fronts.iter().map(|library| library.name).collect();
            text += &format!("  in front, for {accuracy} math: {}\n", names.join(" "));
        }
    }
    text += &format!("  capabilities: {}\n", capabilities(selector).join(" "));
    if selector.architecture().is_gpu() {
        let names: Vec<_> = gpus(selector).map(|gpu| gpu.name).collect();
        text += &format!("  GPUs: {}\n", names.join(" "));
    }
    text
}

fn as_json((selector, libraries): (LibrarySelector, &[LibraryDescriptor])) -> Value {
    let library = |library: &LibraryDescriptor| {
        let hash = format!("{:016x}", library.hash);
        json!({ "name": library.name, "size": library.bytes.len(), "hash": hash })
    };
    let gpu = |gpu: &Gpu| json!({ "name": gpu.name, "aliases": gpu.aliases, "selector": gpu.selector.name() });
    let accuracy = |&accuracy: &Accuracy| {
        Some((
            accuracy.to_string(),
            with_accuracy(selector, accuracy)?.iter().map(library).collect(),
        ))
    };
    json!({
        "selector": selector.name(),
        "summary": selector.summary(),
        "family": selector.family(),
        "triple": selector.triple(),
        "cpu": selector.cpu(),
        "features": selector.features(),
        "pointer_bits": selector.pointer_bits(),
        "vector_bits": selector.vector_bits(),
        "capabilities": capabilities(selector),
        "extensions": selector.capabilities().extensions().collect::<Value>(),
        "gpus": gpus(selector).map(gpu).collect::<Value>(),
        "libraries": libraries.iter().map(library).collect::<Value>(),
        "accuracies": Accuracy::ALL.iter().filter_map(accuracy).collect::<Map<_, _>>(),
    })
}
