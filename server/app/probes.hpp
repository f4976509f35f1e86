#pragma once

#include "server/app/certificate_watch.hpp"
#include "server/app/site.hpp"

namespace sixfold::server {

/// /healthz, /readyz, /metrics and /diagnostics.
struct Probes {
  static bool serves(const net::Request& request);
  [[nodiscard]] asio::awaitable<net::Answer> handle(const net::Request& request) const;

  /// What keeps the database from storing moves, if anything does.
  [[nodiscard]] std::optional<std::string_view> database_fault() const;

  /// What staff see of this node. It names no path and no address.
  [[nodiscard]] boost::json::object health() const;

  Site& site;
  const CertificateWatch& certificate;
  bool draining = false;
  Time started_at = now();
};

}  // namespace sixfold::server
