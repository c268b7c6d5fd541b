//! A kernel's metadata symbol, and the lists that `aclQueryInfo` takes from it.
//!
//! The symbol holds, unpadded and in the host's layout: [`ffi::Metadata`]; the kernel's name, the
//! device's name and the vector type hint; the list of arguments; and the list of formats.

mod argument;
mod format;
mod record;

pub use argument::{Argument, ArgumentDetail};
pub use format::Format;

use crate::ffi;
use record::{Reader, Record, fields, push_text};

/// What a runtime needs to launch a kernel.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Metadata {
    /// ACL's name for the kernel.
    pub kernel_name: String,
    /// The device that it was built for.
    pub device_name: String,
    /// `vec_type_hint`, or empty.
    pub vector_type_hint: String,
    /// Major, minor and revision.
    pub abi_version: [u32; 3],
    /// Bits numbered by [`ffi::GpuCap`].
    pub gpu_caps: u32,
    /// The kernel's id.
    pub function_id: u32,
    /// Indexed by [`ffi::GpuResource`].
    pub gpu_resources: [u32; 5],
    /// `reqd_work_group_size`, or zeros.
    pub work_group_size: [usize; 3],
    /// `work_group_size_hint`, or zeros.
    pub work_group_size_hint: [usize; 3],
    /// `reqd_work_region_size`, or zeros.
    pub work_region_size: [u32; 3],
    /// Bytes, indexed by [`ffi::MemSize`].
    pub memory: [usize; 6],
    /// 1 if it enqueues kernels.
    pub enqueues_kernels: u8,
    /// Its place among the program's kernels.
    pub kernel_index: u32,
    /// How many of the arguments are hidden.
    pub hidden_arguments: u32,
    /// The waves for each SIMD unit that it asks for, or 0.
    pub waves_per_simd_hint: usize,
    /// Its arguments, hidden ones included.
    pub arguments: Vec<Argument>,
    /// Its calls of `printf`.
    pub formats: Vec<Format>,
}

/// The lengths of what follows the head.
#[derive(Default)]
struct Sizes {
    whole: usize,
    texts: [usize; 3],
    lists: [usize; 2],
}

impl Metadata {
    fn sync(&mut self, record: &mut Record, sizes: &mut Sizes) {
        fields!(record as ffi::Metadata {
            data_size: sizes.whole,
            abi_version: self.abi_version,
            gpu_caps: self.gpu_caps,
            func_id: self.function_id,
            gpu_res: self.gpu_resources,
            wgs: self.work_group_size,
            wrs: self.work_region_size,
            kernel_name_size: sizes.texts[0],
            device_name_size: sizes.texts[1],
            mem: self.memory,
            num_args: sizes.lists[0],
            num_printf: sizes.lists[1],
            enqueue_kernel: self.enqueues_kernels,
            kernel_index: self.kernel_index,
            num_hidden_kernel_args: self.hidden_arguments,
            waves_per_simd_hint: self.waves_per_simd_hint,
            wsh: self.work_group_size_hint,
            vec_type_hint_size: sizes.texts[2],
        });
    }

    /// The symbol's bytes.
    pub fn encode(&self) -> Vec<u8> {
        let texts = [&self.kernel_name, &self.device_name, &self.vector_type_hint];
        let mut rest = Vec::new();
        texts.iter().for_each(|text| push_text(&mut rest, text));
        rest.extend(Argument::encode_list(&self.arguments, None));
        rest.extend(Format::encode_list(&self.formats, None));
        let mut sizes = Sizes {
            whole: size_of::<ffi::Metadata>() + rest.len(),
            texts: texts.map(String::len),
            lists: [self.arguments.len(), self.formats.len()],
        };
        let mut head = Record::blank::<ffi::Metadata>();
        self.clone().sync(&mut head, &mut sizes);
        [head.bytes, rest].concat()
    }

    /// Parses the symbol; `None` if it is truncated or inconsistent.
    pub fn decode(symbol: &[u8]) -> Option<Self> {
        let (mut reader, mut this, mut sizes) = (Reader(symbol), Self::default(), Sizes::default());
        this.sync(&mut reader.record::<ffi::Metadata>()??, &mut sizes);
        this.kernel_name = reader.text(sizes.texts[0])?;
        this.device_name = reader.text(sizes.texts[1])?;
        this.vector_type_hint = reader.text(sizes.texts[2])?;
        this.arguments = Argument::read_list(&mut reader)?;
        this.formats = Format::read_list(&mut reader)?;
        let lists = [this.arguments.len(), this.formats.len()];
        (sizes.whole <= symbol.len() && sizes.lists == lists).then_some(this)
    }
}
