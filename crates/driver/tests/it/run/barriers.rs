//! Local memory, barriers and atomics.

use clbc::run::{Arg, Buffer, NdRange, Vectorize};

use super::{BOTH, kernel, launch, program, results};
use crate::support::assert_says;

/// Runs a kernel whose parameters are an `int` buffer holding 0, 1, 2, ... and maybe local memory, in both ways.
fn check(source: &str, range: &NdRange, local: Option<usize>, expected: &[i32]) {
    for vectorize in BOTH {
        let mut data = Buffer::from_slice(&(0..expected.len() as i32).collect::<Vec<_>>());
        let mut arguments: Vec<Arg> =
            [Arg::Buffer(&mut data)].into_iter().chain(local.map(Arg::Local)).collect();
        launch(&kernel(source, vectorize), range, &mut arguments).unwrap();
        assert_eq!(data.as_slice::<i32>(), expected, "{vectorize}");
    }
}

#[test]
fn each_of_many_groups_reduces_in_its_own_local_argument() {
    let source = "kernel void k(global int *restrict data, local int *restrict sums) {
        int id = get_local_id(0);
        sums[id] = data[get_global_id(0)];
        for (int half_size = get_local_size(0) / 2; half_size > 0; half_size /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            if (id < half_size) sums[id] += sums[id + half_size];
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        data[get_global_id(0)] = sums[0];
    }";
    for size in [1, 4, 256] {
        let expected: Vec<i32> =
            (0..1 << 18).map(|id| (id / size * size) * size + size * (size - 1) / 2).collect();
        check(
            source,
            &NdRange::new(&[1 << 18]).local(&[size as usize]),
            Some(4 * size as usize),
            &expected,
        );
    }
}

#[test]
fn local_variables_and_arguments_do_not_overlap_and_helpers_may_hold_barriers() {
    let source = "__attribute__((noinline)) int across(local int (*tile)[6], int value) {
        tile[get_local_id(1)][get_local_id(0)] = value;
        barrier(CLK_LOCAL_MEM_FENCE);
        value = tile[get_local_id(0)][get_local_id(1)];
        barrier(CLK_LOCAL_MEM_FENCE);
        return value;
    }
    kernel void k(global int *data, local char *bytes) {
        local int tile[6][6];
        local long16 wide;
        int id = get_global_id(1) * 6 + get_global_id(0);
        bytes[id] = id;
        if (id == 35) wide.sf = (ulong)&wide % 128 + 1000;
        int flipped = across(tile, data[id]);
        data[id] = across(tile, flipped * 2) + flipped + wide.sf + bytes[35 - id] + tile[1][0];
    }";
    let expected: Vec<i32> =
        (0..36).map(|id| 2 * id + (id % 6 * 6 + id / 6) + 1000 + (35 - id) + 2).collect();
    check(source, &NdRange::new(&[6, 6]).local(&[6, 6]), Some(36), &expected);
}

#[test]
fn private_arrays_vectors_and_truth_values_survive_a_barrier() {
    let source = "kernel void k(global int *data) {
        int id = get_global_id(0), own[5];
        for (int i = 0; i < 5; i++) own[(id + i) % 5] = id + i;
        float3 v = (float3)(1, 2, 3) * data[id];
        bool odd = data[id] & 1;
        barrier(CLK_GLOBAL_MEM_FENCE);
        int other = data[id ^ 1];
        barrier(CLK_GLOBAL_MEM_FENCE);
        data[id] = own[id % 5] + (int)(odd ? v.z : v.y) + other;
    }";
    let expected: Vec<i32> = (0..60).map(|id| id + id * (2 + id % 2) + (id ^ 1)).collect();
    check(source, &NdRange::new(&[60]).local(&[20]), None, &expected);
}

#[test]
fn work_items_that_return_before_a_barrier_stay_gone() {
    let source = "kernel void k(global int *data) {
        local int first;
        int id = get_global_id(0), value = data[id];
        if (value >= 21) return;
        if (get_local_id(0) == 0) first = value;
        barrier(CLK_LOCAL_MEM_FENCE);
        data[id] = -first - value;
    }";
    let expected: Vec<i32> =
        (0..48).map(|id| if id < 21 { -(id / 16 * 16) - id } else { id }).collect();
    check(source, &NdRange::new(&[48]).local(&[16]), None, &expected);
}

#[test]
fn asynchronous_copies_move_a_whole_group() {
    let source = "kernel void k(global int *data, local int *tile) {
        event_t event = async_work_group_copy(tile, data + get_group_id(0) * 12, 12, 0);
        wait_group_events(1, &event);
        data[get_global_id(0)] = tile[11 - get_local_id(0)];
    }";
    let expected: Vec<i32> = (0..36).map(|id| id / 12 * 12 + 11 - id % 12).collect();
    check(source, &NdRange::new(&[36]).local(&[12]), Some(48), &expected);
}

#[test]
fn atomics_count_every_work_item_of_every_thread() {
    let source = "kernel void k(global int *counts, global int *tickets) {
        local int bins[4];
        if (get_local_id(0) < 4) bins[get_local_id(0)] = 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        atomic_inc(&bins[get_global_id(0) % 4]);
        tickets[atomic_inc(&counts[4])] = 1;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (get_local_id(0) < 4) atomic_add(&counts[get_local_id(0)], bins[get_local_id(0)]);
    }";
    for vectorize in BOTH {
        let (mut counts, mut tickets) =
            (Buffer::zeroed(20).unwrap(), Buffer::zeroed(4 << 20).unwrap());
        let arguments = &mut [Arg::Buffer(&mut counts), Arg::Buffer(&mut tickets)];
        launch(&kernel(source, vectorize), &NdRange::new(&[1 << 20]), arguments).unwrap();
        assert_eq!(counts.as_slice::<i32>(), [1 << 18, 1 << 18, 1 << 18, 1 << 18, 1 << 20]);
        assert!(tickets.as_slice::<i32>().iter().all(|&ticket| ticket == 1));
    }
}

#[test]
fn a_spin_lock_keeps_work_items_out_of_lanes() {
    let source = "kernel void k(volatile global int *state) {
        while (atomic_cmpxchg(state, 0, 1)) {}
        state[1]++;
        atomic_xchg(state, 0);
    }";
    let mut state = Buffer::zeroed(8).unwrap();
    let report = launch(
        &kernel(source, Vectorize::Always),
        &NdRange::new(&[4096]),
        &mut [Arg::Buffer(&mut state)],
    )
    .unwrap();
    assert_eq!((report.lanes, state.as_slice::<i32>()), (1, &[0, 4096][..]));
}

#[test]
fn a_lock_in_functions_that_stay_calls_does_too() {
    let source = "__attribute__((noinline)) void lock(volatile global int *state) { while (atomic_cmpxchg(state, 0, 1)) {} }
    kernel void k(global int *state) { lock(state); state[1]++; atomic_xchg(state, 0); }";
    assert_eq!(results(source, "", &NdRange::new(&[4096]), 2), [0, 4096]);
}

#[test]
fn kernels_share_program_scope_variables() {
    let source = "global int count = 5; global int *global where = &count;
        kernel void add() { atomic_inc(where); }
        kernel void get(global int *out) { *out = count; }";
    let (program, mut out) =
        (program(source, "-cl-std=CL2.0", Vectorize::Auto), Buffer::zeroed(4).unwrap());
    for size in [64, 3] {
        launch(&program.kernel("add").unwrap(), &NdRange::new(&[size]), &mut []).unwrap();
    }
    launch(&program.kernel("get").unwrap(), &NdRange::new(&[1]), &mut [Arg::Buffer(&mut out)])
        .unwrap();
    assert_eq!(out.as_slice::<i32>(), [72]);
}

#[test]
fn a_loop_may_hold_many_barriers_and_skip_some() {
    const STEPS: i32 = 40;
    let step = |step: i32| {
        format!(
            "if ({step} % 7 || round & 1) {{
                tile[id] = value + shared; barrier(CLK_LOCAL_MEM_FENCE);
                value = tile[(id + {step}) % 12] % 1000; shared += tile[0] % 10; barrier(CLK_LOCAL_MEM_FENCE);
            }}"
        )
    };
    let source = format!(
        "kernel void k(global int *data, local int *tile) {{
            int id = get_local_id(0), value = data[id], shared = 0;
            for (int round = 0; round < get_local_size(0) / 4; round++) {{ {} }}
            data[id] = value + shared;
        }}",
        (0..STEPS).map(step).collect::<String>()
    );
    let (mut values, mut shared): (Vec<i32>, _) = ((0..12).collect(), 0);
    for round in 0..3 {
        for step in (0..STEPS).filter(|step| step % 7 != 0 || round == 1) {
            let tile: Vec<i32> = values.iter().map(|value| value + shared).collect();
            values = (0..12).map(|id| tile[(id + step as usize) % 12] % 1000).collect();
            shared += tile[0] % 10;
        }
    }
    let expected: Vec<i32> = values.iter().map(|value| value + shared).collect();
    check(&source, &NdRange::new(&[12]).local(&[12]), Some(48), &expected);
}

#[test]
fn a_barrier_orders_accesses_of_different_types() {
    let source = "kernel void k(global long *out) {
        local float cell[16];
        long sum = 0;
        for (int round = 0; round < get_local_size(0); round++) {
            cell[get_local_id(0)] = round;
            barrier(CLK_LOCAL_MEM_FENCE);
            sum += ((local int *)cell)[3] >> 20;
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        out[get_global_id(0)] = sum;
    }";
    let sum = (0..16).map(|round| (round as f32).to_bits() as i32 >> 20).sum();
    assert_eq!(results(source, "", &NdRange::new(&[16]).local(&[16]), 32), [sum, 0].repeat(16));
}

/// The outcomes of a kernel's `body` in two groups of 16 x 2, in both ways: whether a barrier was missed, or the error.
fn outcomes(body: &str) -> [Result<bool, String>; 2] {
    let source = format!(
        "kernel void k(global int *out) {{
            local int t[32];
            int id = get_local_id(1) * 16 + get_local_id(0), group = get_group_id(0);
            out += 32 * group;
            t[id] = id;
            #define WAIT barrier(CLK_LOCAL_MEM_FENCE)
            {body}
        }}"
    );
    BOTH.map(|vectorize| {
        let (range, mut out) =
            (NdRange::new(&[32, 2]).local(&[16, 2]), Buffer::zeroed(256).unwrap());
        let report = launch(&kernel(&source, vectorize), &range, &mut [Arg::Buffer(&mut out)]);
        report.map(|report| report.missed_barrier).map_err(|error| error.to_string())
    })
}

#[test]
fn work_items_that_part_ways_at_a_barrier_are_an_error() {
    let cases = [
        (
            "if (id + 32 * group < 49) { t[id] = 1; WAIT; out[id] = t[0]; } else { WAIT; out[id] = 2; }",
            "work-items [0, 0, 0] and [1, 1, 0] of work-group [1, 0, 0] wait at different barriers",
        ),
        ("if (id < 5) WAIT; out[id] = t[1]; WAIT; out[id] += t[2];", "different barriers"),
        (
            "if (id < 5 || group == 0) WAIT; out[id] = t[31 - id];",
            "work-item [5, 0, 0] of work-group [1, 0, 0] skips the barrier at which [0, 0, 0] waits",
        ),
        (
            "WAIT; for (int step = get_local_size(0); step; step /= 2) if (id < step) { t[id] += t[id + step]; WAIT; }
             out[id] = t[0];",
            "work-item [0, 1, 0] of work-group",
        ),
        (
            "WAIT; for (int step = 16; step; step /= 2) if (id < step) { t[id] += t[id + step]; WAIT; } out[id] = t[0];",
            "skips the barrier",
        ),
    ];
    for (body, cause) in cases {
        outcomes(body).into_iter().for_each(|outcome| assert_says(outcome.expect_err(body), cause));
    }
}

#[test]
fn a_return_before_a_barrier_is_only_reported() {
    let cases = [
        ("if (id > 20) { out[id] = t[id]; return; } WAIT; out[id] = t[0];", true),
        ("if (id < 20) { WAIT; out[id] = t[0]; }", true),
        (
            "for (int round = 0;; round++) { if (round == id) { out[id] = t[id]; return; } WAIT; t[id]++; }",
            true,
        ),
        ("if (out[id] == 1) WAIT; if (t[id] > 20) return; WAIT; out[id] = t[0];", true),
        ("if (out[id] == 0) WAIT; out[id] = t[0];", false),
        ("if (id + 32 * group >= 32) return; WAIT; out[id] = t[0];", false),
    ];
    for (body, missed) in cases {
        assert_eq!(outcomes(body), [Ok(missed), Ok(missed)], "{body}");
    }
}

#[test]
fn work_items_that_meet_at_a_barrier_in_different_rounds_keep_their_counters() {
    let source = "kernel void k(global int *out) {
        int id = get_local_id(0);
        for (int round = 0; round < get_local_size(0); round++) {
            if (round == id) barrier(CLK_GLOBAL_MEM_FENCE);
            out[id] += round;
        }
    }";
    assert_eq!(results(source, "", &NdRange::new(&[16]).local(&[16]), 16), [120; 16]);
}
