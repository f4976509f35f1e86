#include "server/runtime/clock.hpp"

#include <chrono>

namespace sixfold::server {

Time now() {
  using namespace std::chrono;
  static const auto offset =
      system_clock::now().time_since_epoch() - steady_clock::now().time_since_epoch();
  return duration_cast<milliseconds>(steady_clock::now().time_since_epoch() + offset).count();
}

}  // namespace sixfold::server
