#include "gpu/abandon.hpp"

#include <cstdio>
#include <cstdlib>

namespace sixfold::gpu {

void abandon(std::thread& thread) {
  thread.detach();
  const auto leave = [](int status, void* /*unused*/) {
    std::fflush(nullptr);
    std::_Exit(status);
  };
  on_exit(leave, nullptr);
}

}  // namespace sixfold::gpu
