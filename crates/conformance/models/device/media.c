// amdgcn's byte and bit-field instructions, as the ISA manuals define them.

static uint differences(uint a, uint b, int bits, _Bool skip_zeros) {
  uint sum = 0, mask = (1 << bits) - 1;
  for (int i = 0; i < 32; i += bits) {
    uint x = a >> i & mask, y = b >> i & mask;
    if (y || !skip_zeros) sum += x > y ? x - y : y - x;
  }
  return sum;
}
MODEL("llvm.amdgcn.sad.u8", uint, (uint a, uint b, uint c)) { return differences(a, b, 8, 0) + c; }
MODEL("llvm.amdgcn.sad.hi.u8", uint, (uint a, uint b, uint c)) { return (differences(a, b, 8, 0) << 16) + c; }
MODEL("llvm.amdgcn.sad.u16", uint, (uint a, uint b, uint c)) { return differences(a, b, 16, 0) + c; }
MODEL("llvm.amdgcn.msad.u8", uint, (uint a, uint b, uint c)) { return differences(a, b, 8, 1) + c; }

static ulong quad(ulong a, uint b, ulong c, _Bool skip_zeros) {
  ulong sums = 0;
  for (int i = 0; i < 4; i++) sums |= (ulong)(ushort)(differences(a >> 8 * i, b, 8, skip_zeros) + (c >> 16 * i)) << 16 * i;
  return sums;
}
MODEL("llvm.amdgcn.qsad.pk.u16.u8", ulong, (ulong a, uint b, ulong c)) { return quad(a, b, c, 0); }
MODEL("llvm.amdgcn.mqsad.pk.u16.u8", ulong, (ulong a, uint b, ulong c)) { return quad(a, b, c, 1); }

MODEL("llvm.amdgcn.lerp", uint, (uint a, uint b, uint c)) {
  uint means = 0;
  for (int i = 0; i < 32; i += 8) means |= ((a >> i & 255) + (b >> i & 255) + (c >> i & 1)) / 2 << i;
  return means;
}

// Some manuals let five bits of the count through.
MODEL("llvm.amdgcn.alignbyte", uint, (uint a, uint b, uint c)) { return c % 32 < 8 ? ((ulong)a << 32 | b) >> 8 * (c % 32) : 0; }

MODEL("llvm.amdgcn.ubfe.i32", uint, (uint x, uint offset, uint width)) { return x >> offset % 32 & ((1u << width % 32) - 1); }
MODEL("llvm.amdgcn.sbfe.i32", int, (int x, uint offset, uint width)) {
  uint unused = 32 - width % 32;
  return unused == 32 ? 0 : (int)((uint)(x >> offset % 32) << unused) >> unused;
}

MODEL("llvm.amdgcn.cvt.pk.u8.f32", uint, (float x, uint place, uint others)) {
  uint shift = place % 4 * 8, byte = x > 255 ? 255 : x > 0 ? __builtin_rintf(x) : 0;
  return (others & ~(255u << shift)) | byte << shift;
}
