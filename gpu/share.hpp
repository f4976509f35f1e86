#pragma once

#include <atomic>
#include <cstdint>

namespace sixfold::gpu {

enum class Urgency { live, analysis };

/// On whose behalf the farm is asked.
struct Share {
  std::uint64_t table = 0;  ///< Requests with the same number divide one share between them.
  Urgency urgency = Urgency::live;
  const std::atomic<bool>* cancel = nullptr;  ///< Another thread sets it to withdraw the request.

  [[nodiscard]] bool cancelled() const { return cancel != nullptr && *cancel; }
};

}  // namespace sixfold::gpu
