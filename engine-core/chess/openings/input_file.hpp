#pragma once

#include <cerrno>
#include <fstream>
#include <string>
#include <system_error>

#include "engine-core/base/error.hpp"

namespace sixfold::chess {

inline Result<std::ifstream> open_input_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  // A folder opens, and fails only when it is read.
  if (file) file.peek();
  if (!file.fail()) return file;
  const std::string cause = std::generic_category().message(errno);
  return refuse(ErrorCode::invalid_file, "cannot read " + path + ": " + cause);
}

}  // namespace sixfold::chess
