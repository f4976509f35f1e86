#pragma once

#include <string>
#include <string_view>

namespace sixfold::rubik {

/// As 64 lower-case hex digits. It is here because the browser's module has no OpenSSL.
std::string sha256(std::string_view bytes);

}  // namespace sixfold::rubik
