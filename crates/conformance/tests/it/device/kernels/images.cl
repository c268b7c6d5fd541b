// docs/images.md's descriptor.
struct image {
  global void *data;
  size_t row_pitch, slice_pitch;
  uint width, height, depth, array_size, channel_order, channel_data_type;
};

enum { SAMPLE_AT_FLOATS, SAMPLE_AT_INTS, READ, READ_WRITABLE, WRITE, WRITE_READABLE, QUERY };
// `kind` is 0 for floats, 1 for int and 2 for uint.
struct request {
  uint operation, kind, sampler, fields[8];
};

#define RO(T) __builtin_astype(&d, read_only T)
#define WO(T) __builtin_astype(&d, write_only T)
#define RW(T) __builtin_astype(&d, read_write T)
#define SAMPLER __builtin_astype((size_t)r->sampler, sampler_t)

#define READ_COLOUR(...) \
  (r->kind == 0 ? as_uint4(read_imagef(__VA_ARGS__)) : r->kind == 1 ? as_uint4(read_imagei(__VA_ARGS__)) : read_imageui(__VA_ARGS__))
#define WRITE_COLOUR(...) \
  (r->kind == 0 ? write_imagef(__VA_ARGS__, as_float4(*c)) : r->kind == 1 ? write_imagei(__VA_ARGS__, as_int4(*c)) : write_imageui(__VA_ARGS__, *c))
#define READ_DEPTH(...) as_uint(read_imagef(__VA_ARGS__))
#define WRITE_DEPTH(...) write_imagef(__VA_ARGS__, as_float(c->x))
#define SAMPLED(...) __VA_ARGS__
#define UNSAMPLED(...)

#define LINE(i) (get_image_width(i) == d.width && get_image_channel_order(i) == d.channel_order && \
                 get_image_channel_data_type(i) == d.channel_data_type)
#define LINES(i) (LINE(i) && get_image_array_size(i) == d.array_size)
#define PLANE(i) (LINE(i) && get_image_height(i) == d.height && all(get_image_dim(i).xy == (int2)(d.width, d.height)))
#define PLANES(i) (PLANE(i) && LINES(i))
#define VOLUME(i) (PLANE(i) && get_image_depth(i) == d.depth && all(get_image_dim(i).zw == (int2)(d.depth, 0)))

#define KERNEL(name, lanes, TEXEL, IF_SAMPLED, sizes) KERNEL_(name, image##name##_t, lanes, TEXEL, IF_SAMPLED, sizes)
#define KERNEL_(name, T, lanes, TEXEL, IF_SAMPLED, sizes)                                                \
  kernel void on_##name(global struct request *r, global void *texels, global int4 *coordinates, global uint4 *colours) { \
    global uint *f = r->fields;                                                                          \
    struct image d = {texels, f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7]};                           \
    int4 at = coordinates[get_global_id(0)];                                                             \
    global uint4 *c = colours + get_global_id(0);                                                        \
    switch (r->operation) {                                                                              \
    IF_SAMPLED(case SAMPLE_AT_FLOATS: *c = READ_##TEXEL(RO(T), SAMPLER, as_float4(at).lanes); break;     \
               case SAMPLE_AT_INTS: *c = READ_##TEXEL(RO(T), SAMPLER, at.lanes); break;)                 \
    case READ: *c = READ_##TEXEL(RO(T), at.lanes); break;                                                \
    case READ_WRITABLE: *c = READ_##TEXEL(RW(T), at.lanes); break;                                       \
    case WRITE: WRITE_##TEXEL(WO(T), at.lanes); break;                                                   \
    case WRITE_READABLE: WRITE_##TEXEL(RW(T), at.lanes); break;                                          \
    case QUERY: *c = (uint4)(sizes(RO(T)), sizes(WO(T)), sizes(RW(T)), declared_sampler_is_its_bits());  \
    }                                                                                                    \
  }

static bool declared_sampler_is_its_bits(void) {
  const sampler_t sampler = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
  return __builtin_astype(sampler, size_t) == 0x27;
}

KERNEL(1d_buffer, x, COLOUR, UNSAMPLED, LINE)
KERNEL(1d, x, COLOUR, SAMPLED, LINE)
KERNEL(1d_array, xy, COLOUR, SAMPLED, LINES)
KERNEL(2d, xy, COLOUR, SAMPLED, PLANE)
KERNEL(2d_array, xyzw, COLOUR, SAMPLED, PLANES)
KERNEL(3d, xyzw, COLOUR, SAMPLED, VOLUME)
KERNEL(2d_depth, xy, DEPTH, SAMPLED, PLANE)
KERNEL(2d_array_depth, xyzw, DEPTH, SAMPLED, PLANES)
