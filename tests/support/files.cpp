#include "tests/support/files.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace sixfold::test {

std::string source_path(std::string_view relative) {
  return SIXFOLD_SOURCE_DIR "/" + std::string(relative);
}

std::string data_path(std::string_view relative) {
  const char* folder = secure_getenv("SIXFOLD_TEST_DATA");
  return (folder != nullptr ? folder : source_path("../shared/data")) + "/" + std::string(relative);
}

bool lacking(bool present) {
  const char* ci = secure_getenv("CI");
  return !present && (ci == nullptr || std::string_view(ci) != "true");
}

bool no_data() { return lacking(std::filesystem::is_directory(data_path(""))); }

std::string read_file(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

void write_file(const std::string& path, std::string_view text) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << text << std::flush)) throw std::runtime_error("cannot write " + path);
}

TemporaryFolder::TemporaryFolder()
    : path_(std::filesystem::temp_directory_path() / "sixfold-test-XXXXXX") {
  if (mkdtemp(path_.data()) == nullptr) throw std::runtime_error("cannot create " + path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

}  // namespace sixfold::test
