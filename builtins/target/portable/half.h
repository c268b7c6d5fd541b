// A target's half.h overrides to_half, to_half_rtz, to_half_rtp or to_half_rtn of gen/convert/half.h.
