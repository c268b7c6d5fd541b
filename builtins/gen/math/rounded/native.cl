// Reproducible's native_ and half_ functions, which are the full ones.

#pragma only REPRODUCIBLE

#pragma each KIND(half_ native_) F(unary&reduced) T(float) N(widths)
BUILTIN Tn CAT(KIND, F)(Tn x) { return F(x); }

#pragma each KIND(half_ native_) T(float) N(widths)
BUILTIN Tn CAT(KIND, powr)(Tn x, Tn y) { return powr(x, y); }
BUILTIN Tn CAT(KIND, recip)(Tn x) { return 1 / x; }
BUILTIN Tn CAT(KIND, divide)(Tn x, Tn y) { return x / y; }
