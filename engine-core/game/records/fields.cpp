#include "engine-core/game/records/fields.hpp"

#include <algorithm>
#include <utility>

#include "engine-core/base/text.hpp"
#include "engine-core/cube/profile.hpp"

namespace sixfold::records {

Fields::Fields(const json::value& object, std::string path, Problems& problems)
    : object_(object.if_object()), path_(std::move(path)), problems_(&problems) {}

const json::value* Fields::find(std::string_view key) {
  if (!std::ranges::contains(asked_, key)) asked_.emplace_back(key);
  return object_ == nullptr ? nullptr : object_->if_contains(key);
}

const json::value* Fields::find(std::string_view key, json::kind kind, const std::string& wanted) {
  const json::value* member = find(key);
  if (member == nullptr || kind_of(*member) == kind) return member;
  reject(key, wanted);
  return nullptr;
}

void Fields::require(std::string_view key) {
  if (find(key) == nullptr) problems_->push_back(quote(path_of(key)) + " is missing");
}

std::optional<int> Fields::integer(std::string_view key, int low, int high) {
  const auto wanted = "a whole number from " + std::to_string(low) + " to " + std::to_string(high);
  const json::value* member = find(key, json::kind::int64, wanted);
  if (member == nullptr) return std::nullopt;
  const std::int64_t number = member->get_int64();
  if (number >= low && number <= high) return static_cast<int>(number);
  reject(key, wanted);
  return std::nullopt;
}

std::optional<bool> Fields::boolean(std::string_view key) {
  const json::value* member = find(key, json::kind::bool_, "true or false");
  return member == nullptr ? std::nullopt : std::optional(member->get_bool());
}

std::optional<std::string> Fields::string(std::string_view key) {
  const json::value* member = find(key, json::kind::string, "a string");
  return member == nullptr ? std::nullopt : std::optional(text_of(*member));
}

std::optional<std::vector<std::string>> Fields::strings(std::string_view key) {
  const std::string wanted = "a list of strings";
  const json::value* member = find(key, json::kind::array, wanted);
  if (member == nullptr) return std::nullopt;
  std::vector<std::string> texts;
  for (const json::value& item : member->get_array()) {
    if (kind_of(item) != json::kind::string) {
      reject(key, wanted);
      return std::nullopt;
    }
    texts.push_back(text_of(item));
  }
  return texts;
}

std::optional<Fields> Fields::object(std::string_view key) {
  const json::value* member = find(key, json::kind::object, "an object");
  if (member == nullptr) return std::nullopt;
  return Fields(*member, path_of(key), *problems_);
}

std::optional<int> Fields::round_limit(std::string_view key) {
  const json::value* member = find(key);
  if (member == nullptr) return std::nullopt;
  if (const auto rounds = int_of(*member); rounds && cube::is_round_limit(*rounds)) return rounds;
  reject(key, "a whole number from " + std::to_string(cube::min_round_limit) + " to " +
                  std::to_string(cube::max_round_limit) + ", or 0 for no limit");
  return std::nullopt;
}

void Fields::reject(std::string_view key, const std::string& wanted) {
  std::string problem = quote(path_of(key)) + " must be " + wanted;
  if (const json::value* member = find(key)) {
    if (member->is_int64()) {
      problem += ", not " + text_of(*member);
    } else if (member->is_primitive() && !member->is_null()) {
      problem += kind_of(*member) == json::kind::string ? ", not the text " : ", not ";
      problem += quote(text_of(*member));
    }
  }
  problems_->push_back(std::move(problem));
}

void Fields::note_repeats() {
  if (object_ == nullptr) return;
  for (const auto& member : *object_) {
    if (const auto key = repeated_key(member); key && std::ranges::contains(asked_, *key)) {
      problems_->push_back(quote(path_of(*key)) + " is given twice");
    }
  }
}

void Fields::finish() {
  if (object_ == nullptr) return;
  note_repeats();
  std::string known;
  for (const std::string& key : asked_) known += (known.empty() ? "" : ", ") + key;
  for (const auto& member : *object_) {
    const std::string_view key = member.key();
    if (repeated_key(member) || std::ranges::contains(asked_, key)) continue;
    problems_->push_back(quote(path_of(key)) + " is no key here");
    if (!known.empty()) problems_->back() += " (the keys are " + std::exchange(known, {}) + ")";
  }
}

std::string Fields::path_of(std::string_view key) const {
  return (path_.empty() ? "" : path_ + ".") + std::string(key);
}

std::optional<int> int_of(const json::value& value) {
  if (!value.is_int64() || !std::in_range<int>(value.get_int64())) return std::nullopt;
  return static_cast<int>(value.get_int64());
}

Result<void> check_header(Fields& file, std::string_view format, int newest) {
  const json::value* name = file.find("format");
  if (name == nullptr || text_of(*name) != format) {
    return refuse(
        ErrorCode::invalid_file,
        "this is not a " + std::string(format) + " file: " +
            (name == nullptr ? "it has no 'format'" : "its format is " + quote(text_of(*name))));
  }
  const json::value* version = file.find("version");
  if (version == nullptr || !version->is_int64() || version->get_int64() < 1) {
    return refuse(ErrorCode::invalid_file,
                  "'version' must be given, as a whole number from 1" +
                      (version == nullptr ? "" : ", not " + quote(compact_json_text(*version))));
  }
  if (version->get_int64() > newest) {
    return refuse(ErrorCode::invalid_file, "this " + std::string(format) + " file is of version " +
                                               std::to_string(version->get_int64()) +
                                               ", and the newest that this release reads is " +
                                               std::to_string(newest));
  }
  return {};
}

}  // namespace sixfold::records
