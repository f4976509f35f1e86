#include "server/bridges/lichess/messages.hpp"

#include <algorithm>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/try.hpp"
#include "engine-core/chess/pgn/pgn_text.hpp"

namespace sixfold::server::bridges::lichess {
namespace {

Challenge read_challenge(std::string id, View json) {
  const auto seconds = [](View value) {
    return static_cast<int>(std::min<std::int64_t>(value.amount(), 1'000'000));
  };
  Challenge challenge{std::move(id), read_player(json["challenger"]), json["rated"].is_true(),
                      read_variant(json["variant"]).has_value()};
  const View control = json["timeControl"];
  if (control["limit"].integer()) {
    challenge.clock = {seconds(control["limit"]), seconds(control["increment"])};
    challenge.summary =
        minutes_text(challenge.clock->seconds) + "+" + std::to_string(challenge.clock->increment);
  } else {
    challenge.summary = control["daysPerTurn"].present() ? "correspondence" : "no clock";
  }
  challenge.summary += challenge.rated ? ", rated" : ", casual";
  const std::string variant = json["variant"]["key"].text("standard");
  if (variant != "standard") challenge.summary += ", " + variant;
  return challenge;
}

}  // namespace

bool Player::is(const Player& other) const {
  if (!id.empty() && !other.id.empty()) return equal_ignoring_case(id, other.id);
  return equal_ignoring_case(name, other.name);
}

Player read_player(View json) {
  const std::string id = json["id"].text();
  const std::string unnamed = json["aiLevel"].present() ? "the site's AI" : "Anonymous";
  return {id, json["name"].text(json["username"].text(id.empty() ? unnamed : id)),
          json["title"].text() == "BOT"};
}

std::optional<chess::Variant> read_variant(View json) {
  const std::string key = json["key"].text("standard");
  if (key == "standard" || key == "fromPosition") return chess::Variant::standard;
  if (key == "chess960") return chess::Variant::chess960;
  return std::nullopt;
}

Result<std::string> read_id(View json) {
  constexpr std::size_t max_bytes = 64;
  std::string id = json["gameId"].text(json["id"].text());
  if (id.empty() || id.size() > max_bytes ||
      !std::ranges::all_of(id, chess::is_tag_name_character)) {
    return refuse(ErrorCode::invalid_file, "a game or challenge has no valid id");
  }
  return id;
}

Result<Event> read_event(View json) {
  const std::string type = json["type"].text();
  const bool of_game = type == "gameStart" || type == "gameFinish";
  if (!of_game && type != "challenge" && type != "challengeCanceled" &&
      type != "challengeDeclined") {
    return Event{};
  }
  const View subject = json[of_game ? "game" : "challenge"];
  TRY_ASSIGN(const std::string id, read_id(subject));
  if (type == "gameStart") return GameStarted{id};
  if (type == "gameFinish") return GameFinished{id};
  if (type == "challenge") return read_challenge(id, subject);
  if (type == "challengeCanceled") return ChallengeEnded{id, "canceled"};
  const std::string reason = subject["declineReason"].text();
  return ChallengeEnded{id, reason.empty() ? "declined" : "declined: " + reason};
}

}  // namespace sixfold::server::bridges::lichess
