//! `clGetDeviceInfo`. What kernels may use comes from the capabilities of the host's selector.

use clbc_runtime::MAX_WORK_GROUP_SIZE;
use clbuiltins::Capability;
use opencl_sys::*;

use super::*;
use crate::environment::SETTINGS;
use crate::ffi::Info;
use crate::platform::{self, FIRST_VERSION, NUMERIC_VERSION};

const FEATURE_PREFIX: &str = "__opencl_c_";
/// The features that need no library.
const OWN_FEATURES: [&str; 2] = ["__opencl_c_int64", "__opencl_c_program_scope_global_variables"];
/// The date that stands for "never submitted to Khronos's tests".
const NO_CONFORMANCE: &str = "v0000-01-01-00";

const IEEE: cl_device_fp_config = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST | CL_FP_FMA;
const ATOMICS: cl_device_atomic_capabilities = CL_DEVICE_ATOMIC_ORDER_RELAXED
    | CL_DEVICE_ATOMIC_ORDER_ACQ_REL
    | CL_DEVICE_ATOMIC_ORDER_SEQ_CST
    | CL_DEVICE_ATOMIC_SCOPE_WORK_GROUP
    | CL_DEVICE_ATOMIC_SCOPE_DEVICE
    | CL_DEVICE_ATOMIC_SCOPE_ALL_DEVICES;
const SHARED_MEMORY: cl_device_svm_capabilities = CL_DEVICE_SVM_COARSE_GRAIN_BUFFER
    | CL_DEVICE_SVM_FINE_GRAIN_BUFFER
    | CL_DEVICE_SVM_FINE_GRAIN_SYSTEM
    | CL_DEVICE_SVM_ATOMICS;

pub fn info(_: Device, name: cl_device_info) -> Result<Info> {
    let groups = [identity, language, arithmetic, memory, execution];
    groups.into_iter().find_map(|group| group(name)).ok_or(CL_INVALID_VALUE)
}

fn has(capability: Capability) -> bool {
    HOST.selector.capabilities().contains(capability)
}

fn extensions() -> impl Iterator<Item = &'static str> {
    let names = HOST.selector.capabilities().extensions();
    let of_kernels = names.filter(|name| !name.starts_with(FEATURE_PREFIX));
    of_kernels.chain(platform::EXTENSIONS).chain(["cl_khr_image2d_from_buffer"])
}

fn identity(name: cl_device_info) -> Option<Info> {
    Some(match name {
        CL_DEVICE_TYPE => Info::ulong(CL_DEVICE_TYPE_CPU),
        CL_DEVICE_NAME => Info::text(&HOST.name),
        CL_DEVICE_VENDOR => Info::text(platform::VENDOR),
        CL_DEVICE_VENDOR_ID => Info::uint(0),
        CL_DRIVER_VERSION => Info::text(env!("CARGO_PKG_VERSION")),
        CL_DEVICE_PROFILE => Info::text(platform::PROFILE),
        CL_DEVICE_VERSION => Info::text(platform::VERSION),
        CL_DEVICE_NUMERIC_VERSION => Info::uint(NUMERIC_VERSION),
        CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED => Info::text(NO_CONFORMANCE),
        CL_DEVICE_PLATFORM => Info::raw(Platform::raw()),
        CL_DEVICE_AVAILABLE => Info::bool(true),
        CL_DEVICE_MAX_COMPUTE_UNITS => Info::uint(HOST.threads as cl_uint),
        CL_DEVICE_MAX_CLOCK_FREQUENCY => Info::uint(HOST.megahertz),
        CL_DEVICE_REFERENCE_COUNT => Info::uint(1),
        CL_DEVICE_PARENT_DEVICE | CL_DEVICE_PARTITION_PROPERTIES => Info::size(0),
        CL_DEVICE_PARTITION_MAX_SUB_DEVICES => Info::uint(0),
        CL_DEVICE_PARTITION_AFFINITY_DOMAIN => Info::ulong(0),
        CL_DEVICE_PARTITION_TYPE => Info::empty(),
        _ => return None,
    })
}

fn language(name: cl_device_info) -> Option<Info> {
    Some(match name {
        CL_DEVICE_COMPILER_AVAILABLE | CL_DEVICE_LINKER_AVAILABLE => Info::bool(true),
        // This names the last version of which nothing is optional, and 2.0 would need pipes.
        CL_DEVICE_OPENCL_C_VERSION => Info::text("OpenCL C 1.2 clbc"),
        CL_DEVICE_OPENCL_C_NUMERIC_VERSION_KHR => Info::uint(make_version(1, 2, 0)),
        CL_DEVICE_OPENCL_C_ALL_VERSIONS => {
            let versions = [(1, 0), (1, 1), (1, 2), (3, 0)];
            Info::versions(
                versions.map(|(major, minor)| ("OpenCL C", make_version(major, minor, 0))),
            )
        }
        CL_DEVICE_OPENCL_C_FEATURES => {
            let names = HOST.selector.capabilities().extensions();
            let features = names.filter(|name| name.starts_with(FEATURE_PREFIX));
            Info::versions(features.chain(OWN_FEATURES).map(|name| (name, NUMERIC_VERSION)))
        }
        CL_DEVICE_EXTENSIONS => Info::text(extensions().collect::<Vec<_>>().join(" ")),
        CL_DEVICE_EXTENSIONS_WITH_VERSION => {
            Info::versions(extensions().map(|name| (name, FIRST_VERSION)))
        }
        CL_DEVICE_IL_VERSION | CL_DEVICE_BUILT_IN_KERNELS => Info::text(""),
        CL_DEVICE_ILS_WITH_VERSION | CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION => Info::empty(),
        CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT => Info::bool(has(Capability::GenericAddressSpace)),
        CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT => {
            Info::bool(has(Capability::WorkGroupCollectives))
        }
        // A sub-group is a whole work-group, so none waits for another.
        CL_DEVICE_MAX_NUM_SUB_GROUPS | CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS => {
            Info::bool(has(Capability::SubGroups))
        }
        CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES => Info::ulong(ATOMICS),
        CL_DEVICE_ATOMIC_FENCE_CAPABILITIES => {
            Info::ulong(ATOMICS | CL_DEVICE_ATOMIC_SCOPE_WORK_ITEM)
        }
        CL_DEVICE_PRINTF_BUFFER_SIZE => Info::size(SETTINGS.print_limit),
        _ => return None,
    })
}

fn arithmetic(name: cl_device_info) -> Option<Info> {
    let has_half = has(Capability::Fp16);
    Some(match name {
        // Work-items fill the lanes, so a kernel's own vectors gain nothing.
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR..=CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE => {
            Info::uint(1)
        }
        CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF => Info::uint(has_half.into()),
        CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR => Info::uint(HOST.lanes(1)),
        CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT => Info::uint(HOST.lanes(2)),
        CL_DEVICE_NATIVE_VECTOR_WIDTH_INT | CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT => {
            Info::uint(HOST.lanes(4))
        }
        CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG | CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE => {
            Info::uint(HOST.lanes(8))
        }
        // Halves are computed as floats.
        CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF => Info::uint(if has_half { HOST.lanes(4) } else { 0 }),
        CL_DEVICE_SINGLE_FP_CONFIG => Info::ulong(IEEE | CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT),
        CL_DEVICE_DOUBLE_FP_CONFIG => Info::ulong(IEEE),
        CL_DEVICE_HALF_FP_CONFIG => Info::ulong(if has_half { IEEE } else { 0 }),
        CL_DEVICE_ADDRESS_BITS => Info::uint(usize::BITS),
        CL_DEVICE_ENDIAN_LITTLE => Info::bool(cfg!(target_endian = "little")),
        _ => return None,
    })
}

fn memory(name: cl_device_info) -> Option<Info> {
    Some(match name {
        CL_DEVICE_GLOBAL_MEM_SIZE => Info::size(HOST.memory),
        CL_DEVICE_MAX_MEM_ALLOC_SIZE | CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE => {
            Info::size(HOST.max_allocation())
        }
        CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE | CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE => {
            Info::size(64 << 20)
        }
        CL_DEVICE_GLOBAL_MEM_CACHE_TYPE => Info::uint(CL_READ_WRITE_CACHE),
        CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE => Info::uint(64),
        CL_DEVICE_GLOBAL_MEM_CACHE_SIZE => Info::size(HOST.cache_bytes()),
        CL_DEVICE_LOCAL_MEM_TYPE => Info::uint(CL_GLOBAL),
        CL_DEVICE_LOCAL_MEM_SIZE => Info::size(LOCAL_MEMORY),
        CL_DEVICE_MEM_BASE_ADDR_ALIGN => Info::uint(8 * ALIGNMENT as cl_uint),
        CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE => Info::uint(ALIGNMENT as cl_uint),
        CL_DEVICE_HOST_UNIFIED_MEMORY | CL_DEVICE_IMAGE_SUPPORT => Info::bool(true),
        CL_DEVICE_ERROR_CORRECTION_SUPPORT => Info::bool(false),
        CL_DEVICE_SVM_CAPABILITIES => Info::ulong(SHARED_MEMORY),
        // 0 means the type's own alignment.
        CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT
        | CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT
        | CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT => Info::uint(0),
        CL_DEVICE_IMAGE2D_MAX_WIDTH | CL_DEVICE_IMAGE2D_MAX_HEIGHT => Info::size(MAX_IMAGE_2D),
        CL_DEVICE_IMAGE3D_MAX_WIDTH
        | CL_DEVICE_IMAGE3D_MAX_HEIGHT
        | CL_DEVICE_IMAGE3D_MAX_DEPTH => Info::size(MAX_IMAGE_3D),
        CL_DEVICE_IMAGE_MAX_BUFFER_SIZE => Info::size(MAX_IMAGE_BUFFER),
        CL_DEVICE_IMAGE_MAX_ARRAY_SIZE => Info::size(MAX_IMAGE_LAYERS),
        CL_DEVICE_IMAGE_PITCH_ALIGNMENT | CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT => Info::uint(1),
        _ => return None,
    })
}

fn execution(name: cl_device_info) -> Option<Info> {
    Some(match name {
        CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS => Info::uint(3),
        CL_DEVICE_MAX_WORK_GROUP_SIZE => Info::size(MAX_WORK_GROUP_SIZE),
        CL_DEVICE_MAX_WORK_ITEM_SIZES => Info::list(&[MAX_WORK_GROUP_SIZE; 3]),
        CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE => Info::size(HOST.lanes(4) as usize),
        CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT | CL_DEVICE_PREFERRED_INTEROP_USER_SYNC => {
            Info::bool(true)
        }
        // The runtime has no limits on arguments.
        CL_DEVICE_MAX_PARAMETER_SIZE => Info::size(4096),
        CL_DEVICE_MAX_CONSTANT_ARGS
        | CL_DEVICE_MAX_SAMPLERS
        | CL_DEVICE_MAX_READ_IMAGE_ARGS
        | CL_DEVICE_MAX_WRITE_IMAGE_ARGS
        | CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS => Info::uint(128),
        CL_DEVICE_EXECUTION_CAPABILITIES => Info::ulong(CL_EXEC_KERNEL | CL_EXEC_NATIVE_KERNEL),
        CL_DEVICE_QUEUE_ON_HOST_PROPERTIES => Info::ulong(QUEUE_PROPERTIES),
        CL_DEVICE_PROFILING_TIMER_RESOLUTION => Info::size(1),
        CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES | CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES => {
            Info::ulong(0)
        }
        CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE
        | CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE
        | CL_DEVICE_MAX_ON_DEVICE_QUEUES
        | CL_DEVICE_MAX_ON_DEVICE_EVENTS
        | CL_DEVICE_PIPE_SUPPORT
        | CL_DEVICE_MAX_PIPE_ARGS
        | CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS
        | CL_DEVICE_PIPE_MAX_PACKET_SIZE => Info::uint(0),
        _ => return None,
    })
}
