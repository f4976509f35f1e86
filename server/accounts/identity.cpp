#include "server/accounts/identity.hpp"

#include <array>
#include <format>

#include "engine-core/base/letter_case.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server {
namespace {

constexpr std::size_t token_length = 52;  ///< 260 bits, like its digest.
constexpr std::size_t min_name_length = 3;
constexpr std::size_t max_name_length = 20;

/// A name that is easy to tell from five others at a glance. It need not be unique.
std::string guest_name() {
  constexpr auto manners = std::to_array<std::string_view>(
      {"Agile", "Bold",  "Brave", "Bright", "Calm",   "Clever", "Daring", "Deft",
       "Eager", "Fair",  "Fleet", "Gentle", "Hardy",  "Jolly",  "Keen",   "Lucky",
       "Merry", "Noble", "Quick", "Quiet",  "Steady", "Swift",  "Wily",   "Wise"});
  constexpr auto animals = std::to_array<std::string_view>(
      {"Badger", "Bison", "Crane", "Falcon", "Finch", "Fox",    "Gecko", "Hare",
       "Heron",  "Ibex",  "Koala", "Lark",   "Lynx",  "Marten", "Moose", "Newt",
       "Orca",   "Otter", "Owl",   "Panda",  "Raven", "Seal",   "Tapir", "Wren"});
  const auto any_of = [](const auto& words) {
    return std::string(words.at(random_number() % words.size()));
  };
  return any_of(manners) + " " + any_of(animals);
}

}  // namespace

Result<void> check_name(std::string_view name) {
  const auto invalid = [](std::string why) {
    return refuse(ErrorCode::invalid_name, std::move(why));
  };
  const std::string key = lower_case(name);
  if (key.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos) {
    return invalid("a name may hold only the letters A to Z, digits, _ and -");
  }
  if (key.size() < min_name_length || key.size() > max_name_length) {
    return invalid(std::format("a name has {} to {} characters", min_name_length, max_name_length));
  }
  if (key.front() == '_' || key.front() == '-')
    return invalid("a name starts with a letter or a digit");
  // A profile is found by name or by id.
  if (key == deleted_account().id) return invalid("that name is reserved");
  return {};
}

std::string new_id() { return random_text(id_length); }

Account new_guest() { return {new_id(), guest_name()}; }

Session new_session(Account account) {
  return {.account = std::move(account), .token = random_text(token_length), .id = new_id()};
}

std::string token_digest(std::string_view token) { return digest_text(token, token_length); }

}  // namespace sixfold::server
