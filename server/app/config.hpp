#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine-core/game/rules.hpp"
#include "gpu/options.hpp"
#include "server/net/certificate.hpp"
#include "server/runtime/clock.hpp"
#include "server/seats/settings.hpp"

namespace sixfold::server {

/// How this server appears to others that share its database.
struct NodeSettings {
  std::string name;     ///< For people. Two nodes may have the same.
  Millis lease = 5000;  ///< The silence after which other nodes take its tables.
  Millis drain = 2000;  ///< How long a stopping server waits for its tables and clients to leave.
};

/// After how many days without a visit things are removed. 0 keeps them.
struct ExpirySettings {
  int guest_days = 30;
  int login_days = 400;
};

struct BackupSettings {
  std::string folder;  ///< Empty: `backups` in the data folder.
  int keep = 7;        ///< Of the daily ones. With 0 the server makes no backup of any kind.
};

/// What the operator has chosen. docs/operators/server.md describes each setting.
struct Config {
  static constexpr int usual_tls_port = 8443;
  static constexpr std::string_view built_in_book = "built-in";
  static constexpr std::string_view no_book = "none";

  std::string host = "127.0.0.1";
  int port = 8080;
  bool behind_proxy = false;
  std::vector<std::string> proxies;  ///< Empty: loopback, if behind a proxy.
  std::string tls_host = "127.0.0.1";
  std::optional<int> tls_port;        ///< Unset: the usual one if it is free, else any.
  net::CertificateFiles certificate;  ///< Empty: a self-signed one.
  std::string data;
  std::string database;  ///< Empty: a private PostgreSQL.
  std::string web;
  std::string pieces;              ///< A folder of image sets, or empty.
  std::string models;              ///< A folder of OBJ sets, or empty.
  std::vector<game::Rules> rules;  ///< The built-in ones, then the operator's.
  AiSettings ai;                   ///< Without what the next three name, which ai_setup.hpp loads.
  std::string book{built_in_book};
  std::vector<std::string> opening_names;  ///< Empty: the built-in ones.
  std::vector<std::string> syzygy;
  std::optional<int> max_ai_tables;
  int max_tables = 50'000;  ///< Live ones, on all nodes together.
  std::size_t max_analyses = 8;
  gpu::FarmOptions farm;     ///< Without the next, which ai_setup.hpp loads.
  std::string cube_network;  ///< A file, or empty for the built-in one.
  NodeSettings node;
  ExpirySettings expiry;
  BackupSettings backup;
  std::vector<std::string> push_services;
  int io_threads = 1;
  int writers = 1;     ///< Connections that commit moves.
  int rate_scale = 1;  ///< Multiplies every rate limit, and an address's connections.
  std::string log_level = "info";
  std::string log_format = "text";
};

Config default_config();

/// One setting, which is a flag, a key of the file and an environment variable.
struct Setting {
  /// A `book` is a path or one of two words, and `engines` are tables in the file.
  enum class Kind { text, texts, path, paths, number, flag, book, engines };

  std::string_view flag;  ///< Without its hyphens.
  std::string_view key;   ///< With a dot after its section.
  Kind kind;
  std::string_view help;

  /// Stores a value, given as text. Throws a SetupError that goes on from the setting's name.
  void (*store)(Config& config, const std::string& value);

  /// Of a list: drops what a weaker source has put in it.
  void (*clear)(Config& config) = nullptr;
};

std::span<const Setting> settings();

/// A key, or a value from a fixed set, in the form in which it is compared: trimmed, in lower case.
std::string keyword(std::string_view text);

/// Whether a `book` is one of its two words.
bool names_no_book_file(std::string_view value);

/// Throws a SetupError unless the text is a number in this range.
int whole_number(const std::string& value, int least, int most);

/// Stores a value. A SetupError starts with `where`, such as "--port".
void apply(const Setting& setting, const std::string& value, const std::string& where,
           Config& config);

/// Applies a TOML file, whose relative paths start at its own folder. A SetupError names the line
/// of a bad value or an unknown key.
void read_config_file(const std::string& path, Config& config);

/// The value of an environment variable; "" if it is not set.
std::string variable(const std::string& name);

/// Applies each SIXFOLD_<KEY> that is set and not empty. Throws a SetupError that names a variable
/// with a bad value, or one that starts like a section's settings and is none of them.
void read_environment(Config& config);

/// Throws a SetupError if settings contradict each other or would be unsafe.
void check(const Config& config);

}  // namespace sixfold::server
