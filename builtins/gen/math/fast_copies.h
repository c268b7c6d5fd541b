// Makes the `.cl` files that are included after this one define private copies of their functions, as Fast
// has them. Overload resolution prefers those to the library's own. The functions of a narrower type are
// made from them, whatever the library's accuracy. Include this first, and define BUILTIN as EXPORTED again
// afterwards.

#undef ACCURACY_FAST
#define ACCURACY_FAST
#include "arithmetic.h"

#define EXPORTED __attribute__((overloadable))
#undef BUILTIN
#define BUILTIN SHARED OVERRIDE
