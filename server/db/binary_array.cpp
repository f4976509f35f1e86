#include "server/db/binary_array.hpp"

#include <array>
#include <utility>

#include <boost/endian/conversion.hpp>

namespace sixfold::server::db {
namespace {

/// The dimensions, whether there may be nulls, the element's type, the length, and the first index.
using ArrayHeader = std::array<std::int32_t, 5>;

template <class Number>
void put_big_endian(std::string& out, Number number) {
  const Number big = boost::endian::native_to_big(number);
  out.append(reinterpret_cast<const char*>(&big), sizeof big);
}

}  // namespace

BinaryArray::BinaryArray(Type element) : element_(element), bytes_(sizeof(ArrayHeader), 0) {}

void BinaryArray::add(std::string_view bytes) {
  put_big_endian(bytes_, static_cast<std::int32_t>(bytes.size()));
  bytes_.append(bytes);
  ++size_;
}

void BinaryArray::add(std::int64_t number) {
  std::string bytes;
  put_big_endian(bytes, number);
  const std::size_t length = element_ == Type::bigint ? 8 : element_ == Type::integer ? 4 : 1;
  add(std::string_view(bytes).substr(bytes.size() - length));
}

void BinaryArray::add_null() {
  put_big_endian(bytes_, std::int32_t{-1});
  ++size_;
}

Binary BinaryArray::finish() {
  std::string header;
  for (const auto field : ArrayHeader{1, 1, static_cast<std::int32_t>(element_), size_, 1})
    put_big_endian(header, field);
  return {std::move(bytes_.replace(0, header.size(), header))};
}

}  // namespace sixfold::server::db
