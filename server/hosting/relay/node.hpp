#pragma once

#include <cstdint>
#include <string>

namespace sixfold::server {

/// Names one lease of one server. A later lease has a higher id, and no id is used twice.
using NodeId = std::int64_t;

/// A server whose lease stands.
struct Node {
  NodeId id = 0;
  std::string channel;  ///< Where it listens. Only who can read the database knows it.
};

}  // namespace sixfold::server
