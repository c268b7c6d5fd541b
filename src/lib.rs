//! Complete OpenCL C builtin libraries as embedded LLVM bitcode.
