#pragma once

#include <string>
#include <unordered_map>

#include "engine-core/base/error.hpp"
#include "server/runtime/log_throttle.hpp"

namespace sixfold::server {

/// What tables take of the server.
struct Share {
  int tables = 0;
  int ai_seats = 0;
  int ai_tables = 0;  ///< Where the AI has every seat.

  bool operator==(const Share&) const = default;
};

/// Whose quotas a table counts against.
struct Holder {
  std::string host_id;
  std::string origin;  ///< As `origin_of` gives it. Empty if it is not known.
};

/// What is kept of the address that a table was opened from.
std::string origin_of(const std::string& address);

/// Limits the live tables of each host, of each address and of the site. An address never gets
/// more than it leaves free, so neither one nor a few can use up the site, however small it is.
class Quotas {
 public:
  static constexpr int max_tables_per_host = 20;
  static constexpr int max_ai_seats_per_host = 30;
  static constexpr int max_ai_tables_per_host = 3;
  static constexpr int max_tables_per_address = 2000;
  static constexpr int usual_max_ai_tables = 16;

  struct Limits {
    int tables = 20'000;
    int ai_tables = usual_max_ai_tables;
    int address_scale = 1;  ///< Multiplies what an address may hold.
  };

  explicit Quotas(Limits limits) : limits_(limits) {}

  /// Whether there is room for this much more.
  [[nodiscard]] Result<void> check(const Holder& holder, Share share);

  void add(const Holder& holder, Share share) { count(holder, share, 1); }
  void remove(const Holder& holder, Share share) { count(holder, share, -1); }

 private:
  using Shares = std::unordered_map<std::string, Share>;

  void count(const Holder& holder, Share share, int times);

  Limits limits_;
  Share taken_;
  Shares by_host_;
  Shares by_origin_;
  log::Throttle site_full_;
  log::Throttle address_full_;
};

}  // namespace sixfold::server
