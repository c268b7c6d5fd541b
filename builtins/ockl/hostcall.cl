// Hostcall: a wave asks ROCm's runtime for a service and waits for the answer. The structs are the
// runtime's (devhostcall.cpp in ROCclr, and amd_hsa_signal.h).
//
// One lane takes a packet from the free stack, every active lane fills its slot, and that lane pushes the
// packet on the ready stack and rings the doorbell. The host answers in the slots and clears READY.

#include "runtime.h"

struct signal {
  long kind;
  atomic_long value;
  global atomic_ulong *mailbox;
  uint event;
};

struct packet_header {
  atomic_ulong next;
  ulong active_lanes;
  uint service;
  atomic_uint control;
};
enum { READY = 1 };

// A packet's name is its index, under a tag that changes with each use, against the ABA problem. It is
// never 0, which ends a stack.
struct hostcall_buffer {
  global struct packet_header *headers;
  global ulong (*payloads)[64][8];
  ulong doorbell;
  atomic_ulong free_stack, ready_stack;
  ulong index_mask;
};

// A host that sleeps on the signal has left a mailbox, and needs an interrupt.
void __ockl_hsa_signal_add(ulong handle, long amount, int order) {
  enum { SEND_INTERRUPT = 1 };
  global struct signal *signal = (global struct signal *)handle;
  __opencl_atomic_fetch_add(&signal->value, amount, order, SCOPE_SYSTEM);
  if (!signal->mailbox) return;
  ATOMIC(store, signal->mailbox, signal->event, RELEASE, SYSTEM);
  __builtin_amdgcn_s_sendmsg(SEND_INTERRUPT, __builtin_amdgcn_readfirstlane(signal->event));
}

INLINE global struct packet_header *header_of(global struct hostcall_buffer *buffer, ulong packet) {
  return buffer->headers + (packet & buffer->index_mask);
}

INLINE ulong take_free_packet(global struct hostcall_buffer *buffer) {
  for (;; pause()) {
    ulong top = ATOMIC_LOAD(&buffer->free_stack, ACQUIRE, SYSTEM);
    if (!top) continue;
    ulong next = ATOMIC_LOAD(&header_of(buffer, top)->next, RELAXED, SYSTEM);
    if (ATOMIC_REPLACE(&buffer->free_stack, &top, next, ACQUIRE, RELAXED, SYSTEM)) return top;
  }
}

SHARED void push(global atomic_ulong *stack, global struct packet_header *header, ulong packet) {
  for (ulong top = ATOMIC_LOAD(stack, RELAXED, SYSTEM);; pause()) {
    ATOMIC(store, &header->next, top, RELAXED, SYSTEM);
    if (ATOMIC_REPLACE(stack, &top, packet, RELEASE, RELAXED, SYSTEM)) return;
  }
}

// All lanes finish what precedes this before the leader goes on. A convergent call cannot be copied
// into the leader's own path.
INLINE void rejoin(void) {
  fence(__ATOMIC_RELEASE, __OPENCL_MEMORY_SCOPE_SUB_GROUP);
  __builtin_amdgcn_wave_barrier();
  fence(__ATOMIC_ACQUIRE, __OPENCL_MEMORY_SCOPE_SUB_GROUP);
}

// The service is the same in all active lanes.
ulong2 __ockl_hostcall_internal(void *generic_buffer, uint service, ulong a0, ulong a1, ulong a2, ulong a3, ulong a4,
                                ulong a5, ulong a6, ulong a7) {
  global struct hostcall_buffer *buffer = (global void *)generic_buffer;
  ulong lanes = active_lanes();
  uint leader = last_lane(lanes);
  bool leads = lane_id() == leader;
  ulong packet = read_lane(leads ? take_free_packet(buffer) : 0, leader);
  global struct packet_header *header = header_of(buffer, packet);
  global ulong *slot = buffer->payloads[packet & buffer->index_mask][lane_id()];

  ulong8 arguments = (ulong8)(a0, a1, a2, a3, a4, a5, a6, a7);
#pragma unroll
  for (int i = 0; i < 8; i++) slot[i] = arguments[i];
  rejoin();
  if (leads) {
    header->active_lanes = lanes;
    header->service = service;
    ATOMIC(store, &header->control, READY, RELAXED, SYSTEM);
    push(&buffer->ready_stack, header, packet);
    __ockl_hsa_signal_add(buffer->doorbell, 1, __ATOMIC_RELEASE);
  }
  rejoin();
  while (lanes_where(ATOMIC_LOAD(&header->control, ACQUIRE, SYSTEM) & READY)) pause();

  ulong2 answer = (ulong2)(slot[0], slot[1]);
  rejoin();
  if (leads) {
    ulong tag_step = buffer->index_mask + 1;
    push(&buffer->free_stack, header, packet + tag_step ? packet + tag_step : tag_step);
  }
  rejoin();
  return answer;
}

ulong2 __ockl_hostcall_preview(uint service, ulong a0, ulong a1, ulong a2, ulong a3, ulong a4, ulong a5, ulong a6, ulong a7) {
  global void *buffer = HAS_V5_ARGUMENTS ? IMPLICIT(v5)->hostcall_buffer : IMPLICIT(v4)->printf_or_hostcall_buffer;
  return __ockl_hostcall_internal(buffer, service, a0, a1, a2, a3, a4, a5, a6, a7);
}

// The host calls void function(uint64_t output[2], const uint64_t input[7]).
ulong2 __ockl_call_host_function(ulong function, ulong a0, ulong a1, ulong a2, ulong a3, ulong a4, ulong a5, ulong a6) {
  return __ockl_hostcall_preview(FUNCTION_CALL, function, a0, a1, a2, a3, a4, a5, a6);
}

// Frees the address, or allocates so many bytes if it is 0. The answer is 0 if there are none.
ulong __ockl_devmem_request(ulong address, ulong bytes) {
  return __ockl_hostcall_preview(DEVICE_MEMORY, address, bytes, 0, 0, 0, 0, 0, 0).x;
}
