//! Rows for functions that are no pure function of numbers. Each names the test that runs them.

/// A name, or a prefix followed by `*`, and the module of `tests/it` that tests it.
const ROWS: &[(&str, &str)] = &[];

/// The test module that runs a function which has no [`Row`](super::Row).
pub fn tested_elsewhere(name: &str) -> Option<&'static str> {
    ROWS.iter().find(|(pattern, _)| super::matches(pattern, name)).map(|&(_, module)| module)
}
