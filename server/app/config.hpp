#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "server/net/certificate.hpp"
#include "server/seats/settings.hpp"
#include "sixfold/game/rules.hpp"
#include "sixfold/gpu/options.hpp"

namespace sixfold::server {

/// What the operator has chosen. docs/server.md describes each setting.
struct Config {
  static constexpr int usual_tls_port = 8443;
  static constexpr std::string_view built_in_book = "built-in";
  static constexpr std::string_view no_book = "none";

  std::string host = "127.0.0.1";
  int port = 8080;
  bool behind_proxy = false;
  std::vector<std::string> proxies;  ///< Empty: this machine, if behind a proxy.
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
  gpu::FarmOptions farm;
  int rate_scale =
      1;  ///< Multiplies every rate limit, and the connections that an address may have.
  std::string log_level = "info";
};

Config default_config();

/// One setting, which is both a flag and a key of the file.
struct Setting {
  /// A `book` is a path or one of two words, and `engines` are tables in the file.
  enum class Kind { text, texts, path, paths, number, flag, book, engines };

  std::string_view flag;  ///< Without its hyphens.
  std::string_view key;   ///< With a dot after its section.
  Kind kind;
  std::string_view help;

  /// Stores a value, given as text. Throws a SetupError that goes on from the setting's name.
  void (*store)(Config& config, const std::string& value);
};

std::span<const Setting> settings();

/// Throws a SetupError unless the text is a number in this range.
int whole_number(const std::string& value, int least, int most);

/// Stores a value. A SetupError starts with `where`, such as "--port".
void apply(const Setting& setting, const std::string& value, const std::string& where,
           Config& config);

/// Throws a SetupError if settings contradict each other or would be unsafe.
void check(const Config& config);

}  // namespace sixfold::server
