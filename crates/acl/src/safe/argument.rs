//! Kernel arguments, read from the answer to `RT_ARGUMENT_ARRAY`.

use crate::ffi::*;

/// One argument of a kernel.
#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    /// Its name; a hidden argument's starts with `_.`.
    pub name: String,
    /// Its type as the source spells it.
    pub type_name: String,
    /// Whether what it points to is `const`.
    pub is_const: bool,
    /// What its kind adds.
    pub detail: ArgumentDetail,
}

/// An argument's kind, with what is known of it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant is described by its payload")]
pub enum ArgumentDetail {
    Sampler(SamplerArg),
    Image(ImageArg),
    Counter(CounterArg),
    Value(ValueArg),
    Pointer(PointerArg),
    Semaphore(SemaphoreArg),
    Queue(QueueArg),
}

/// The answer is the records, an end record, then each name and type with a NUL.
pub(super) fn parse(answer: &[u8]) -> Option<Vec<Argument>> {
    const RECORD: usize = size_of::<ArgData>();
    let records = answer.chunks_exact(RECORD).map(|bytes| {
        // SAFETY: the chunk has the struct's size, and any bytes are a valid `ArgData`.
        unsafe { bytes.as_ptr().cast::<ArgData>().read_unaligned() }
    });
    let records: Vec<ArgData> = records.take_while(|record| record.struct_size != 0).collect();
    let strings = answer.get((records.len() + 1) * RECORD..).unwrap_or_default();
    let mut strings = strings.split(|&byte| byte == 0).map(String::from_utf8_lossy);
    let arguments = records.iter().map(|record| {
        // SAFETY: every member is plain integers, and all of the union's bytes are set.
        let detail = unsafe {
            match record.kind {
                ArgKind::SAMPLER => ArgumentDetail::Sampler(record.arg.sampler),
                ArgKind::IMAGE => ArgumentDetail::Image(record.arg.image),
                ArgKind::COUNTER => ArgumentDetail::Counter(record.arg.counter),
                ArgKind::VALUE => ArgumentDetail::Value(record.arg.value),
                ArgKind::POINTER => ArgumentDetail::Pointer(record.arg.pointer),
                ArgKind::SEMAPHORE => ArgumentDetail::Semaphore(record.arg.sema),
                ArgKind::QUEUE => ArgumentDetail::Queue(record.arg.queue),
                _ => return None,
            }
        };
        let (name, type_name) = (strings.next()?.into(), strings.next()?.into());
        Some(Argument { name, type_name, is_const: record.is_const != 0, detail })
    });
    arguments.collect()
}
