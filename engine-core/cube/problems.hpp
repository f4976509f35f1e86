#pragma once

#include <string>
#include <vector>

namespace sixfold::cube {

/// Faults found in someone's input, each as a clause for a message.
using Problems = std::vector<std::string>;

/// The problems as one message, which names the first twenty and counts the rest.
std::string summary(const Problems& problems);

}  // namespace sixfold::cube
