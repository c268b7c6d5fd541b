//! `clbc run`.

use std::path::Path;
use std::process::Command;

const SAXPY: &str = "kernel void saxpy(float a, global const float *x, global float *y) {
    y[get_global_id(0)] += SIGN a * x[get_global_id(0)];
}";

/// The exit code and the two streams of `clbc run k.cl ...` in a folder.
fn run(folder: &Path, source: &str, arguments: &str) -> (i32, String, String) {
    std::fs::write(folder.join("k.cl"), source).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_clbc"));
    let output = command
        .current_dir(folder)
        .args(["run", "k.cl"])
        .args(arguments.split(' '))
        .output()
        .unwrap();
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, errors)
}

fn printed(folder: &Path, source: &str, arguments: &str) -> String {
    let (code, out, errors) = run(folder, source, arguments);
    assert_eq!((code, errors.as_str()), (0, ""), "{arguments}");
    out
}

/// A file with one dimension, laid out as NumPy does.
fn write_npy(path: &Path, descr: &str, length: usize, data: &[u8]) {
    let header = format!("{{'descr': {descr}, 'fortran_order': False, 'shape': ({length}, ), }}");
    let header = format!("{header:117}\n");
    std::fs::write(path, [b"\x93NUMPY\x01\0\x76\0", header.as_bytes(), data].concat()).unwrap();
}

#[test]
fn buffers_go_through_lists_and_npy_files() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(
        printed(folder.path(), SAXPY, "-DSIGN=+ a=2 x=1,2,0.05 y=like:x --save y=y.npy"),
        ""
    );
    let header = "{'descr': '<f4', 'fortran_order': False, 'shape': (3, ), }";
    assert!(
        String::from_utf8_lossy(&std::fs::read(folder.path().join("y.npy")).unwrap())
            .contains(header)
    );
    assert_eq!(printed(folder.path(), SAXPY, "a=-1 -D SIGN=- x=y.npy y=1,1,1"), "y: 3.0 5.0 1.1\n");
}

#[test]
fn math_options_do_not_reach_into_the_builtins() {
    let source = "kernel void k(global float *y, global const float *x) {
        size_t i = get_global_id(0);
        y[i] = F(x[i]);
    }";
    let folder = tempfile::tempdir().unwrap();
    let results = |function: &str, first: &str, options: &str| {
        let inputs = format!("x={first},1,1,1,1,1,1,1,1,1,1,1,1,1,1,1 y=like:x");
        printed(folder.path(), source, &format!("-DF(x)={function} {inputs} {options}"))
    };
    for (function, first) in [("log1p(x)", "1e-9"), ("cos(x)", "60000"), ("hypot(x,1)", "1e20")] {
        for when in ["always", "never"] {
            let strict = results(function, first, &format!("--vectorize {when} --accuracy fast"));
            let relaxed = results(function, first, &format!("--vectorize {when} -ffast-math"));
            assert_eq!(relaxed, strict, "{function}");
        }
    }
}

#[test]
fn it_says_why_a_kernel_got_its_tile() {
    let folder = tempfile::tempdir().unwrap();
    let source = "kernel void k(global float *x) { x[get_global_id(0)] += 1; }";
    let explained = |source: &str, options: &str| {
        let (code, _, errors) =
            run(folder.path(), source, format!("x=zeros:64 --explain {options}").trim_end());
        assert_eq!(code, 0, "{errors}");
        errors
    };
    let table = explained(source, "--tile 4x,2x");
    assert!(
        table.lines().any(|line| line.starts_with("4x,2x ") && line.ends_with("chosen")),
        "{table}"
    );
    assert!(explained(source, "--vectorize never").contains("one at a time: the settings say so"));
    assert!(explained(&source.replace("+= 1", r#"= printf("a")"#), "").contains("it prints"));
    let (code, _, errors) = run(folder.path(), source, "x=zeros:64 --tile 3x");
    assert!(code != 0 && errors.contains("powers of two"), "{errors}");
}

#[test]
fn a_kernel_may_have_a_name_that_the_runtime_uses() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["math", "padded", "item", "wide", "region", "part"] {
        let source = format!(
            "kernel void {name}(global float *x) {{ x[get_global_id(0)] = exp(*x - *x); }}"
        );
        assert_eq!(printed(folder.path(), &source, "x=zeros:1"), "x: 1.0\n");
    }
}

#[test]
fn vectors_local_memory_and_printf_work() {
    let source = r#"kernel void other() {}
    kernel void k(global int3 *v, int3 add, local int3 *tile) {
        tile[get_local_id(0)] = v[get_global_id(0)] + add;
        barrier(CLK_LOCAL_MEM_FENCE);
        v[get_global_id(0)] = tile[1 - get_local_id(0)];
        if (get_global_id(0) == 0) printf("hello %s\n", "there");
    }"#;
    let (folder, arguments) =
        (tempfile::tempdir().unwrap(), "-k k v=1,2,3,4,5,6 add=10,20,0x10 tile=32 --local 2");
    assert_eq!(
        printed(folder.path(), source, arguments),
        "hello there\nv:\n  14 25 22\n  11 22 19\n"
    );
    let (code, out, errors) =
        run(folder.path(), source, &format!("{arguments} --print-limit 5 --save v=v.npy"));
    assert!(code == 0 && out == "hello" && errors.contains("7 more bytes"), "{out}{errors}");
}

#[test]
fn images_go_through_png_and_npy_files() {
    let draw = "kernel void k(write_only image2d_t out) {
        write_imagef(out, (int2)(get_global_id(0), get_global_id(1)), (float4)(get_global_id(0), get_global_id(1), 0.2f, 1));
    }";
    let copy = "kernel void k(image2d_t in, sampler_t s, write_only image2d_t out) {
        int2 at = (int2)(get_global_id(0), get_global_id(1));
        write_imagef(out, at, read_imagef(in, s, at + (int2)(1, 0)));
    }";
    let folder = tempfile::tempdir().unwrap();
    printed(folder.path(), draw, "out=zeros:2x1 --save out=a.PNG --save out=a.npy");
    let shifted = |arguments: &str| printed(folder.path(), copy, arguments);
    assert_eq!(shifted("in=a.PNG s=clamp out=like:in"), "out:\n  255 0 51 255\n  0 0 0 0\n");
    assert_eq!(
        shifted("in=a.npy s=nearest out=like:in:bgra:unorm_int8"),
        "out:\n  255 0 51 255\n  255 0 51 255\n"
    );
    assert_eq!(
        shifted("in=a.PNG:argb:float s=clamp out=like:in:rg"),
        "out:\n  1.0 0.0\n  0.0 0.0\n"
    );
}

#[test]
fn the_example_filter_changes_the_example_picture() {
    let (folder, examples) = (
        tempfile::tempdir().unwrap(),
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/kernels"),
    );
    std::fs::copy(examples.join("julia.png"), folder.path().join("in.png")).unwrap();
    let source = std::fs::read_to_string(examples.join("swirl.cl")).unwrap();
    let [still, twisted] = ["0", "0.6"].map(|turns| {
        printed(folder.path(), &source, &format!("in=in.png out=like:in turns={turns}"))
    });
    assert_eq!(still.lines().count(), 1 + 360 * 240);
    assert!(
        still.lines().zip(twisted.lines()).filter(|(still, twisted)| still != twisted).count()
            > 10_000
    );
}

#[test]
fn mistakes_get_a_message_and_the_right_exit_code() {
    let folder = tempfile::tempdir().unwrap();
    printed(folder.path(), "kernel void k(global int *n) {}", "n=1,2 --save n=ints.npy");
    std::fs::write(folder.path().join("cut.png"), b"\x89PNG\r\n").unwrap();
    let mut claim = Vec::new();
    let mut writer = png::Encoder::new(&mut claim, 40000, 40000).write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0x78, 0x9c, 3, 0]).unwrap();
    drop(writer);
    std::fs::write(folder.path().join("claim.png"), claim).unwrap();
    let cases = [
        ("a=1 x=1", 2, "y=VALUE is missing; the kernel is saxpy(float a, float* x, float* y)"),
        ("a=1 x=1 y=1 z=1", 2, "no parameter is named \"z\""),
        ("a=1 a=2 x=1 y=1", 2, "a is given twice"),
        ("a=one x=1 y=1", 2, "\"one\" is not a value of type float"),
        ("a=1e40 x=1 y=1", 2, "\"1e40\" is not a value of type float"),
        ("a=1 x=1.5g,2 y=1", 2, "\"1.5g\" is not a value of type float"),
        ("a=1 x=1,024 y=1", 2, "write 1024 or '1, 024'"),
        ("a=1 x=1 y=1 --global 1,024", 2, "write 1024 or 1x024"),
        ("a=1 x=1 y=zeros:65,536", 2, "write 65536 or 65x536"),
        ("a=1 x=y y=x", 2, "no other buffer is named"),
        ("a=1 x=1 y=1 --save y=y.csv", 2, "writes .npy or .png, not .csv"),
        ("a=1 x=null y=1 --save y=y.png", 2, "cannot hold the shape [1]"),
        ("a=1 x=claim.png y=1", 2, "cannot hold the 40000x40000 pixels"),
        ("a=1 x=1.npy y=1", 2, "1.npy: No such file"),
        ("a=1 x=ints.npy y=1", 2, "ints.npy holds int values, not float"),
        ("a=1 x=k.cl y=1", 2, "neither a .npy nor a PNG file"),
        ("a=1 x=cut.png y=1", 2, "cut.png: "),
        ("a=1 x=gone.npy y=1", 2, "gone.npy: No such file"),
        ("a=1 x=zeros:99999x99999x99999 y=1", 2, "over the limit"),
        ("a=1 x=1 y=zeros:99999999999x99999999999x0", 2, "over the limit"),
        ("a=1 x=like:a y=1", 2, "no other buffer or image"),
        ("a=1 x=1 y=1 --print a", 2, "no buffer or image named \"a\""),
        ("a=1 x=1 y=1 -k axpy", 2, "the program has: saxpy"),
        ("a=1 x=1 y=1 --local 2", 2, "does not divide"),
        ("a=1 x=1,2,3 y=1,2,3 --global 4", 1, "past the end of `"),
        ("a=1 x=null y=1", 1, "the null pointer `x`"),
        ("a=1 x=1 y=1 -USIGN", 1, "k.cl:2:"),
    ];
    for (arguments, expected, words) in cases {
        let (code, _, errors) = run(folder.path(), SAXPY, &format!("-DSIGN=+ {arguments}"));
        assert!(code == expected && errors.contains(words), "{arguments}: {code} {errors}");
    }
}

#[test]
fn a_buffer_of_any_length_may_be_cast_to_a_wider_type() {
    let folder = tempfile::tempdir().unwrap();
    let sources = [
        "kernel void k(global int *x) { *(global int4 *)x *= 2; }",
        "typedef struct { int4 v; } S; S twice(global S *s) { S t = s[0]; t.v *= 2; return t; }
        kernel void k(global int *x) { *(global S *)x = twice((global S *)x); }",
    ];
    for source in sources {
        assert_eq!(printed(folder.path(), source, "x=1,2,3,4,5 --global 1"), "x: 2 4 6 8 5\n");
    }
}

#[test]
fn atomics_enums_and_depth_images_take_values_of_their_kind() {
    let source = "enum E { A, B };
    kernel void k(global atomic_uint *n, global int *x, enum E e, image2d_depth_t d) {
        atomic_fetch_add(n, e + get_image_width(d) + read_imagef(d, (int2)0));
    }";
    let (folder, arguments) =
        (tempfile::tempdir().unwrap(), "-cl-std=CL2.0 n=300 x=-0x10,0XfF e=1 d=zeros:5x2:r");
    assert_eq!(printed(folder.path(), source, arguments), "n: 306\nx: -16 255\n");
}

#[test]
fn mistakes_with_structs_and_images_name_their_cause() {
    let source = "typedef struct { int a; float b; } S;
        kernel void k(global S *s, image2d_t in) { s[get_global_id(0)].a = 1; }";
    let folder = tempfile::tempdir().unwrap();
    write_npy(&folder.path().join("s.npy"), "[('a', '<i4'), ('b', '<f4')]", 1, &[0; 8]);
    let cases = [
        ("s=zeros:16 in=zeros:1x1", "--global"),
        ("s=1,2 in=zeros:1x1", "not a list of numbers"),
        ("s=s.npy in=zeros:1x1", "it holds records"),
        ("s=zeros:16 in=zeros:1x1:rgb", "\"rgb\" is neither a channel order"),
        ("s=zeros:16 in=zeros:40000x40000", "over the limit"),
    ];
    for (arguments, words) in cases {
        let (code, _, errors) = run(folder.path(), source, arguments);
        assert!(code == 2 && errors.contains(words), "{arguments}: {code} {errors}");
    }
}

#[test]
fn a_stray_access_names_the_buffer_and_the_side() {
    let folder = tempfile::tempdir().unwrap();
    let source = "kernel void k(global int *a, global int *b, int at) { ACCESS; }";
    let (before, past) = ("before the start of `b`", "past the end of `b`");
    for (access, arguments, words) in [
        ("b[at]=1", "b=1,2,3 at=-1", before),
        ("*a=b[at]", "b=1,2,3 at=-1", before),
        ("*a=b[at]", "b=zeros:1024 at=-1", before),
        ("b[at]=1", "b=1,2,3 at=-100000", before),
        ("b[at]=1", "b=1,2,3 at=3", past),
        ("*a=b[at]", "b=1,2,3 at=3", past),
        ("*a=b[at]", "b=zeros:0 at=0", past),
        ("((global/**/int4*)b)[at]=1", "b=1,2,3,4,5 at=1", past),
    ] {
        let (code, out, errors) =
            run(folder.path(), source, &format!("-DACCESS={access} a=0 {arguments}"));
        assert!(
            code == 1 && out.is_empty() && errors.contains(words),
            "{access} {arguments}: {errors}"
        );
        assert_eq!(errors.lines().count(), 1);
    }
}

#[test]
fn the_trial_launch_leaves_no_trace() {
    let source = r#"global int count;
    kernel void k(global int *x, global const int *c) { *x += ++count + ++*(global int *)c; printf("once\n"); }"#;
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(printed(folder.path(), source, "-cl-std=CL2.0 x=10 c=100"), "once\nx: 112\n");
}

#[test]
fn numbers_may_be_written_as_in_c() {
    let source =
        "kernel void k(global float *f, global double *d, global long *l, global bool *b) {}";
    let arguments = "f=.5f,1.F,-0x1.8p1f,0x1f,-inf,1.00000005960464478 d=0.1,0.1f,1h l=7u,-8L,+0xfUL,010 b=true,0";
    assert_eq!(
        printed(tempfile::tempdir().unwrap().path(), source, arguments),
        "f: 0.5 1.0 -3.0 31.0 -inf 1.0000001\nd: 0.1 0.10000000149011612 1.0\nl: 7 -8 15 10\nb: 1 0\n"
    );
}

#[test]
fn the_range_follows_the_options_or_the_kernels_dimensions() {
    let folder = tempfile::tempdir().unwrap();
    let sizes = "kernel void k(global int *o) {
        o[0] = get_global_size(0), o[1] = get_global_size(1), o[2] = get_global_offset(1);
    }";
    for (arguments, expected) in [
        ("o=zeros:3 --global 0x100", "o: 256 1 0\n"),
        ("o=zeros:0x3 --global 0x10x2 --offset 0x100", "o: 16 2 100\n"),
        ("o=zeros:3 --global 64,8", "o: 64 8 0\n"),
        ("o=zeros:2x3", "o:\n  6 1 0\n  0 0 0\n"),
    ] {
        assert_eq!(printed(folder.path(), sizes, arguments), expected);
    }
    let grid = "int row(void) { return get_global_id(1); }
    kernel void k(global int *o) { o[row() * 3 + get_global_id(0)] = 10 * row() + get_global_id(0); }";
    assert_eq!(printed(folder.path(), grid, "o=zeros:2x3"), "o:\n  0 1 2\n  10 11 12\n");
    let (code, _, errors) = run(folder.path(), grid, "o=zeros:6");
    assert!(
        code == 2 && errors.contains("uses 2 dimensions") && errors.contains("--global"),
        "{errors}"
    );
}

#[test]
fn a_buffer_may_be_passed_twice_and_saved_to_its_own_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let saxpy = |arguments: &str| run(folder.path(), SAXPY, &format!("-DSIGN=+ a=2 {arguments}"));
    assert_eq!(saxpy("x=1,2 y=x").1, "x: 3.0 6.0\n");
    assert_eq!(saxpy("x=y y=1,2 --save x=y.npy").0, 0);
    assert_eq!(saxpy("x=1,1 y=y.npy --save y=y.npy").0, 0);
    let (code, _, errors) = saxpy("x=y.npy y=0,0 --save y=y.npy");
    assert!(code == 2 && errors.contains("both an input and the output"), "{errors}");
    assert_eq!(saxpy("x=0,0 y=y.npy").1, "y: 5.0 8.0\n");
    // One output that fails costs no other.
    assert_eq!(saxpy("x=1 y=1 --save y=/dev/full --save y=later.npy").0, 1);
    assert_eq!(saxpy("x=0 y=later.npy").1, "y: 3.0\n");
}

#[test]
fn complex_and_bool_arrays_keep_their_type() {
    let source = "kernel void k(global float2 *out, global const float2 *z, global MASK *mask) {
        int i = get_global_id(0);
        out[i] = mask[i] ? z[i].yx : z[i];
        mask[i] = !mask[i];
    }";
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    write_npy(&path("z.npy"), "'<c8'", 2, bytemuck::cast_slice(&[1_f32, 2.0, 3.0, 4.0]));
    write_npy(&path("swapped"), "'<c8'", 2, bytemuck::cast_slice(&[2_f32, 1.0, 3.0, 4.0]));
    write_npy(&path("mask.npy"), "'|b1'", 2, &[1, 0]);
    write_npy(&path("negated"), "'|b1'", 2, &[0, 1]);
    for mask in ["bool", "char", "uchar"] {
        let arguments = format!(
            "-DMASK={mask} out=like:z z=z.npy mask=mask.npy --save out=o.npy --save mask=m.npy"
        );
        printed(folder.path(), source, &arguments);
        let read = |name| std::fs::read(path(name)).unwrap();
        assert_eq!([read("o.npy"), read("m.npy")], [read("swapped"), read("negated")]);
    }
}

#[test]
fn every_timed_launch_gets_the_first_ones_input() {
    let source = "kernel void k(global int *x) { x[x[0] ? 0 : 100000] = 0; }";
    let (code, out, errors) = run(tempfile::tempdir().unwrap().path(), source, "x=1 --time 3");
    assert!(code == 0 && out == "x: 0\n" && errors.contains("best launch"), "{errors}");
}

#[test]
fn a_buffer_is_saved_and_loaded_in_little_more_than_its_own_address_space() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("k.cl"),
        "kernel void k(global int *x, global int *y) { *x = 7; }",
    )
    .unwrap();
    // The command takes under 1 GiB without the buffer's 1 GiB.
    let script = "ulimit -v 2000000; \"$0\" run k.cl x=zeros:0x10000000 y=1 --global 1 --save x=- |
        \"$0\" run k.cl x=1 y=/dev/stdin --print x";
    let mut shell = Command::new("sh");
    let output = shell
        .args(["-c", script, env!("CARGO_BIN_EXE_clbc")])
        .current_dir(&folder)
        .output()
        .unwrap();
    assert_eq!((&*output.stdout, &*String::from_utf8_lossy(&output.stderr)), (&b"x: 7\n"[..], ""));
}
