#pragma once

#include <memory>
#include <optional>
#include <string>

#include "server/net/admission.hpp"
#include "server/net/certificate.hpp"
#include "server/net/http.hpp"
#include "server/net/io_pool.hpp"
#include "server/runtime/setup_error.hpp"

namespace sixfold::server::net {

enum class AddressKind { invalid, loopback, other };

/// What sort of IPv4 or IPv6 address the text is.
AddressKind classify_address(const std::string& address);

/// Throws a SetupError unless the files hold a certificate and its key.
void check_certificate(const CertificateFiles& files);

class PortInUse : public SetupError {
 public:
  using SetupError::SetupError;
};

/// A port that serves HTTP and WebSocket, over TLS if it has a certificate. The loop accepts, and
/// the pool's threads take the connections in turn.
class Listener {
 public:
  /// Takes the port at once; 0 takes any free one. Throws a SetupError if it cannot.
  Listener(IoPool& threads, const std::string& address, int port,
           const std::optional<CertificateFiles>& certificate);
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  ~Listener();

  /// Starts to accept. Until then, connections wait.
  void start(std::shared_ptr<Admission> admission, RequestHandler handler);

  /// Reads the certificate's files again, for new connections; without TLS it does nothing. Throws
  /// a SetupError if they are unusable, and the old certificate then stays.
  void reload_certificate();

  /// Stops accepting. Connections that are open go on.
  void stop();

  /// Where a browser on this machine finds it, such as "https://127.0.0.1:8443".
  [[nodiscard]] std::string url() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace sixfold::server::net
