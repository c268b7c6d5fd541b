// OCKL(clz) is __ockl_clz_u32 where T is uint.

#define OCKL(name) CAT4(__ockl_, name, _, CAT(SUFFIX_, T))
#define SUFFIX_uchar u8
#define SUFFIX_ushort u16
#define SUFFIX_uint u32
#define SUFFIX_ulong u64
#define SUFFIX_int i32
#define SUFFIX_long i64
#define SUFFIX_half f16
#define SUFFIX_float f32
#define SUFFIX_double f64
