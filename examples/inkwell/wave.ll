; floor(exp(sin(x))), as a front end for any target might write it.

declare float @_Z3sinf(float)
declare float @_Z3expf(float)
declare float @_Z5floorf(float)

define float @wave(float %x) {
  %sine = call float @_Z3sinf(float %x)
  %power = call float @_Z3expf(float %sine)
  %whole = call float @_Z5floorf(float %power)
  ret float %whole
}
