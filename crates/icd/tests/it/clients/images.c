// Images: their formats, shapes and pitches.

#include "client.h"
#include <math.h>

static const size_t zero[3];
static const cl_image_format whole = {CL_R, CL_UNSIGNED_INT32};

static cl_uint formats_of(cl_mem_object_type type, cl_image_format *formats) {
  cl_uint count;
  OK(clGetSupportedImageFormats(context, CL_MEM_KERNEL_READ_AND_WRITE, type, 200, formats, &count));
  return count;
}

static int is_listed(cl_channel_order order, cl_channel_type type) {
  cl_image_format formats[200];
  for (cl_uint i = formats_of(CL_MEM_OBJECT_IMAGE2D, formats); i--;)
    if (formats[i].image_channel_order == order && formats[i].image_channel_data_type == type) return 1;
  return 0;
}

// OpenCL 2.0's minimum, which includes that of the other versions.
static void required_formats(void) {
  for (cl_channel_type type = CL_SNORM_INT8; type <= CL_FLOAT; type++)
    if (type < CL_UNORM_SHORT_565 || type > CL_UNORM_INT_101010)
      CHECK(is_listed(CL_R, type) && is_listed(CL_RG, type) && is_listed(CL_RGBA, type));
  CHECK(is_listed(CL_BGRA, CL_UNORM_INT8) && is_listed(CL_sRGBA, CL_UNORM_INT8));
  CHECK(is_listed(CL_DEPTH, CL_UNORM_INT16) && is_listed(CL_DEPTH, CL_FLOAT));
}

// In every listed format, a kernel reads the colour that one pixel was filled with, and zeros beside it.
static void every_format(void) {
  cl_program program = build(
      "kernel void real(global float4 *o, read_only image2d_t i) { o[get_global_id(0)] = read_imagef(i, (int2)(get_global_id(0), 1)); }"
      "kernel void depth(global float4 *o, read_only image2d_depth_t i) { o[get_global_id(0)] = read_imagef(i, (int2)(get_global_id(0), 1)); }"
      "kernel void integer(global float4 *o, read_only image2d_t i) { o[get_global_id(0)] = convert_float4(read_imagei(i, (int2)(get_global_id(0), 1))); }"
      "kernel void natural(global float4 *o, read_only image2d_t i) { o[get_global_id(0)] = convert_float4(read_imageui(i, (int2)(get_global_id(0), 1))); }",
      "-cl-std=CL3.0");
  cl_image_format formats[200];
  float read[3][4];
  cl_mem out = buffer_of(sizeof read, NULL);
  for (cl_uint i = formats_of(CL_MEM_OBJECT_IMAGE2D, formats); i--;) {
    cl_uint order = formats[i].image_channel_order, type = formats[i].image_channel_data_type;
    int is_signed = CL_SIGNED_INT8 <= type && type <= CL_SIGNED_INT32, is_whole = CL_SIGNED_INT8 <= type && type <= CL_UNSIGNED_INT32;
    float reals[] = {0.25f, 0.5f, 0.75f, 0.125f};
    int integers[] = {is_signed ? -25 : 25, 50, 75, 12};
    char zeros[3 * 2 * 16] = {0};
    cl_mem image = MAKE(clCreateImage2D, context, CL_MEM_COPY_HOST_PTR, &formats[i], 3, 2, 0, zeros);
    OK(clEnqueueFillImage(queue, image, is_whole ? (void *)integers : reals, SIZES(1, 1, 0), SIZES(1, 1, 1), NO_EVENTS));
    cl_kernel kernel = MAKE(clCreateKernel, program, order == CL_DEPTH ? "depth" : is_signed ? "integer" : is_whole ? "natural" : "real");
    set_memory(kernel, 0, out);
    set_memory(kernel, 1, image);
    OK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, SIZES(3), NULL, NO_EVENTS));
    OK(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof read, read, NO_EVENTS));
    int channel = order == CL_A ? 3 : 0, before = failures;
    // Five bits are the fewest.
    CHECK(fabs(read[1][channel] - (is_whole ? integers[channel] : reals[channel])) <= 0.5 / 31);
    CHECK(read[0][channel] == 0 && read[2][channel] == 0);
    if (failures > before) fprintf(stderr, "in order %#x and type %#x\n", order, type);
  }
}

// Each shape in padded memory of the host's. A kernel adds its coordinates to each pixel.
static void shape(cl_image_desc description, const char *type, const char *coordinates, size_t *extent, size_t y_step) {
  char source[512];
  sprintf(source, "kernel void k(read_write %s i) { int x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);"
                  "write_imageui(i, %s, read_imageui(i, %s) + 1000 * (1 + x + 10 * y + 100 * z)); }", type, coordinates, coordinates);
  cl_kernel kernel = kernel_of(source, "-cl-std=CL3.0");
  for (int copies = 0; copies < 2; copies++) {
    cl_uint host[200], expected[200], packed[200], read[200], *next = packed;
    for (int i = 0; i < 200; i++) host[i] = expected[i] = i;
    cl_mem image = MAKE(clCreateImage, context, copies ? CL_MEM_COPY_HOST_PTR : CL_MEM_USE_HOST_PTR, &whole, &description, host);
    set_memory(kernel, 0, image);
    OK(clEnqueueNDRangeKernel(queue, kernel, 3, NULL, extent, NULL, NO_EVENTS));
    for (size_t z = 0; z < extent[2]; z++)
      for (size_t y = 0; y < extent[1]; y++)
        for (size_t x = 0; x < extent[0]; x++) *next++ = expected[x + y * y_step + z * 40] += 1000 * (1 + x + 10 * y + 100 * z);
    size_t bytes = (next - packed) * 4, row, slice;
    OK(clEnqueueReadImage(queue, image, CL_TRUE, zero, extent, 0, 0, read, NO_EVENTS));
    CHECK(!memcmp(read, packed, bytes));
    if (copies) OK(clEnqueueReadImage(queue, image, CL_TRUE, zero, extent, description.image_row_pitch, description.image_slice_pitch, host, NO_EVENTS));
    CHECK(!memcmp(host, expected, sizeof host));

    size_t *last = SIZES(extent[0] - 1, extent[1] - 1, extent[2] - 1);
    cl_uint *mapped = MAKE(clEnqueueMapImage, queue, image, CL_TRUE, CL_MAP_READ, last, SIZES(1, 1, 1), &row, &slice, NO_EVENTS);
    IS(*mapped, next[-1]);
    CHECK(copies || (row == description.image_row_pitch && slice == description.image_slice_pitch));
    IS(clEnqueueReadImage(queue, image, CL_TRUE, last, SIZES(1, 2, 1), 0, 0, read, NO_EVENTS), CL_INVALID_VALUE);
    cl_mem buffer = buffer_of(bytes, NULL);
    OK(clEnqueueCopyImageToBuffer(queue, image, buffer, zero, extent, 0, NO_EVENTS));
    OK(clEnqueueCopyBufferToImage(queue, buffer, image, 0, last, SIZES(1, 1, 1), NO_EVENTS));
    OK(clFinish(queue));
    IS(*mapped, packed[0]);
  }
}

static void views_and_samplers(void) {
  float values[] = {0, 10, -1, 20, 30, -1};
  cl_mem buffer = buffer_of(sizeof values, values), out = buffer_of(4, NULL);
  cl_image_format real = {CL_R, CL_FLOAT};
  cl_image_desc padded = {CL_MEM_OBJECT_IMAGE2D, 2, 2, .image_row_pitch = 12, .buffer = buffer};
  cl_image_desc line = {CL_MEM_OBJECT_IMAGE1D_BUFFER, 6, .buffer = buffer};
  cl_mem square = MAKE(clCreateImage, context, 0, &real, &padded, NULL), row = MAKE(clCreateImage, context, 0, &real, &line, NULL);
  cl_sampler linear = MAKE(clCreateSampler, context, CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR);
  cl_kernel kernel = kernel_of("kernel void k(global int *o, read_only image2d_t a, read_only image1d_buffer_t b, sampler_t s) {"
                               "*o = read_imagef(a, s, (float2)1.5f).x + 100 * read_imagef(b, 4).x; }", "");
  set_memory(kernel, 0, out);
  set_memory(kernel, 1, square);
  set_memory(kernel, 2, row);
  OK(clSetKernelArg(kernel, 3, sizeof linear, &linear));
  OK(clEnqueueTask(queue, kernel, NO_EVENTS));
  IS(first_int(out), 3015);

  IS(clSetKernelArg(kernel, 1, sizeof row, &row), CL_INVALID_ARG_VALUE);
  IS(clSetKernelArg(kernel, 1, sizeof out, &out), CL_INVALID_MEM_OBJECT);
  line.image_width = 7;
  FAILS(CL_INVALID_IMAGE_SIZE, clCreateImage, context, 0, &real, &line, NULL);
  FAILS(CL_INVALID_IMAGE_SIZE, clCreateImage2D, context, 0, &real, 1ul << 62, 4, 0, NULL);
  FAILS(CL_INVALID_IMAGE_SIZE, clCreateImage2D, context, CL_MEM_USE_HOST_PTR, &real, 2, 2, 7, values);
  FAILS(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, clCreateImage2D, context, 0, (&(cl_image_format){CL_RGB, CL_FLOAT}), 2, 2, 0, NULL);
  FAILS(CL_IMAGE_FORMAT_NOT_SUPPORTED, clCreateImage2D, context, 0, (&(cl_image_format){CL_Rx, CL_FLOAT}), 2, 2, 0, NULL);
  cl_mem other = MAKE(clCreateImage2D, context, 0, &whole, 2, 2, 0, NULL);
  IS(clEnqueueCopyImage(queue, square, other, zero, zero, SIZES(1, 1, 1), NO_EVENTS), CL_IMAGE_FORMAT_MISMATCH);
}

int main(void) {
  start();
  required_formats();
  every_format();
  shape((cl_image_desc){CL_MEM_OBJECT_IMAGE1D, 5, 0, 0, 0, 32}, "image1d_t", "x", SIZES(5, 1, 1), 0);
  shape((cl_image_desc){CL_MEM_OBJECT_IMAGE1D_ARRAY, 5, 0, 0, 3, 32, 160}, "image1d_array_t", "(int2)(x, y)", SIZES(5, 3, 1), 40);
  shape((cl_image_desc){CL_MEM_OBJECT_IMAGE2D, 5, 4, 0, 0, 32}, "image2d_t", "(int2)(x, y)", SIZES(5, 4, 1), 8);
  shape((cl_image_desc){CL_MEM_OBJECT_IMAGE2D_ARRAY, 5, 4, 0, 3, 32, 160}, "image2d_array_t", "(int4)(x, y, z, 0)", SIZES(5, 4, 3), 8);
  shape((cl_image_desc){CL_MEM_OBJECT_IMAGE3D, 5, 4, 3, 0, 32, 160}, "image3d_t", "(int4)(x, y, z, 0)", SIZES(5, 4, 3), 8);
  views_and_samplers();
  return failures;
}
