//! The BIF reader: whatever it accepts can be written, converted and edited without loss.

use crate::Target;
use clbuiltins_acl::bif::Container;
use clbuiltins_acl::ffi::{Arch, BifVersion, Section, TargetInfo};

pub const TARGET: Target = Target { name: "container", seeds, check };

fn seeds() -> Vec<Vec<u8>> {
    let mut seeds = Vec::new();
    for (arch, chip) in [(Arch::HSAIL64, 20), (Arch::AMDIL, 40), (Arch::X64, 1)] {
        let mut container = Container::new(TargetInfo::new(arch, chip)).unwrap();
        container.append(Section::SOURCE, b"kernel").unwrap();
        for (section, name) in [
            (Section::COMMENT, "__OpenCL_compiler_options"),
            (Section::COMMENT, "acl_version_string"),
            (Section::TEXT, "__ISA_k_binary"),
            (Section::CODEGEN, "__OpenCL_k_kernel"),
        ] {
            container.insert_symbol(section, name, b"data").unwrap();
        }
        let versions = [BifVersion::V20, BifVersion::V31].map(|to| container.converted(to));
        seeds.extend(versions.iter().flatten().map(|container| container.write().unwrap()));
    }
    seeds
}

fn assert_round_trip(container: &Container) {
    assert_eq!(&Container::read(&container.write().unwrap()).unwrap(), container);
}

fn check(image: &[u8]) {
    let Ok(container) = Container::read(image) else { return };
    assert_round_trip(&container);
    for version in [BifVersion::V20, BifVersion::V31] {
        container.converted(version).iter().for_each(assert_round_trip);
    }
    let Some((first, _)) = container.symbols(Section::COMMENT).next() else { return };
    let mut edited = container.clone();
    assert!(edited.remove_symbols(Section::COMMENT, |name| name == first));
    assert!(edited.symbols(Section::COMMENT).eq(container.symbols(Section::COMMENT).skip(1)));
}
