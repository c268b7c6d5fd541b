// libdevice's names. NVPTX alone has them.
//
// A compiler tells libdevice its options through __nvvm_reflect, which LLVM's back end folds to a
// constant: 0 for an option that it was not given. It takes generic pointers, and on NVPTX OpenCL's
// `private` is LLVM's generic address space.

#include "target/nvptx/cvt.h"

#define SUFFIX_float f
#define SUFFIX_double
// NV(sin) is __nv_sinf where T is float.
#define NV(name) CAT3(__nv_, name, CAT(SUFFIX_, T))

__attribute__((const)) int __nvvm_reflect(constant char *option);
#define FLUSHES (__nvvm_reflect("__CUDA_FTZ") != 0)
#define ROUNDS_ROOTS (__nvvm_reflect("__CUDA_PREC_SQRT") != 0)
#define ARCHITECTURE __nvvm_reflect("__CUDA_ARCH")

// The body of a function that is one PTX instruction: "head.types" on the parameters a, b and c, or
// "head.ftz.types" where `flushes`. It is assembly, since LLVM would fold some of the nvvm intrinsics into plain
// operations, which it may fuse and which ignore the flush.
#define RETURN_INSTRUCTION(result, flushes, head, types, operands, ...)                        \
  result y;                                                                                    \
  if (flushes) __asm__(head ".ftz." types operands : "=" CAT(REGISTER_, result)(y) : __VA_ARGS__); \
  else __asm__(head "." types operands : "=" CAT(REGISTER_, result)(y) : __VA_ARGS__);         \
  return y
#define OPERAND(x) CAT(REGISTER_, T)(x)
#define RETURN_ARITHMETIC(head, ...) RETURN_INSTRUCTION(T, BITS == 32 && FLUSHES, head, CAT(PTX_TYPE_, T), __VA_ARGS__)
#define RETURN_UNARY(head) RETURN_ARITHMETIC(head, " %0, %1;", OPERAND(a))
#define RETURN_BINARY(head) RETURN_ARITHMETIC(head, " %0, %1, %2;", OPERAND(a), OPERAND(b))
#define RETURN_TERNARY(head) RETURN_ARITHMETIC(head, " %0, %1, %2, %3;", OPERAND(a), OPERAND(b), OPERAND(c))

// PTX's names for CUDA's rounding modes.
#define PTX_ROUNDING_rn "rn"
#define PTX_ROUNDING_rz "rz"
#define PTX_ROUNDING_ru "rp"
#define PTX_ROUNDING_rd "rm"

// An argument or a result, flushed if the compiler asks for that.
INLINE double flushed(double x) { return x; }
INLINE float flushed(float x) {
  if (FLUSHES) __asm__("add.rn.ftz.f32 %0, %1, %2;" : "=f"(x) : "f"(x), "f"(-0.0f));
  return x;
}
