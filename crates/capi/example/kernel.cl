kernel void damp(global float *x, float rate) {
  size_t i = get_global_id(0);
  x[i] = sin(x[i]) * exp(-rate * i);
}
