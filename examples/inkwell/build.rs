// Not needed in a copy of this example. In this workspace, clbc turns off llvm-sys's own linking.
fn main() {
    println!("cargo::rustc-link-lib=LLVM-22");
}
