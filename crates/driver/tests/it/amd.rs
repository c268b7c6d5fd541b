//! What AMD's back ends get wrong unless the driver steps in. All is read from listings.

use clbc::{Emit, Source};

use crate::support::*;

#[test]
fn linked_functions_take_the_kernels_wave_size() {
    let source = "ulong __ockl_steadyctr_u64(void);
kernel void k(global ulong *o) { *o = __ockl_steadyctr_u64(); }";
    let ir = text_of("-mcpu=gfx1100 -mwavefrontsize64 -O0", source, Emit::Ir);
    let features: Vec<_> = ir.lines().filter(|line| line.contains("\"target-features\"")).collect();
    assert!(features.iter().any(|line| line.contains("\"+wavefrontsize64,+gfx11-insts\"")), "{ir}");
    assert!(features.iter().all(|line| line.contains("+wavefrontsize64")), "{ir}");

    // As ROCm's libraries do, this function names only what it needs itself.
    let vote = r#"define i64 @vote(i32 %x, ptr addrspace(1) %p) "target-features"="+dpp" {
  %odd = trunc i32 %x to i1
  br i1 %odd, label %then, label %end
then:
  store volatile i32 1, ptr addrspace(1) %p
  br label %end
end:
  ret i64 0
}"#;
    let compiler = compiler("-mcpu=gfx1100 -mwavefrontsize64");
    let listing = compiler.build(&[Source::new("vote.ll", vote)], Emit::Assembly).unwrap().bytes;
    let listing = String::from_utf8(listing).unwrap();
    assert!(listing.contains("_b64") && !listing.contains("exec_lo"), "{listing}");
}

const GENERIC: &str = "
__attribute__((noinline)) LINKAGE int is_local(int *p) { return to_local(p) != 0; }
__attribute__((noinline)) LINKAGE int pick(local int *p, int *q) { return *(*q ? p : q); }
__attribute__((noinline)) LINKAGE int outer(local int *p, int *q) { return is_local(q) + pick(p, q); }
__attribute__((noinline)) LINKAGE long count(long *p) { return atomic_fetch_add((atomic_long *)p, 1); }
kernel void k(global int *o, global long *n, local int *p) { o[0] = outer(p, o[1] ? (int *)p : o) + count(o[2] ? (long *)p : n); }";

#[test]
fn gfx7_and_gfx8_find_the_bases_of_generic_pointers() {
    for gpu in ["gfx700", "gfx803"] {
        for level in ["-O0", "-O2"] {
            let options = format!("-cl-std=CL2.0 -mcpu={gpu} {level} -DLINKAGE=static");
            // Version 4 keeps them in the queue, whose address every function gets.
            let listing = text_of(&options, GENERIC, Emit::Assembly);
            assert_says(&listing, ".amdhsa_code_object_version 4");
            assert_says(&listing, ".amdhsa_user_sgpr_queue_ptr 1");

            let listing =
                text_of(&format!("{options} -mcode-object-version=5"), GENERIC, Emit::Assembly);
            assert_says(&listing, "hidden_shared_base");
            let is_absolute = |line: &str| {
                line.contains("s_mov_b64") && (line.ends_with(" 0xc0") || line.ends_with(" 0xc4"))
            };
            assert!(!listing.lines().any(is_absolute), "{options}: {listing}");
        }
    }
    let exported = "-cl-std=CL2.0 -mcpu=gfx803 -mcode-object-version=5 -DLINKAGE=";
    assert_says(build(exported, GENERIC, Emit::Object).unwrap_err(), "-mcode-object-version=4");
    built(exported, GENERIC, Emit::CodeObject);
}

#[test]
fn mesas_arguments_are_not_taken_for_hsas() {
    let source = "__attribute__((amdgpu_max_num_work_groups(4, 4, 4)))
kernel void k(global int *o) { if (get_global_offset(0) == 0) *o = 0x1234; }";
    for target in ["-mcpu=gfx600", "--selector=GPU64_Library_CI", "--selector=GPU_Library_SI"] {
        assert_says(text_of(target, source, Emit::Assembly), "0x1234");
        // Other compilers' IR says version 6.
        let ir = text_of(&format!("{target} -nogpulib"), source, Emit::Ir);
        let other = ir.replace("version\", i32 400", "version\", i32 600");
        assert_ne!(ir, other);
        let output = compiler(target).build(&[Source::new("k.ll", other)], Emit::Assembly).unwrap();
        assert_says(String::from_utf8(output.bytes).unwrap(), "0x1234");
    }
}

#[test]
fn correct_rounding_is_honoured_or_refused() {
    let option = "-cl-fp32-correctly-rounded-divide-sqrt";
    let source =
        "kernel void k(global float *x, global float4 *v) { *x = sqrt(*x); *v = sqrt(*v); }";
    for selector in ["GPU64_Library_SI", "GPU_Library_SI", "GPU64_Library_CI"] {
        for level in ["-O0", "-O2"] {
            // The estimate is corrected by its residual.
            let corrections = |option: &str| {
                let options = format!("--selector={selector} {level} {option}");
                text_of(&options, source, Emit::Assembly).matches("v_fma_f32").count()
            };
            assert_eq!(corrections(""), 0, "{selector} {level}");
            assert!(corrections(option) >= 10, "{selector} {level}");
        }
    }
    let options = clbc::Options::parse(["-mcpu=cypress", option]).unwrap();
    assert_says(
        clbc::Compiler::new(&options).unwrap_err(),
        "cypress does not support correctly rounded",
    );
}

#[test]
fn variables_past_the_limit_are_refused() {
    let source =
        "kernel void k(global int *o) { SPACE int t[N]; t[*o] = 1; barrier(1); *o = t[o[1]]; }";
    let attempt = |gpu: &str, space: &str, length: u64| {
        build(&format!("-mcpu={gpu} -DSPACE={space} -DN={length}"), source, Emit::Object)
    };
    for (gpu, limit) in
        [("gfx90a", 65536), ("gfx950", 163840), ("tahiti", 32768), ("cypress", 32768)]
    {
        attempt(gpu, "local", limit / 4).unwrap();
        for length in [limit / 4 + 1, 1 << 30] {
            // clang itself refuses 4 GiB where size_t has 32 bits.
            let length = if gpu == "cypress" { length.min(1 << 28) } else { length };
            let words = format!("k needs {} bytes of local memory, over", 4 * length);
            assert_says(attempt(gpu, "local", length).unwrap_err(), &words);
        }
    }
    assert_says(
        attempt("gfx90a", "private", 1 << 30).unwrap_err(),
        "4294967296 bytes of private memory",
    );
}

#[test]
fn only_a_huge_kernel_calls_its_math() {
    let calls = |count: usize| {
        let body: String = (0..count).map(|k| format!("v = exp(v + {k}.5f);")).collect();
        let source = format!(
            "kernel void k(global float *x) {{ float v = x[get_global_id(0)]; {body} *x = v; }}"
        );
        text_of("-mcpu=gfx90a", &source, Emit::Ir).matches("@_Z3expf(").count()
    };
    assert!(calls(50) == 0 && calls(3000) > 3000);
}

#[test]
fn gfx90a_samples_images_without_the_instruction_that_it_lacks() {
    let source =
        "kernel void k(read_only image2d_t a, write_only image2d_t b, sampler_t s, float2 at) {
  write_imagef(b, (int2)(0), read_imagef(a, s, at) + read_imagef(a, (int2)(1)));
}";
    for level in ["-O0", "-O2"] {
        let listing = text_of(&format!("-mcpu=gfx90a {level}"), source, Emit::Assembly);
        for instruction in ["image_sample ", "image_load ", "image_store "] {
            assert_says(&listing, instruction);
        }
        assert!(!listing.contains("image_sample_lz"));
        built(&format!("-mcpu=gfx90a {level}"), source, Emit::CodeObject);
    }
    assert_says(text_of("-mcpu=gfx908", source, Emit::Assembly), "image_sample_lz");
}
