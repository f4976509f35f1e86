#include "server/app/certificate_watch.hpp"

#include <chrono>
#include <ctime>
#include <format>

#include <openssl/err.h>
#include <openssl/pem.h>

#include "server/runtime/file.hpp"
#include "server/runtime/log.hpp"

namespace sixfold::server {
namespace {

constexpr Millis near_end = Millis{14} * 24 * 3'600'000;
constexpr Millis look_interval = 10'000;
constexpr Millis pause_after_refusal = 3'600'000;

std::string date_of(Time moment) {
  return std::format("{:%FT%TZ}", std::chrono::sys_seconds(std::chrono::seconds(moment / 1000)));
}

}  // namespace

Time certificate_end(const std::string& chain) {
  const std::string pem = read_file(chain);
  BIO* source = BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size()));
  X509* certificate = PEM_read_bio_X509(source, nullptr, nullptr, nullptr);
  std::tm end{};
  const bool read =
      certificate != nullptr && ASN1_TIME_to_tm(X509_get0_notAfter(certificate), &end) == 1;
  X509_free(certificate);
  BIO_free(source);
  ERR_clear_error();
  if (!read) throw SetupError(chain + " holds no PEM certificate");
  return timegm(&end) * Time{1000};
}

void require_unexpired(const std::string& chain) {
  if (const Time end = certificate_end(chain); end < now()) {
    throw SetupError("the certificate in " + chain + " expired at " + date_of(end));
  }
}

CertificateWatch::CertificateWatch(Loop& loop, Metrics& metrics, const Config& config,
                                   net::Listener& listener)
    : metrics_(metrics), config_(config), listener_(listener) {
  note(certificate_end(chain()));
  // Not a reason to stay down: a proxy or the plain port may be all that players use.
  if (ends_at_ < now()) log::warning("the certificate has expired", {{"end", date_of(ends_at_)}});
  spawn(loop, watch());
}

bool CertificateWatch::renewal_waits() const {
  try {
    return ends_at_ - now() < near_end && certificate_end(chain()) > ends_at_;
  } catch (const std::exception&) {
    return false;  // It may be half written. If it stays so, the certificate's end raises an alert.
  }
}

Awaitable<> CertificateWatch::watch() {
  for (bool refused = false;; refused = renewal_waits() && reload().has_value()) {
    co_await sleep_for(refused ? pause_after_refusal : look_interval);
  }
}

std::optional<std::string> CertificateWatch::reload() {
  try {
    const std::string path = chain();
    require_unexpired(path);
    const Time end = certificate_end(path);
    listener_.reload_certificate();
    note(end);
  } catch (const std::exception& error) {
    metrics_.count("certificate_reloads_total", {"failed"});
    log::error("the new certificate is refused; the old one stays", {{"cause", error.what()}});
    return std::string("Serving with the old certificate: ") + error.what();
  }
  metrics_.count("certificate_reloads_total", {"ok"});
  log::info("the certificate is reloaded", {{"end", date_of(ends_at_)}});
  return std::nullopt;
}

std::string CertificateWatch::chain() const {
  if (!config_.certificate.chain.empty()) return config_.certificate.chain;
  return net::self_signed_certificate(config_.data, config_.tls_host).chain;
}

void CertificateWatch::note(Time end) {
  ends_at_ = end;
  metrics_.set("certificate_expiry_timestamp_seconds", static_cast<double>(end) / 1000);
}

}  // namespace sixfold::server
