//! Ranges, arguments, printing and errors.

use clbc::run::{Arg, Buffer, NdRange, Program, RunError, Settings, Vectorize};
use clbc::{Options, Source};

use super::{BOTH, kernel, launch, results};

#[test]
fn work_item_functions_describe_the_range() {
    let source = "kernel void k(global ulong8 *out, uint axis) {
        size_t id = 0;
        for (int d = 2; d >= 0; d--) id = id * get_global_size(d) + get_global_id(d) - get_global_offset(d);
        out[id] = (ulong8)(get_work_dim(), get_global_id(axis), get_local_id(axis), get_group_id(axis),
                           get_global_size(axis), get_local_size(axis), get_num_groups(axis), get_global_offset(axis));
    }";
    let (global, local, offset) = ([18, 4, 6], [9, 2, 2], [1 << 33, 5, 0]);
    for vectorize in BOTH {
        let kernel = kernel(source, vectorize);
        for axis in 0..4 {
            let mut out = Buffer::zeroed(64 * 18 * 4 * 6).unwrap();
            let range = NdRange::new(&global).local(&local).offset(&offset);
            launch(&kernel, &range, &mut [Arg::Buffer(&mut out), Arg::value(&(axis as u32))])
                .unwrap();
            for (id, found) in out.as_slice::<[usize; 8]>().iter().enumerate() {
                let at = [id % 18, id / 18 % 4, id / 72, 0][axis];
                let [size, group, start] = if axis < 3 {
                    [global, local, offset].map(|list| list[axis])
                } else {
                    [1, 1, 0]
                };
                assert_eq!(
                    *found,
                    [3, start + at, at % group, at / group, size, group, size / group, start]
                );
            }
        }
    }
}

#[test]
fn every_work_item_runs_once_however_the_range_is_cut() {
    let source = "kernel void k(global int *out, int4 offset) {
        int x = get_global_id(0) - offset.x, y = get_global_id(1) - offset.y, z = get_global_id(2) - offset.z;
        out[(z * get_global_size(1) + y) * get_global_size(0) + x] += 1;
    }";
    let kernel = kernel(source, Vectorize::Auto);
    for size in [
        [300_007, 1, 1],
        [1, 1, 1],
        [0, 3, 1],
        [7, 1, 1],
        [64, 900, 2],
        [2, 3, 9001],
        [70_001, 3, 1],
    ] {
        for offset in [[0, 0, 0, 0], [i32::MAX - 3, 2, 1, 0]] {
            let items: usize = size.iter().product();
            let mut out = Buffer::zeroed(4 * (items + 32)).unwrap();
            let range = NdRange::new(&size).offset(&offset.map(|start| start as usize)[..3]);
            launch(&kernel, &range, &mut [Arg::Buffer(&mut out), Arg::value(&offset)]).unwrap();
            assert!(
                out.as_slice::<i32>() == [vec![1; items], vec![0; 32]].concat(),
                "{size:?} {offset:?}"
            );
        }
    }
}

#[test]
fn values_of_every_kind_reach_the_kernel() {
    let source = "typedef struct { char a; float4 b; short c[3]; } S;
    kernel void k(global double *out, char c, S s, float2 f, double16 d, uchar3 u, constant int *none) {
        s.c[get_global_id(0) % 3] += 1;
        out[get_global_id(0)] = c + s.a + s.b.w + s.c[0] + f.y + d.sf + u.z + (none == 0);
    }";
    let mut record = [0_u8; 48];
    (record[0], record[32]) = (2, 8);
    record[28..32].copy_from_slice(&4.0_f32.to_ne_bytes());
    for vectorize in BOTH {
        let mut out = Buffer::zeroed(8 * 9).unwrap();
        let values = [
            Arg::value(&-1_i8),
            Arg::Value(&record),
            Arg::value(&[0.0_f32, 16.0]),
            Arg::value(&[32.0_f64; 16]),
        ];
        let rest = [Arg::value(&[0_u8, 0, 200, 0]), Arg::Pointer(std::ptr::null_mut())];
        let mut arguments: Vec<Arg> =
            [Arg::Buffer(&mut out)].into_iter().chain(values).chain(rest).collect();
        launch(&kernel(source, vectorize), &NdRange::new(&[9]), &mut arguments).unwrap();
        assert_eq!(out.as_slice::<f64>(), [263.0, 262.0, 262.0].repeat(3));
    }
}

#[test]
fn division_by_zero_does_not_trap() {
    let source = "kernel void k(global long *x, int zero) {
        long n = x[get_global_id(0)];
        x[get_global_id(0)] = (n / zero + (int)n % zero + LONG_MIN / (n - 1) + 1u / (uint)n) | 1;
    }";
    for vectorize in BOTH {
        let mut x = Buffer::zeroed(64).unwrap();
        launch(
            &kernel(source, vectorize),
            &NdRange::new(&[8]),
            &mut [Arg::Buffer(&mut x), Arg::value(&0)],
        )
        .unwrap();
        assert!(x.as_slice::<i64>().iter().all(|value| value & 1 == 1));
    }
}

#[test]
fn printing_stops_at_the_limit_and_says_so() {
    let source = r#"kernel void k(global int *results) {
        results[get_global_id(0)] = printf("%d: %v2hlf\n", (int)get_global_id(0), (float2)(0.5f, 2));
    }"#;
    let settings = Settings { print_limit: 30, threads: 1.try_into().ok(), ..Settings::default() };
    let program =
        Program::build(&[Source::new("k.cl", source)], &Options::default(), settings).unwrap();
    let mut results = Buffer::zeroed(12).unwrap();
    let report = launch(
        &program.kernel("k").unwrap(),
        &NdRange::new(&[3]),
        &mut [Arg::Buffer(&mut results)],
    )
    .unwrap();
    assert_eq!(String::from_utf8(report.printed.text).unwrap(), "0: 0.500000,2.000000\n1: 0.5000");
    assert_eq!((report.printed.dropped, results.as_slice::<i32>()), (33, &[0, -1, -1][..]));
}

#[test]
fn threads_launch_one_kernel_at_once() {
    let kernel = kernel(
        "kernel void k(global int *x, int n) { x[get_global_id(0)] += n; }",
        Vectorize::Auto,
    );
    std::thread::scope(|scope| {
        for n in 1..6 {
            let kernel = &kernel;
            scope.spawn(move || {
                let size = 100_000 + n as usize % 2;
                let mut x = Buffer::zeroed(4 * size).unwrap();
                for _ in 0..20 {
                    launch(
                        kernel,
                        &NdRange::new(&[size]),
                        &mut [Arg::Buffer(&mut x), Arg::value(&n)],
                    )
                    .unwrap();
                }
                assert!(x.as_slice::<i32>().iter().all(|&value| value == 20 * n));
            });
        }
    });
}

#[test]
fn bad_launches_name_their_cause() {
    let source =
        "__attribute__((reqd_work_group_size(4, 1, 1))) kernel void k(local int *tile, short n) {}";
    let (strict, lax) = (
        kernel(source, Vectorize::Auto),
        kernel("kernel void k(local int *tile, short n) {}", Vectorize::Auto),
    );
    let (eight, good) = (NdRange::new(&[8]), || vec![Arg::Local(4), Arg::value(&1_i16)]);
    let cases = [
        (&lax, eight.clone(), vec![], "takes 2 arguments, but got 0"),
        (
            &lax,
            eight.clone(),
            vec![Arg::Local(4), Arg::value(&1)],
            "(`short n`) takes a value of 2 bytes, but got a value of 4",
        ),
        (
            &lax,
            eight.clone(),
            vec![Arg::value(&1), Arg::value(&1_i16)],
            "takes a size of local memory",
        ),
        (&lax, eight.clone(), vec![Arg::Local(usize::MAX), Arg::value(&1_i16)], "local memory of"),
        (&lax, NdRange::new(&[]), good(), "0 dimensions"),
        (&lax, eight.clone().local(&[3]), good(), "does not divide"),
        (&lax, eight.clone().local(&[0]), good(), "does not divide"),
        (&lax, eight.clone().local(&[2, 1]), good(), "differ in dimensions"),
        (&lax, eight.clone().offset(&[usize::MAX]), good(), "2^63"),
        (&lax, NdRange::new(&[1 << 40, 1 << 40]), good(), "2^63"),
        (&lax, NdRange::new(&[1 << 14]).local(&[1 << 14]), good(), "over the limit of 8192"),
        (&strict, eight.clone().local(&[8]), good(), "requires the local size [4, 1, 1]"),
        (&strict, NdRange::new(&[6]), good(), "does not divide"),
    ];
    for (kernel, range, mut arguments, cause) in cases {
        let message = launch(kernel, &range, &mut arguments).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn bad_programs_name_their_cause() {
    let failure = |source: &str, options: &str| -> RunError {
        let run = |kernel| {
            launch(&kernel, &NdRange::new(&[1]), &mut [Arg::Buffer(&mut Buffer::zeroed(4)?)])
        };
        Program::from_source(source, options)
            .and_then(|program| program.kernel("k"))
            .and_then(run)
            .unwrap_err()
    };
    let cases = [
        ("kernel void other() {}", "", "the program has: other"),
        ("int gone(int); kernel void k(global int *x) { *x = gone(1); }", "", "gone"),
        ("kernel void k(global int *x) {}", "-mcpu=gfx900", "does not run on this machine"),
        (
            "int f(int n) { return n ? f(n - 1) * 3 : get_local_id(0); } kernel void k(global int *x) { *x = f(*x); }",
            "",
            "`f` is recursive",
        ),
        (
            "kernel void k(global int *x) { volatile int big[1 << 22]; *x = big[*x]; }",
            "",
            "private memory of 16777216",
        ),
        (
            "kernel void k(global int *x) { volatile local int big[1 << 23]; *x = big[*x]; }",
            "",
            "local memory of 33554432",
        ),
    ];
    for (source, options, cause) in cases {
        let message = failure(source, options).to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_rare_path_that_does_not_compile_is_found_before_the_launch() {
    // Recursion keeps the function from being inlined, as `noinline` does for the library's own.
    let ir = r#"define i32 @rare(i32 %n) "clbc-rare-path" {
        call void asm sideeffect "nonsense", ""()
        %again = call i32 @rare(i32 %n)
        ret i32 %again
    }
    define spir_kernel void @k(ptr %x, i32 %n) {
        %is_rare = icmp ne i32 %n, 0
        br i1 %is_rare, label %seldom, label %done
    seldom:
        call i32 @rare(i32 %n)
        br label %done
    done:
        atomicrmw add ptr %x, i32 1 monotonic
        ret void
    }"#;
    let program =
        Program::build(&[Source::new("k.ll", ir)], &Options::default(), Settings::default());
    let kernel = program.unwrap().kernel("k").unwrap();
    for n in [1, 0] {
        let mut x = Buffer::zeroed(4).unwrap();
        let outcome =
            launch(&kernel, &NdRange::new(&[4096]), &mut [Arg::Buffer(&mut x), Arg::value(&n)]);
        let error = outcome.unwrap_err();
        assert_eq!(x.as_slice::<i32>(), [0], "{error}");
        assert!(matches!(error, RunError::RarePath(_)), "{error}");
        assert!(error.to_string().contains("nonsense"), "{error}");
    }
}

#[test]
fn a_loop_may_have_two_entries() {
    let source = "kernel void k(global int *o) {
        int g = get_global_id(0), s = 1;
        if (g & 1) goto C;
    A:  o[g] = s += 1;
    B:  o[g] = s *= 3;
        if (s > 500) return;
        if (s & 2) goto A;
    C:  o[g] = s += 5;
        goto B;
    }";
    assert_eq!(results(source, "", &NdRange::new(&[16]), 16), [726, 561].repeat(8));
}
