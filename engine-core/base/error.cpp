#include "sixfold/base/error.hpp"

namespace sixfold {

std::string_view name(ErrorCode code) {
  switch (code) {
    case ErrorCode::unknown_rules:
      return "unknown-rules";
    case ErrorCode::invalid_rules:
      return "invalid-rules";
    case ErrorCode::invalid_setup:
      return "invalid-setup";
    case ErrorCode::malformed_action:
      return "malformed-action";
    case ErrorCode::ambiguous_action:
      return "ambiguous-action";
    case ErrorCode::illegal_action:
      return "illegal-action";
    case ErrorCode::game_over:
      return "game-over";
    case ErrorCode::invalid_file:
      return "invalid-file";
    case ErrorCode::too_large:
      return "too-large";
    case ErrorCode::engine_failed:
      return "engine-failed";
  }
  std::unreachable();
}

}  // namespace sixfold
