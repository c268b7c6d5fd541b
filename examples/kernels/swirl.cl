// Twists the middle of a picture and darkens its corners.
//
//   clbc run examples/kernels/swirl.cl in=examples/kernels/julia.png out=like:in turns=0.6 --save out=swirl.png

constant sampler_t smooth = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

kernel void swirl(read_only image2d_t in, write_only image2d_t out, float turns) {
  int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  float2 middle = 0.5f * convert_float2(get_image_dim(in));
  float2 offset = convert_float2(pixel) + 0.5f - middle;
  float radius = length(offset) / min(middle.x, middle.y);

  float half_turns = 2 * turns * exp(-4 * radius * radius);
  float2 source = middle + cospi(half_turns) * offset + sinpi(half_turns) * (float2)(-offset.y, offset.x);
  float4 colour = read_imagef(in, smooth, source);
  colour.xyz *= 1 - 0.6f * smoothstep(0.9f, 1.9f, radius);
  write_imagef(out, pixel, colour);
}
