#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>

#include <cuda_runtime.h>

// Checked calls of the CUDA runtime, and owners of what it hands out.
namespace sixfold::cuda {

inline void check(cudaError_t status, const char* doing) {
  if (status == cudaSuccess) return;
  throw std::runtime_error(std::string(doing) + " failed: " + cudaGetErrorString(status) + " (" +
                           cudaGetErrorName(status) + ")");
}

/// Nobody is left to hear of a failure here but whoever reads standard error.
template <auto release>
struct Releaser {
  void operator()(auto* resource) const {
    if (const cudaError_t status = release(resource); status != cudaSuccess) {
      std::fprintf(stderr, "releasing a CUDA resource failed: %s\n", cudaGetErrorString(status));
    }
  }
};

using DeviceBytes = std::unique_ptr<std::uint8_t, Releaser<cudaFree>>;
using PinnedBytes = std::unique_ptr<std::uint8_t, Releaser<cudaFreeHost>>;
using Stream = std::unique_ptr<std::remove_pointer_t<cudaStream_t>, Releaser<cudaStreamDestroy>>;

inline DeviceBytes device_bytes(std::size_t size) {
  void* memory = nullptr;
  check(cudaMalloc(&memory, size), "allocating device memory");
  return DeviceBytes(static_cast<std::uint8_t*>(memory));
}

inline PinnedBytes pinned_bytes(std::size_t size) {
  void* memory = nullptr;
  check(cudaHostAlloc(&memory, size, cudaHostAllocDefault), "allocating pinned memory");
  return PinnedBytes(static_cast<std::uint8_t*>(memory));
}

inline Stream new_stream() {
  cudaStream_t stream = nullptr;
  check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
  return Stream(stream);
}

}  // namespace sixfold::cuda
