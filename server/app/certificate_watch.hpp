#pragma once

#include <optional>
#include <string>

#include "server/app/config.hpp"
#include "server/net/listener.hpp"
#include "server/runtime/async.hpp"
#include "server/runtime/metrics.hpp"

namespace sixfold::server {

/// When the first certificate in a PEM file ends. Throws a SetupError if the file holds none.
Time certificate_end(const std::string& chain);

/// Throws a SetupError if that certificate has ended.
void require_unexpired(const std::string& chain);

/// Reloads the listener's certificate, and knows when the one in use ends. When that is near, it
/// takes a renewed one unasked.
class CertificateWatch {
 public:
  CertificateWatch(Loop& loop, Metrics& metrics, const Config& config, net::Listener& listener);

  /// Returns why the old certificate stays, if it does.
  std::optional<std::string> reload();

  [[nodiscard]] Time ends_at() const { return ends_at_; }

 private:
  /// The chain's path. A self-signed certificate is renewed first, if it is near its end.
  [[nodiscard]] std::string chain() const;
  void note(Time end);
  [[nodiscard]] bool renewal_waits() const;
  Awaitable<> watch();

  Metrics& metrics_;
  const Config& config_;
  net::Listener& listener_;
  Time ends_at_ = 0;
};

}  // namespace sixfold::server
