#include "server/accounts/sessions.hpp"

#include <array>

#include "server/runtime/secrets.hpp"

namespace sixfold::server {
namespace {

constexpr std::size_t account_id_length = 16;
constexpr std::size_t token_length = 52;  ///< 260 bits, like its digest.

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

void Sessions::start_guest(OnAnswer<Session> done) {
  const Session session{{random_text(account_id_length), guest_name()}, random_text(token_length)};
  store_.add_guest(session.account, digest_text(session.token, token_length),
                   [session = session, done = std::move(done)](auto added) mutable {
                     done(added.transform([&] { return session; }));
                   });
}

void Sessions::find(std::string_view token, OnAnswer<std::optional<Session>> done) {
  store_.find_session(digest_text(token, token_length),
                      [token = std::string(token), done = std::move(done)](auto found) mutable {
                        if (!found) return done(std::unexpected(found.error()));
                        if (!*found) return done(std::nullopt);
                        done(Session{**found, token});
                      });
}

}  // namespace sixfold::server
