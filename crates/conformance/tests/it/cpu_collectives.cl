// Each work-item compares the collectives with a loop of its own, and stores the line of a failed check or 0.

#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

#define CHECK(condition) failed = (condition) ? failed : __LINE__

// Every partial sum is exact in a half.
int value_of(size_t id) { return (id * 5 + get_group_id(0) + 2) % 7; }

struct totals {
  int add, min, max;
};

// Over the work-items before `end`.
void add_up(size_t end, struct totals *totals) {
  totals->add = 0, totals->min = 7, totals->max = -1;
  for (size_t id = 0; id < end; id++) {
    totals->add += value_of(id);
    totals->min = min(totals->min, value_of(id));
    totals->max = max(totals->max, value_of(id));
  }
}

#define CHECK_OPERATION(GROUP, T, OP, identity)                                  \
  CHECK(GROUP##_reduce_##OP((T)x) == (T)all.OP);                                 \
  CHECK(GROUP##_scan_inclusive_##OP((T)x) == (T)through.OP);                     \
  CHECK(GROUP##_scan_exclusive_##OP((T)x) == (id ? (T)before.OP : (T)identity))

#define CHECK_TYPE(GROUP, T, lowest, highest) \
  CHECK_OPERATION(GROUP, T, add, 0);          \
  CHECK_OPERATION(GROUP, T, min, highest);    \
  CHECK_OPERATION(GROUP, T, max, lowest);     \
  CHECK(GROUP##_broadcast((T)x, get_local_size(0) - 1) == (T)value_of(get_local_size(0) - 1))

kernel void check(global uint *lines) {
  size_t id = get_local_linear_id(), width = get_local_size(0), height = get_local_size(1), depth = get_local_size(2);
  size_t size = width * height * depth;
  int x = value_of(id), failed = 0;
  struct totals before, through, all;
  add_up(id, &before);
  add_up(id + 1, &through);
  add_up(size, &all);

  CHECK_TYPE(work_group, int, INT_MIN, INT_MAX);
  CHECK_TYPE(sub_group, uint, 0, UINT_MAX);
  CHECK_TYPE(sub_group, long, LONG_MIN, LONG_MAX);
  CHECK_TYPE(work_group, ulong, 0, ULONG_MAX);
  CHECK_TYPE(work_group, float, -INFINITY, INFINITY);
  CHECK_TYPE(sub_group, double, -INFINITY, INFINITY);
#ifdef cl_khr_fp16
  CHECK_TYPE(work_group, half, -INFINITY, INFINITY);
#endif
  CHECK(work_group_broadcast(x, 0, height - 1) == value_of(width * (height - 1)));
  CHECK(work_group_broadcast(x, width - 1, height - 1, depth - 1) == value_of(size - 1));
  CHECK(!work_group_all(x) == (all.min == 0));
  CHECK(!sub_group_any(x == 6 ? 256 : 0) == (all.max < 6));
  CHECK(get_sub_group_local_id() == id && get_sub_group_size() == size && get_max_sub_group_size() == size);
  CHECK(get_sub_group_id() == 0 && get_num_sub_groups() == 1 && get_enqueued_num_sub_groups() == 1);

  local int last;
  if (id == size - 1) last = x;
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  CHECK(last == value_of(size - 1));
  lines[get_global_linear_id()] = failed;
}
