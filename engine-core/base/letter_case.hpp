#pragma once

#include <string>
#include <string_view>

namespace sixfold {

/// With small letters for A to Z, so that a name can be looked up however it was typed.
inline std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& c : lowered) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return lowered;
}

}  // namespace sixfold
