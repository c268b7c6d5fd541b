// The runner's work-items, which the GPUs' models present as their own.

struct work_item {
  ulong work_dim, global_offset[3], global_size[3], local_size[3], num_groups[3], group_id[3], local_id[3];
};
const struct work_item *__clbuiltins_work_item(void);
void __clbuiltins_barrier(uint flags);
void runner_yield(void);
#define ITEM __clbuiltins_work_item()

// One register for each dimension.
#define REGISTERS(name, field)                                \
  MODEL(name ".x", uint, (void)) { return ITEM->field[0]; }   \
  MODEL(name ".y", uint, (void)) { return ITEM->field[1]; }   \
  MODEL(name ".z", uint, (void)) { return ITEM->field[2]; }

#define IN_SPACE(number) __attribute__((address_space(number))) void *
#define PUT(type, bytes, offset, value) (*(type *)((bytes) + (offset)) = (value))

// Bytes that a launch leaves undefined.
static void poison(uchar *bytes, int size) {
  for (int i = 0; i < size; i++) bytes[i] = 0xa5;
}

// What Mesa puts after a kernel's arguments.
static void put_mesa_arguments(uchar *bytes) {
  PUT(uint, bytes, 0, ITEM->work_dim);
  for (int i = 0; i < 3; i++) PUT(uint, bytes, 4 + 4 * i, ITEM->global_offset[i]);
}
