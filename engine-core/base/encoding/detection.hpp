#pragma once

#include <string>
#include <string_view>

namespace sixfold::encoding {

/// UTF-8, UTF-16LE, UTF-16BE or windows-1251 if ICU recognises one, and otherwise windows-1252:
/// the superset of Latin-1, which PGN prescribes.
std::string detect(std::string_view bytes);

}  // namespace sixfold::encoding
