#pragma once

#include <stdexcept>

namespace sixfold::server {

/// The server cannot start as it was asked to: a bad setting, a busy port, a folder in use. The
/// message tells the operator the cause, and the program exits with status 2.
class SetupError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace sixfold::server
