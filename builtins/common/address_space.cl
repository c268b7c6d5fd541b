// Telling where a generic pointer points. clang turns to_global and the like into these calls.
#pragma only defined HAS_GENERIC_ADDRESS_SPACE

#if VECTOR_BITS
// A CPU has one memory, so only the host can tell. If it lacks the hook, every pointer is in every space.
enum { in_global = 1, in_local = 2, in_private = 4 };
__attribute__((weak)) uint __clbuiltins_address_space(const void *p);
// OpenCL C cannot take a function's address, so this names the same symbol as a variable.
extern __attribute__((weak)) constant char hook __asm__("__clbuiltins_address_space");

INLINE bool has_hook(void) {
  // Without `volatile` the test is a constant expression, which later LLVMs no longer have.
  constant char *volatile address = &hook;
  return address;
}

SHARED uint spaces_of(const void *p) {
  return has_hook() ? __clbuiltins_address_space(p) : in_global | in_local | in_private;
}
#define IS_IN(space, p) (spaces_of(p) & CAT(in_, space))
#else
#define IS_IN(space, p) CAT(is_, space)(p)
#define FLAT(p) AS(__attribute__((address_space(0))) const void *, p)
INLINE bool is_local(const void *p) { return __builtin_amdgcn_is_shared(FLAT(p)); }
INLINE bool is_private(const void *p) { return __builtin_amdgcn_is_private(FLAT(p)); }
INLINE bool is_global(const void *p) { return !is_local(p) && !is_private(p); }
#endif

#pragma each SPACE(global local private)
SPACE void *CAT(__to_, SPACE)(void *p) { return IS_IN(SPACE, p) ? (SPACE void *)p : NULL; }

#pragma each QUALIFIER(_ const)
BUILTIN cl_mem_fence_flags get_fence(QUALIFIER void *p) {
  return (IS_IN(global, p) ? CLK_GLOBAL_MEM_FENCE : 0) | (IS_IN(local, p) ? CLK_LOCAL_MEM_FENCE : 0);
}
