#pragma once

#include <functional>
#include <string>

#include "server/bridges/lichess/feed.hpp"
#include "server/bridges/lichess/login.hpp"

namespace sixfold::server::bridges::lichess {

/// Our challenge or seek. Lichess keeps either for as long as its request stays open.
class Offer {
 public:
  /// Either may destroy the offer.
  struct Handlers {
    std::function<void()> on_id;
    /// It has failed or run out. A seek also ends when it is taken, and then there is no `cause`.
    std::function<void(const std::string& cause)> on_end;
  };

  /// With no `opponent` it is a seek. Make it only when the site's `pause` is 0.
  Offer(const Login& login, std::string opponent, const Terms& terms, Handlers handlers);

  [[nodiscard]] const std::string& opponent() const { return opponent_; }

  /// Of a challenge, once the site has given it. Its game will have the same.
  [[nodiscard]] const std::string& id() const { return id_; }

 private:
  void take(std::string_view bytes);
  void ended(const Response& response);

  std::string opponent_;
  Handlers handlers_;
  std::string id_;
  std::string done_;
  Lines lines_{max_line_bytes};
  Http::Call call_;
};

}  // namespace sixfold::server::bridges::lichess
