#include "engine-core/game/records/fields.hpp"

#include <algorithm>
#include <utility>

#include "engine-core/base/text.hpp"
#include "engine-core/cube/profile.hpp"

namespace sixfold::records {

Fields::Fields(const Json& object, std::string path, Problems& problems)
    : object_(&object), path_(std::move(path)), problems_(&problems) {}

const Json* Fields::find(std::string_view key) {
  if (!std::ranges::contains(asked_, key)) asked_.emplace_back(key);
  const auto member = std::ranges::find(object_->items, key, &Json::key);
  return member == object_->items.end() ? nullptr : &*member;
}

const Json* Fields::find(std::string_view key, Json::Kind kind, const std::string& wanted) {
  const Json* member = find(key);
  if (member == nullptr || member->kind == kind) return member;
  reject(key, wanted);
  return nullptr;
}

void Fields::require(std::string_view key) {
  if (find(key) == nullptr) problems_->push_back(quote(path_of(key)) + " is missing");
}

std::optional<int> Fields::integer(std::string_view key, int low, int high) {
  const auto wanted = "a whole number from " + std::to_string(low) + " to " + std::to_string(high);
  const Json* member = find(key, Json::Kind::integer, wanted);
  if (member == nullptr) return std::nullopt;
  if (member->number >= low && member->number <= high) return static_cast<int>(member->number);
  reject(key, wanted);
  return std::nullopt;
}

std::optional<bool> Fields::boolean(std::string_view key) {
  const std::string wanted = "true or false";
  const Json* member = find(key, Json::Kind::other, wanted);
  if (member == nullptr) return std::nullopt;
  if (member->text == "true" || member->text == "false") return member->text == "true";
  reject(key, wanted);
  return std::nullopt;
}

std::optional<std::string> Fields::string(std::string_view key) {
  const Json* member = find(key, Json::Kind::string, "a string");
  if (member == nullptr) return std::nullopt;
  return member->text;
}

std::optional<std::vector<std::string>> Fields::strings(std::string_view key) {
  const std::string wanted = "a list of strings";
  const Json* member = find(key, Json::Kind::array, wanted);
  if (member == nullptr) return std::nullopt;
  std::vector<std::string> texts;
  for (const Json& item : member->items) {
    if (item.kind != Json::Kind::string) {
      reject(key, wanted);
      return std::nullopt;
    }
    texts.push_back(item.text);
  }
  return texts;
}

std::optional<Fields> Fields::object(std::string_view key) {
  const Json* member = find(key, Json::Kind::object, "an object");
  if (member == nullptr) return std::nullopt;
  return Fields(*member, path_of(key), *problems_);
}

std::optional<int> Fields::round_limit(std::string_view key) {
  const Json* member = find(key);
  if (member == nullptr) return std::nullopt;
  if (member->kind == Json::Kind::integer && std::in_range<int>(member->number)) {
    if (const auto rounds = static_cast<int>(member->number); cube::is_round_limit(rounds)) {
      return rounds;
    }
  }
  reject(key, "a whole number from " + std::to_string(cube::min_round_limit) + " to " +
                  std::to_string(cube::max_round_limit) + ", or 0 for no limit");
  return std::nullopt;
}

void Fields::reject(std::string_view key, const std::string& wanted) {
  std::string problem = quote(path_of(key)) + " must be " + wanted;
  if (const Json* member = find(key)) {
    if (member->kind == Json::Kind::integer) problem += ", not " + std::to_string(member->number);
    if (member->kind == Json::Kind::other) problem += ", not " + quote(member->text);
    if (member->kind == Json::Kind::string) problem += ", not the text " + quote(member->text);
  }
  problems_->push_back(std::move(problem));
}

void Fields::note_repeats() {
  for (const std::string& key : asked_) {
    if (std::ranges::count(object_->items, key, &Json::key) > 1) {
      problems_->push_back(quote(path_of(key)) + " is given twice");
    }
  }
}

void Fields::finish() {
  note_repeats();
  std::string known;
  for (const std::string& key : asked_) known += (known.empty() ? "" : ", ") + key;
  for (const Json& member : object_->items) {
    if (std::ranges::contains(asked_, member.key)) continue;
    problems_->push_back(quote(path_of(member.key)) + " is no key here");
    if (!known.empty()) problems_->back() += " (the keys are " + std::exchange(known, {}) + ")";
  }
}

std::string Fields::path_of(std::string_view key) const {
  return (path_.empty() ? "" : path_ + ".") + std::string(key);
}

Json file_header(std::string_view format, int version) {
  Json file{.kind = Json::Kind::object};
  file.add("format", Json::of(std::string(format)));
  file.add("version", Json::of(version));
  return file;
}

Result<void> check_header(Fields& file, std::string_view format, int newest) {
  const Json* name = file.find("format");
  if (name == nullptr || name->text != format) {
    return refuse(
        ErrorCode::invalid_file,
        "this is not a " + std::string(format) + " file: " +
            (name == nullptr ? "it has no 'format'" : "its format is " + quote(name->text)));
  }
  const Json* version = file.find("version");
  if (version == nullptr || version->kind != Json::Kind::integer || version->number < 1) {
    return refuse(ErrorCode::invalid_file,
                  "'version' must be given, as a whole number from 1" +
                      (version == nullptr ? "" : ", not " + quote(compact_json_text(*version))));
  }
  if (version->number > newest) {
    return refuse(ErrorCode::invalid_file, "this " + std::string(format) + " file is of version " +
                                               std::to_string(version->number) +
                                               ", and the newest that this release reads is " +
                                               std::to_string(newest));
  }
  return {};
}

}  // namespace sixfold::records
