#include "server/accounts/password_forms.hpp"

#include <algorithm>

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

namespace sixfold::server {
namespace {

std::string normalised(const std::string& text, const icu::Normalizer2* (*form)(UErrorCode&)) {
  UErrorCode status = U_ZERO_ERROR;
  std::string result;
  icu::StringByteSink<std::string> sink(&result);
  if (const auto* normalizer = form(status)) {
    normalizer->normalizeUTF8(0, text, sink, nullptr, status);
  }
  // With ICU's data linked in, nothing else can fail.
  if (U_FAILURE(status)) throw std::bad_alloc();
  return result;
}

}  // namespace

std::string normal_password(const std::string& password) {
  return normalised(password, icu::Normalizer2::getNFCInstance);
}

std::vector<std::string> password_forms(const std::string& password) {
  std::vector<std::string> forms{normal_password(password)};
  for (const auto& form : {password, normalised(password, icu::Normalizer2::getNFDInstance)}) {
    if (!std::ranges::contains(forms, form)) forms.push_back(form);
  }
  return forms;
}

}  // namespace sixfold::server
