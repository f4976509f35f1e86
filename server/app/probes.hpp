#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "server/app/certificate_watch.hpp"
#include "server/app/order_watch.hpp"
#include "server/runtime/async.hpp"

namespace sixfold::server {

class FarmWatch;

/// /healthz, /readyz, /metrics and /diagnostics.
class Probes {
 public:
  Probes(Metrics& metrics, const Config& config, OrderWatch& orders,
         const CertificateWatch& certificate, const FarmWatch& farm,
         std::function<bool()> available, const bool& draining)
      : metrics_(metrics),
        config_(config),
        orders_(orders),
        certificate_(certificate),
        farm_(farm),
        available_(std::move(available)),
        draining_(draining) {}

  static bool serves(const net::Request& request);
  asio::awaitable<net::Answer> handle(const net::Request& request);

  /// What keeps the database from storing moves, if anything does.
  [[nodiscard]] std::optional<std::string_view> database_fault() const;

 private:
  [[nodiscard]] net::Response answer(const net::Request& request) const;

  /// Why the server should get no new players. The public may read these.
  [[nodiscard]] std::vector<std::string> obstacles() const;
  [[nodiscard]] net::Response readiness(const net::Request& request) const;
  [[nodiscard]] std::string diagnostics() const;

  Metrics& metrics_;
  const Config& config_;
  OrderWatch& orders_;
  const CertificateWatch& certificate_;
  const FarmWatch& farm_;
  std::function<bool()> available_;
  const bool& draining_;
  Time started_at_ = now();
};

}  // namespace sixfold::server
