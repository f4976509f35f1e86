#include "server/bridges/secret.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine-core/base/text.hpp"
#include "engine-core/game/records/json.hpp"
#include "server/runtime/file.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server::bridges {

std::string read_secret(const std::string& file, const char* variable) {
  constexpr std::size_t max_bytes = 512;
  const char* set = secure_getenv(variable);
  if (file.empty() && set == nullptr) return {};
  const std::string source = file.empty() ? variable : file;
  const std::string text = file.empty() ? set : read_file(file);
  if (const auto utf8 = records::refuse_utf16(text); !utf8) {
    throw SetupError(source + ": " + utf8.error().message);
  }
  const std::string_view secret = trim(text);
  if (secret.empty() && !file.empty()) throw SetupError(source + " is empty");
  if (secret.size() > max_bytes ||
      std::ranges::any_of(secret, [](char c) { return c <= ' ' || c > '~'; })) {
    throw SetupError(source + " must hold just one word, of up to 512 ASCII characters");
  }
  return std::string(secret);
}

}  // namespace sixfold::server::bridges
