#include "server/db/address.hpp"

#include <map>

#include <libpq-fe.h>

namespace sixfold::server::db {
namespace {

std::map<std::string, std::string> parts_of(const std::string& address) {
  std::map<std::string, std::string> parts;
  PQconninfoOption* options = PQconninfoParse(address.c_str(), nullptr);
  for (const auto* each = options; each != nullptr && each->keyword != nullptr; ++each) {
    if (each->val != nullptr) parts[each->keyword] = each->val;
  }
  PQconninfoFree(options);
  return parts;
}

}  // namespace

bool is_address(const std::string& address) {
  PQconninfoOption* options = PQconninfoParse(address.c_str(), nullptr);
  const bool parsed = options != nullptr;
  PQconninfoFree(options);
  return parsed;
}

bool has_stray_password(const std::string& address) {
  auto parts = parts_of(address);
  const std::string& host = parts["host"];
  const bool is_socket = host.starts_with('/') || host.starts_with('@');
  return (!is_socket && host.contains('@')) || parts["dbname"].contains('@') ||
         parts["port"].find_first_not_of("0123456789,") != std::string::npos;
}

SplitAddress split_address(const std::string& address) {
  SplitAddress split;
  for (const auto& [key, value] : parts_of(address)) {
    if (key == "password") {
      split.password = value;
      continue;
    }
    split.without_password += key + "='";
    for (const char letter : value) {
      if (letter == '\'' || letter == '\\') split.without_password += '\\';
      split.without_password += letter;
    }
    split.without_password += "' ";
  }
  return split;
}

}  // namespace sixfold::server::db
