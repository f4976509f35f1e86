#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

// Values that nobody can guess. Text comes in 32 lower-case letters and digits, five bits each.
namespace sixfold::server {

std::uint64_t random_number();

/// At most 64 characters.
std::string random_text(std::size_t length);

/// The first `length` characters, at most 64, of a BLAKE2b digest of `input`.
std::string digest_text(std::string_view input, std::size_t length);

}  // namespace sixfold::server
