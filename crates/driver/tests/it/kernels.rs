//! Kernel metadata.

use clbc::{Access, AddressSpace, Emit, Source};
use clbuiltins::LibrarySelector;

use crate::support::*;

const SOURCE: &str = "typedef float4 real4; typedef struct { int a; float b[5]; } Pair;
kernel __attribute__((reqd_work_group_size(8, 4, 1)))
void first(global const real4 *restrict in, constant int *table, local volatile uint *scratch, Pair pair, float3 v, char c) {
  local float tile[64];
  local int count;
  tile[c] = count = table[0];
  scratch[0] = tile[1] + count;
}
int helper(void) { return 1; }
kernel __attribute__((work_group_size_hint(2, 1, 1), vec_type_hint(ushort3))) void second() {}";

#[test]
fn kernels_are_described_alike_on_every_selector() {
    for &selector in LibrarySelector::ALL {
        let kernels = built(&format!("--selector={selector}"), SOURCE, Emit::Bitcode).kernels;
        let [first, second] = &kernels[..] else { panic!("{selector}: {kernels:?}") };
        assert_eq!(
            (&*first.name, first.required_work_group_size, first.local_memory),
            ("first", Some([8, 4, 1]), 260)
        );
        assert_eq!(
            (second.required_work_group_size, second.work_group_size_hint, second.local_memory),
            (None, Some([2, 1, 1]), 0)
        );
        let arguments = first.arguments.iter();
        let seen: Vec<_> = arguments
            .map(|one| (&*one.name, &*one.type_name, &*one.base_type, one.address_space))
            .collect();
        let expected = [
            ("in", "real4*", "float4*", AddressSpace::Global),
            ("table", "int*", "int*", AddressSpace::Constant),
            ("scratch", "uint*", "uint*", AddressSpace::Local),
            ("pair", "Pair", "Pair", AddressSpace::Private),
            ("v", "float3", "float3", AddressSpace::Private),
            ("c", "char", "char", AddressSpace::Private),
        ];
        assert_eq!(seen, expected, "{selector}");
        assert_eq!(
            first.arguments[3..].iter().map(|one| one.size).collect::<Vec<_>>(),
            [24, 16, 1],
            "{selector}"
        );
        let alignments = [3, 5].map(|index| first.arguments[index].alignment);
        assert_eq!(alignments, [4, 1], "{selector}");
        let pointees = first.arguments.iter().map(|one| one.pointee_alignment);
        // ARM's ABI aligns no vector to more than 8 bytes.
        let vector = if selector == LibrarySelector::CPU_Library_ARM { 8 } else { 16 };
        assert_eq!(pointees.collect::<Vec<_>>(), [vector, 4, 4, 1, 1, 1], "{selector}");
        let hints = [first, second].map(|kernel| kernel.vector_type_hint.as_deref());
        assert_eq!(hints, [None, Some("ushort3")], "{selector}");
        let qualifiers = [0, 2]
            .map(|index| &first.arguments[index])
            .map(|one| (one.is_const, one.is_restrict, one.is_volatile));
        assert_eq!(qualifiers, [(true, true, false), (false, false, true)]);
    }
}

#[test]
fn images_have_an_access() {
    let source = Source::new(
        "k.cl",
        "kernel void k(read_only image2d_t a, write_only image2d_t b, sampler_t s) {}",
    );
    let program = compiler("-mcpu=gfx900").compile(&[source]).unwrap();
    let accesses: Vec<_> =
        program.kernels()[0].arguments.iter().map(|argument| argument.access).collect();
    assert_eq!(accesses, [Some(Access::ReadOnly), Some(Access::WriteOnly), None]);
}

#[test]
fn our_own_bitcode_still_has_its_kernels() {
    for target in
        ["-mcpu=gfx900", "--selector=CPU_Library_ARM", "--selector=GPU_Library_SI", "-mcpu=sm_90"]
    {
        let first = built(target, SOURCE, Emit::Bitcode);
        let again =
            compiler(target).build(&[Source::new("k.bc", first.bytes)], Emit::Object).unwrap();
        assert_eq!(again.kernels.len(), 2, "{target}");
        assert_eq!(again.kernels[0].arguments, first.kernels[0].arguments, "{target}");
    }
}
