//! Shorthands for the compiler's tests.

use clbc::{Compiler, Emit, Options, Output, Result, Source};
use object::{Object, ObjectSymbol};

pub const MATH: &str = "kernel void math(global float *x) {
  size_t i = get_global_id(0);
  x[i] = clamp(sin(x[i]) + exp(x[i + 1]) * pow(x[i + 2], x[i + 3]), 0.0f, 9.0f);
}";

pub fn compiler(options: &str) -> Compiler {
    Compiler::new(&Options::parse_line(options).unwrap()).unwrap()
}

pub fn build(options: &str, text: &str, emit: Emit) -> Result<Output> {
    compiler(options).build(&[Source::new("k.cl", text)], emit)
}

pub fn built(options: &str, text: &str, emit: Emit) -> Output {
    build(options, text, emit).unwrap_or_else(|error| panic!("{options}: {error}"))
}

pub fn text_of(options: &str, text: &str, emit: Emit) -> String {
    String::from_utf8(built(options, text, emit).bytes).unwrap()
}

pub fn elf(bytes: &[u8]) -> object::File<'_> {
    object::File::parse(bytes).unwrap()
}

/// The undefined symbols of an object, apart from the host hooks and what any linker defines.
pub fn undefined(object: &[u8]) -> Vec<String> {
    let file = elf(object);
    let names =
        file.symbols().filter(|symbol| symbol.is_undefined()).map(|symbol| symbol.name().unwrap());
    let provided = |name: &str| {
        name.is_empty() || name.starts_with("__clbuiltins_") || name == "_GLOBAL_OFFSET_TABLE_"
    };
    names.filter(|name| !provided(name)).map(String::from).collect()
}

#[track_caller]
pub fn assert_says(message: impl ToString, words: &str) {
    let message = message.to_string();
    assert!(message.contains(words), "expected {words:?} in: {message}");
}
