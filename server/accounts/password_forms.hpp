#pragma once

#include <string>
#include <vector>

// Keyboards differ in whether they send "ü" as one character or as "u" and a mark.
namespace sixfold::server {

/// The form in which a password is measured and hashed: Unicode's NFC.
std::string normal_password(const std::string& password);

/// The forms to try against a hash, each once and the normal one first. An older hash is of the
/// password as it was typed then.
std::vector<std::string> password_forms(const std::string& password);

}  // namespace sixfold::server
