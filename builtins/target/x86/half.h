// F16C rounds in the direction that its immediate names. Scalars keep the portable code, which a
// vectorizer can widen.

#define F16C_rtn 1
#define F16C_rtp 2
#define F16C_rtz 3

#pragma each MODE(_rtz _rtp _rtn) if(defined(__F16C__))
#define ROUND CAT(to_half, MODE)
INLINE OVERRIDE ushort4 ROUND(float4 x) {
  return as_ushort8(__builtin_ia32_vcvtps2ph(x, CAT(F16C, MODE))).lo;
}
INLINE OVERRIDE ushort8 ROUND(float8 x) {
  return as_ushort8(__builtin_ia32_vcvtps2ph256(x, CAT(F16C, MODE)));
}
INLINE OVERRIDE ushort2 ROUND(float2 x) { return UNPAD_2(ROUND(PAD_2(x))); }
INLINE OVERRIDE ushort3 ROUND(float3 x) { return UNPAD_3(ROUND(PAD_3(x))); }
INLINE OVERRIDE ushort16 ROUND(float16 x) { return (ushort16)(ROUND(x.lo), ROUND(x.hi)); }
#undef ROUND
