// Each check starts with the object *p at a, and wants a result and a new value.
#define STEP(T, what, call, result, after) \
  *p = a;                                  \
  CHECK_IN(#T " " what, call == (result) && *p == (T)(after));
// ARM would call a library to make a float of a long.
#define OPERAND(T, i) _Generic((T)0, float: (int)data[i], IF_DOUBLE(double: (int)data[i],) default: data[i])
#define WITH(T, SPACE, place, ...)                       \
  {                                                      \
    SPACE T *p = (SPACE T *)(place);                     \
    SPACE atomic_##T *object = (SPACE atomic_##T *)p;    \
    T a = OPERAND(T, 0), b = OPERAND(T, 1);              \
    __VA_ARGS__                                          \
  }
#define ARITHMETIC(each, ...)                                                                     \
  each(add, (ulong)a + b, __VA_ARGS__) each(sub, (ulong)a - b, __VA_ARGS__)                       \
  each(and, a & b, __VA_ARGS__) each(or, a | b, __VA_ARGS__) each(xor, a ^ b, __VA_ARGS__)        \
  each(min, a < b ? a : b, __VA_ARGS__) each(max, a > b ? a : b, __VA_ARGS__)

#define LEGACY_FETCH(op, after, T, SPACE, prefix) STEP(T, #SPACE, prefix##op(p, b), a, after)
#define LEGACY_IN(T, SPACE, place, prefix)                                        \
  WITH(T, SPACE, place, ARITHMETIC(LEGACY_FETCH, T, SPACE, prefix)                \
       STEP(T, #SPACE, prefix##inc(p), a, (ulong)a + 1)                           \
       STEP(T, #SPACE, prefix##dec(p), a, (ulong)a - 1)                           \
       STEP(T, #SPACE, prefix##xchg(p, b), a, b)                                  \
       STEP(T, #SPACE, prefix##cmpxchg(p, a, b), a, b)                            \
       STEP(T, #SPACE, prefix##cmpxchg(p, b, (T)7), a, a))
#define LEGACY(T, prefix) LEGACY_IN(T, global, data + 2, prefix) LEGACY_IN(T, local, slots, prefix)

// A step in each form of a function.
#define LONGEST(T, what, before, name, ORDERS, finish, result, after, ...) \
  STEP(T, what, (before, name##_explicit(__VA_ARGS__, ORDERS_##ORDERS, memory_scope_work_group) finish), result, after)
#define ORDERS_1 (memory_order)__ATOMIC_SEQ_CST
#define ORDERS_2 memory_order_acq_rel, memory_order_acquire
#ifdef HAS_C11_ATOMICS
#define FORMS(T, what, before, name, ORDERS, finish, result, after, ...)                    \
  LONGEST(T, what, before, name, ORDERS, finish, result, after, __VA_ARGS__)                \
  STEP(T, what, (before, name##_explicit(__VA_ARGS__, ORDERS_##ORDERS) finish), result, after) \
  STEP(T, what, (before, name(__VA_ARGS__) finish), result, after)
#else
#define FORMS LONGEST
#endif

#define EXCHANGES(T, SPACE, kind, FROM, place)                                                         \
  {                                                                                                    \
    FROM T *e = (FROM T *)(place);                                                                     \
    FORMS(T, #SPACE " " #FROM, *e = a, atomic_compare_exchange_##kind, 2, && *e == a, 1, b, object, e, b) \
    FORMS(T, #SPACE " " #FROM, *e = b, atomic_compare_exchange_##kind, 2, || *e != a, 0, a, object, e, b) \
  }
#define FROM_NAMED(T, SPACE, kind) \
  EXCHANGES(T, SPACE, kind, global, data + 3) EXCHANGES(T, SPACE, kind, local, slots + 1) EXCHANGES(T, SPACE, kind, private, &own)
#define FROM_global FROM_NAMED
#define FROM_local FROM_NAMED
#define FROM_generic(T, SPACE, kind) EXCHANGES(T, SPACE, kind, generic, &own)

#define stored(...) (atomic_store(__VA_ARGS__), 0)
#define stored_explicit(...) (atomic_store_explicit(__VA_ARGS__), 0)
#define cleared(...) (atomic_flag_clear(__VA_ARGS__), 0)
#define cleared_explicit(...) (atomic_flag_clear_explicit(__VA_ARGS__), 0)

#define ANY_TYPE(T, SPACE)                                      \
  STEP(T, #SPACE, (atomic_init(object, b), 0), 0, b)            \
  FORMS(T, #SPACE, 0, atomic_load, 1, , a, a, object)           \
  FORMS(T, #SPACE, 0, stored, 1, , 0, b, object, b)             \
  FORMS(T, #SPACE, 0, atomic_exchange, 1, , a, b, object, b)    \
  FROM_##SPACE(T, SPACE, strong) FROM_##SPACE(T, SPACE, weak)
#define FETCH(op, after, T, SPACE, Operand) FORMS(T, #SPACE, 0, atomic_fetch_##op, 1, , a, after, object, (Operand)b)
#define INTEGER(T, SPACE) ANY_TYPE(T, SPACE) ARITHMETIC(FETCH, T, SPACE, T)

#define FLAGS(T, SPACE)                                                        \
  FORMS(T, #SPACE, *p = 0, atomic_flag_test_and_set, 1, , 0, 1, object)        \
  FORMS(T, #SPACE, *p = 1, atomic_flag_test_and_set, 1, , 1, 1, object)        \
  FORMS(T, #SPACE, *p = 1, cleared, 1, , 0, 0, object)

// The operand of an atomic address may have the other signedness.
#define BITWISE_AND_MIN(T, SPACE, Operand)                                                            \
  FETCH(and, a & b, T, SPACE, Operand) FETCH(or, a | b, T, SPACE, Operand) FETCH(xor, a ^ b, T, SPACE, Operand) \
  FETCH(min, a < b ? a : b, T, SPACE, Operand)
#define OFFSETS(T, SPACE) FETCH(add, a + b, T, SPACE, ptrdiff_t) FETCH(sub, a - b, T, SPACE, ptrdiff_t)
#define UNSIGNED_ADDRESS(T, SPACE) BITWISE_AND_MIN(T, SPACE, intptr_t)
#define SIGNED_ADDRESS(T, SPACE) BITWISE_AND_MIN(T, SPACE, uintptr_t)

#define NAMED(T, checks) WITH(T, global, data + 2, checks(T, global)) WITH(T, local, slots, checks(T, local))
#ifdef HAS_GENERIC_ADDRESS_SPACE
#define EVERYWHERE(T, checks) NAMED(T, checks) WITH(T, generic, data + 2, checks(T, generic))
#else
#define EVERYWHERE NAMED
#endif

void __ockl_atomic_add_noret_f32(float *, float), __atomic_work_item_fence(uint, int, int);

// `data` holds two operands, and room for an object and an expected value.
kernel void atomics(CHECKED, global long *data) {
  local long slots[2];
  long own;
  LEGACY(int, atomic_) LEGACY(uint, atomic_) LEGACY(int, atom_) LEGACY(uint, atom_)
  WITH(float, global, data + 2, STEP(float, "global", atomic_xchg(p, b), a, b))
  WITH(float, local, slots, STEP(float, "local", atomic_xchg(p, b), a, b))
  EVERYWHERE(int, INTEGER) EVERYWHERE(uint, INTEGER) EVERYWHERE(float, ANY_TYPE) EVERYWHERE(int, FLAGS)
#ifdef HAS_INT64_ATOMICS
  LEGACY(long, atom_) LEGACY(ulong, atom_)
  EVERYWHERE(long, INTEGER) EVERYWHERE(ulong, INTEGER) EVERYWHERE(double, ANY_TYPE)
  EVERYWHERE(uintptr_t, OFFSETS) NAMED(uintptr_t, UNSIGNED_ADDRESS) NAMED(intptr_t, SIGNED_ADDRESS)
#endif
#ifdef HAS_MEDIA_OPS
  __atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_seq_cst, memory_scope_device);
  WITH(float, generic, data + 2, STEP(float, "ockl", (__ockl_atomic_add_noret_f32(p, b), 0), 0, a + b))
#endif
}
