// Evaluates the fitter's piecewise polynomials on CPUs. A table is either columns, one for each term,
// that are looked up in registers, or rows in memory, one for each piece. xtask/fit/src/pieces.rs has
// the layouts.

#include "polynomial.h"

#define ROWS (4 * BITS)
#define TERMS_IN_A_LOAD (128 / BITS)

#pragma each T(float double) N(widths) if(NATIVE && VECTOR_BITS && !defined(SAME_BITS))
#if N > 1 && !TABLE_BITS
// 128 bits of the rows of this lane and of its counterpart in the upper half, if there is one.
INLINE Tn from_rows(constant T *column, int terms, Un piece, int lane) {
  typedef BY_TYPE(float4, double2) Load;
  Un offset = piece * WORD(terms * sizeof(T));
  Load lower = *(constant Load *)((constant char *)column + offset[lane]);
#if N * BITS == 128
  return lower;
#else
  return (Tn)(lower, *(constant Load *)((constant char *)column + offset[lane + N / 2]));
#endif
}

// The first or the second half of each 128 bits of a and b, interleaved in doubles or in floats.
#if N * BITS == 128
#define INTERLEAVE_64(a, b, i) __builtin_shufflevector(as_double2(a), as_double2(b), i, i + 2)
#define INTERLEAVE_32(a, b, i) __builtin_shufflevector(a, b, 2 * i, 2 * i + 4, 2 * i + 1, 2 * i + 5)
#else
#define INTERLEAVE_64(a, b, i) __builtin_shufflevector(as_double4(a), as_double4(b), i, i + 4, i + 2, i + 6)
#define INTERLEAVE_32(a, b, i) \
  __builtin_shufflevector(a, b, 2 * i, 2 * i + 8, 2 * i + 1, 2 * i + 9, 2 * i + 4, 2 * i + 12, 2 * i + 5, 2 * i + 13)
#endif

// One term of each lane's row, by a transposition whose steps the neighbouring terms share.
INLINE Tn term_from_rows(constant T *table, int terms, Un piece, int term) {
  constant T *column = table + (term & -TERMS_IN_A_LOAD);
  Tn a = from_rows(column, terms, piece, 0);
  Tn b = from_rows(column, terms, piece, 1);
#if BITS == 32
  Tn c = from_rows(column, terms, piece, 2);
  Tn d = from_rows(column, terms, piece, 3);
  a = term & 2 ? INTERLEAVE_32(a, b, 1) : INTERLEAVE_32(a, b, 0);
  b = term & 2 ? INTERLEAVE_32(c, d, 1) : INTERLEAVE_32(c, d, 0);
#endif
  return AS(Tn, term & 1 ? INTERLEAVE_64(a, b, 1) : INTERLEAVE_64(a, b, 0));
}
#undef INTERLEAVE_64
#undef INTERLEAVE_32
#endif

// Only the low bits of `piece` count, so no argument leads outside the table.
INLINE Tn term_of_piece(constant T *table, int terms, Un piece, int term) {
#if TABLE_BITS
  return table_entry(table + term * TABLE_LENGTH, piece);
#elif N == 1
  return table[piece % ROWS * terms + term];
#else
  return term_from_rows(table, terms, piece % ROWS, term);
#endif
}

INLINE Tn polynomial_of_piece(Tn t, constant T *table, int terms, Un piece) {
#define TERM_OF_PIECE(i) term_of_piece(table, terms, piece, i)
  RETURN_SUM_OF_TERMS(t, TERM_OF_PIECE, terms, 2);
}

// An odd function that rises from slope about 1 to the value 1, for a >= 0. It is min(a, knee) plus a
// piece, which is small enough that its rounding errors hardly count.
INLINE Tn saturating_curve(Tn a, constant T *table, int terms, T step, T knee, T end) {
  a = at_most(a, end);
  Un piece;
  Tn n = nearest(a, (Tn)(1 / step), &piece);
  Tn lifted = polynomial_of_piece(MAD(n, -step, a), table, terms, piece);
  // An a next to the knee may round into the other piece, so the piece decides.
  Tn line = n < knee / step ? a : (Tn)knee;
  return FUSED ? MAD(lifted, 1 / LIFT, line) : (lifted + line * LIFT) * (1 / LIFT);
}
