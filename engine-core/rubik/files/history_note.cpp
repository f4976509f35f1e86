#include "engine-core/rubik/files/history_note.hpp"

#include "engine-core/base/text.hpp"
#include "engine-core/rubik/facelets.hpp"
#include "engine-core/rubik/turns.hpp"

namespace sixfold::rubik {
namespace {

constexpr std::string_view opening = "# Sixfold history:";

std::unexpected<Error> damaged(const std::string& why) {
  return refuse(ErrorCode::invalid_file, "the comment on line 1 is damaged: " + why);
}

std::string_view value_of(std::span<const std::string_view> fields, std::string_view key) {
  for (const std::string_view field : fields) {
    if (field.starts_with(key)) return field.substr(key.size());
  }
  return {};
}

}  // namespace

std::string history_note_text(int size, const std::optional<Cube>& start,
                              std::span<const Move> moves) {
  std::string text = std::string(opening) + " size=" + std::to_string(size);
  if (start) text += " start=" + (*start == Cube(size) ? "solved" : facelets(*start));
  std::string apart;
  int layers = 0;
  for (std::size_t at = 0; at < moves.size(); ++at) {
    const Move move = moves[at];
    if (at > 0 && extends(moves[at - 1], layer_move(move.axis, move.first, move.quarters))) {
      apart += (apart.empty() ? " apart=" : ",") + std::to_string(layers);
    }
    layers += move.last - move.first + 1;
  }
  return text + apart + '\n';
}

Result<std::optional<HistoryNote>> read_history_note(std::string_view text) {
  text = trim(text);
  if (!text.starts_with(opening)) return std::nullopt;
  const auto fields = words(text.substr(0, text.find_first_of("\r\n")));
  HistoryNote note{.size = parse_int(value_of(fields, "size=")).value_or(0)};
  if (note.size < min_size || note.size > max_size) {
    return damaged("its size must be from " + std::to_string(min_size) + " to " +
                   std::to_string(max_size));
  }
  if (const std::string_view start = value_of(fields, "start="); !start.empty()) {
    const auto cube = start == "solved" ? Cube(note.size) : parse_facelets(start);
    if (!cube) return damaged(cube.error().message);
    if (cube->size() != note.size) return damaged("its start is a cube of another size");
    note.start = *cube;
  }
  for (const std::string_view layer : split(value_of(fields, "apart="), ',')) {
    if (const auto number = parse_int(layer)) note.apart.push_back(*number);
  }
  return note;
}

// Joining layers never changes their effect, so a list that an edit has outdated does no harm.
Moves regrouped(const HistoryNote& note, std::span<const Move> layers) {
  Moves moves;
  int done = 0;
  const auto add_up_to = [&](int end) {
    const Moves blocks = as_blocks(layers.subspan(done, end - done));
    moves.insert(moves.end(), blocks.begin(), blocks.end());
    done = end;
  };
  const auto count = static_cast<int>(layers.size());
  for (const int layer : note.apart) {
    if (layer > done && layer < count) add_up_to(layer);
  }
  add_up_to(count);
  return moves;
}

}  // namespace sixfold::rubik
