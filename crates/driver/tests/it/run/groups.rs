//! What OpenCL C 2.0 added to work-groups: non-uniform ranges, collectives, sub-groups and generic pointers.

use clbc::run::{Arg, Buffer, NdRange, RunError, Vectorize};

use super::{launch, program, results};

const CL3: &str = "-cl-std=CL3.0";

#[test]
fn the_last_groups_of_a_range_may_be_smaller() {
    let source = "kernel void k(global int *o) {
        local int ids[17 * 3 * 2];
        size_t id = get_local_linear_id(), size = get_local_size(0) * get_local_size(1) * get_local_size(2);
        ids[id] = id;
        barrier(CLK_LOCAL_MEM_FENCE);
        o += 13 * get_global_linear_id();
        *o++ = ids[size - 1 - id];
        for (int d = 0; d < 3; d++) {
            *o++ = get_local_size(d);
            *o++ = get_enqueued_local_size(d);
            *o++ = get_num_groups(d);
            *o++ = get_global_id(d);
        }
    }";
    for (global, local) in
        [([37, 4, 3], [16, 3, 2]), ([5, 6, 1], [17, 3, 2]), ([34, 7, 2], [17, 3, 2])]
    {
        let mut expected = Vec::new();
        for index in 0..global.iter().product() {
            let place: [usize; 3] =
                [index % global[0], index / global[0] % global[1], index / global[0] / global[1]];
            let size = [0, 1, 2].map(|d| local[d].min(global[d] - place[d] / local[d] * local[d]));
            let [x, y, z] = [0, 1, 2].map(|d| place[d] % local[d]);
            expected.push(size.iter().product::<usize>() - 1 - (x + size[0] * (y + size[1] * z)));
            expected.extend(
                (0..3)
                    .flat_map(|d| [size[d], local[d], global[d].div_ceil(local[d]), place[d] + 5]),
            );
        }
        let expected: Vec<i32> = expected.into_iter().map(|number| number as i32).collect();
        let range = NdRange::new(&global).local(&local).offset(&[5; 3]);
        assert_eq!(results(source, CL3, &range, expected.len()), expected, "{global:?}");
    }
}

#[test]
fn a_program_may_ask_for_uniform_groups() {
    for options in ["-cl-std=CL1.2", "-cl-std=CL3.0 -cl-uniform-work-group-size"] {
        let kernel =
            program("kernel void k(void) {}", options, Vectorize::Auto).kernel("k").unwrap();
        let outcome = launch(&kernel, &NdRange::new(&[10]).local(&[4]), &mut []);
        assert!(matches!(outcome, Err(RunError::Range(_))), "{options}");
    }
}

#[test]
fn collectives_span_the_work_group() {
    let value = |id: usize| (id as i32 * 37 + 11) % 101 - 50;
    // The larger groups take several turns, and the last group of each range is partial.
    for (ty, group, local) in
        [("int", "work", 48), ("double", "sub", 1100), ("long", "work", 512), ("float", "sub", 1)]
    {
        let source = format!(
            "kernel void k(global int *o) {{
                {ty} x = ((int)get_global_id(0) * 37 + 11) % 101 - 50;
                o += 9 * get_global_id(0);
                *o++ = {group}_group_reduce_add(x);
                *o++ = {group}_group_scan_inclusive_min(x);
                *o++ = {group}_group_scan_exclusive_add(x);
                *o++ = max({group}_group_scan_exclusive_max(x), ({ty})-99);
                *o++ = {group}_group_broadcast(x, get_sub_group_size() - 1);
                *o++ = {group}_group_all(x > -50);
                *o++ = {group}_group_any(x == 50 ? 256 : 0);
                *o++ = get_sub_group_local_id() + get_sub_group_id();
                *o++ = get_max_sub_group_size() * get_num_sub_groups();
            }}"
        );
        let values: Vec<i32> = (0..2 * local + 7).map(value).collect();
        let mut expected = Vec::new();
        for (all, id) in
            values.chunks(local).flat_map(|all| (0..all.len()).map(move |id| (all, id)))
        {
            expected.extend([
                all.iter().sum(),
                *all[..=id].iter().min().unwrap(),
                all[..id].iter().sum(),
                *all[..id].iter().max().unwrap_or(&-99),
                all[all.len() - 1],
                (!all.contains(&-50)).into(),
                all.contains(&50).into(),
                id as i32,
                local as i32,
            ]);
        }
        let range = NdRange::new(&[values.len()]).local(&[local]);
        assert_eq!(results(&source, CL3, &range, expected.len()), expected, "{ty}");
    }
}

#[test]
fn a_generic_pointer_is_in_one_space() {
    // With a barrier, private variables leave the stack.
    for barrier in ["", "barrier(CLK_LOCAL_MEM_FENCE);"] {
        let source = format!(
            "global int variable;
            kernel void k(global int *o) {{
                local int shared[2];
                int own[2], *pointers[] = {{o, shared + 1, own + 1, &variable}};
                {barrier}
                int *p = pointers[get_global_id(0) % 4];
                o[get_global_id(0)] = (to_global(p) == p) + 10 * (to_local(p) == p) + 100 * (to_private(p) == p)
                    + 1000 * (!to_global(p) + !to_local(p) + !to_private(p)) + 10000 * get_fence(p);
            }}"
        );
        let found = results(&source, CL3, &NdRange::new(&[64]).local(&[32]), 64);
        assert_eq!(found, [22001, 12010, 2100, 22001].repeat(16), "{barrier}");
    }
}

#[test]
fn halves_are_numbers_where_the_processor_converts_them() {
    use clbuiltins::{Capability, LibrarySelector};
    let source = "#ifdef cl_khr_fp16
        #pragma OPENCL EXTENSION cl_khr_fp16 : enable
        kernel void k(global ushort *o, double just_over_a_tie, half2 given) {
            size_t i = get_global_id(0);
            half x = i % 2 ? given.x : given.y;
            ushort4 results = as_ushort4((half4)((half)(just_over_a_tie * x), exp((half4)x).z, fma(x, x, x) / 3, work_group_reduce_add(x)));
            vstore4(results, i, o);
        }
        #endif";
    let has_halves = LibrarySelector::host().unwrap().capabilities().contains(Capability::Fp16);
    for vectorize in super::BOTH {
        let kernel = program(source, CL3, vectorize).kernels().next();
        assert_eq!(kernel.is_some(), has_halves);
        let Some(kernel) = kernel else { return };
        let (mut out, over) =
            (Buffer::zeroed(8 * 32).unwrap(), 1.0 + 0.5_f64.powi(11) + 0.5_f64.powi(40));
        let arguments =
            &mut [Arg::Buffer(&mut out), Arg::value(&over), Arg::value(&[0x4000_u16, 0x3c00])];
        launch(&kernel, &NdRange::new(&[32]).local(&[32]), arguments).unwrap();
        // For 1 and 2: the next half, e^x, (x * x + x) / 3, and 48.
        let expected = [0x3c01, 0x4170, 0x3955, 0x5200, 0x4001, 0x4764, 0x4000, 0x5200];
        assert_eq!(out.as_slice::<u16>(), expected.repeat(16));
    }
}
