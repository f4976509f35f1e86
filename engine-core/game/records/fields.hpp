#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/cube/problems.hpp"
#include "engine-core/game/records/json.hpp"

namespace sixfold::records {

using cube::Problems;

/// Reads the members of a JSON object strictly. A member that is absent or wrong reads as nothing,
/// and what is wrong is added to the problems, so that one pass finds all of them.
class Fields {
 public:
  /// `path` names the object in messages; it is empty for the file itself.
  Fields(const json::value& object, std::string path, Problems& problems);

  /// The member, if it is there.
  const json::value* find(std::string_view key);
  /// Rejects a member of another kind.
  const json::value* find(std::string_view key, json::kind kind, const std::string& wanted);
  /// Notes a problem if the member is not there.
  void require(std::string_view key);

  std::optional<int> integer(std::string_view key, int low, int high);
  std::optional<bool> boolean(std::string_view key);
  std::optional<std::string> string(std::string_view key);
  std::optional<std::vector<std::string>> strings(std::string_view key);
  std::optional<Fields> object(std::string_view key);
  /// 10 to 500, or 0 for no limit.
  std::optional<int> round_limit(std::string_view key);

  /// Notes that the member "must be" something that it is not.
  void reject(std::string_view key, const std::string& wanted);

  /// Notes the keys that were asked for and are given twice.
  void note_repeats();
  /// Notes those, and the keys that nothing has asked for.
  void finish();

 private:
  [[nodiscard]] std::string path_of(std::string_view key) const;

  const json::object* object_;  ///< Null for another kind of value, which has no members.
  std::string path_;
  Problems* problems_;
  std::vector<std::string> asked_;
};

/// Nothing for a value of another kind, or a larger number.
std::optional<int> int_of(const json::value& value);

/// Refuses a file of another format, or of a version above `newest`.
Result<void> check_header(Fields& file, std::string_view format, int newest);

}  // namespace sixfold::records
