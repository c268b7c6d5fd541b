#!/bin/sh
# Compiles wave.rs for a GPU: build.sh GPU OUTPUT [RUSTC OPTION...]
# rustc needs `core` for the GPU's triple: rustup target add nvptx64-nvidia-cuda, or a --sysroot that has it.
set -eu
gpu=$1 output=$2
shift 2
case $gpu in
sm_*) triple=nvptx64-nvidia-cuda ;;
*) triple=amdgcn-amd-amdhsa ;;
esac

# GPU kernels and the math of `core` are not stable yet.
RUSTC_BOOTSTRAP=1 rustc --edition 2024 --crate-type lib -O --target $triple -C target-cpu="$gpu" "$@" \
    --emit=llvm-bc -o "$output.bc" "$(dirname "$0")/wave.rs"
"${CLBC:-clbc}" -mcpu="$gpu" "$output.bc" -o "$output"
