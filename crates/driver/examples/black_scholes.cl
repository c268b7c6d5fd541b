// The prices of European call and put options, one pair for each work-item.

// The standard normal distribution function.
float normal(float x) { return 0.5f * erfc(-M_SQRT1_2_F * x); }

kernel void black_scholes(global float *call, global float *put, global const float *price,
                          global const float *strike, global const float *years, float rate,
                          float volatility) {
  int i = get_global_id(0);
  float spread = volatility * sqrt(years[i]);
  float d1 = (log(price[i] / strike[i]) + rate * years[i]) / spread + 0.5f * spread;
  float present_strike = strike[i] * exp(-rate * years[i]);
  float value = price[i] * normal(d1) - present_strike * normal(d1 - spread);
  put[i] = value - price[i] + present_strike;
  call[i] = value;
}
