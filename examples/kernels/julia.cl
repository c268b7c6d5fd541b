// Draws a Julia set. This made julia.png:
//
//   clbc run examples/kernels/julia.cl out=zeros:360x240 c=-0.8,0.156 --save out=examples/kernels/julia.png

kernel void julia(write_only image2d_t out, float2 c) {
  int2 pixel = (int2)(get_global_id(0), get_global_id(1));
  float2 size = convert_float2(get_image_dim(out));
  float2 z = 2.1f * (convert_float2(pixel) + 0.5f - 0.5f * size) / size.y;
  int steps = 0;
  for (; steps < 300 && dot(z, z) < 4; steps++)
    z = (float2)(z.x * z.x - z.y * z.y, 2 * z.x * z.y) + c;
  float3 colour = 0.5f + 0.5f * cos(0.45f * sqrt((float)steps) + (float3)(3.0f, 3.5f, 4.2f));
  write_imagef(out, pixel, (float4)(colour, 1));
}
