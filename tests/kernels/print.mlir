// Calls ocml.bc for its math, and ockl.bc for its size and its printf.
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @k(%values: memref<64xf32>) kernel {
      %i = gpu.thread_id x
      %size = gpu.block_dim x
      %x = memref.load %values[%i] : memref<64xf32>
      %y = math.erf %x : f32
      gpu.printf "%f of %d\n", %y, %size : f32, index
      gpu.return
    }
  }
}
