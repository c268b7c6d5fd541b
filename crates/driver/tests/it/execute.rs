//! Runs what the driver links, natively or under qemu.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use clbc::{Emit, LinkKind, link_objects};
use clbuiltins::{Architecture, LibrarySelector};

use crate::support::*;

/// A freestanding program that writes 4 doubles and 16 floats to standard output, then prints two vectors.
const PROGRAM: &str = r#"
static long system_call(long number, long a, long b, long c) {
#if defined __x86_64__
  __asm volatile("syscall" : "+a"(number) : "D"(a), "S"(b), "d"(c) : "rcx", "r11", "memory");
#elif defined __i386__
  int n = number;
  __asm volatile("int $128" : "+a"(n) : "b"((int)a), "c"((int)b), "d"((int)c) : "memory");
#elif defined __aarch64__
  __asm volatile("mov x8, %0; mov x0, %1; mov x1, %2; mov x2, %3; svc 0" :: "r"(number), "r"(a), "r"(b), "r"(c) : "x0", "x1", "x2", "x8", "memory");
#else
  __asm volatile("mov r7, %0; mov r0, %1; mov r1, %2; mov r2, %3; svc 0" :: "r"((int)number), "r"((int)a), "r"((int)b), "r"((int)c) : "r0", "r1", "r2", "r7", "memory");
#endif
  return 0;
}
int __clbuiltins_print(const char *text, size_t length) { return system_call(WRITE, 1, (size_t)text, length); }
#if defined __x86_64__ || defined __i386__
__attribute__((force_align_arg_pointer))
#endif
void _start(void) {
  volatile float step = 0.375f;
  struct { double d[4]; float f[16]; } out;
  vstore4(sin((double4)(1, 2, 3, 4) * (double)step), 0, out.d);
  vstore16(sin((float16)(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16) * step), 0, out.f);
  system_call(WRITE, 1, (size_t)&out, sizeof out);
  printf("%v8ld %v2hhu", (long8)(-1, 2, 3, 4, 5, 6, 7, 1L << 40), (uchar2)(7, 255));
  system_call(EXIT, 0, 0, 0);
}"#;

#[test]
fn wide_vectors_get_the_right_values_and_an_empty_log() {
    let folder = tempfile::tempdir().unwrap();
    for &selector in
        LibrarySelector::ALL.iter().filter(|selector| !selector.architecture().is_gpu())
    {
        let (qemu, write, exit) = match (selector.architecture(), selector.pointer_bits()) {
            (Architecture::X86, 64) => ("qemu-x86_64", 1, 60),
            (Architecture::X86, _) => ("qemu-i386", 4, 1),
            (Architecture::Arm, _) => ("qemu-arm", 4, 1),
            _ => ("qemu-aarch64", 64, 93),
        };
        for level in ["-O0", "-O2"] {
            let output = built(
                &format!("--selector={selector} {level} -DWRITE={write} -DEXIT={exit}"),
                PROGRAM,
                Emit::Object,
            );
            assert_eq!(output.warnings, [], "{selector} {level}");
            let program = link_objects(&[&output.bytes], LinkKind::Executable)
                .unwrap_or_else(|error| panic!("{selector} {level}: {error}"));
            // qemu has neither; the conformance suite runs those libraries' IR.
            if selector.features().iter().any(|name| ["fma4", "avx512f"].contains(name)) {
                continue;
            }
            let path = folder.path().join("program");
            fs::write(&path, program).unwrap();
            fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
            let bytes =
                Command::new(qemu).args(["-cpu", "max"]).arg(&path).output().unwrap().stdout;
            let (bytes, printed) = bytes.split_at(96);
            assert_eq!(printed, b"-1,2,3,4,5,6,7,1099511627776 7,255", "{selector} {level}");
            let want = |lane: usize| ((lane + 1) as f64 * 0.375).sin();
            for (lane, got) in bytes[..32]
                .chunks(8)
                .map(|bytes| f64::from_le_bytes(bytes.try_into().unwrap()))
                .enumerate()
            {
                assert!(
                    (got / want(lane) - 1.0).abs() < 5.0 * f64::EPSILON,
                    "{selector} {level} double lane {lane}: {got}"
                );
            }
            for (lane, got) in bytes[32..]
                .chunks(4)
                .map(|bytes| f32::from_le_bytes(bytes.try_into().unwrap()))
                .enumerate()
            {
                assert!(
                    (f64::from(got) / want(lane) - 1.0).abs() < 4.0 * f64::from(f32::EPSILON),
                    "{selector} {level} lane {lane}: {got}"
                );
            }
        }
    }
}
