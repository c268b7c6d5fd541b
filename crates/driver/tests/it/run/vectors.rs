//! Kernels in lanes against the same kernels one work-item at a time, and the code that they become.

use clbc::run::{Arg, Buffer, Kernel, NdRange, Number, Scalar, Vectorize};
use clbuiltins::LibrarySelector;

use super::{BOTH, kernel, launch, program};

const ITEMS: usize = 203;

/// Floats and doubles of ordinary size, mixed with special ones and random bits.
fn inputs(seed: u64, doubles: bool) -> Buffer {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut bytes = Vec::new();
    while bytes.len() < ITEMS * 128 {
        let value = match random.u8(..12) {
            0 => *random
                .choice(&[0.0, -0.0, 1.0, -1.0, 1e-40, 1e30, f64::INFINITY, f64::NAN])
                .unwrap(),
            1 => (random.f64() * 120.0 - 60.0).exp2(),
            _ => random.f64() * 20.0 - 6.0,
        };
        if doubles {
            bytes.extend(value.to_ne_bytes())
        } else {
            bytes.extend((value as f32).to_ne_bytes())
        }
    }
    Buffer::from_slice(&bytes)
}

fn host_selectors() -> impl Iterator<Item = &'static LibrarySelector> {
    let all = LibrarySelector::ALL.iter();
    all.filter(|selector| selector.runs_on_host() && selector.pointer_bits() == usize::BITS)
}

/// Each case is a type `T` and a statement on `T a, b` that sets `T r`.
fn compare(cases: &[(&str, &str)], options: &str) {
    let kernel_of = |(index, (ty, statement)): (usize, &(&str, &str))| {
        format!("kernel void k{index}(global {ty} *out, global const {ty} *x, global const {ty} *y) {{
            typedef {ty} T; int i = get_global_id(0); T a = x[i], b = y[i], r; {statement}; out[i] = r; }}\n")
    };
    let source: String = cases.iter().enumerate().map(kernel_of).collect();
    let programs = BOTH.map(|vectorize| program(&source, options, vectorize));
    for (index, (ty, statement)) in cases.iter().enumerate() {
        let (scalar, length) = Scalar::of_type(ty).unwrap();
        let [alone, together] = [0, 1].map(|way| {
            let [mut out, mut x, mut y] =
                [0, 1, 2].map(|seed| inputs(seed, ty.starts_with("double")));
            let arguments = &mut [Arg::Buffer(&mut out), Arg::Buffer(&mut x), Arg::Buffer(&mut y)];
            let kernel = programs[way].kernel(&format!("k{index}")).unwrap();
            let report = launch(&kernel, &NdRange::new(&[ITEMS]), arguments)
                .unwrap_or_else(|error| panic!("{statement}: {error}"));
            assert_eq!(report.lanes > 1, way == 1, "{ty}: {statement}");
            let numbers = scalar
                .read(out.as_slice())
                .enumerate()
                .filter(|(index, _)| length != 3 || index % 4 != 3);
            numbers.map(|(_, number)| number.to_string()).collect::<Vec<_>>()
        });
        let difference = alone
            .iter()
            .zip(&together)
            .enumerate()
            .find(|(_, (alone, together))| alone != together);
        assert_eq!(difference, None, "{options} {ty}: {statement}");
    }
}

#[test]
fn math_calls_bind_to_vector_overloads_at_every_level() {
    let cases = [
        ("float", "r = exp(a) + sin(b)"),
        ("float", "r = a > 0 ? log(a) : pow(b, 3.0f)"),
        ("float2", "r = pow(a, b)"),
        ("float3", "r = ldexp(a, 3) + floor(b)"),
        ("float4", "r = fma(a, b, a)"),
        ("float16", "r = exp(a)"),
        ("double", "r = pown(a, (int)(i % 7) - 3) + cos(b)"),
        ("double2", "r = ldexp(a, (int2)(i, -i))"),
        ("double4", "r = log(a)"),
    ];
    for selector in host_selectors() {
        compare(&cases, &format!("--selector={selector}"));
    }
}

#[test]
fn other_builtins_and_operators_widen() {
    let cases = [
        ("float", "r = isless(a, b) + isnan(a) * 2 + signbit(b) * 4 + select(a, b, i & 1)"),
        ("float4", "r = select(a, b, isless(a, b)) + any(a > b) + all(a > 0.0f)"),
        ("float", "float c; r = sincos(a, &c); r += c"),
        ("float", "int e; r = frexp(a, &e); r += e"),
        ("float4", "r = normalize(a) * dot(a, b) + cross(a, b) + length(a.xy)"),
        ("float2", "r = clamp(a, 0.0f, 1.0f) + fmin(a, b) + step(a, b) + sqrt(b)"),
        ("float3", "r = vload3(i, (global const float *)x).zxy + a"),
        (
            "float4",
            "r = convert_float4(convert_uchar4_sat_rte(a * 30)) + convert_float4(convert_int4_sat_rtn(b))",
        ),
        ("float", "r = vload_half(i, (global const half *)x); vstore_half_rtz(a, 0, (half *)&r)"),
        ("float8", "r = shuffle(a, as_uint8(b)); r[i & 7] = b[(i >> 3) & 7]"),
        ("uchar4", "r = add_sat(a, b).wzyx + rotate(a, b) + as_uchar4(as_uint(a) >> 3)"),
        ("char3", "r = a / (b & (char)63 | (char)1) + mul_hi(a, b)"),
        ("short", "r = abs_diff(a, b) + popcount(a) + clz(b) + a % (b | 1)"),
        ("int", "r = a / ((b >> i % 31) | 1) + mad_sat(a, b, a) + hadd(a, b)"),
        ("int2", "r = as_int2(as_long(a) * as_long(b)) + x[ITEMS - 1 - i]"),
        ("uint16", "r = a.sfedcba9876543210 % (b | 1)"),
        ("long", "r = i % 3 ? a / (b >> 20 | 1) : mul_hi(a, b)"),
        ("ushort8", "r = a; if (i % 5 < 2) { out[i] = b; return; }"),
        ("double3", "r = a.x < b.y ? a * b : convert_double3(convert_float3(b))"),
        (
            "int",
            "struct { int n[9]; } s = {{a, b}}, t; s.n[i % 9] = 5; t = s; r = t.n[(i >> 1) % 9]",
        ),
        (
            "int",
            "r = 0; if (a & 1) goto inside; while (r < i) { r += 3; inside: r += 1 + (b & 3); }",
        ),
    ];
    compare(&cases, &format!("-w -DITEMS={ITEMS}"));
}

#[test]
fn narrow_types_and_short_divergent_loops_take_more_lanes_where_the_width_allows() {
    let lanes = LibrarySelector::host().unwrap().vector_bits() as usize / 32;
    type Model = fn(u8) -> u8;
    let cases: [(&str, usize, Model); 2] = [
        ("if (n > 9) x[i] = add_sat(n, n)", 4, |n| if n > 9 { n.saturating_mul(2) } else { n }),
        ("float y = n; while (y > 6) y *= 0.5f; x[i] = y", 2, |n| {
            (0..8).map(|k| f32::from(n) / f32::from(1_u8 << k)).find(|&y| y <= 6.0).unwrap() as u8
        }),
    ];
    for (statement, registers, model) in cases {
        let source = format!(
            "kernel void k(global uchar *x) {{ int i = get_global_id(0); uchar n = x[i]; {statement}; }}"
        );
        let kernel = kernel(&source, Vectorize::Auto);
        for size in [lanes * 5, lanes * 64, lanes * 6, lanes * 4 + 1] {
            let values: Vec<u8> = (0..size).map(|index| (index * 37) as u8).collect();
            let mut x = Buffer::from_slice(&values);
            let report =
                launch(&kernel, &NdRange::new(&[size]), &mut [Arg::Buffer(&mut x)]).unwrap();
            let least = if size == lanes * 64 { lanes * registers } else { lanes };
            assert!(report.lanes >= least, "{statement}, {size}: {}", report.lanes);
            assert_eq!(x.as_slice::<u8>(), values.into_iter().map(model).collect::<Vec<_>>());
        }
    }
}

/// The lanes of an automatic launch, and its work-group function.
fn lowered(source: &str) -> (usize, String) {
    let (kernel, range) = (kernel(source, Vectorize::Auto), NdRange::new(&[64]));
    let [mut out, mut x] = [0, 1].map(|seed| inputs(seed, false));
    let arguments = &mut [Arg::Buffer(&mut out), Arg::Buffer(&mut x)];
    let ir = kernel.ir(&range, arguments).unwrap();
    let function = ir.split("@work_group(").nth(1).unwrap().split("\n}").next().unwrap();
    (launch(&kernel, &range, arguments).unwrap().lanes, function.into())
}

#[test]
fn scalar_and_full_width_kernels_become_one_loop_of_vector_code() {
    let lanes = LibrarySelector::host().unwrap().vector_bits() as usize / 32;
    for (ty, has_lanes) in [("float".to_string(), true), (format!("float{lanes}"), false)] {
        let source = format!(
            "kernel void k(global {ty} *o, global {ty} *a) {{ int i = get_global_id(0); o[i] = exp(a[i]); }}"
        );
        let (found, ir) = lowered(&source);
        assert_eq!(found >= lanes, has_lanes, "{ir}");
        assert_eq!(ir.matches("store <").count(), ir.matches("store ").count(), "{ir}");
        assert!(
            !ir.contains("load float") && !ir.contains("__clbuiltins") && !ir.contains("@_Z3exp"),
            "{ir}"
        );
    }
}

#[test]
fn a_uniform_loop_under_a_bounds_check_keeps_its_scalar_loads() {
    let (lanes, ir) = lowered(
        "kernel void k(global float *o, global float *a) {
        int i = get_global_id(0);
        if (i >= 60) return;
        float sum = 0;
        for (int j = 0; j < get_global_size(0); j++) sum += a[j] * a[i];
        o[i] = sum;
    }",
    );
    assert!(lanes > 1);
    assert_eq!(ir.matches("load float").count(), 1, "{ir}");
}

/// What a kernel with the parameters `(out, x, y)` leaves in `out`, which starts as a copy of `x`, and its lanes.
fn run<T: bytemuck::Pod>(kernel: &Kernel, items: usize, x: &[T], y: &[T]) -> (Buffer, usize) {
    let [mut out, mut x, mut y] = [x, x, y].map(Buffer::from_slice);
    let arguments = &mut [Arg::Buffer(&mut out), Arg::Buffer(&mut x), Arg::Buffer(&mut y)];
    let lanes = launch(kernel, &NdRange::new(&[items]), arguments).unwrap().lanes;
    (out, lanes)
}

/// A kernel that sets vectors of `length` to an expression in `a` and `b`, and packs 3-vectors tightly.
fn elementwise(element: &str, length: usize, expression: &str) -> String {
    let body = match length {
        1 => format!("{element} a = x[i], b = y[i]; out[i] = {expression};"),
        n => format!(
            "{element}{n} a = vload{n}(i, x), b = vload{n}(i, y); vstore{n}({expression}, i, out);"
        ),
    };
    format!(
        "kernel void k(global {element} *out, global {element} *x, global {element} *y) {{
        int i = get_global_id(0); {body} }}"
    )
}

#[test]
fn the_high_half_of_a_product_of_longs_is_exact() {
    let edges = [0, 1, 2, u64::MAX, 1 << 63, (1 << 63) - 1, 1 << 32, (1 << 32) - 1, !0 << 32];
    let mut random = fastrand::Rng::with_seed(1);
    let pairs = edges.into_iter().flat_map(|a| edges.map(|b| (a, b)));
    let more = std::iter::repeat_with(|| (random.u64(..), random.u64(..)));
    let (x, y): (Vec<u64>, Vec<u64>) = pairs.chain(more).take(4 * ITEMS).unzip();
    let high = |element: &str, a: u64, b: u64| match element {
        "long" => ((i128::from(a as i64) * i128::from(b as i64)) >> 64) as u64,
        _ => ((u128::from(a) * u128::from(b)) >> 64) as u64,
    };
    for selector in host_selectors() {
        for (element, length) in
            ["long", "ulong"].into_iter().flat_map(|ty| [1, 2, 3, 4].map(|n| (ty, n)))
        {
            let source = elementwise(element, length, "mul_hi(a, b)");
            let expected: Vec<u64> =
                (0..ITEMS * length).map(|i| high(element, x[i], y[i])).collect();
            for vectorize in BOTH {
                let program = program(&source, &format!("--selector={selector}"), vectorize);
                let (out, lanes) = run(&program.kernel("k").unwrap(), ITEMS, &x, &y);
                assert_eq!(lanes > 1, vectorize == Vectorize::Always);
                let found = &out.as_slice::<u64>()[..expected.len()];
                assert!(found == expected, "{selector}, {vectorize}: {element}{length}");
            }
        }
    }
}

#[test]
fn approximate_reciprocals_keep_their_bound_at_every_width() {
    let mut random = fastrand::Rng::with_seed(1);
    let x: Vec<f32> = (0..16 * ITEMS).map(|_| (random.f32() * 120.0 - 60.0).exp2()).collect();
    type Model = fn(f64) -> f64;
    let cases: [(&str, Model); 2] =
        [("half_recip(a)", f64::recip), ("native_rsqrt(a)", |a| a.sqrt().recip())];
    for (call, model) in cases {
        for (length, vectorize) in
            [1, 2, 3, 4, 8, 16].into_iter().flat_map(|n| BOTH.map(|way| (n, way)))
        {
            let (out, _) =
                run(&kernel(&elementwise("float", length, call), vectorize), ITEMS, &x, &x);
            for (&a, found) in x.iter().zip(out.as_slice::<f32>()).take(ITEMS * length) {
                // OpenCL's bound for the `half_` functions.
                let ulps = found.to_bits().abs_diff((model(a.into()) as f32).to_bits());
                assert!(ulps <= 8192, "{call} of {a} is {found} at width {length}, {vectorize}");
            }
        }
    }
}

#[test]
fn short_packing_kernels_take_the_lanes_of_their_narrowest_type() {
    let lanes = LibrarySelector::host().unwrap().vector_bits() as usize / 32;
    let mut random = fastrand::Rng::with_seed(1);
    let x: Vec<i32> = (0..4 * 256).map(|_| random.i32(..) >> random.u32(..32)).collect();
    let targets = [
        ("char", i8::MIN.into(), i8::MAX.into(), 4),
        ("uchar", 0, u8::MAX.into(), 4),
        ("short", i16::MIN.into(), i16::MAX.into(), 2),
        ("ushort", 0, u16::MAX.into(), 2),
    ];
    for (element, least, most, registers) in targets {
        for length in ["", "2", "3", "4"] {
            let source = format!(
                "kernel void k(global {element}{length} *out, global int{length} *x, global int *y) {{
                    int i = get_global_id(0); out[i] = convert_{element}{length}_sat(x[i]); }}"
            );
            let kernel = kernel(&source, Vectorize::Always);
            let (scalar, length) = Scalar::of_type(&format!("{element}{length}")).unwrap();
            for items in [256, ITEMS] {
                let (out, found_lanes) = run(&kernel, items, &x, &x);
                if length == 1 && items == 256 {
                    assert_eq!(found_lanes, lanes * registers, "{element}");
                }
                let stride = length.next_power_of_two();
                let found = scalar.read(out.as_slice()).take(items * stride).enumerate();
                for (index, found) in found.filter(|(index, _)| index % stride < length) {
                    let expected = Number::Integer(x[index].clamp(least, most).into());
                    assert_eq!(found, expected, "{element}{length}, element {index} of {items}");
                }
            }
        }
    }
}
