// fcvtzs and fcvtzu saturate, into lanes of the same size. See target/portable/saturate.h.

#define SATURATES(type) 1
#define SATURATED(type, x) TO(type, _sat)(SAME_SIZE(IS_SIGNED(type))(WIDENED(type, x)))
#define SAME_SIZE(is_signed) CAT(SAME_SIZE_, is_signed)
#define SAME_SIZE_0 saturated_unsigned
#define SAME_SIZE_1 saturated_signed
#define WIDENED(type, x) __builtin_choose_expr(BITS_OF(type) > BITS, CONVERT(doublen, x), x)

#pragma each T(float double) N(1 2 4) if(N * BITS <= 128)
BUILTIN In saturated_signed(Tn) CAST_INTRINSIC("fptosi.sat", SIGNED_OF(T));
BUILTIN Un saturated_unsigned(Tn) CAST_INTRINSIC("fptoui.sat", SIGNED_OF(T));

#pragma each T(float) N(3)
INLINE In saturated_signed(Tn x) { return UNPAD(saturated_signed(PAD(x))); }
INLINE Un saturated_unsigned(Tn x) { return UNPAD(saturated_unsigned(PAD(x))); }

#pragma each T(float double) N(3 4 8 16) if(N * BITS > 128)
SHARED In saturated_signed(Tn x) { return BY_HALVES(In, saturated_signed, x); }
SHARED Un saturated_unsigned(Tn x) { return BY_HALVES(Un, saturated_unsigned, x); }
