#include "server/outgoing/http.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <vector>

#include <boost/asio/io_context.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <curl/curl.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "server/runtime/setup_error.hpp"

namespace sixfold::server::outgoing {
namespace {

using Descriptor = boost::asio::posix::stream_descriptor;

/// A reply that is not a stream may trickle for this many times the limit of silence.
constexpr long trickle_factor = 10;
constexpr curl_off_t longest_retry_seconds = 24 * 3600;

template <class Value>
void set(CURL* easy, CURLoption option, Value value) {
  if (const CURLcode code = curl_easy_setopt(easy, option, value); code != CURLE_OK) {
    throw std::runtime_error(std::string("cannot set up a request: ") + curl_easy_strerror(code));
  }
}

constexpr std::array system_stores{
    "/etc/ssl/certs/ca-certificates.crt",  // Debian, Ubuntu, Arch
    "/etc/pki/tls/certs/ca-bundle.crt",    // Fedora, RHEL
    "/etc/ssl/ca-bundle.pem",              // SUSE
    "/etc/ssl/cert.pem",                   // Alpine
    "/etc/ssl/certs",
};

/// The certificates that vouch for a site.
struct Trust {
  std::string path;
  bool folder = false;
};

/// `chosen`, unless it is empty; else SSL_CERT_FILE, SSL_CERT_DIR or the system's store. The store
/// that OpenSSL was built with lies in the toolchain, which an installed program does not have.
Trust find_trust(std::string chosen) {
  if (const char* file = secure_getenv("SSL_CERT_FILE"); chosen.empty() && file) chosen = file;
  if (!chosen.empty()) {
    if (access(chosen.c_str(), R_OK) == 0) return {chosen, std::filesystem::is_directory(chosen)};
    const std::string cause = std::generic_category().message(errno);
    throw SetupError("cannot read the certificates in " + chosen + ": " + cause);
  }
  // OpenSSL takes a list of folders here.
  if (const char* list = secure_getenv("SSL_CERT_DIR"); list && *list) return {list, true};
  for (const char* store : system_stores) {
    if (access(store, R_OK) == 0) return {store, std::filesystem::is_directory(store)};
  }
  throw SetupError(
      "this system has no trusted certificates: install its package ca-certificates, or name a "
      "file in SSL_CERT_FILE");
}

struct Transfer {
  explicit Transfer(Loop& loop) : deadline(loop) {}

  [[nodiscard]] int status() const {
    long code = 0;
    curl_easy_getinfo(easy.get(), CURLINFO_RESPONSE_CODE, &code);
    return static_cast<int>(code);
  }

  static std::size_t take_header(char* /*bytes*/, std::size_t, std::size_t size, void* self) {
    static_cast<Transfer*>(self)->heard = true;
    return size;
  }

  static std::size_t take_body(char* bytes, std::size_t, std::size_t size, void* self) {
    auto& transfer = *static_cast<Transfer*>(self);
    transfer.heard = true;
    if (transfer.body.size() + size > transfer.max_bytes) return 0;
    transfer.body.append(bytes, size);
    return size;
  }

  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers{nullptr, curl_slist_free_all};
  std::array<char, CURL_ERROR_SIZE> error{};
  std::unique_ptr<CURL, void (*)(CURL*)> easy{curl_easy_init(), curl_easy_cleanup};
  Http::OnEnd on_end;
  Http::OnData on_data;
  std::string body;  ///< Of a stream, what has not been handed on yet.
  std::size_t max_bytes = 0;
  Millis silence = 0;
  Timer deadline;
  bool heard = false;
  bool live = true;
  std::optional<CURLcode> result;
};

}  // namespace

// libcurl may not be called from its own callbacks, so those only take notes, and `deliver` calls
// the handlers afterwards.
struct Http::State {
  State(Loop& on, HttpOptions given)
      : loop(on),
        options(std::move(given)),
        timer(on),
        sockets(on.context(), epoll_create1(EPOLL_CLOEXEC)) {
    curl_multi_setopt(multi.get(), CURLMOPT_SOCKETFUNCTION, on_socket);
    curl_multi_setopt(multi.get(), CURLMOPT_SOCKETDATA, this);
    curl_multi_setopt(multi.get(), CURLMOPT_TIMERFUNCTION, on_timer);
    curl_multi_setopt(multi.get(), CURLMOPT_TIMERDATA, this);
    await_sockets();
  }

  static int on_socket(CURL* /*easy*/, curl_socket_t socket, int what, void* self, void*) {
    const int watched = static_cast<State*>(self)->sockets.native_handle();
    epoll_ctl(watched, EPOLL_CTL_DEL, socket, nullptr);
    if (what == CURL_POLL_REMOVE) return 0;
    epoll_event wanted{.data = {.fd = socket}};
    if ((what & CURL_POLL_IN) != 0) wanted.events |= EPOLLIN;
    if ((what & CURL_POLL_OUT) != 0) wanted.events |= EPOLLOUT;
    return epoll_ctl(watched, EPOLL_CTL_ADD, socket, &wanted);
  }

  static int on_timer(CURLM* /*multi*/, long delay, void* self) {
    auto& state = *static_cast<State*>(self);
    state.timer.cancel();
    if (delay >= 0) state.timer.start(delay, [&state] { state.act(CURL_SOCKET_TIMEOUT); });
    return 0;
  }

  void await_sockets() {
    sockets.async_wait(Descriptor::wait_read, [this](boost::system::error_code aborted) {
      if (aborted) return;
      if (epoll_event ready{}; epoll_wait(sockets.native_handle(), &ready, 1, 0) == 1)
        act(ready.data.fd);
      await_sockets();
    });
  }

  void act(curl_socket_t socket) {
    int count = 0;
    curl_multi_socket_action(multi.get(), socket, 0, &count);
    while (const CURLMsg* message = curl_multi_info_read(multi.get(), &count)) {
      for (const auto& transfer : transfers) {
        if (transfer->easy.get() == message->easy_handle) transfer->result = message->data.result;
      }
    }
    for (const auto& transfer : std::vector(transfers)) deliver(transfer);
  }

  void deliver(const std::shared_ptr<Transfer>& transfer) {
    if (transfer->live && std::exchange(transfer->heard, false)) {
      expect_more(transfer);
      if (transfer->on_data && transfer->status() / 100 == 2) {
        transfer->on_data(std::exchange(transfer->body, {}));
      }
    }
    if (!transfer->live || !transfer->result) return;
    const Response response = response_of(*transfer);
    remove(*transfer);
    transfer->on_end(response);
  }

  void expect_more(const std::shared_ptr<Transfer>& transfer) {
    transfer->deadline.start(transfer->silence, [this, weak = std::weak_ptr(transfer)] {
      const auto silent = weak.lock();
      remove(*silent);
      silent->on_end({.failure = "silence for " + std::to_string(silent->silence / 1000) + " s"});
    });
  }

  Response response_of(Transfer& transfer) const {
    const CURLcode code = *transfer.result;
    const std::string detail = transfer.error[0] ? transfer.error.data() : curl_easy_strerror(code);
    if (code == CURLE_PEER_FAILED_VERIFICATION || code == CURLE_SSL_CACERT_BADFILE) {
      return {.failure = "the certificate cannot be verified by " + trust.path + ": " + detail,
              .lasting = true};
    }
    if (code == CURLE_WRITE_ERROR) {
      return {.failure = "the reply has more than " + std::to_string(transfer.max_bytes) + " bytes",
              .lasting = true};
    }
    if (code != CURLE_OK) return {.failure = "the connection failed: " + detail};
    curl_off_t seconds = 0;
    curl_easy_getinfo(transfer.easy.get(), CURLINFO_RETRY_AFTER, &seconds);
    return {transfer.status(), std::move(transfer.body),
            std::clamp<curl_off_t>(seconds, 0, longest_retry_seconds) * 1000};
  }

  void remove(Transfer& transfer) {
    if (!std::exchange(transfer.live, false)) return;
    transfer.deadline.cancel();
    curl_multi_remove_handle(multi.get(), transfer.easy.get());
    std::erase_if(transfers, [&transfer](const auto& each) { return each.get() == &transfer; });
  }

  void prepare(Transfer& transfer, const Request& request) const {
    CURL* easy = transfer.easy.get();
    set(easy, CURLOPT_URL, (options.site.root + request.path).c_str());
    set(easy, CURLOPT_PATH_AS_IS, 1L);
    // Each stream has a connection of its own, so that opening it again escapes a dead one.
    set(easy, CURLOPT_HTTP_VERSION, long{CURL_HTTP_VERSION_1_1});
    set(easy, CURLOPT_NOSIGNAL, 1L);
    set(easy, CURLOPT_USERAGENT, options.agent.c_str());
    // A proxy from the environment would carry loopback's clear text off the machine.
    if (options.site.loopback) set(easy, CURLOPT_PROXY, "");
    set(easy, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    if (options.site.secure) {
      set(easy, CURLOPT_SSLVERSION, long{CURL_SSLVERSION_TLSv1_2});
      set(easy, CURLOPT_CAINFO, trust.folder ? nullptr : trust.path.c_str());
      set(easy, CURLOPT_CAPATH, trust.folder ? trust.path.c_str() : nullptr);
    }
    if (!options.token.empty()) {
      set(easy, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
      set(easy, CURLOPT_XOAUTH2_BEARER, options.token.c_str());
    }
    if (request.form) {
      set(easy, CURLOPT_POSTFIELDSIZE, static_cast<long>(request.form->size()));
      set(easy, CURLOPT_COPYPOSTFIELDS, request.form->c_str());
    }
    if (!transfer.on_data) {
      set(easy, CURLOPT_ACCEPT_ENCODING, "");
      set(easy, CURLOPT_TIMEOUT_MS, trickle_factor * transfer.silence);
    }
    transfer.headers.reset(curl_slist_append(nullptr, ("Accept: " + request.accept).c_str()));
    for (const std::string& header : request.headers) {
      curl_slist_append(transfer.headers.get(), header.c_str());
    }
    set(easy, CURLOPT_HTTPHEADER, transfer.headers.get());
    set(easy, CURLOPT_ERRORBUFFER, transfer.error.data());
    set(easy, CURLOPT_HEADERFUNCTION, Transfer::take_header);
    set(easy, CURLOPT_HEADERDATA, &transfer);
    set(easy, CURLOPT_WRITEFUNCTION, Transfer::take_body);
    set(easy, CURLOPT_WRITEDATA, &transfer);
  }

  Loop& loop;
  HttpOptions options;
  Trust trust;
  Timer timer;
  Descriptor sockets;  ///< An epoll set of libcurl's sockets, readable when one of them is ready.
  std::vector<std::shared_ptr<Transfer>> transfers;
  /// Last, since its end calls back.
  std::unique_ptr<CURLM, CURLMcode (*)(CURLM*)> multi{curl_multi_init(), curl_multi_cleanup};
};

Http::Http(Loop& loop, HttpOptions options) {
  if (!options.token.empty() && !options.site.confidential()) {
    throw SetupError("the token would travel in clear to " + options.site.root + "; use https");
  }
  if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) {
    throw std::runtime_error("cannot start libcurl");
  }
  state_ = std::make_shared<State>(loop, std::move(options));
  if (state_->options.site.secure) state_->trust = find_trust(state_->options.trusted);
}

Http::~Http() {
  for (const auto& transfer : std::vector(state_->transfers)) state_->remove(*transfer);
}

Http::Call Http::send(const Request& request, OnEnd on_end, OnData on_data) {
  const auto transfer = std::make_shared<Transfer>(state_->loop);
  transfer->on_end = std::move(on_end);
  transfer->on_data = std::move(on_data);
  transfer->max_bytes = request.max_bytes;
  transfer->silence = request.silence.value_or(state_->options.silence);
  state_->prepare(*transfer, request);
  state_->transfers.push_back(transfer);
  state_->expect_more(transfer);
  curl_multi_add_handle(state_->multi.get(), transfer->easy.get());
  return {transfer.get(), [transfer, weak = std::weak_ptr(state_)](void* /*transfer*/) {
            if (const auto state = weak.lock()) state->remove(*transfer);
          }};
}

const HttpOptions& Http::options() const { return state_->options; }

}  // namespace sixfold::server::outgoing
