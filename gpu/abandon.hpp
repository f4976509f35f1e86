#pragma once

#include <thread>

namespace sixfold::gpu {

/// Leaves a thread behind inside a driver. When the program exits it then skips the exit handlers
/// that were registered before, since the driver's own could wait for that thread for ever.
void abandon(std::thread& thread);

}  // namespace sixfold::gpu
