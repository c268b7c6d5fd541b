// Stores a fill colour as the first pixel. The format is fixed in the code, so only one call remains.
kernel void encode(write_only image1d_t pixel, uint4 colour) {
  int type = get_image_channel_data_type(pixel);
  if (CLK_SIGNED_INT8 <= type && type <= CLK_SIGNED_INT32) write_imagei(pixel, 0, as_int4(colour));
  else if (CLK_UNSIGNED_INT8 <= type && type <= CLK_UNSIGNED_INT32) write_imageui(pixel, 0, colour);
  else write_imagef(pixel, 0, as_float4(colour));
}
