// GPUs keep ids and sizes in one register for each dimension.

// Defines `type name(uint dim)` from the intrinsics `prefix.x`, `prefix.y` and `prefix.z`.
#define REGISTERS(type, name, prefix)                                                 \
  __attribute__((const)) uint name##_x(void) __asm__(prefix ".x");                    \
  __attribute__((const)) uint name##_y(void) __asm__(prefix ".y");                    \
  __attribute__((const)) uint name##_z(void) __asm__(prefix ".z");                    \
  INLINE type name(uint dim) {                                                        \
    uint x = name##_x(), y = name##_y(), z = name##_z();                              \
    return dim == 0 ? x : dim == 1 ? y : z;                                           \
  }
