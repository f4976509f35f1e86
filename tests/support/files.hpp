#pragma once

#include <string>
#include <string_view>

namespace sixfold::test {

/// The path of a file in the repository, such as "tests/vectors/cube-games.jsonl".
std::string source_path(std::string_view relative);

/// The path of a public test file, such as "perft/standard.epd", under SIXFOLD_TEST_DATA or else
/// ../shared/data.
std::string data_path(std::string_view relative);

/// Whether to skip the tests that need something. Under CI=true they run, and fail, without it.
bool lacking(bool present);

/// For `TEST_CASE("..." * doctest::skip(no_data()))`, which reports the test as skipped, by name.
bool no_data();

/// The whole file. Throws if it cannot be read.
std::string read_file(const std::string& path);

void write_file(const std::string& path, std::string_view text);

/// A new, empty folder that is removed with all that it holds.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  [[nodiscard]] const std::string& path() const { return path_; }

 private:
  std::string path_;
};

}  // namespace sixfold::test
