//! ACL's structs. Each starts with its own size, which also tells its version.
#![allow(missing_docs, reason = "fields carry AMD's names; those that need more have it")]

use super::{Access, Arch, ArgKind, DataType, MemoryType};
use bytemuck::{Pod, Zeroable};
use std::ffi::{c_char, c_void};

/// `aclLogFunction`: receives text and its length, with no NUL promised.
pub type LogFunction = Option<unsafe extern "C" fn(*const c_char, usize)>;
/// `AllocFunc`; `None` means `malloc`.
pub type AllocFunc = Option<unsafe extern "C" fn(usize) -> *mut c_void>;
/// `FreeFunc`; `None` means `free`.
pub type FreeFunc = Option<unsafe extern "C" fn(*mut c_void)>;

/// `aclCompiler`, which is opaque.
#[repr(C)]
pub struct Compiler {
    _opaque: [u8; 0],
}

/// `aclTargetInfo`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct TargetInfo {
    pub struct_size: usize,
    pub arch_id: Arch,
    /// A row of the architecture's table of devices; 0 is unknown.
    pub chip_id: u32,
}

impl TargetInfo {
    /// A target with its `struct_size` filled in.
    pub const fn new(arch_id: Arch, chip_id: u32) -> Self {
        Self { struct_size: size_of::<Self>(), arch_id, chip_id }
    }
}

/// `aclBinaryOptions`, version 0.8.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct BinaryOptions08 {
    pub struct_size: usize,
    /// 1 for ELF32, 2 for ELF64.
    pub elfclass: u32,
    /// The byte order, despite its name; 1 is little-endian.
    pub bitness: u32,
    pub temp_file: *const c_char,
    pub kernel_arg_align: u32,
}

/// `aclBinaryOptions`, version 0.8.1.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct BinaryOptions {
    pub base: BinaryOptions08,
    pub alloc: AllocFunc,
    pub dealloc: FreeFunc,
}

/// `aclCompilerOptions`, version 0.8.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct CompilerOptions08 {
    pub struct_size: usize,
    /// `clLib`, `feLib`, `optLib`, `linkLib`, `cgLib`, `beLib` and `scLib`; each may be null.
    pub libraries: [*const c_char; 7],
}

/// `aclCompilerOptions`, version 0.8.1.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct CompilerOptions {
    pub base: CompilerOptions08,
    pub alloc: AllocFunc,
    pub dealloc: FreeFunc,
}

/// `aclDevCaps`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct DevCaps {
    pub struct_size: usize,
    pub flags: [u32; 4],
    pub encrypt_code: u32,
}

/// `aclBinary`: version 0.8.1, or 0.8 with [`BinaryOptions08`].
#[repr(C)]
pub struct Binary<Options = BinaryOptions> {
    pub struct_size: usize,
    pub target: TargetInfo,
    /// The provider's own.
    pub bin: *mut c_void,
    /// The provider's own.
    pub options: *mut c_void,
    pub bin_opts: Options,
    pub caps: DevCaps,
}

/// `aclArgData`: one kernel argument.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct ArgData {
    pub struct_size: usize,
    pub arg_name_size: usize,
    pub type_str_size: usize,
    pub arg_str: *const c_char,
    pub type_str: *const c_char,
    pub arg: ArgDetail,
    pub kind: ArgKind,
    pub is_const: u8,
}

/// What is known of an argument, by its [`ArgKind`].
#[derive(Clone, Copy)]
#[repr(C)]
pub union ArgDetail {
    pub sampler: SamplerArg,
    pub image: ImageArg,
    pub counter: CounterArg,
    pub sema: SemaphoreArg,
    pub value: ValueArg,
    pub pointer: PointerArg,
    pub queue: QueueArg,
}

/// Where an argument lies among the kernel's constant buffers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Slot {
    pub cb_num: u32,
    pub cb_offset: u32,
}

/// A sampler argument.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SamplerArg {
    pub id: u32,
    pub is_kernel_defined: u32,
    pub value: u32,
}

/// An image argument.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct ImageArg {
    pub res_id: u32,
    pub slot: Slot,
    pub access: Access,
    pub is_2d: u8,
    pub is_1d: u8,
    pub is_array: u8,
    pub is_buffer: u8,
}

/// An atomic counter argument.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct CounterArg {
    pub is_32bit: u32,
    pub res_id: u32,
    pub slot: Slot,
}

/// A semaphore argument.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct SemaphoreArg {
    pub res_id: u32,
    pub slot: Slot,
}

/// An argument passed by value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct ValueArg {
    /// A vector's width, or a struct's size in bytes.
    pub num_elements: u32,
    pub slot: Slot,
    pub data: DataType,
}

/// A pointer or pipe argument.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct PointerArg {
    pub num_elements: u32,
    pub slot: Slot,
    pub buf_num: u32,
    pub align: u32,
    pub data: DataType,
    pub memory: MemoryType,
    pub access: Access,
    pub is_volatile: u8,
    pub is_restrict: u8,
    pub is_pipe: u8,
    pub padding: u8,
}

/// A device queue argument.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct QueueArg {
    pub num_elements: u32,
    pub slot: Slot,
    pub data: DataType,
    pub memory: MemoryType,
}

/// `aclPrintfFmt`: one call of `printf`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct PrintfFmt {
    pub struct_size: usize,
    pub id: u32,
    pub num_sizes: usize,
    pub fmt_str_size: usize,
    pub arg_sizes: *mut u32,
    pub fmt_str: *const c_char,
}

/// `aclMetadata`: the head of a kernel's metadata symbol.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Metadata {
    pub struct_size: usize,
    /// The size of the whole symbol.
    pub data_size: usize,
    /// Major, minor and revision.
    pub abi_version: [u32; 3],
    pub gpu_caps: u32,
    pub func_id: u32,
    pub gpu_res: [u32; 5],
    /// The required work-group size.
    pub wgs: [usize; 3],
    /// The required work-region size.
    pub wrs: [u32; 3],
    pub kernel_name_size: usize,
    pub device_name_size: usize,
    pub mem: [usize; 6],
    pub num_args: usize,
    pub num_printf: usize,
    pub args: *mut ArgData,
    pub printf: *mut PrintfFmt,
    pub kernel_name: *const c_char,
    pub device_name: *const c_char,
    pub enqueue_kernel: u8,
    pub kernel_index: u32,
    pub num_hidden_kernel_args: u32,
    pub waves_per_simd_hint: usize,
    /// The work-group size hint.
    pub wsh: [usize; 3],
    pub vec_type_hint_size: usize,
    /// The vector type hint.
    pub vth: *const c_char,
}

/// Checks a struct's size on 64-bit and 32-bit hosts, and its offsets on 64-bit ones.
macro_rules! layout {
    ($type:ty: $wide:literal / $narrow:literal $(, $($field:ident).+ @ $offset:literal)*) => {
        const _: () = {
            let is_wide = usize::BITS == 64;
            assert!(size_of::<$type>() == if is_wide { $wide } else { $narrow });
            $(assert!(!is_wide || std::mem::offset_of!($type, $($field).+) == $offset);)*
        };
    };
}

layout!(TargetInfo: 16 / 12, arch_id @ 8, chip_id @ 12);
layout!(BinaryOptions08: 32 / 20, bitness @ 12, temp_file @ 16, kernel_arg_align @ 24);
layout!(BinaryOptions: 48 / 28, alloc @ 32, dealloc @ 40);
layout!(CompilerOptions08: 64 / 32, libraries @ 8);
layout!(CompilerOptions: 80 / 40, alloc @ 64, dealloc @ 72);
layout!(DevCaps: 32 / 24, flags @ 8, encrypt_code @ 24);
layout!(Binary: 120 / 76, bin @ 24, options @ 32, bin_opts.dealloc @ 80, caps @ 88);
layout!(Binary<BinaryOptions08>: 104 / 68, caps @ 72);
layout!(ArgData: 88 / 64, arg_str @ 24, type_str @ 32, arg @ 40, kind @ 76, is_const @ 80);
layout!(PrintfFmt: 48 / 24, id @ 8, num_sizes @ 16, arg_sizes @ 32, fmt_str @ 40);
layout!(Metadata: 272 / 164, gpu_caps @ 28, gpu_res @ 36, wgs @ 56, wrs @ 80, mem @ 112,
    num_args @ 160, args @ 176, enqueue_kernel @ 208, kernel_index @ 212, wsh @ 232, vth @ 264);
