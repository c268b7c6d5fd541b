//! The tiles that kernels get, and the kinds of code that make them slow.

use clbc::run::{Arg, Buffer, NdRange, Settings, Tile, Vectorize};
use clbuiltins::LibrarySelector;

use super::{launch, program_with};

const ELEMENTS: usize = 1 << 17;

/// What became of a launch.
struct Outcome {
    tile: String,
    lanes: usize,
    /// The accesses that go lane by lane.
    gathers: usize,
    ir: String,
}

/// Launches a body that has the parameters `(out, in, n = 64)`, and compares it with work-items that run one at a time.
fn outcome(body: &str, global: &[usize], local: &[usize]) -> Outcome {
    let source = format!(
        "kernel void k(global float *out, global const float *in, int n) {{
            int i = get_global_id(0), j = get_global_id(1), x = get_local_id(0); {body} }}"
    );
    let (range, n) = (NdRange::new(global).local(local), 64);
    let inputs: Vec<f32> = (0..ELEMENTS).map(|index| (index * 37 % 101) as f32).collect();
    let [(alone, _), (together, outcome)] = [Vectorize::Never, Vectorize::Auto].map(|vectorize| {
        let settings = Settings { vectorize, ..Settings::default() };
        let kernel = program_with(&source, "-w", settings).kernel("k").unwrap();
        let [mut out, mut input] = [(); 2].map(|()| Buffer::from_slice(&inputs));
        let arguments = &mut [Arg::Buffer(&mut out), Arg::Buffer(&mut input), Arg::value(&n)];
        let lanes = launch(&kernel, &range, arguments).unwrap().lanes;
        let (ir, reasons) = (kernel.ir(&range, arguments), kernel.explain(&range, arguments));
        let chosen = reasons.unwrap().lines().find(|line| line.ends_with("chosen")).map(|line| {
            let cells: Vec<&str> = line.split_whitespace().collect();
            Outcome {
                tile: cells[0].into(),
                lanes,
                gathers: cells[3].parse().unwrap(),
                ir: ir.unwrap(),
            }
        });
        (out, chosen)
    });
    assert!(alone.as_slice::<u32>() == together.as_slice::<u32>(), "{body}");
    assert!(alone.as_slice::<f32>() != inputs, "{body}");
    outcome.unwrap()
}

fn host_lanes() -> usize {
    LibrarySelector::host().unwrap().vector_bits() as usize / 32
}

#[test]
fn lanes_follow_the_axis_along_which_memory_is_consecutive() {
    let found = outcome("out[i * n + j] -= 0.5f * in[j];", &[64, 64], &[8, 8]);
    assert!(found.tile.starts_with(&format!("{}y", host_lanes())), "{}", found.tile);
    assert_eq!(found.gathers, 0);
}

#[test]
fn narrow_groups_fill_their_registers_from_other_axes() {
    let body = "local float t[4][4][4]; int y = get_local_id(1), z = get_local_id(2);
        t[z][y][x] = in[i + 4 * y + 16 * z]; barrier(CLK_LOCAL_MEM_FENCE);
        out[i + 4 * y + 16 * z] = sqrt(t[3 - z][y][x]) / 3;";
    assert!(outcome(body, &[4, 4, 4], &[4, 4, 4]).lanes >= host_lanes());
    let column =
        "local float t[256]; t[j] = in[j]; barrier(CLK_LOCAL_MEM_FENCE); out[j] = t[255 - j] * 2;";
    assert!(outcome(column, &[1, 256], &[1, 256]).lanes >= host_lanes());
}

#[test]
fn common_kinds_of_index_need_no_gather() {
    for body in [
        "out[i] = in[2 * i] * in[2 * i + 1];",
        "out[i] = in[max(i - 1, 0)] + in[min(i + 1, n * 9)];",
        "out[i] = in[i / n * 70 + i % n];",
        "out[i] = in[(i >> n / 16) * 99 + (i & (n - 1))];",
        "float v[32];
        for (int k = 0; k < n / 2; k++) v[k] = in[k * 1024 + i];
        for (int k = 1; k < n / 2; k++) v[k] += v[k - 1] - v[n / 2 - k];
        out[i] = v[n / 4];",
        "local float t[64]; float s = 0; in += i;
        for (int k = 0; k < n; k++, in += 1030) {
            t[x] = k; barrier(CLK_LOCAL_MEM_FENCE);
            s += t[5] * in[0] + t[6] * in[9]; barrier(CLK_LOCAL_MEM_FENCE);
        }
        out[i] = s;",
    ] {
        let found = outcome(body, &[1024], &[64]);
        assert!(found.lanes >= host_lanes() && found.gathers == 0, "{}: {body}", found.tile);
    }
}

#[test]
fn a_sum_in_one_buffer_stays_in_registers_while_other_memory_is_read() {
    let body = "local float t[64]; t[x] = in[i]; barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < n; k++) out[i] += t[k] + in[k];";
    let ir = outcome(body, &[1024], &[64]).ir;
    let summing: Vec<&str> = ir.split("\n\n").filter(|block| block.contains("fadd")).collect();
    assert!(!summing.is_empty() && summing.iter().all(|block| !block.contains("store")), "{ir}");
}

#[test]
fn a_kernel_without_lanes_gets_llvms_vectorizers() {
    let body = "for (int k = i * n; k < i * n + n; k++) out[k] = in[k] * 2 + 1;";
    let found = outcome(body, &[64], &[1]);
    assert!(found.lanes == 1 && found.ir.contains("store <"), "{}", found.ir);
    let body = "float8 v = vload8(i, in), w; w.s0 = v.s0 * 2; w.s1 = v.s1 * 3; w.s2 = v.s2 * 4; w.s3 = v.s3 * 5;
        w.s4 = v.s4 * 6; w.s5 = v.s5 * 7; w.s6 = v.s6 * 8; w.s7 = v.s7 * 9; vstore8(w, i, out);";
    let found = outcome(body, &[1024], &[64]);
    assert!(found.lanes == 1 && found.ir.contains("fmul <"), "{}", found.ir);
}

#[test]
fn code_for_separate_buffers_does_not_serve_the_same_one_twice() {
    let source = "kernel void k(global int *a, global int *b, int stride) {
        int i = get_global_id(0) * stride; a[i] = 1; b[i] = 2; a[i] += 10; }";
    let kernel = program_with(source, "", Settings::default()).kernel("k").unwrap();
    for (other, stride, expected) in [(128, 1, 11), (0, 1, 12), (128, 2, 11), (0, 2, 12)] {
        let mut memory = Buffer::zeroed(4 * 256).unwrap();
        let start = memory.as_mut_ptr();
        let [a, b] = [0, other].map(|at| {
            Arg::Memory(std::ptr::slice_from_raw_parts_mut(start.wrapping_add(4 * at), 4 * 128))
        });
        launch(&kernel, &NdRange::new(&[64]), &mut [a, b, Arg::value(&stride)]).unwrap();
        let written = memory.as_slice::<i32>().iter().step_by(stride as usize).take(64);
        assert!(written.copied().eq([expected; 64]), "{other}, {stride}");
    }
}

#[test]
fn every_value_of_a_flag_gets_its_own_result() {
    let source = "kernel void k(global int *out, int a, long b, int c) { *out = (a == 0) + 2 * (b == 1) + 4 * (c != 0); }";
    let kernel = program_with(source, "", Settings::default()).kernel("k").unwrap();
    for number in (0..27).chain(0..27) {
        let (a, b, c) =
            (number % 3, [0, 1, 1 + (1_i64 << 32)][number as usize / 3 % 3], number / 9);
        let mut out = Buffer::zeroed(4).unwrap();
        let arguments =
            &mut [Arg::Buffer(&mut out), Arg::value(&a), Arg::value(&b), Arg::value(&c)];
        launch(&kernel, &NdRange::new(&[1]), arguments).unwrap();
        assert_eq!(
            out.as_slice::<i32>(),
            [i32::from(a == 0) + 2 * i32::from(b == 1) + 4 * i32::from(c != 0)]
        );
    }
}

#[test]
fn the_way_that_a_flag_rules_out_does_not_count() {
    let source = "kernel void k(global float *out, global float *in, int n, int rotated) {
        int i = get_global_id(0);
        for (int k = 0; k < n; k++) out[i] += rotated ? in[i * n + k] : in[k * n + i]; }";
    let kernel = program_with(source, "", Settings::default()).kernel("k").unwrap();
    let [mut out, mut input] = [(); 2].map(|()| Buffer::zeroed(4 * ELEMENTS).unwrap());
    let arguments =
        &mut [Arg::Buffer(&mut out), Arg::Buffer(&mut input), Arg::value(&64), Arg::value(&0)];
    let reasons = kernel.explain(&NdRange::new(&[64]), arguments).unwrap();
    let chosen = reasons.lines().find(|line| line.ends_with("chosen")).unwrap();
    assert!(!chosen.starts_with("1x") && chosen.ends_with(" 0  chosen"), "{reasons}");
}

#[test]
fn tiles_are_read_as_they_are_printed() {
    for (text, printed) in
        [("16x", "16x"), (" 8X, 2Y ", "8x,2y"), ("4z,1y", "4z"), ("1x,4x", "1x,4x")]
    {
        assert_eq!(text.parse::<Tile>().unwrap().to_string(), printed);
    }
    for text in ["", "x", "16", "3x", "0x", "8w", "8x,", "8x,2y,2z", "32x", "16x,8y", "é"] {
        assert!(text.parse::<Tile>().unwrap_err().starts_with("a tile "), "{text}");
    }
}
