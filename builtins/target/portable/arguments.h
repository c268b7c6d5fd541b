// AMD's GPUs have no variadic functions.
