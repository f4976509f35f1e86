#include <algorithm>
#include <filesystem>

#include "engine-core/base/try.hpp"
#include "engine-core/chess/openings/book.hpp"
#include "engine-core/chess/openings/input_file.hpp"

namespace sixfold::chess {
namespace {

constexpr std::size_t chunk_bytes = 4096 * PolyglotEntry::bytes;

std::unexpected<Error> too_large(const std::string& name) {
  return refuse(ErrorCode::too_large, name + " is over 1 GiB, the limit for a book");
}

std::unexpected<Error> no_book(const std::string& name, const std::string& cause) {
  return refuse(ErrorCode::invalid_file, name + " is not a whole Polyglot book: " + cause);
}

/// The format has no magic number, but other files soon show a promotion that cannot be.
bool is_move(std::uint16_t code) { return code >> 12 <= queen - pawn; }

}  // namespace

Result<Book> Book::load(const std::string& path) {
  TRY_ASSIGN(auto file, open_input_file(path));
  std::error_code no_size;
  const auto size = std::filesystem::file_size(path, no_size);
  if (!no_size && size > max_bytes) return too_large(path);
  return read(file, path);
}

Result<Book> Book::read(std::istream& stream, const std::string& name) {
  Book book;
  std::size_t offset = 0;
  for (std::string chunk(chunk_bytes, '\0'); stream;) {
    stream.read(chunk.data(), chunk_bytes);
    if (stream.bad()) return refuse(ErrorCode::invalid_file, "cannot read " + name + " to its end");
    std::string_view data(chunk.data(), static_cast<std::size_t>(stream.gcount()));
    if (offset + data.size() > max_bytes) return too_large(name);
    for (; data.size() >= PolyglotEntry::bytes; offset += PolyglotEntry::bytes) {
      const auto entry = PolyglotEntry::read(data);
      data.remove_prefix(PolyglotEntry::bytes);
      // Some tools keep a comment under the key 0.
      if (entry.key == 0) continue;
      if (!is_move(entry.move)) {
        return no_book(name, "the entry at byte " + std::to_string(offset) + " holds no move");
      }
      if (entry.weight != 0) book.entries_.push_back(entry);
    }
    if (!data.empty()) {
      return no_book(name, "its size, " + std::to_string(offset + data.size()) +
                               " bytes, is not a multiple of 16");
    }
  }
  if (book.empty()) return no_book(name, "it has no move with a weight above 0");
  if (!std::ranges::is_sorted(book.entries_, {}, &PolyglotEntry::key)) {
    std::ranges::sort(book.entries_, {}, &PolyglotEntry::key);
  }
  return book;
}

}  // namespace sixfold::chess
