// Draws a damped wave.
kernel void wave(global float *heights, float decay) {
  size_t i = get_global_id(0);
  float x = i * 0.01f;
  heights[i] = clamp(sin(x) * exp(-decay * x), -0.5f, 0.5f);
}
