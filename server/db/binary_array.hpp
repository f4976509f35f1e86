#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "server/db/row.hpp"

namespace sixfold::server::db {

/// By PostgreSQL's own numbers.
enum class Type : std::uint32_t { boolean = 16, bytea = 17, bigint = 20, integer = 23, text = 25 };

/// An array parameter in binary, which neither side has to quote or parse.
class BinaryArray {
 public:
  explicit BinaryArray(Type element);

  void add(std::string_view bytes);
  void add(std::int64_t number);

  void add_or_null(bool present, const auto& value) {
    if (present) return add(value);
    add_null();
  }

  [[nodiscard]] bool empty() const { return size_ == 0; }

  /// Nothing may be added afterwards.
  Binary finish();

 private:
  void add_null();

  Type element_;
  std::int32_t size_ = 0;
  std::string bytes_;
};

}  // namespace sixfold::server::db
