use std::process::Command;

#[test]
fn builtins_are_inlined_for_gpus_and_cpus() {
    for (target, floor) in [
        ("gfx90a", "v_floor_f32"),
        ("sm_90", "cvt.rmi.f32.f32"),
        ("CPU64_Library_AVX2", "vroundss"),
    ] {
        let output = Command::new(env!("CARGO_BIN_EXE_inkwell-driver"))
            .args([target, "wave.ll"])
            .output()
            .unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        let assembly = String::from_utf8(output.stdout).unwrap();
        assert!(assembly.contains(floor) && !assembly.contains("_Z3"), "{assembly}");
    }
}
