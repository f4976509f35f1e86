#include "server/net/certificate.hpp"

#include <array>
#include <ctime>
#include <memory>
#include <stdexcept>

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>
#include <unistd.h>

#include "server/runtime/file.hpp"
#include "server/runtime/log.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server::net {
namespace {

constexpr int valid_days = 397;  ///< The longest that every browser accepts.
constexpr std::time_t renewal_seconds = 30 * 24 * 3600;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

void require(bool succeeded) {
  if (succeeded) return;
  const char* cause = ERR_reason_error_string(ERR_get_error());
  throw std::runtime_error(std::string("cannot make a certificate: ") + (cause ? cause : "?"));
}

bool still_serves(const std::string& path, const std::string& address) {
  const Owned<BIO> file(BIO_new_file(path.c_str(), "r"), BIO_free_all);
  const Owned<X509> certificate(
      file ? PEM_read_bio_X509(file.get(), nullptr, nullptr, nullptr) : nullptr, X509_free);
  ERR_clear_error();
  std::time_t soon = std::time(nullptr) + renewal_seconds;
  return certificate && X509_cmp_time(X509_get0_notAfter(certificate.get()), &soon) > 0 &&
         X509_check_ip_asc(certificate.get(), address.c_str(), 0) == 1;
}

std::string alternative_names(const std::string& address) {
  std::string names = "DNS:localhost,IP:127.0.0.1,IP:::1";
  if (address != "127.0.0.1" && address != "::1") names += ",IP:" + address;
  std::array<char, 256> host{};
  if (gethostname(host.data(), host.size() - 1) == 0 && host[0] != 0) {
    names += std::string(",DNS:") + host.data();
  }
  return names;
}

/// The key and then the certificate, in PEM.
std::string generate(const std::string& address) {
  const Owned<EVP_PKEY> key(EVP_PKEY_Q_keygen(nullptr, nullptr, "EC", "P-256"), EVP_PKEY_free);
  const Owned<X509> owned(X509_new(), X509_free);
  X509* certificate = owned.get();
  require(key && owned);

  X509_NAME* name = X509_get_subject_name(certificate);
  require(X509_NAME_add_entry_by_txt(name, "CN", MBSTRING_ASC,
                                     reinterpret_cast<const unsigned char*>("Sixfold"), -1, -1, 0));
  require(X509_set_version(certificate, X509_VERSION_3));
  require(ASN1_INTEGER_set_uint64(X509_get_serialNumber(certificate), random_number()));
  require(X509_set_issuer_name(certificate, name));
  require(X509_time_adj_ex(X509_getm_notBefore(certificate), -1, 0, nullptr));
  require(X509_time_adj_ex(X509_getm_notAfter(certificate), valid_days - 1, 0, nullptr));
  require(X509_set_pubkey(certificate, key.get()));
  for (const auto& [id, value] : {std::pair{NID_subject_alt_name, alternative_names(address)},
                                  std::pair{NID_ext_key_usage, std::string("serverAuth")}}) {
    const Owned<X509_EXTENSION> extension(X509V3_EXT_conf_nid(nullptr, nullptr, id, value.c_str()),
                                          X509_EXTENSION_free);
    require(extension && X509_add_ext(certificate, extension.get(), -1));
  }
  require(X509_sign(certificate, key.get(), EVP_sha256()));

  const Owned<BIO> pem(BIO_new(BIO_s_mem()), BIO_free_all);
  require(PEM_write_bio_PrivateKey(pem.get(), key.get(), nullptr, nullptr, 0, nullptr, nullptr));
  require(PEM_write_bio_X509(pem.get(), certificate));
  BUF_MEM* text = nullptr;
  BIO_get_mem_ptr(pem.get(), &text);
  return {text->data, text->length};
}

}  // namespace

CertificateFiles self_signed_certificate(const std::string& folder, const std::string& address) {
  // One file holds both, so a crash cannot leave a certificate beside the wrong key.
  const std::string path = folder + "/self-signed.pem";
  if (!still_serves(path, address)) {
    write_file(path, generate(address));
    log::info("made a self-signed certificate", {{"path", path}});
  }
  return {path, path};
}

}  // namespace sixfold::server::net
