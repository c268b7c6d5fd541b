// The vocabulary of every source; the generator puts this file first.
//
// Under `#pragma each`, T is the element type and N the number of lanes, 1 for a scalar. The macros
// here expand where they are used, so they follow whatever T and N then are.

#include "traits.h"

#ifdef HAS_FP16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#else
#define LACKS_half
#endif
#ifndef HAS_FP64
#define LACKS_double
#endif
#ifndef HAS_GENERIC_ADDRESS_SPACE
#define LACKS_generic
#endif

// Whether this is the library of `Accuracy::Reproducible`.
#ifdef ACCURACY_REPRODUCIBLE
#define REPRODUCIBLE 1
#else
#define REPRODUCIBLE 0
#endif

// An OpenCL builtin.
#define BUILTIN __attribute__((overloadable))
// A helper that is folded into its callers in the blob.
#define INLINE static __attribute__((overloadable, always_inline))
// A helper that is stored once in the blob, and inlined by the user's compiler.
#define SHARED static __attribute__((overloadable))
// A target's version of an INLINE or SHARED helper. Overload resolution prefers it to the portable one.
#define OVERRIDE __attribute__((enable_if(1, "")))
// Helpers that are long, or that serve rare inputs. CPUs call them out of line. GPUs inline them,
// because a call would make the kernel need a stack.
#if VECTOR_BITS
#define OUTLINED static __attribute__((overloadable, noinline))
#define RARE static __attribute__((overloadable, noinline, cold))
#else
#define OUTLINED SHARED
#define RARE SHARED
#endif
// Gives a SHARED helper the target features of the chips that it is for, such as "+dpp".
#define NEEDS_FEATURES(features) __attribute__((section("features:" features)))

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#define CAT(a, b) CAT_(a, b)
#define CAT_(a, b) a##b
#define CAT3(a, b, c) CAT(CAT(a, b), c)
#define CAT4(a, b, c, d) CAT(CAT3(a, b, c), d)
#define STRING(x) STRING_(x)
#define STRING_(x) #x

// Per type: bits, is a float, is signed, the signed and unsigned integers of its size, LLVM's name.
#define FACTS_char 8, 0, 1, char, uchar, i8
#define FACTS_uchar 8, 0, 0, char, uchar, i8
#define FACTS_short 16, 0, 1, short, ushort, i16
#define FACTS_ushort 16, 0, 0, short, ushort, i16
#define FACTS_int 32, 0, 1, int, uint, i32
#define FACTS_uint 32, 0, 0, int, uint, i32
#define FACTS_long 64, 0, 1, long, ulong, i64
#define FACTS_ulong 64, 0, 0, long, ulong, i64
#define FACTS_half 16, 1, 1, short, ushort, f16
#define FACTS_float 32, 1, 1, int, uint, f32
#define FACTS_double 64, 1, 1, long, ulong, f64
#define FACT(which, type) FACT_(which, CAT(FACTS_, type))
#define FACT_(which, ...) which(__VA_ARGS__)
#define FACT_0(a, b, c, d, e, f) a
#define FACT_1(a, b, c, d, e, f) b
#define FACT_2(a, b, c, d, e, f) c
#define FACT_3(a, b, c, d, e, f) d
#define FACT_4(a, b, c, d, e, f) e
#define FACT_5(a, b, c, d, e, f) f
#define BITS_OF(type) FACT(FACT_0, type)
#define IS_FLOAT(type) FACT(FACT_1, type)
#define IS_SIGNED(type) FACT(FACT_2, type)
#define SIGNED_OF(type) FACT(FACT_3, type)
#define UNSIGNED_OF(type) FACT(FACT_4, type)
#define LLVM_NAME_OF(type) FACT(FACT_5, type)
#define BITS BITS_OF(T)

// Picks by the width: BY_SHAPE(for a scalar, for a vector).
#define BY_SHAPE(scalar, vector) CAT(BY_SHAPE_, N)(scalar, vector)
#define BY_SHAPE_1(scalar, vector) scalar
#define BY_SHAPE_2(scalar, vector) vector
#define BY_SHAPE_3(scalar, vector) vector
#define BY_SHAPE_4(scalar, vector) vector
#define BY_SHAPE_8(scalar, vector) vector
#define BY_SHAPE_16(scalar, vector) vector

// LANES(int) is int, int2, ... as N says, and LANES(convert_int) likewise.
#define LANES(name) CAT(name, BY_SHAPE(, N))
#define Tn LANES(T)
#define In LANES(SIGNED_OF(T))
#define Un LANES(UNSIGNED_OF(T))
#define intn LANES(int)
#define uintn LANES(uint)
#define longn LANES(long)
#define ulongn LANES(ulong)
#define floatn LANES(float)
#define doublen LANES(double)
// What comparing two Tn gives: 1 or 0 for scalars, -1 or 0 in each lane for vectors.
#define Mask BY_SHAPE(int, In)

// The same bits as another type, and the same value as another type (a C cast in each lane).
#define AS(type, x) __builtin_astype((x), type)
#define CONVERT(type, x) BY_SHAPE(((type)(x)), __builtin_convertvector((x), type))

// The widths at which long algorithms are instantiated: scalars and whole vector registers.
#define NATIVE (N == 1 || (N != 3 && HAS_LANES_OF(T) && N * BITS >= 128 && N * BITS <= VECTOR_BITS))

// Declares an LLVM intrinsic that is overloaded on Tn. Outside NATIVE widths and GPUs, clang would
// apply the C calling convention to it and break its signature.
#define INTRINSIC(name) __asm__("llvm." name "." BY_SHAPE("", "v" STRING(N)) STRING(LLVM_NAME_OF(T)))
