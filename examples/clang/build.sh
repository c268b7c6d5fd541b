#!/bin/sh
# Builds wave.cl with a stock clang, version 15 or later, and no ROCm:
#   CLANG=clang-22 sh build.sh gfx90a wave.hsaco
#   CLANG=clang-22 sh build.sh CPU64_Library_AVX2 wave.o -c
set -eu
usage="usage: build.sh TARGET OUTPUT [CLANG ARGUMENT...]"
target=${1:?$usage} output=${2:?$usage}
shift 2
# `flags` quotes its words for the shell, so eval keeps a cache folder with spaces in one piece.
flags=$(clbuiltins flags "$target")
eval "set -- $flags \"\$@\""
exec "${CLANG:-clang}" "$@" -O2 "$(dirname "$0")/wave.cl" -o "$output"
