# Builds a small linker on LLVM's C API, and links kernel.cl with it for gfx900.
cmake_minimum_required(VERSION 3.18)
project(link-kernel C)

find_package(clbuiltins 0.1 REQUIRED)
find_program(CLANG NAMES clang-22 clang REQUIRED)
find_program(LLVM_CONFIG NAMES llvm-config-22 llvm-config REQUIRED)
execute_process(COMMAND ${LLVM_CONFIG} --includedir OUTPUT_VARIABLE LLVM_INCLUDE OUTPUT_STRIP_TRAILING_WHITESPACE)
execute_process(COMMAND ${LLVM_CONFIG} --libfiles OUTPUT_VARIABLE LLVM_LIBRARY OUTPUT_STRIP_TRAILING_WHITESPACE)

add_executable(link-kernel link-kernel.c)
target_include_directories(link-kernel PRIVATE ${LLVM_INCLUDE})
target_link_libraries(link-kernel PRIVATE clbuiltins::clbuiltins ${LLVM_LIBRARY})

add_custom_command(
  OUTPUT linked.bc
  COMMAND ${CLANG} -target amdgcn-amd-amdhsa -mcpu=gfx900 -mcode-object-version=5 -nogpulib -c -emit-llvm
          ${CMAKE_CURRENT_SOURCE_DIR}/kernel.cl -o kernel.bc
  COMMAND link-kernel gfx900 kernel.bc linked.bc
  DEPENDS link-kernel kernel.cl
  VERBATIM)
add_custom_target(kernel ALL DEPENDS linked.bc)
