//! Kernels that are huge, or that inlining would make so.

use std::fmt::Write;

use clbc::run::{Arg, Buffer, NdRange, Vectorize};

use super::{kernel, results};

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

/// The IR of a kernel that takes one buffer.
fn ir(source: &str) -> String {
    let mut out = Buffer::zeroed(256).unwrap();
    kernel(source, Vectorize::Auto).ir(&NdRange::new(&[64]), &mut [Arg::Buffer(&mut out)]).unwrap()
}

#[test]
fn noinline_is_honoured() {
    let source = format!(
        "__attribute__((noinline)) int step_of(int v) {{ return v % 2 ? 3 * v + 1 : v / 2; }}
        kernel void k(global int *out) {{ int v = get_global_id(0); {} out[get_global_id(0)] = v; }}",
        "v = step_of(v);".repeat(200)
    );
    let step = |v: i32, _| if v % 2 == 1 { 3 * v + 1 } else { v / 2 };
    let expected: Vec<i32> = (0..64).map(|id| (0..200).fold(id, step)).collect();
    assert_eq!(results(&source, "", &NdRange::new(&[64]), 64), expected);
    assert!(ir(&source).matches("@step_of(").count() > 200);
}

#[test]
fn huge_kernels_are_cut_into_pieces() {
    type Model = fn(i32) -> i32;
    let returns = |count: i32| -> String {
        let statement = |k| {
            format!("if (out[i] + i * 31 == {k}) {{ out[i] = v; return; }} v += {k}; out[64] = 0;")
        };
        (0..count).map(statement).collect()
    };
    let cases: String =
        (0..2000).map(|k| format!("case {k}: v = out[64 + {k} % 5] + {k} * i; break;")).collect();
    let sums: String =
        (0..10_000).map(|k| format!("v = (v ^ out[64 + {k} % 5]) + i; out[i] = v;")).collect();
    let kernels: [(String, Model); 4] = [
        (returns(1000), |i| (0..1000.min(i * 31)).sum()),
        (returns(2000), |i| (0..i * 31).sum()),
        (format!("switch (i * 31) {{ {cases} }}"), |i| i * 31 * i),
        (sums, |i| 10_000 * i),
    ];
    for (body, model) in kernels {
        let source = format!(
            "kernel void k(global int *out) {{ int i = get_global_id(0), v = 0; {body} out[i] = v; }}"
        );
        let expected: Vec<i32> = (0..64).map(model).collect();
        assert_eq!(results(&source, "", &NdRange::new(&[64]), 70)[..64], expected, "{:.80}", body);
        assert!(ir(&source).matches("define ").count() > 2, "{:.80}", body);
    }
}
