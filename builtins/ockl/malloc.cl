// Device malloc and free. The host lends slabs, each of which is cut into blocks of one size, with a
// bit for each. Larger requests go to the host one by one.
//
// The runtime's own heap buffer is left alone: code that was linked with ROCm's library shares it, in a
// layout that is private to that library. The lists of slabs are variables of the code object instead.

#include "runtime.h"

ulong __ockl_devmem_request(ulong address, ulong bytes);

// Blocks have 32, 48, 64, 96, 128 and so on to 65,536 bytes.
enum { SLAB_BYTES = 2 << 20, SIZES = 23, LARGEST_BLOCK = 65536 };
// No GPU has so much, and adding to it cannot wrap.
#define LARGEST_REQUEST (1ul << 48)

struct slab {
  global struct slab *older;
  // The blocks that are taken or promised, below a count of all promises, which spreads the searches.
  atomic_ulong promises;
  uint blocks, block_bytes;
  bool is_from_host;
  // The blocks follow the bits.
  __attribute__((aligned(16))) atomic_uint taken[];
};
#define ONE_PROMISE (1ul << 32 | 1)

// It precedes what malloc returns, so any code object can free that. Memory straight from the host has no slab.
struct __attribute__((aligned(16))) block_header {
  global struct slab *slab;
  uint index;
};

static global struct heap {
  // For each size, the newest slab. The lowest bit is set while a work-item fetches another.
  atomic_ulong newest[SIZES];
  // The slabs that __ockl_dm_init_v1 was given and that are not yet used.
  atomic_ulong spare_start;
  ulong spare_end;
} heap;
enum { GROWING = 1 };

INLINE uint size_class(uint bytes) {
  uint last = max(bytes, 32u) - 1;
  uint top = 31 - clz(last);
  return 2 * (top - 5) + (last >> (top - 1) & 1) + 1;
}

INLINE uint bytes_of_class(uint class) { return (32 + 16 * (class & 1)) << class / 2; }
INLINE uint words_of(uint blocks) { return (blocks + 127) / 128 * 4; }

INLINE global struct slab *new_slab(uint class, global struct slab *older) {
  ulong address = ATOMIC(fetch_add, &heap.spare_start, SLAB_BYTES, RELAXED, DEVICE);
  bool is_from_host = address >= heap.spare_end;
  if (is_from_host) address = __ockl_devmem_request(0, SLAB_BYTES);
  global struct slab *slab = (global struct slab *)address;
  if (!slab) return NULL;
  uint bytes = bytes_of_class(class);
  uint blocks = (SLAB_BYTES - sizeof *slab - 16) * 8 / (8 * bytes + 1);
  slab->older = older;
  slab->blocks = blocks;
  slab->block_bytes = bytes;
  slab->is_from_host = is_from_host;
  ATOMIC(store, &slab->promises, 0, RELAXED, DEVICE);
  for (uint word = 0; word < blocks / 32; word++) ATOMIC(store, &slab->taken[word], 0, RELAXED, DEVICE);
  // The bits past the last block count as taken.
  if (blocks % 32) ATOMIC(store, &slab->taken[blocks / 32], ~0u << blocks % 32, RELAXED, DEVICE);
  return slab;
}

// The promise of a block guarantees that the search ends.
INLINE global struct block_header *take_block(global struct slab *slab, uint first_try) {
  uint word = first_try / 32;
  uint bit = first_try % 32;
  for (;;) {
    uint before = ATOMIC(fetch_or, &slab->taken[word], 1u << bit, ACQUIRE, DEVICE);
    if (!(before >> bit & 1)) break;
    if (before != ~0u) bit = (bit + ctz(rotate(~before, -bit))) % 32;
    else word = 32 * (word + 1) < slab->blocks ? word + 1 : 0;
  }
  uint index = 32 * word + bit;
  global struct block_header *header = (global void *)((global char *)&slab->taken[words_of(slab->blocks)] + index * slab->block_bytes);
  header->slab = slab;
  header->index = index;
  return header;
}

// From the first slab of the list that has room.
INLINE global struct block_header *find_block(global struct slab *slab) {
  for (; slab; slab = slab->older) {
    if ((uint)ATOMIC_LOAD(&slab->promises, RELAXED, DEVICE) >= slab->blocks) continue;
    ulong before = ATOMIC(fetch_add, &slab->promises, ONE_PROMISE, RELAXED, DEVICE);
    if ((uint)before < slab->blocks) return take_block(slab, (uint)(before >> 32) % slab->blocks);
    ATOMIC(fetch_sub, &slab->promises, 1, RELAXED, DEVICE);
  }
  return NULL;
}

// The lanes of a wave go round together. Otherwise one that holds GROWING could be made to wait for
// those that wait for it.
INLINE global struct block_header *small_block(uint class) {
  global atomic_ulong *list = &heap.newest[class];
  global struct block_header *header = NULL;
  for (bool is_done = false; lanes_where(!is_done);) {
    if (is_done) continue;
    ulong newest = ATOMIC_LOAD(list, ACQUIRE, DEVICE);
    ulong settled = newest & ~(ulong)GROWING;
    header = find_block((global struct slab *)settled);
    is_done = header != NULL;
    if (is_done) continue;
    if (newest == settled && ATOMIC_REPLACE(list, &newest, settled | GROWING, RELAXED, RELAXED, DEVICE)) {
      global struct slab *slab = new_slab(class, (global struct slab *)settled);
      is_done = !slab;
      ATOMIC(store, list, slab ? (ulong)slab : settled, RELEASE, DEVICE);
    } else {
      pause();
    }
  }
  return header;
}

// The memory is aligned to 16 bytes. It is NULL for 0 bytes, and if the host has none left.
global void *__ockl_dm_alloc(ulong bytes) {
  if (bytes == 0 || bytes > LARGEST_REQUEST) return NULL;
  bytes += sizeof(struct block_header);
  global struct block_header *header;
  if (bytes <= LARGEST_BLOCK) {
    header = small_block(size_class(bytes));
  } else {
    header = (global struct block_header *)__ockl_devmem_request(0, bytes);
    if (header) header->slab = NULL;
  }
  return header ? header + 1 : NULL;
}

void __ockl_dm_dealloc(ulong address) {
  if (!address) return;
  global struct block_header *header = (global struct block_header *)address - 1;
  global struct slab *slab = header->slab;
  if (slab) {
    uint index = header->index;
    ATOMIC(fetch_and, &slab->taken[index / 32], ~(1u << index % 32), RELEASE, DEVICE);
    ATOMIC(fetch_sub, &slab->promises, 1, RELEASE, DEVICE);
  } else {
    fence(__ATOMIC_RELEASE, SCOPE_DEVICE);
    __ockl_devmem_request((ulong)header, 0);
  }
}

// One work-group of the runtime's calls this before any malloc. The buffer is cleared, as ROCm's library
// expects it, and the slabs serve this code object.
void __ockl_dm_init_v1(ulong buffer, ulong slabs, uint buffer_bytes, uint slab_count) {
  uint step = get_local_size(0);
  for (uint word = get_local_id(0); word < buffer_bytes / 4; word += step) ((global uint *)buffer)[word] = 0;
  if (get_local_id(0) != 0) return;
  ATOMIC(store, &heap.spare_start, slabs, RELAXED, DEVICE);
  heap.spare_end = slabs + (ulong)slab_count * SLAB_BYTES;
}

// Returns the empty slabs to the host. One work-group calls it, while no other allocates or frees.
void __ockl_dm_trim(int *unused) {
  if (get_local_linear_id() != 0) return;
  for (uint class = 0; class < SIZES; class++) {
    global struct slab *global *link = (global struct slab *global *)&heap.newest[class];
    for (global struct slab *slab; (slab = *link);) {
      if (slab->is_from_host && (uint)ATOMIC_LOAD(&slab->promises, ACQUIRE, DEVICE) == 0) {
        *link = slab->older;
        __ockl_devmem_request((ulong)slab, 0);
      } else {
        link = &slab->older;
      }
    }
  }
}
