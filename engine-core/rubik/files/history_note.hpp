#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/base/error.hpp"
#include "engine-core/rubik/cube.hpp"

// The comment that begins a history of ours. To any other reader it is just a comment.
namespace sixfold::rubik {

/// What a history's single layers leave unsaid.
struct HistoryNote {
  int size = 0;
  std::optional<Cube> start;
  /// The layers, counted from 0, that begin a move though they could extend the one before.
  std::vector<int> apart;
};

/// One line, with its end.
std::string history_note_text(int size, const std::optional<Cube>& start,
                              std::span<const Move> moves);

/// Nothing if the text does not begin with such a comment.
Result<std::optional<HistoryNote>> read_history_note(std::string_view text);

/// The moves that were written as these layers.
Moves regrouped(const HistoryNote& note, std::span<const Move> layers);

}  // namespace sixfold::rubik
