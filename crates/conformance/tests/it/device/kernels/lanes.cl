// ROCm's names that look across lanes, cast pointers or return a struct.

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

uint __ockl_alisa_u32(uint);
int __ockl_readuplane_i32(int, int);
long __ockl_readuplane_i64(long, int);
global void *__ockl_to_global(void *);
local void *__ockl_to_local(void *);
private void *__ockl_to_private(void *);
ulong __ockl_steadyctr_u64(void);
void __ockl_rtcwait_u32(uint);

kernel void lanes(CHECKED, global uint *data) {
  uint lane = get_local_id(0), size = get_local_size(0);
  int above = __ockl_readuplane_i32(lane * 5, 3);
  long far_above = __ockl_readuplane_i64((long)lane << 32 | 9, 17);
  if (lane + 3 < size) CHECK(above == (lane + 3) * 5);
  if (lane + 17 < size) CHECK(far_above == ((long)(lane + 17) << 32 | 9));
  CHECK(__ockl_alisa_u32(lane) == (size - lane) * (size - 1 + lane) / 2);
  if (lane % 2) CHECK(__ockl_alisa_u32(3) == 3 * (size / 2 - lane / 2));
}

kernel void pointers(CHECKED, global uint *data) {
  local uint shared;
  uint own;
  uint *volatile places[] = {data, &shared, &own};
  CHECK(__ockl_to_global(places[0]) == data && !__ockl_to_global(places[1]) && !__ockl_to_global(places[2]));
  CHECK(__ockl_to_local(places[1]) == &shared && !__ockl_to_local(places[0]));
  CHECK(__ockl_to_private(places[2]) == &own && !__ockl_to_private(places[1]));
}

kernel void waits(CHECKED, global uint *data) {
  ulong start = __ockl_steadyctr_u64();
  __ockl_rtcwait_u32(5000);
  CHECK(__ockl_steadyctr_u64() - start - 5000 < 5000);
}

#define REMQUO2(T, Quotient, suffix)                  \
  struct both_##suffix { T remainder; Quotient quotient; } __ocml_remquo2_##suffix(T, T)
REMQUO2(half, int, f16);
REMQUO2(half2, int2, 2f16);
REMQUO2(float, int, f32);
REMQUO2(double, int, f64);

// 29 = -10 * -3 - 1.
kernel void remainders(CHECKED, global uint *data) {
  int x = *data + 29;
#define IS_RIGHT(both) (both.remainder == -1 && both.quotient == -10)
  CHECK(IS_RIGHT(__ocml_remquo2_f16(x, -3)) && IS_RIGHT(__ocml_remquo2_f32(x, -3)) && IS_RIGHT(__ocml_remquo2_f64(x, -3)));
  struct both_2f16 pair = __ocml_remquo2_2f16((half2)(x, 7), (half2)(-3, 2));
  CHECK(all(pair.remainder == (half2)(-1, -1)) && all(pair.quotient == (int2)(-10, 4)));
}
