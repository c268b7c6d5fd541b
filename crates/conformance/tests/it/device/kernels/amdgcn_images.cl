// amdgcn_images.c says what the instructions give back.
float4 last_store(void) __asm__("model.last_store");

#define AS(T) __builtin_astype((constant void *)(ulong)words, T)
#define IS(got, ...) CHECK(all(got == (float4)(__VA_ARGS__)))

kernel void operands(CHECKED, global uint *words) {
  // 8 x 4 x 2 texels; HSA's numbers for half floats and for BGRA; the width again.
  words[0] = 8, words[1] = 4, words[2] = 2, words[8] = 14, words[9] = 9, words[10] = 8;
  CHECK(all(get_image_dim(AS(image3d_t)) == (int4)(8, 4, 2, 0)) && all(get_image_dim(AS(image2d_t)) == (int2)(8, 4)));
  CHECK(get_image_width(AS(image1d_buffer_t)) == 8 && get_image_height(AS(image2d_t)) == 4 && get_image_depth(AS(image3d_t)) == 2);
  CHECK(get_image_array_size(AS(image1d_array_t)) == 4 && get_image_array_size(AS(image2d_array_t)) == 2);
  CHECK(get_image_channel_order(AS(image2d_t)) == CLK_BGRA && get_image_channel_data_type(AS(image2d_t)) == CLK_HALF_FLOAT);

  int4 at = (int4)(5, 3, 1, 9);
#define LOADS_AND_STORES(T, lanes, ...)                                  \
  IS(read_imagef(AS(T), at.lanes), __VA_ARGS__, 15);                     \
  IS(as_float4(read_imageui(AS(read_write T), at.lanes)), __VA_ARGS__, 15); \
  IF_HALF(IS(convert_float4(read_imageh(AS(T), at.lanes)), __VA_ARGS__, 15);) \
  write_imagef(AS(write_only T), at.lanes, (float4)(1, 2, 4, 8));        \
  IS(last_store(), __VA_ARGS__, 15);                                     \
  write_imagei(AS(read_write T), at.lanes, as_int4((float4)2));          \
  IS(last_store(), __VA_ARGS__, 8);                                      \
  IF_HALF(write_imageh(AS(write_only T), at.lanes, (half4)3); IS(last_store(), __VA_ARGS__, 12);)
  LOADS_AND_STORES(image1d_buffer_t, x, 5, 0, 0)
  LOADS_AND_STORES(image1d_t, x, 5, 0, 0)
  LOADS_AND_STORES(image1d_array_t, xy, 5, 3, 0)
  LOADS_AND_STORES(image2d_t, xy, 5, 3, 0)
  LOADS_AND_STORES(image2d_array_t, xyzw, 5, 3, 1)
  LOADS_AND_STORES(image3d_t, xyzw, 5, 3, 1)

  // Nearest reads go to a texel's centre, linear ones pass through, and layers round to even.
  const sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
  const sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
  const sampler_t repeat = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
  const sampler_t mirror = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_LINEAR;
  IS(read_imagef(AS(image2d_array_t), edge, at), 5.5f, 3.5f, 1, 0x108092);
  IS(read_imagef(AS(image3d_t), edge, (float4)(2.999f, -0.25f, 1, 0)), 2.5f, -0.5f, 1.5f, 0x108092);
  IS(read_imagef(AS(image1d_array_t), border, (float2)(2.75f, 2.5f)), 2.75f, 2, 0, 0x2581b6);
  IS(read_imagef(AS(image2d_t), repeat, (float2)(0.249f, 1.25f)), 1.5f / 8, 5.5f / 4, 0, 0x100000);
  IS(read_imagef(AS(image1d_t), mirror, -0.3f), -0.3f, 0, 0, 0x250049);
}
