#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "engine-core/base/encoding/decoded_stream.hpp"
#include "engine-core/base/error.hpp"

namespace sixfold::cli {

/// The error with the file's name before its message.
Error in_file(const std::string& path, const Error& error);

/// A text file as UTF-8. With no `encoding`, it is detected.
Result<std::unique_ptr<encoding::DecodedStream>> open_file(const std::string& path,
                                                           const std::string& encoding = "");

/// The whole of a text file of at most 16 MiB, as UTF-8.
Result<std::string> read_file(const std::string& path);

/// Runs a reader over a file's text, and names the file in a refusal.
template <class T>
Result<T> load(const std::string& path, Result<T> (*read)(std::string_view)) {
  const auto text = read_file(path);
  if (!text) return std::unexpected(text.error());
  return read(*text).transform_error([&path](const Error& error) { return in_file(path, error); });
}

/// Adds to the end of a file, which it makes if there is none.
Result<void> append_file(const std::string& path, std::string_view text);

/// Replaces the file in one step, so that a crash or a full disk leaves the old one whole.
Result<void> save_file(const std::string& path, std::string_view text);

}  // namespace sixfold::cli
