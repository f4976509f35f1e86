#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sixfold::server {

enum class Base64 {
  plain,
  url,  ///< With - and _, and no padding.
};

std::string to_base64(std::string_view bytes, Base64 form);
std::optional<std::string> from_base64(std::string_view text, Base64 form);

}  // namespace sixfold::server
