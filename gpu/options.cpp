#include "gpu/options.hpp"

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"

namespace sixfold::gpu {

Result<std::optional<Backend>> parse_backend(std::string_view text) {
  const std::string wanted = lower_case(text);
  if (wanted == choice_name(std::nullopt)) return std::nullopt;
  for (const Backend backend : {Backend::scalar, Backend::simd, Backend::cuda}) {
    if (wanted == name(backend)) return backend;
  }
  return refuse(ErrorCode::invalid_setup, "must be auto, scalar, simd or cuda, not " + quote(text));
}

std::string_view choice_name(std::optional<Backend> backend) {
  return backend ? name(*backend) : "auto";
}

}  // namespace sixfold::gpu
