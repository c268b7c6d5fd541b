// A wave of WAVE lanes. Each lane posts its operand and lets the group's other work-items run, so the
// lanes that have posted are the active ones. Reading any other lane gives rubbish.

static struct post { uint active, value; } posts[1024];
enum { RUBBISH = 0x7e57ab1e };

static uint linear_id(void) {
  return (ITEM->local_id[2] * ITEM->local_size[1] + ITEM->local_id[1]) * ITEM->local_size[0] + ITEM->local_id[0];
}
static uint own_lane(void) { return linear_id() % WAVE; }

static struct post *gather(uint value) {
  posts[linear_id()] = (struct post){1, value};
  runner_yield();
  return &posts[linear_id() - own_lane()];
}

static ulong disperse(ulong result) {
  runner_yield();
  posts[linear_id()].active = 0;
  return result;
}

static uint read_from(uint value, uint lane, uint otherwise) {
  struct post *wave = gather(value);
  return disperse(lane < WAVE && wave[lane].active ? wave[lane].value : otherwise);
}

MODEL("llvm.amdgcn.readlane.i32", uint, (uint x, uint lane)) { return read_from(x, lane, RUBBISH); }

MODEL("llvm.amdgcn.readfirstlane.i32", uint, (uint x)) {
  struct post *first = gather(x);
  while (!first->active) first++;
  return disperse(first->value);
}

// Only the mode with AND, OR and XOR masks, which works within 32 lanes.
MODEL("llvm.amdgcn.ds.swizzle", uint, (uint x, uint pattern)) {
  if (pattern >> 15) __builtin_trap();
  uint lane = own_lane();
  return read_from(x, (lane & 32) | (((lane & pattern) | pattern >> 5) ^ pattern >> 10) % 32, RUBBISH);
}

// Only row_shr, with every row and bank enabled. It does not exist before gfx8.
MODEL("llvm.amdgcn.update.dpp.i32", uint, (uint old, uint x, uint control, uint rows, uint banks, _Bool zero)) {
  uint distance = control - 0x110, lane = own_lane();
  if (!HAS_DPP || distance - 1 > 14 || rows != 15 || banks != 15) __builtin_trap();
  return read_from(x, lane % 16 >= distance ? lane - distance : WAVE, zero ? 0 : old);
}

// Only "not equal". The high half means nothing in a wave of 32.
MODEL("llvm.amdgcn.icmp.i64.i32", ulong, (uint a, uint b, uint predicate)) {
  if (predicate != 33) __builtin_trap();
  struct post *wave = gather(a != b);
  ulong mask = WAVE == 32 ? (ulong)RUBBISH << 32 : 0;
  for (int lane = 0; lane < WAVE; lane++) mask |= (ulong)(wave[lane].active && wave[lane].value) << lane;
  return disperse(mask);
}

MODEL("llvm.amdgcn.wave.barrier", void, (void)) { gather(0), disperse(0); }

static ulong lanes_below(void) { return (1ul << own_lane()) - 1; }
MODEL("llvm.amdgcn.mbcnt.lo", uint, (uint mask, uint sum)) { return sum + __builtin_popcount(mask & lanes_below()); }
MODEL("llvm.amdgcn.mbcnt.hi", uint, (uint mask, uint sum)) { return sum + __builtin_popcount(mask & lanes_below() >> 32); }
