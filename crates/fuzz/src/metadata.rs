//! The reader of a kernel's metadata symbol: whatever it accepts can be written and read again.

use crate::Target;
use clbuiltins_acl::ffi::{DataType, Slot, ValueArg};
use clbuiltins_acl::metadata::{Argument, ArgumentDetail, Format, Metadata};

pub const TARGET: Target = Target { name: "metadata", seeds, check };

fn seeds() -> Vec<Vec<u8>> {
    let slot = Slot { cb_num: 0, cb_offset: 8 };
    let detail = ArgumentDetail::Value(ValueArg { num_elements: 4, slot, data: DataType::F32 });
    let metadata = Metadata {
        kernel_name: "k".into(),
        arguments: vec![Argument {
            name: "x".into(),
            type_name: "float4".into(),
            is_const: true,
            detail,
        }],
        formats: vec![Format { id: 1, sizes: vec![4, 8], text: "%d %f".into() }; 2],
        ..Metadata::default()
    };
    assert_eq!(Metadata::decode(&metadata.encode()).as_ref(), Some(&metadata));
    vec![metadata.encode()]
}

fn check(symbol: &[u8]) {
    if let Some(metadata) = Metadata::decode(symbol) {
        assert_eq!(Metadata::decode(&metadata.encode()), Some(metadata));
    }
}
