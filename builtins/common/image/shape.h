// The kinds of image. Coordinates travel as four lanes in OpenCL's order: an array's layer follows
// the axes, and the lanes after that are ignored.

enum shape { BUFFER, LINE, LINES, PLANE, PLANES, VOLUME };

INLINE int axes_of(enum shape shape) { return shape == VOLUME ? 3 : shape >= PLANE ? 2 : 1; }
INLINE bool is_array(enum shape shape) { return shape == LINES || shape == PLANES; }

#define ADDRESS_MODE(bits) ((bits) & 0xe)
