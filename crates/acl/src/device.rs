//! AMD's architectures and device names, with the chip ids of its 2020 drivers.

use crate::ffi::{Arch, TargetInfo};

impl Arch {
    /// The architecture of that name, such as `hsail64` or `x86-64`, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        Some(match name.to_ascii_lowercase().as_str() {
            "x86" => Self::X86,
            "amdil" => Self::AMDIL,
            "hsail" => Self::HSAIL,
            "x86-64" => Self::X64,
            "hsail64" | "hsail-64" => Self::HSAIL64,
            "amdil64" => Self::AMDIL64,
            _ => return None,
        })
    }

    /// Whether its pointers have 64 bits.
    pub fn is_64_bit(self) -> bool {
        matches!(self, Self::X64 | Self::HSAIL64 | Self::AMDIL64)
    }

    /// Whether it is `x86` or `x86-64`.
    pub fn is_cpu(self) -> bool {
        matches!(self, Self::X86 | Self::X64)
    }

    /// Whether it is `hsail` or `hsail64`.
    pub fn is_hsail(self) -> bool {
        matches!(self, Self::HSAIL | Self::HSAIL64)
    }

    /// Whether it is `amdil` or `amdil64`.
    pub fn is_amdil(self) -> bool {
        matches!(self, Self::AMDIL | Self::AMDIL64)
    }
}

/// One of AMD's GPUs.
#[derive(Debug, PartialEq)]
pub struct Device {
    /// AMD's name.
    pub name: &'static str,
    /// LLVM's target id, where there is a builtin library for it.
    pub target_id: Option<&'static str>,
    /// Its chip ids for HSAIL, AMDIL and 64-bit AMDIL; 0 where it has none.
    chip_ids: [u8; 3],
    /// The id from which BIF 2 derives `e_machine`; 0 where it has none.
    pub(crate) cal_id: u16,
}

const fn gpu(name: &'static str, id: &'static str, chip_ids: [u8; 3], cal_id: u16) -> Device {
    Device { name, target_id: if id.is_empty() { None } else { Some(id) }, chip_ids, cal_id }
}

/// Every GPU that ACL names. A name's first row is its default.
pub static DEVICES: &[Device] = &[
    gpu("RV770", "", [0, 2, 0], 0),
    gpu("RV790", "", [0, 3, 0], 0),
    gpu("RV730", "", [0, 6, 0], 0),
    gpu("RV710", "", [0, 8, 0], 0),
    gpu("RV740", "", [0, 11, 0], 0),
    gpu("Cypress", "cypress", [0, 13, 0], 8),
    gpu("Juniper", "juniper", [0, 15, 0], 9),
    gpu("Redwood", "redwood", [0, 17, 0], 10),
    gpu("Cedar", "cedar", [0, 19, 0], 11),
    gpu("Cayman", "cayman", [0, 20, 0], 15),
    gpu("Barts", "barts", [0, 21, 0], 0),
    gpu("Turks", "turks", [0, 22, 0], 0),
    gpu("Lombok", "turks", [0, 23, 0], 0),
    gpu("Caicos", "caicos", [0, 24, 0], 0),
    gpu("BeaverCreek", "sumo", [0, 27, 0], 0),
    gpu("WinterPark", "sumo", [0, 29, 0], 0),
    gpu("Loveland", "cedar", [0, 33, 0], 0),
    gpu("Bheem", "", [0, 34, 0], 0),
    gpu("Devastator", "cayman", [0, 50, 0], 0),
    gpu("Scrapper", "cayman", [0, 56, 0], 0),
    gpu("Tahiti", "gfx600", [0, 40, 6], 20),
    gpu("Pitcairn", "gfx601", [0, 44, 10], 21),
    gpu("Capeverde", "gfx601", [0, 48, 14], 22),
    gpu("Oland", "gfx602", [0, 63, 20], 25),
    gpu("Hainan", "gfx602", [0, 65, 22], 30),
    gpu("Spectre", "gfx700", [1, 58, 15], 27),
    gpu("Spooky", "gfx700", [2, 59, 16], 28),
    gpu("Kalindi", "gfx703", [3, 60, 17], 29),
    gpu("Mullins", "gfx703", [4, 62, 19], 34),
    gpu("Bonaire", "gfx704", [6, 75, 28], 26),
    gpu("Hawaii", "gfx701", [7, 61, 18], 31),
    gpu("Iceland", "gfx802", [8, 73, 26], 32),
    gpu("Tonga", "gfx802", [9, 74, 27], 33),
    gpu("Carrizo", "gfx801", [12, 68, 25], 36),
    gpu("Fiji", "gfx803", [13, 76, 29], 35),
    gpu("Stoney", "gfx810", [14, 77, 30], 0),
    gpu("Baffin", "gfx803", [16, 79, 32], 0),
    gpu("Ellesmere", "gfx803", [18, 81, 34], 0),
    gpu("gfx804", "gfx803", [21, 82, 35], 0),
    gpu("gfx900", "gfx900", [20, 0, 0], 0),
    gpu("gfx901", "gfx900:xnack+", [23, 0, 0], 0),
    gpu("gfx902", "gfx902", [24, 0, 0], 0),
    gpu("gfx902", "gfx902", [25, 0, 0], 0),
    gpu("gfx903", "gfx902:xnack+", [26, 0, 0], 0),
    gpu("gfx903", "gfx902:xnack+", [27, 0, 0], 0),
    gpu("gfx904", "gfx904", [28, 0, 0], 0),
    gpu("gfx905", "gfx904:xnack+", [29, 0, 0], 0),
    gpu("gfx906", "gfx906", [30, 0, 0], 0),
    gpu("gfx907", "gfx906:xnack+", [31, 0, 0], 0),
    gpu("gfx908", "gfx908", [32, 0, 0], 0),
    gpu("gfx1000", "", [33, 0, 0], 0),
    gpu("gfx1010", "gfx1010", [34, 0, 0], 0),
    gpu("gfx1011", "gfx1011", [35, 0, 0], 0),
    gpu("gfx1012", "gfx1012", [36, 0, 0], 0),
];

impl Device {
    /// The device of that name, in any letter case.
    pub fn from_name(name: &str) -> Option<&'static Self> {
        DEVICES.iter().find(|device| device.name.eq_ignore_ascii_case(name))
    }

    /// The device that a target's ids stand for.
    pub fn from_target(target: TargetInfo) -> Option<&'static Self> {
        DEVICES.iter().find(|device| device.target(target.arch_id) == Some(target))
    }

    /// Its ids under an architecture, if that serves it.
    pub fn target(&self, arch: Arch) -> Option<TargetInfo> {
        let [hsail, amdil, amdil64] = self.chip_ids;
        let chip_id = match arch {
            Arch::HSAIL | Arch::HSAIL64 => hsail,
            Arch::AMDIL => amdil,
            Arch::AMDIL64 => amdil64,
            _ => 0,
        };
        (chip_id != 0).then(|| TargetInfo::new(arch, chip_id.into()))
    }
}
