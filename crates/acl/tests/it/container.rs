use clbuiltins_acl::bif::{Container, Error, MAX_SIZE};
use clbuiltins_acl::ffi::{Arch, BifVersion, Section, TargetInfo};
use clbuiltins_acl::{DEVICES, Device};
use std::collections::BTreeMap;
use std::process::Command;

fn sample(arch: Arch, device: &str) -> Container {
    let target = Device::from_name(device).unwrap().target(arch).unwrap();
    let mut container = Container::new(target).unwrap();
    container.append(Section::SOURCE, b"kernel void k() {}").unwrap();
    container.insert_symbol(Section::COMMENT, "__OpenCL_compiler_options", b"-O2").unwrap();
    container.insert_symbol(Section::TEXT, "__ISA_k_binary", &[0, 0, 0x81, 0xbf]).unwrap();
    container.insert_symbol(Section::INTERNAL, "__AMDIL_k_text", b"end").unwrap();
    container
}

#[test]
fn every_target_reads_back_whole() {
    for device in DEVICES {
        for arch in (1..=6).map(Arch).filter(|&arch| device.target(arch).is_some()) {
            assert_eq!(Device::from_target(device.target(arch).unwrap()), Some(device));
            let container = sample(arch, device.name);
            for version in (1..=4).map(BifVersion) {
                let Ok(converted) = container.converted(version) else {
                    assert!(version < BifVersion::V30);
                    continue;
                };
                assert_eq!(Container::read(&converted.write().unwrap()).as_ref(), Ok(&converted));
                assert_eq!(converted.converted(BifVersion::V31).as_ref(), Ok(&container));
            }
        }
    }
}

#[test]
fn bif2_has_its_own_machine_and_names() {
    let old = sample(Arch::AMDIL, "tahiti").converted(BifVersion::V20).unwrap();
    assert_eq!(old.write().unwrap()[18..20], 1021u16.to_le_bytes());
    assert_eq!(old.symbol(Section::COMMENT, "__OpenCL_compile_options").unwrap(), b"-O2");
    assert_eq!(old.symbol(Section::CAL, "__OpenCL_k_kernel").unwrap(), [0, 0, 0x81, 0xbf]);
    assert_eq!(old.symbol(Section::ILTEXT, "__OpenCL_k_amdil").unwrap(), b"end");
    assert_eq!(old.section(Section::INTERNAL), None);
    let hsail = sample(Arch::HSAIL64, "Fiji").converted(BifVersion::V21);
    assert!(matches!(hsail, Err(Error::Target(..))));
}

#[test]
fn readelf_accepts_both_classes() {
    for (arch, class, machine) in
        [(Arch::HSAIL64, "ELF64", "0xaf5b"), (Arch::AMDIL, "ELF32", "0x4154")]
    {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, sample(arch, "Fiji").write().unwrap()).unwrap();
        let output = Command::new("readelf").arg("-aW").arg(file.path()).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        let text = String::from_utf8(output.stdout).unwrap();
        for expected in [class, machine, ".source", " AX ", "__OpenCL_compiler_options"] {
            assert!(text.contains(expected), "{expected} is not in\n{text}");
        }
    }
}

#[test]
fn damage_is_an_error_and_never_a_panic() {
    assert_eq!(Container::read(b"BC\xc0\xde"), Err(Error::NotElf));
    let mut random = fastrand::Rng::with_seed(8);
    for arch in [Arch::HSAIL64, Arch::AMDIL] {
        let image = sample(arch, "Fiji").write().unwrap();
        for length in 4..image.len() {
            assert!(
                matches!(Container::read(&image[..length]), Err(Error::Damaged(_))),
                "{length}"
            );
        }
        for _ in 0..20_000 {
            let mut image = image.clone();
            for _ in 0..random.usize(1..4) {
                let at = random.usize(..image.len());
                image[at] = random.u8(..);
            }
            if let Ok(container) = Container::read(&image) {
                assert_eq!(Container::read(&container.write().unwrap()), Ok(container));
            }
        }
    }
}

#[test]
fn edits_agree_with_a_map() {
    let mut random = fastrand::Rng::with_seed(8);
    let mut container = Container::new(TargetInfo::new(Arch::X64, 1)).unwrap();
    let mut model = BTreeMap::new();
    for _ in 0..5000 {
        let name = vec![random.u8(b'a'..b'f')];
        if random.bool() {
            let bytes = vec![random.u8(..); random.usize(..5)];
            container.insert_symbol(Section::RODATA, &name, &bytes).unwrap();
            model.insert(name, bytes);
        } else {
            let removed = container.remove_symbols(Section::RODATA, |other| other == name);
            assert_eq!(removed, model.remove(&name).is_some());
        }
        assert!(container.symbols(Section::RODATA).eq(model.iter().map(|(k, v)| (&**k, &**v))));
        let size = (!model.is_empty()).then(|| model.values().map(Vec::len).sum());
        assert_eq!(container.section(Section::RODATA).map(<[u8]>::len), size);
    }
}

#[test]
fn refuses_what_it_cannot_store() {
    let mut container = sample(Arch::HSAIL64, "Fiji");
    let mut huge = vec![0; MAX_SIZE + 1];
    huge[..4].copy_from_slice(b"\x7fELF");
    assert_eq!(Container::read(&huge), Err(Error::TooLarge));
    assert_eq!(container.append(Section::SOURCE, &huge), Err(Error::TooLarge));
    assert_eq!(container.append(Section::SYMTAB, b"x"), Err(Error::Section(Section::SYMTAB)));
    assert_eq!(container.append(Section(37), b"x"), Err(Error::Section(Section(37))));
    assert_eq!(container.insert_symbol(Section::RODATA, "a\0b", b"x"), Err(Error::Name));
    assert_eq!(container, sample(Arch::HSAIL64, "Fiji"));
}

#[test]
fn an_unknown_cpu_stays_unknown_in_bif2() {
    let container = Container::new(TargetInfo::new(Arch::X64, 0)).unwrap();
    let old = container.converted(BifVersion::V20).unwrap();
    assert_eq!(Container::read(&old.write().unwrap()), Ok(old));
}
