// A target's half.h overrides to_half or its directed forms, from gen/convert/half.h.
