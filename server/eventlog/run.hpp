#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/table/event.hpp"

// A run is some consecutive events of one table, as the database holds them. It names no account.
// docs/developers/architecture.md gives the format, which every later release must go on reading.
namespace sixfold::server::eventlog {

/// What every record has. It refers to text that others own.
struct RecordHead {
  Seq seq = 0;
  Time at = 0;
  Millis excused = 0;
  Seq author = 0;  ///< The event that names the author of the command behind this one, or 0.
  std::string_view command;  ///< That command's id.
};

/// What a run's next record is written as a difference from.
struct RunState {
  struct OfSide {
    Millis clock = 0;
    Millis quota = 0;
  };

  /// The author's last command id, at first empty.
  std::string& command_of(Seq author);

  Seq seq = 0;
  Time at = 0;
  std::array<OfSide, 7> sides{};
  std::vector<std::pair<Seq, std::string>> commands;
};

class RunWriter {
 public:
  RunWriter();

  void add(const RecordHead& head, const event::Stepped& step);

  /// For any other event.
  void add(const RecordHead& head, std::string_view json);

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  /// Writes all that comes before the body. `flags` are the body's.
  void begin(const RecordHead& head, unsigned flags);

  std::string bytes_;
  RunState last_;
};

/// Reads a run, compressed or not. It throws std::runtime_error if that is damaged.
class RunReader {
 public:
  explicit RunReader(std::string run);
  RunReader(const RunReader&) = delete;
  RunReader& operator=(const RunReader&) = delete;

  /// Goes on to the next record, which outdates the last. False at the end.
  bool next();

  [[nodiscard]] const RecordHead& head() const { return head_; }

  /// Empty for a record of JSON.
  [[nodiscard]] const std::optional<event::Stepped>& step() const { return step_; }
  [[nodiscard]] std::string_view json() const { return json_; }

 private:
  std::string run_;
  std::string_view rest_;
  RunState last_;
  RecordHead head_;
  std::optional<event::Stepped> step_;
  std::string_view json_;
};

std::string compress(std::string_view run);

}  // namespace sixfold::server::eventlog
