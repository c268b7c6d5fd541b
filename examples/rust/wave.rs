//! A GPU kernel in Rust. rustc turns its math into LLVM's intrinsics and C's names, which `clbc` binds.

#![no_std]
#![feature(abi_gpu_kernel, core_intrinsics)]
#![allow(internal_features)]

use core::intrinsics::{expf64, powf64, sinf64};

unsafe extern "C" {
    safe fn erf(x: f64) -> f64;
    #[link_name = "_Z13get_global_idj"]
    safe fn get_global_id(dimension: u32) -> usize;
}

/// # Safety
/// `values` has an element for each work-item.
#[unsafe(no_mangle)]
pub unsafe extern "gpu-kernel" fn wave(values: *mut f64) {
    // SAFETY: as for this function.
    let x = unsafe { &mut *values.add(get_global_id(0)) };
    *x = expf64(-*x) * sinf64(10.0 * *x) + powf64(*x, 1.5) + erf(*x) + *x % 0.75;
}
