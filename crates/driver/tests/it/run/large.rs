//! Kernels that inlining would make huge.

use std::fmt::Write;

use clbc::run::NdRange;

use super::results;

/// `f0` as given, and `f1` to `f{depth}`, each of which calls the one before twice.
fn doubling(parameters: &str, arguments: &str, f0: &str, depth: u32) -> String {
    let mut source = format!("void f0({parameters}) {{ {f0} }}\n");
    for level in 0..depth {
        let call = format!("f{level}({arguments});");
        writeln!(source, "void f{}({parameters}) {{ {call} {call} }}", level + 1).unwrap();
    }
    source
}

/// 2^20 copies would not fit in memory.
#[test]
fn calls_that_stay_reach_every_kind_of_memory() {
    let f0 = "own[*out & 3] += fmax(*shared, 0.0f); ++*out;";
    let source =
        doubling("global int *out, local float *shared, int *own", "out, shared, own", f0, 20)
            + "kernel void k(global int *out) {
            local float shared[4];
            int own[4] = {0}, id = get_local_id(0);
            shared[3 - id] = id;
            barrier(CLK_LOCAL_MEM_FENCE);
            f20(out + id, shared + id, own);
            barrier(CLK_LOCAL_MEM_FENCE);
            out[id] += own[id];
        }";
    let expected = [3, 2, 1, 0].map(|share| (1 << 20) + (share << 18));
    assert_eq!(results(&source, "", &NdRange::new(&[4]).local(&[4]), 4), expected);
}

#[test]
fn functions_that_need_the_work_item_are_inlined_in_steps() {
    let f0 = "int a = get_global_id(0), b = a + 1, c = a / (b - a), d = c - a; *sum += c + d;";
    let source = doubling("int *sum", "sum", f0, 11)
        + "kernel void k(global int *out) { int sum = 0; f11(&sum); out[get_global_id(0)] = sum; }";
    let expected: Vec<i32> = (0..37).map(|id| id << 11).collect();
    assert_eq!(results(&source, "", &NdRange::new(&[37]), 37), expected);
}
