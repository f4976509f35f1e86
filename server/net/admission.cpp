#include "server/net/admission.hpp"

#include <optional>

#include <boost/asio/ip/address.hpp>
#include <boost/asio/ip/network_v6.hpp>

#include "engine-core/base/text.hpp"

namespace sixfold::server::net {
namespace {

namespace ip = boost::asio::ip;

/// An IPv4 client of a socket that listens on IPv6 comes out as IPv4.
std::optional<ip::address> parse(std::string_view text) {
  boost::system::error_code error;
  auto address = ip::make_address(text, error);
  if (error) return std::nullopt;
  if (address.is_v4() || !address.to_v6().is_v4_mapped()) return address;
  return ip::make_address_v4(ip::v4_mapped, address.to_v6());
}

}  // namespace

Admission::Admission(const std::vector<std::string>& proxies, int scale)
    : limit_(connections_per_address * scale) {
  for (const auto& proxy : proxies) proxies_.insert(parse(proxy).value().to_string());
}

bool Admission::is_proxy(const std::string& peer) const {
  return proxies_.contains(parse(peer).value_or(ip::address()).to_string());
}

std::string Admission::client_address(const std::string& peer, std::string_view forwarded) {
  auto address = forwarded.empty() ? std::nullopt : parse(trim(split(forwarded, ',').back()));
  if (!address) address = parse(peer).value_or(ip::address());
  if (address->is_v4()) return address->to_string();

  // One household has a whole /64 to choose from.
  return ip::network_v6(ip::address_v6(address->to_v6().to_bytes()), 64).canonical().to_string();
}

Admission::Ticket Admission::admit(const std::string& client) {
  using enum Ticket::Verdict;
  const std::scoped_lock lock(mutex_);
  const int count = ++open_[client];
  const auto leave = [self = shared_from_this(), client = client](void* /*nothing*/) {
    const std::scoped_lock leaving(self->mutex_);
    if (--self->open_[client] == 0) self->open_.erase(client);
  };
  if (count > limit_) {
    refusals_.warning("an address has too many connections; the setting rate_scale allows more",
                      {{"limit", std::to_string(limit_)}});
  }
  return {count <= limit_ ? admitted : count <= 2 * limit_ ? refused : flood, {nullptr, leave}};
}

std::shared_ptr<void> Admission::count_connection() {
  ++connections_;
  return {nullptr, [self = shared_from_this()](void* /*nothing*/) { --self->connections_; }};
}

}  // namespace sixfold::server::net
