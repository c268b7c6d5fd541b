// Five loops that must vectorize, in the ways that C++ spells them.
#include <algorithm>
#include <cmath>
#include <complex>
#include <random>
#include <valarray>
#include <vector>

void overloaded(float *out, const float *x, int n) {
  for (int i = 0; i < n; i++) out[i] = std::sin(x[i]) * std::pow(x[i], 1.7f);
}

void transformed(std::vector<float> &x) {
  std::transform(x.begin(), x.end(), x.begin(), [](float one) { return std::erf(one); });
}

void conditional(float *out, const float *x, int n) {
  for (int i = 0; i < n; i++) out[i] = x[i] > 0 ? std::log(x[i]) : 0;
}

float sum(const float *x, int n) {
  float total = 0;
  for (int i = 0; i < n; i++) total += std::exp(x[i]);
  return total;
}

void both(float *__restrict sines, float *__restrict cosines, const float *x, int n) {
  for (int i = 0; i < n; i++) sincosf(x[i], sines + i, cosines + i);
}
