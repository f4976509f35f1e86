#pragma once

#include <string>

namespace sixfold::server::bridges {

/// A token or password: the text of `file` or, if that is empty, of the environment's `variable`.
/// Empty if neither is given. Throws a SetupError, which never repeats the text.
std::string read_secret(const std::string& file, const char* variable);

}  // namespace sixfold::server::bridges
