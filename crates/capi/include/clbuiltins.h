/* OpenCL C builtin libraries as LLVM bitcode, in link order. Every function is thread-safe. */
#ifndef CLBUILTINS_H
#define CLBUILTINS_H

#include <stddef.h>

/* Values up to 17 are AMD's. */
#define CLBUILTINS_SELECTORS(X)                                                                    \
  X(LibraryUndefined, 0)        /* fails */                                                        \
  X(GPU_Library_7xx, 1)         /* fails */                                                        \
  X(GPU_Library_Evergreen, 2)                                                                      \
  X(GPU_Library_SI, 3)                                                                             \
  X(CPU_Library_Generic, 4)     /* i686, or ARM in a build with ARM but no x86 */                  \
  X(CPU_Library_AVX, 5)                                                                            \
  X(CPU_Library_FMA4, 6)                                                                           \
  X(GPU_Library_Generic, 7)     /* fails */                                                        \
  X(CPU64_Library_Generic, 8)                                                                      \
  X(CPU64_Library_AVX, 9)                                                                          \
  X(CPU64_Library_FMA4, 10)                                                                        \
  X(GPU64_Library_Evergreen, 11) /* fails */                                                       \
  X(GPU64_Library_SI, 12)                                                                          \
  X(GPU64_Library_Generic, 13)  /* fails */                                                        \
  X(GPU_Library_CI, 14)                                                                            \
  X(GPU64_Library_CI, 15)                                                                          \
  X(GPU_Library_HSAIL, 16)                                                                         \
  X(LibraryTotal, 17)           /* fails */                                                        \
  X(CPU_Library_ARM, 32)                                                                           \
  X(CPU64_Library_AVX2, 33)                                                                        \
  X(CPU64_Library_AVX512, 34)                                                                      \
  X(CPU64_Library_AArch64, 35)                                                                     \
  X(GPU64_Library_NVPTX, 36)

#define CLBUILTINS_ENUMERATOR(name, value) name = value,
typedef enum LibrarySelector { CLBUILTINS_SELECTORS(CLBUILTINS_ENUMERATOR) } LibrarySelector;
#undef CLBUILTINS_ENUMERATOR

/* The number of slots that a caller supplies for a list of descriptors. */
enum { MAX_NUM_LIBRARY_DESCS = 11 };

/* One bitcode module, with no trailing NUL. */
typedef struct LibraryDescriptor {
#ifdef __cplusplus
  enum { MAX_NUM_LIBRARY_DESCS = ::MAX_NUM_LIBRARY_DESCS }; /* where AMD has it */
#endif
  const char *start;
  size_t size;
} LibraryDescriptor;

/* How the kernel is compiled, as a mask. 0 is OpenCL's default. */
enum {
  CLBUILTINS_FINITE_ONLY = 1 << 0,            /* -cl-finite-math-only */
  CLBUILTINS_UNSAFE_MATH = 1 << 1,            /* -cl-unsafe-math-optimizations */
  CLBUILTINS_DENORMS_ARE_ZERO = 1 << 2,       /* -cl-denorms-are-zero */
  CLBUILTINS_CORRECTLY_ROUNDED_SQRT = 1 << 3, /* -cl-fp32-correctly-rounded-divide-sqrt */
  CLBUILTINS_WAVEFRONTSIZE64 = 1 << 4,        /* -mwavefrontsize64 */
  CLBUILTINS_LIBM = 1 << 16,                  /* cuts also define sinf, _ZGVdN8v_sinf and so on */
  /* At most one accuracy. With none it is precise, or fast with CLBUILTINS_UNSAFE_MATH. */
  CLBUILTINS_ACCURACY_PRECISE = 1 << 5,
  CLBUILTINS_ACCURACY_FAST = 1 << 6,
  CLBUILTINS_ACCURACY_REPRODUCIBLE = 1 << 7 /* only for clbuiltins_plan_new */
};

/* What to link and what to compile for. Only the library makes one, and it may add fields. */
typedef struct clbuiltins_plan {
  LibrarySelector selector;
  unsigned code_object_version;     /* 0 except under HSA */
  const char *triple, *cpu;         /* for the back end */
  const char *features;             /* signed, and separated by commas */
  size_t module_count;
  const LibraryDescriptor *modules; /* the libraries in link order, then any control modules */
  const char *const *module_names;  /* ends with NULL */
  const char *const *clang_args;    /* for compiling the kernel; ends with NULL */
  const char *clang_prelude;        /* the text of a header to -include with them */
  const char *selector_name;
} clbuiltins_plan;

/* One module with just the symbols asked for and what they need. */
typedef struct clbuiltins_cut {
  LibraryDescriptor bitcode;
  const char *const *undefined; /* the names that no library defines; ends with NULL */
} clbuiltins_cut;

/* One overload of a function. */
typedef struct clbuiltins_signature {
  const char *symbol; /* its mangled name under the plan's target */
  const char *text;   /* its name and types in OpenCL C */
} clbuiltins_signature;

/* All that a plan's modules define. */
typedef struct clbuiltins_symbols {
  const char *const *names; /* sorted; ends with NULL */
} clbuiltins_symbols;

/* What to call in place of a math intrinsic or a function of C. */
typedef struct clbuiltins_math_symbol {
  const char *symbol; /* a cut defines it with the very type of what it replaces */
  int is_instruction; /* whether the back end compiles the intrinsic exactly and without a call */
} clbuiltins_math_symbol;

/* A row for LLVM's TargetLibraryInfo: the fields of a VecDesc without a mask. */
typedef struct clbuiltins_mapping {
  const char *scalar;     /* a name of C, an intrinsic, or our symbol for either */
  const char *vector;     /* a cut defines it */
  const char *abi_prefix; /* such as "_ZGV_LLVM_N8vv" */
  unsigned lanes;
} clbuiltins_mapping;

typedef struct clbuiltins_mappings {
  size_t count;
  const clbuiltins_mapping *rows;
} clbuiltins_mappings;

#ifdef __cplusplus
extern "C" {
#endif

/* Stores a selector's libraries in link order. Their bytes are static.
   Returns 0, or 1 with both outputs untouched. */
int getLibDescs(LibrarySelector selector, LibraryDescriptor *descriptors, int *count);

/* Like getLibDescs, for the control modules that follow the list of GPU_Library_HSAIL.
   `code_object_version` is 4, 5 or 6, or 0 for the default. */
int clbuiltins_control_descs(const char *gpu, unsigned options, unsigned code_object_version,
                             LibraryDescriptor *descriptors, int *count);

/* `target` is a selector's name, a GPU's name, a target id or "host". Returns NULL on failure. */
clbuiltins_plan *clbuiltins_plan_new(const char *target, unsigned options,
                                     unsigned code_object_version);
void clbuiltins_plan_free(clbuiltins_plan *plan);

/* Cuts the plan's modules down to `count` mangled names. Returns NULL on failure.
   The result does not depend on the plan's lifetime. */
clbuiltins_cut *clbuiltins_cut_new(const clbuiltins_plan *plan, const char *const *symbols,
                                   size_t count);
void clbuiltins_cut_free(clbuiltins_cut *cut);

/* `signature` is OpenCL C, such as "vload4(size_t, const global float *)", or a mangled name.
   Returns NULL on failure. The result does not depend on the plan's lifetime. */
clbuiltins_signature *clbuiltins_signature_new(const clbuiltins_plan *plan, const char *signature);
void clbuiltins_signature_free(clbuiltins_signature *signature);

/* The place in `modules` of the one whose definition of a symbol wins, or -1. */
int clbuiltins_find_symbol(const clbuiltins_plan *plan, const char *symbol);

/* The next three return NULL on failure. Their results do not depend on the plan's lifetime. */
clbuiltins_symbols *clbuiltins_symbols_new(const clbuiltins_plan *plan);
void clbuiltins_symbols_free(clbuiltins_symbols *symbols);

/* `name` is an intrinsic such as "llvm.sin.v8f64", or a name of C such as "sinf". Unless `lanes` is 0,
   the symbol is that of the same function on vectors so long. It fails for a name that we lack. */
clbuiltins_math_symbol *clbuiltins_math_symbol_new(const clbuiltins_plan *plan, const char *name,
                                                   unsigned lanes);
void clbuiltins_math_symbol_free(clbuiltins_math_symbol *symbol);

/* The vector forms of each scalar math function, from two lanes to a whole register. */
clbuiltins_mappings *clbuiltins_mappings_new(const clbuiltins_plan *plan);
void clbuiltins_mappings_free(clbuiltins_mappings *mappings);

/* Why this thread's latest failed call failed; valid until its next failure. Never NULL. */
const char *clbuiltins_last_error(void);

#ifdef __cplusplus
}

/* AMD's spelling. */
namespace amd {
#define CLBUILTINS_USING(name, value) using ::name;
CLBUILTINS_SELECTORS(CLBUILTINS_USING)
#undef CLBUILTINS_USING
using ::LibraryDescriptor;
using ::LibrarySelector;
using ::MAX_NUM_LIBRARY_DESCS;

inline int getLibDescs(LibrarySelector selector, LibraryDescriptor *descriptors, int &count) {
  return ::getLibDescs(selector, descriptors, &count);
}
} // namespace amd
#endif

#endif
