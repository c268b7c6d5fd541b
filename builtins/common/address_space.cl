// Telling where a generic pointer points. clang turns to_global and the like into these calls.
#pragma only defined HAS_GENERIC_ADDRESS_SPACE

#if VECTOR_BITS
// A CPU has one memory, so every pointer is in every space.
#define IS_IN(space, p) true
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
