#pragma once

#include <atomic>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "server/runtime/log.hpp"

namespace sixfold::server::net {

/// Decides which peers are trusted proxies, and counts each address's connections.
/// Any thread may call it. Make it with std::make_shared.
class Admission : public std::enable_shared_from_this<Admission> {
 public:
  /// A browser that loads the page opens six and a socket, and a school has 300 browsers.
  static constexpr int connections_per_address = 2500;

  /// Counts one connection for as long as it lives.
  struct Ticket {
    enum class Verdict { admitted, refused, flood };

    Verdict verdict = Verdict::admitted;
    std::shared_ptr<void> hold;
  };

  /// `proxies` are IP addresses. `scale` multiplies the limit.
  Admission(const std::vector<std::string>& proxies, int scale);

  [[nodiscard]] bool is_proxy(const std::string& peer) const;

  /// The client as limits count it. `forwarded` is a proxy's X-Forwarded-For or empty. Only its
  /// last entry counts: the others come from the client.
  static std::string client_address(const std::string& peer, std::string_view forwarded);

  /// Past the limit a connection is refused with an answer; past twice the limit it is a flood,
  /// which is not worth one.
  Ticket admit(const std::string& client);

  /// Counts one connection, whoever it is from, for as long as the result lives.
  std::shared_ptr<void> count_connection();
  [[nodiscard]] std::size_t open_connections() const { return connections_; }

 private:
  std::set<std::string> proxies_;
  int limit_;
  std::atomic<std::size_t> connections_ = 0;
  std::mutex mutex_;  ///< For the next two.
  std::map<std::string, int> open_;
  log::Throttle refusals_;
};

}  // namespace sixfold::server::net
