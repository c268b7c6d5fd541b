//! What a runtime needs to know to launch each kernel.

use std::collections::{HashMap, HashSet};

use clbc_llvm::sys::LLVMCallConv::{
    LLVMAMDGPUKERNELCallConv, LLVMPTXKernelCallConv, LLVMSPIRKERNELCallConv,
};
use clbuiltins::LinkPlan;

use crate::llvm::{Function, Module, Value};

/// A kernel's interface.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Kernel {
    /// Its name, which is also its symbol.
    pub name: String,
    /// Its arguments, in order.
    pub arguments: Vec<Argument>,
    /// `reqd_work_group_size`.
    pub required_work_group_size: Option<[u32; 3]>,
    /// `work_group_size_hint`.
    pub work_group_size_hint: Option<[u32; 3]>,
    /// `vec_type_hint`, in OpenCL's spelling: `float4`.
    pub vector_type_hint: Option<String>,
    /// The bytes of the `local` variables that it declares or reaches, without padding or `local` arguments.
    pub local_memory: u64,
}

/// One argument of a kernel. IR without clang's argument metadata leaves the names empty.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Argument {
    /// Its name in the source.
    pub name: String,
    /// Its type as written, without qualifiers: `real4*`.
    pub type_name: String,
    /// Its type with typedefs resolved: `float4*`.
    pub base_type: String,
    /// What it points to; [`AddressSpace::Private`] for a value.
    pub address_space: AddressSpace,
    /// For images and pipes.
    pub access: Option<Access>,
    /// The bytes that the caller passes.
    pub size: u64,
    /// The alignment of those bytes among the other arguments.
    pub alignment: u64,
    /// The alignment that the kernel assumes of what it points to; 1 for a value.
    pub pointee_alignment: u64,
    /// Whether it points to `const`.
    pub is_const: bool,
    /// Whether it is `restrict`.
    pub is_restrict: bool,
    /// Whether it points to `volatile`.
    pub is_volatile: bool,
}

/// OpenCL's address spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum AddressSpace {
    /// `private`.
    Private,
    /// `global`.
    Global,
    /// `constant`.
    Constant,
    /// `local`.
    Local,
}

/// What a kernel may do with an image or a pipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Access {
    /// `read_only`.
    ReadOnly,
    /// `write_only`.
    WriteOnly,
    /// `read_write`.
    ReadWrite,
}

/// The prefix of the plain function that clang gives each kernel's body, for other kernels to call.
pub(crate) const KERNEL_BODY_PREFIX: &str = "__clang_ocl_kern_imp_";

/// Every GPU's number for local memory.
const LOCAL: u32 = 3;

pub(crate) fn is_kernel(function: Function) -> bool {
    let conventions = [LLVMSPIRKERNELCallConv, LLVMAMDGPUKERNELCallConv, LLVMPTXKernelCallConv]
        .map(|one| one as u32);
    // Our own output for CPUs has lost the convention, and kept the metadata.
    let described = || {
        function.metadata("kernel_arg_addr_space").is_some()
            && !function.name().starts_with(KERNEL_BODY_PREFIX)
    };
    function.is_defined() && (conventions.contains(&function.convention()) || described())
}

pub(crate) fn describe_all(module: &Module, plan: &LinkPlan) -> Vec<Kernel> {
    let local_memory = local_memory(module, plan);
    let describe = |function: Function| Kernel {
        name: function.name(),
        arguments: arguments(module, function),
        required_work_group_size: sizes(function, "reqd_work_group_size"),
        work_group_size_hint: sizes(function, "work_group_size_hint"),
        vector_type_hint: vector_type_hint(module, function),
        local_memory: local_memory.get(&function.value()).copied().unwrap_or(0),
    };
    module.functions().into_iter().filter(|&function| is_kernel(function)).map(describe).collect()
}

fn sizes(kernel: Function, kind: &str) -> Option<[u32; 3]> {
    let sizes = kernel.metadata(kind)?.into_iter().map(|size| size.as_unsigned()?.try_into().ok());
    sizes.collect::<Option<Vec<u32>>>()?.try_into().ok()
}

/// The metadata is a value of the type, and whether the type is signed.
fn vector_type_hint(module: &Module, kernel: Function) -> Option<String> {
    let [sample, signed] = kernel.metadata("vec_type_hint")?[..] else { return None };
    let (hinted, element) = (sample.ty(), sample.ty().element());
    let length = if hinted.is_vector() { hinted.length().to_string() } else { String::new() };
    let is_integer = element.int_bits().is_some();
    let name = match (is_integer, module.size_of(element)) {
        (true, 1) => "char",
        (true, 2) => "short",
        (true, 4) => "int",
        (true, 8) => "long",
        (false, 2) => "half",
        (false, 4) => "float",
        (false, 8) => "double",
        _ => return None,
    };
    let sign = if is_integer && signed.as_unsigned()? == 0 { "u" } else { "" };
    Some(format!("{sign}{name}{length}"))
}

fn arguments(module: &Module, kernel: Function) -> Vec<Argument> {
    let column = |name| kernel.metadata(&format!("kernel_arg_{name}")).unwrap_or_default();
    let [names, types, base_types, spaces, accesses, qualifiers] =
        ["name", "type", "base_type", "addr_space", "access_qual", "type_qual"].map(column);
    let describe = |(index, passed): (usize, crate::llvm::Type)| {
        let text = |column: &[Value]| {
            column.get(index).and_then(|entry| entry.as_text()).unwrap_or_default()
        };
        let qualifiers = text(&qualifiers);
        // The metadata numbers address spaces as SPIR does; GPUs differ from that only in `constant`.
        let space = spaces
            .get(index)
            .and_then(|space| space.as_unsigned())
            .or(passed.address_space().map(|space| space.max(1).into()));
        let (stated, natural) = (kernel.stated_alignment(index), module.align_of(passed) as u64);
        let (alignment, pointee_alignment) = match passed.address_space() {
            Some(_) => (natural, stated.unwrap_or(1)),
            None => (stated.unwrap_or(natural), 1),
        };
        Argument {
            name: text(&names),
            type_name: text(&types),
            base_type: opencl_spelling(&text(&base_types)),
            address_space: match space {
                Some(1) => AddressSpace::Global,
                Some(2 | 4) => AddressSpace::Constant,
                Some(3) => AddressSpace::Local,
                _ => AddressSpace::Private,
            },
            access: match text(&accesses).as_str() {
                "read_only" => Some(Access::ReadOnly),
                "write_only" => Some(Access::WriteOnly),
                "read_write" => Some(Access::ReadWrite),
                _ => None,
            },
            size: module.size_of(passed) as u64,
            alignment,
            pointee_alignment,
            is_const: qualifiers.contains("const"),
            is_restrict: qualifiers.contains("restrict"),
            is_volatile: qualifiers.contains("volatile"),
        }
    };
    kernel.passed_types().into_iter().enumerate().map(describe).collect()
}

/// clang writes `float4` as `float __attribute__((ext_vector_type(4)))`.
fn opencl_spelling(base_type: &str) -> String {
    base_type.replace(" __attribute__((ext_vector_type(", "").replace(")))", "")
}

/// Adds each local variable's size to every function from which it can be reached.
pub(crate) fn local_memory<'m>(module: &'m Module, plan: &LinkPlan) -> HashMap<Value<'m>, u64> {
    let is_local = |variable: &Value| match plan.gpu {
        Some(_) => variable.ty().address_space() == Some(LOCAL),
        // CPUs have one address space, and only local variables start out undefined.
        None => variable.initializer().is_some_and(Value::is_undefined),
    };
    let mut totals = HashMap::new();
    for variable in module.variables().into_iter().filter(is_local) {
        let size = module.size_of(variable.content_type()) as u64;
        let (mut pending, mut seen) = (vec![variable], HashSet::new());
        while let Some(value) = pending.pop() {
            let holder =
                |user: Value<'m>| user.opcode().map_or(user, |_| user.block().function().value());
            let holders = value.users().into_iter().map(holder);
            pending.extend(holders.filter(|&holder| seen.insert(holder)));
        }
        for holder in seen {
            let total: &mut u64 = totals.entry(holder).or_default();
            *total = total.saturating_add(size);
        }
    }
    totals
}
