#pragma once

#include <fstream>
#include <string>
#include <string_view>

#include "sixfold/base/error.hpp"

namespace sixfold::cli {

/// The error with the file's name before its message.
Error in_file(const std::string& path, const Error& error);

Result<std::ifstream> open_file(const std::string& path);

/// The whole of a file of at most 16 MiB.
Result<std::string> read_file(const std::string& path);

/// Replaces the file in one step, so that a crash or a full disk leaves the old one whole.
Result<void> save_file(const std::string& path, std::string_view text);

}  // namespace sixfold::cli
