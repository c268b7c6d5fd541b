//! Link plans, cuts and signatures. Each struct starts with the fields that C sees, and owns what they point to.

use std::ffi::{c_char, c_int, c_uint};

use clbuiltins::{LinkPlan, link_plan};

use crate::boundary::{Result, Strings, attempt, free, options, text, to_c};
use crate::descriptors::{Descriptor, value_of};

/// C's `clbuiltins_plan`.
#[repr(C)]
pub struct Plan {
    selector: c_int,
    code_object_version: c_uint,
    triple: *const c_char,
    cpu: *const c_char,
    features: *const c_char,
    module_count: usize,
    modules: *const Descriptor,
    module_names: *const *const c_char,
    clang_args: *const *const c_char,
    clang_prelude: *const c_char,
    selector_name: *const c_char,
    plan: LinkPlan,
    owner: (Vec<Descriptor>, [Strings; 4]),
}

/// C's `clbuiltins_cut`.
#[repr(C)]
pub struct Cut {
    bitcode: Descriptor,
    undefined: *const *const c_char,
    owner: (Vec<u8>, Strings),
}

/// C's `clbuiltins_signature`.
#[repr(C)]
pub struct Signature {
    symbol: *const c_char,
    text: *const c_char,
    owner: Strings,
}

/// # Safety
/// `plan` is null or live for `'a`.
pub unsafe fn link_plan_of<'a>(plan: *const Plan) -> Result<&'a LinkPlan> {
    // SAFETY: as for this function.
    Ok(&unsafe { plan.as_ref() }.ok_or("the plan is NULL")?.plan)
}

/// Plans the link for a target; null on failure.
///
/// # Safety
/// `target` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn clbuiltins_plan_new(
    target: *const c_char,
    mask: c_uint,
    code_object_version: c_uint,
) -> *mut Plan {
    to_c(attempt(|| {
        // SAFETY: as for this function.
        let target = unsafe { text(target, "the target") }?.parse()?;
        let plan = link_plan(target, &options(mask, code_object_version)?)?;
        let modules: Vec<Descriptor> =
            plan.modules.iter().map(|module| module.bytes.into()).collect();
        let machine =
            Strings::new([plan.triple, plan.cpu, &plan.features.join(","), plan.selector.name()])?;
        let names = Strings::new(plan.modules.iter().map(|module| module.name))?;
        let clang_args = Strings::new(plan.clang_args())?;
        let prelude = Strings::new([plan.clang_prelude()])?;
        Ok(Plan {
            selector: value_of(plan.selector),
            code_object_version: plan.code_object_version.map_or(0, |version| version as c_uint),
            triple: machine.list[0],
            cpu: machine.list[1],
            features: machine.list[2],
            module_count: modules.len(),
            modules: modules.as_ptr(),
            module_names: names.list.as_ptr(),
            clang_args: clang_args.list.as_ptr(),
            clang_prelude: prelude.list[0],
            selector_name: machine.list[3],
            plan,
            owner: (modules, [machine, names, clang_args, prelude]),
        })
    }))
}

/// Frees a plan.
///
/// # Safety
/// `plan` is null or from [`clbuiltins_plan_new`], and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn clbuiltins_plan_free(plan: *mut Plan) {
    // SAFETY: as for this function.
    unsafe { free(plan) }
}

/// Cuts a plan's modules down to some symbols; null on failure.
///
/// # Safety
/// `plan` is null or live. `symbols` is null or has `count` entries, each null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn clbuiltins_cut_new(
    plan: *const Plan,
    symbols: *const *const c_char,
    count: usize,
) -> *mut Cut {
    to_c(attempt(|| {
        if plan.is_null() || (symbols.is_null() && count != 0) {
            return Err("the plan or the list of symbols is NULL".into());
        }
        // SAFETY: as for this function.
        let names = (0..count).map(|index| unsafe { text(*symbols.add(index), "a symbol") });
        let names = names.collect::<Result<Vec<_>>>()?;
        // SAFETY: as for this function.
        let cut = unsafe { &(*plan).plan }.cut(names);
        let undefined = Strings::new(cut.undefined)?;
        Ok(Cut {
            bitcode: cut.bitcode.as_slice().into(),
            undefined: undefined.list.as_ptr(),
            owner: (cut.bitcode, undefined),
        })
    }))
}

/// Frees a cut.
///
/// # Safety
/// `cut` is null or from [`clbuiltins_cut_new`], and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn clbuiltins_cut_free(cut: *mut Cut) {
    // SAFETY: as for this function.
    unsafe { free(cut) }
}

/// Reads a signature and mangles it for a plan's target; null on failure.
///
/// # Safety
/// `plan` is null or live. `signature` is null or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn clbuiltins_signature_new(
    plan: *const Plan,
    signature: *const c_char,
) -> *mut Signature {
    to_c(attempt(|| {
        // SAFETY: as for this function.
        let (plan, signature) = unsafe { (link_plan_of(plan)?, text(signature, "the signature")?) };
        let signature: clbuiltins::Signature = signature.parse()?;
        let owner = Strings::new([signature.mangle(plan.selector), signature.to_string()])?;
        Ok(Signature { symbol: owner.list[0], text: owner.list[1], owner })
    }))
}

/// Frees a signature.
///
/// # Safety
/// `signature` is null or from [`clbuiltins_signature_new`], and is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn clbuiltins_signature_free(signature: *mut Signature) {
    // SAFETY: as for this function.
    unsafe { free(signature) }
}
