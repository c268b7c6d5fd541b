//! ACL's enums. C can pass any value, so each is a `u32` with named constants.

use std::ffi::CStr;
use std::fmt;

macro_rules! c_enum {
    ($(#[$doc:meta])* $name:ident = $c_name:literal { $($item:ident = $value:literal),* $(,)? }) => {
        $(#[$doc])*
        #[doc = concat!("\n\nIn C, `", $c_name, "`.")]
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(transparent)]
        pub struct $name(pub u32);

        impl $name {
            $(
                #[doc = concat!("Value ", $value, ".")]
                pub const $item: Self = Self($value);
            )*
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self.0 {
                    $($value => f.write_str(stringify!($item)),)*
                    other => write!(f, "{} {other}", $c_name),
                }
            }
        }
    };
}

c_enum! {
    /// The result of a call.
    Status = "acl_error" {
        SUCCESS = 0, ERROR = 1, INVALID_ARG = 2, OUT_OF_MEM = 3, SYS_ERROR = 4, UNSUPPORTED = 5,
        ELF_ERROR = 6, INVALID_FILE = 7, INVALID_COMPILER = 8, INVALID_TARGET = 9,
        INVALID_BINARY = 10, INVALID_OPTION = 11, INVALID_TYPE = 12, INVALID_SECTION = 13,
        INVALID_SYMBOL = 14, INVALID_QUERY = 15, FRONTEND_FAILURE = 16, INVALID_BITCODE = 17,
        LINKER_ERROR = 18, OPTIMIZER_ERROR = 19, CODEGEN_ERROR = 20, ISAGEN_ERROR = 21,
        INVALID_SOURCE = 22, LIBRARY_ERROR = 23, INVALID_SPIR = 24, LWVERIFY_FAIL = 25,
        HWVERIFY_FAIL = 26, SPIRV_LOAD_FAIL = 27, SPIRV_SAVE_FAIL = 28,
    }
}

impl Status {
    /// What the code means, in a few words.
    pub fn text(self) -> &'static CStr {
        const TEXTS: [&CStr; 29] = [
            c"success",
            c"the call failed",
            c"invalid argument",
            c"out of memory",
            c"the operating system reported an error",
            c"not supported",
            c"no such section or symbol, or a damaged container",
            c"invalid file",
            c"invalid compiler",
            c"invalid target",
            c"invalid binary",
            c"invalid option",
            c"invalid type",
            c"invalid section",
            c"invalid symbol",
            c"invalid query",
            c"the source does not compile",
            c"invalid bitcode",
            c"linking failed",
            c"optimisation failed",
            c"code generation failed",
            c"ISA generation failed",
            c"invalid source",
            c"a builtin library is missing or damaged",
            c"invalid SPIR",
            c"light verification failed",
            c"full verification failed",
            c"cannot load SPIR-V",
            c"cannot save SPIR-V",
        ];
        TEXTS.get(self.0 as usize).copied().unwrap_or(c"unknown error code")
    }
}

c_enum! {
    /// A family of devices, with its pointer size.
    Arch = "aclDevType" {
        ERROR = 0, X86 = 1, AMDIL = 2, HSAIL = 3, X64 = 4, HSAIL64 = 5, AMDIL64 = 6,
    }
}

c_enum! {
    /// A form of a program, from source to ISA.
    Stage = "aclType" {
        DEFAULT = 0, OPENCL = 1, LLVMIR_TEXT = 2, LLVMIR_BINARY = 3, SPIR_TEXT = 4, SPIR_BINARY = 5,
        AMDIL_TEXT = 6, AMDIL_BINARY = 7, HSAIL_TEXT = 8, HSAIL_BINARY = 9, X86_TEXT = 10,
        X86_BINARY = 11, CG = 12, SOURCE = 13, ISA = 14, HEADER = 15, RSLLVMIR_BINARY = 16,
        SPIRV_BINARY = 17, ASM_TEXT = 18,
    }
}

c_enum! {
    /// A version of the container format.
    BifVersion = "aclBIFVersion" { ERROR = 0, V20 = 1, V21 = 2, V30 = 3, V31 = 4, CAL = 5 }
}

c_enum! {
    /// A section of the container.
    Section = "aclSections" {
        LLVMIR = 0, SOURCE = 1, ILTEXT = 2, ASTEXT = 3, CAL = 4, DLL = 5, STRTAB = 6, SYMTAB = 7,
        RODATA = 8, SHSTRTAB = 9, NOTES = 10, COMMENT = 11, ILDEBUG = 12, DEBUG_INFO = 13,
        DEBUG_ABBREV = 14, DEBUG_LINE = 15, DEBUG_PUBNAMES = 16, DEBUG_PUBTYPES = 17,
        DEBUG_LOC = 18, DEBUG_ARANGES = 19, DEBUG_RANGES = 20, DEBUG_MACINFO = 21, DEBUG_STR = 22,
        DEBUG_FRAME = 23, JITBINARY = 24, CODEGEN = 25, TEXT = 26, INTERNAL = 27, SPIR = 28,
        HEADER = 29, BRIG = 30, HSADEBUG = 34, KSTATS = 35, SPIRV = 36,
    }
}

c_enum! {
    /// A question for `aclQueryInfo`.
    Query = "aclQueryType" {
        ABI_VERSION = 0, DEVICE_NAME = 1, MEM_SIZES = 2, GPU_FUNC_CAPS = 3, GPU_FUNC_ID = 4,
        GPU_DEFAULT_ID = 5, WORK_GROUP_SIZE = 6, WORK_REGION_SIZE = 7, ARGUMENT_ARRAY = 8,
        GPU_PRINTF_ARRAY = 9, CPU_BARRIER_NAMES = 10, DEVICE_ENQUEUE = 11, KERNEL_INDEX = 12,
        KERNEL_NAME = 13, KERNEL_NAMES = 14, CONTAINS_LLVMIR = 15, CONTAINS_OPTIONS = 16,
        CONTAINS_BRIG = 17, CONTAINS_HSAIL = 18, CONTAINS_ISA = 19, CONTAINS_LOADER_MAP = 20,
        CONTAINS_SPIR = 21, NUM_KERNEL_HIDDEN_ARGS = 22, CONTAINS_SPIRV = 23,
        WAVES_PER_SIMD_HINT = 24, WORK_GROUP_SIZE_HINT = 25, VEC_TYPE_HINT = 26,
    }
}

c_enum! {
    /// The kind of a kernel argument, which selects the member of [`ArgDetail`](super::ArgDetail).
    ArgKind = "aclArgType" {
        ERROR = 0, SAMPLER = 1, IMAGE = 2, COUNTER = 3, VALUE = 4, POINTER = 5, SEMAPHORE = 6,
        QUEUE = 7,
    }
}

c_enum! {
    /// The element type of a kernel argument.
    DataType = "aclArgDataType" {
        ERROR = 0, I1 = 1, I8 = 2, I16 = 3, I32 = 4, I64 = 5, U8 = 6, U16 = 7, U32 = 8, U64 = 9,
        F16 = 10, F32 = 11, F64 = 12, F80 = 13, F128 = 14, STRUCT = 15, UNION = 16, EVENT = 17,
        OPAQUE = 18, UNKNOWN = 19,
    }
}

impl DataType {
    /// The bytes of one element, for the numeric types of OpenCL C.
    pub fn size(self) -> Option<u32> {
        match self {
            Self::I1 | Self::I8 | Self::U8 => Some(1),
            Self::I16 | Self::U16 | Self::F16 => Some(2),
            Self::I32 | Self::U32 | Self::F32 => Some(4),
            Self::I64 | Self::U64 | Self::F64 => Some(8),
            _ => None,
        }
    }
}

c_enum! {
    /// The memory that a pointer argument refers to.
    MemoryType = "aclMemoryType" {
        ERROR = 0, GLOBAL = 1, SCRATCH_EMU = 2, LDS_EMU = 3, UAV = 4, CONSTANT_EMU = 5, GDS_EMU = 6,
        LDS = 7, SCRATCH = 8, CONSTANT = 9, GDS = 10, UAV_SCRATCH = 11, UAV_CONSTANT = 12,
    }
}

c_enum! {
    /// What a kernel may do with an image or buffer.
    Access = "aclAccessType" { ERROR = 0, RO = 1, WO = 2, RW = 3 }
}

c_enum! {
    /// An index into [`Metadata::mem`](super::Metadata::mem).
    MemSize = "aclGPUMemSizes" {
        HW_LOCAL = 0, SW_LOCAL = 1, HW_PRIVATE = 2, SW_PRIVATE = 3, HW_REGION = 4, SW_REGION = 5,
    }
}

c_enum! {
    /// An index into [`Metadata::gpu_res`](super::Metadata::gpu_res).
    GpuResource = "aclGPUResource" { UAV = 0, PRI = 1, LDS = 2, GDS = 3, CON = 4 }
}

c_enum! {
    /// A bit number in [`Metadata::gpu_caps`](super::Metadata::gpu_caps).
    GpuCap = "aclGPUCaps" {
        COMPILER_WRITE = 0, DATA_SECTION = 1, WGS = 2, LIMIT_WGS = 3, PACKED_REGS = 4, ABI_64BIT = 5,
        PRINTF = 6, ARENA_UAV = 7, LRP_MEM = 8, INDEX_TEMPS = 9, WRS = 10, GWS = 11, SWGWS = 12,
    }
}

c_enum! {
    /// A bit number in the first word of [`DevCaps::flags`](super::DevCaps::flags).
    DeviceCap = "compDeviceCaps" {
        ERROR = 0, FMA = 1, IMAGE_SUPPORT = 2, SAVE_SOURCE = 3, SAVE_LLVMIR = 4, SAVE_CG = 5,
        SAVE_EXE = 6, SAVE_AMDIL = 7, SAVE_HSAIL = 8, ENCRYPTED = 9, SAVE_DISASM = 10, SAVE_AS = 11,
        SAVE_SPIR = 12,
    }
}

c_enum! {
    /// A bit of the mask that `aclValidateBinaryImage` takes.
    ImageKind = "aclBinaryImageType" { ELF = 1, LLVM = 2, SPIRV = 4 }
}
