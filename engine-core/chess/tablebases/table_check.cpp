#include "sixfold/chess/tablebases/table_check.hpp"

#include <istream>

namespace sixfold::chess {

Result<void> check_table(std::istream& stream, const TableFile& file) {
  std::string magic(4, '\0');
  stream.read(magic.data(), 4);
  if (magic != (file.kind == TableKind::wdl ? "\x71\xE8\x23\x5D" : "\xD7\x66\x0C\xA5")) {
    return refuse(ErrorCode::invalid_file, "its magic number is wrong");
  }
  if (file.bytes % 64 != 16) return refuse(ErrorCode::invalid_file, "its size is wrong");
  return {};
}

}  // namespace sixfold::chess
