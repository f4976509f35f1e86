#include "server/app/config.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <thread>

#include <unistd.h>

#include "engine-core/base/letter_case.hpp"
#include "engine-core/base/text.hpp"
#include "engine-core/game/records/rules_file.hpp"
#include "server/app/ai_setup.hpp"
#include "server/db/address.hpp"
#include "server/http/files.hpp"
#include "server/net/listener.hpp"
#include "server/push/services.hpp"
#include "server/runtime/file.hpp"

namespace sixfold::server {
namespace {

using Text = const std::string&;

constexpr std::size_t max_node_name = 64;
constexpr int max_days = 36'500;

int port(Text value) { return whole_number(value, 0, 65535); }

/// `choices` is such as "red, green or blue".
std::string one_of(Text value, const std::string& choices) {
  std::string word = keyword(value);
  for (const std::string_view choice : words(choices)) {
    if (choice != "or" && split(choice, ',')[0] == word) return word;
  }
  throw SetupError(quote(value) + " is not " + choices);
}

std::string address(Text value) {
  std::string text(trim(value));
  if (keyword(text) == "localhost") return "127.0.0.1";
  if (net::classify_address(text) != net::AddressKind::invalid) return text;
  throw SetupError(quote(value) + " is not an IP address, such as 127.0.0.1, 0.0.0.0 or ::");
}

void set_database(Config& config, Text value) {
  config.database = trim(value);
  // The text may hold a password, so the message repeats none of it.
  if (!db::is_address(config.database)) {
    throw SetupError("this is not a PostgreSQL URL, such as postgresql://user@host/database");
  }
  if (db::has_stray_password(config.database)) {
    throw SetupError(
        "the URL's host, port or database is malformed. In a password, write @ as %40 and / as "
        "%2F");
  }
}

void set_node_name(Config& config, Text value) {
  const auto allowed = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '.' || c == '_' || c == '-';
  };
  if (value.size() > max_node_name || !std::ranges::all_of(value, allowed)) {
    throw SetupError(quote(value) + " is not 1 to " + std::to_string(max_node_name) +
                     " letters from A to Z, digits or any of . _ -");
  }
  config.node.name = value;
}

std::string host_name() {
  std::array<char, max_node_name + 1> name{};
  return gethostname(name.data(), max_node_name) == 0 && name[0] != 0 ? name.data() : "sixfold";
}

void set_farm_backend(Config& config, Text value) {
  const auto backend = gpu::parse_backend(keyword(value));
  if (!backend) throw SetupError(backend.error().message);
  config.farm.backend = *backend;
}

void add_rules(Config& config, Text path) {
  const auto rules = records::read_rules(read_file(path));
  if (!rules) throw SetupError(path + ": " + rules.error().message);
  if (std::ranges::contains(config.rules, rules->key, &game::Rules::key)) {
    throw SetupError(path + ": there are already rules called " + quote(rules->key));
  }
  config.rules.push_back(*rules);
}

void add_engine_by_flag(Config& config, Text value) {
  const auto equals = value.find('=');
  if (equals == std::string::npos) throw SetupError(quote(value) + " is not NAME=PROGRAM");
  OutsideEngine engine{value.substr(0, equals), {value.substr(equals + 1)}};
  std::erase_if(config.ai.engines, [&](const auto& known) { return known.name == engine.name; });
  add_engine(std::move(engine), config);
}

void add_push_service(Config& config, Text value) {
  const std::string service = keyword(value);
  if (service == "none") return;
  if (!push::is_service(service)) {
    throw SetupError(quote(value) + " is not a host, such as push.example.org or *.example.org");
  }
  config.push_services.push_back(service);
}

std::string default_data_folder() {
  if (const auto base = variable("XDG_DATA_HOME"); !base.empty()) return base + "/sixfold";
  if (const auto home = variable("HOME"); !home.empty()) return home + "/.local/share/sixfold";
  return {};
}

}  // namespace

std::string keyword(std::string_view text) { return lower_case(trim(text)); }

bool names_no_book_file(std::string_view value) {
  return keyword(value) == Config::built_in_book || keyword(value) == Config::no_book;
}

int whole_number(Text value, int least, int most) {
  const auto parsed = parse_int(trim(value));
  if (parsed && *parsed >= least && *parsed <= most) return *parsed;
  throw SetupError(quote(value) + " is not a whole number from " + std::to_string(least) + " to " +
                   std::to_string(most));
}

Config default_config() {
  std::error_code unknown;
  const auto program = std::filesystem::read_symlink("/proc/self/exe", unknown);
  const auto cores = static_cast<int>(std::thread::hardware_concurrency());
  return {.data = default_data_folder(),
          .web = program.parent_path().parent_path() / "web",
          .rules = game::built_in_rules(),
          .ai = {.threads = std::max(1, cores - 1)},
          .node = {.name = host_name()},
          .push_services = push::known_services(),
          .io_threads = std::clamp(cores / 2, 2, 16),
          .writers = std::clamp(cores / 2, 2, 4)};
}

std::span<const Setting> settings() {
  using enum Setting::Kind;
  static constexpr auto all = std::to_array<Setting>({
      {"port", "port", number, "HTTP port; 0 takes any free one [8080]",
       [](Config& c, Text v) { c.port = port(v); }},
      {"host", "host", text, "HTTP address; beyond loopback it needs --behind-proxy [127.0.0.1]",
       [](Config& c, Text v) { c.host = address(v); }},
      {"behind-proxy", "behind_proxy", flag, "A proxy in front of the HTTP port provides TLS",
       [](Config& c, Text v) { c.behind_proxy = one_of(v, "true or false") == "true"; }},
      {"proxy", "proxies", texts,
       "Address of a proxy whose X-Forwarded-For counts; repeatable [loopback]",
       [](Config& c, Text v) { c.proxies.push_back(address(v)); },
       [](Config& c) { c.proxies.clear(); }},
      {"tls-port", "tls.port", number, "HTTPS port [8443, or any if that is taken]",
       [](Config& c, Text v) { c.tls_port = port(v); }},
      {"tls-host", "tls.host", text, "HTTPS address; 0.0.0.0 lets other machines in [127.0.0.1]",
       [](Config& c, Text v) { c.tls_host = address(v); }},
      {"tls-certificate", "tls.certificate", path, "PEM certificate chain [a self-signed one]",
       [](Config& c, Text v) { c.certificate.chain = v; }},
      {"tls-key", "tls.key", path, "PEM private key of the certificate",
       [](Config& c, Text v) { c.certificate.key = v; }},
      {"data", "data", path, "Data folder [~/.local/share/sixfold]",
       [](Config& c, Text v) { c.data = v; }},
      {"database", "database", text, "PostgreSQL URL [a private PostgreSQL in the data folder]",
       set_database},
      {"web", "web", path, "Folder of the built web client [../web from the program]",
       [](Config& c, Text v) { c.web = v; }},
      {"pieces", "pieces", path, "Folder of piece image sets to offer [none]",
       [](Config& c, Text v) { c.pieces = v; }},
      {"models", "models", path, "Folder of OBJ model sets to offer [none]",
       [](Config& c, Text v) { c.models = v; }},
      {"rules", "rules", paths, "A rules file to offer beside the built-in rules; repeatable",
       add_rules, [](Config& c) { c.rules = game::built_in_rules(); }},
      {"ai-threads", "ai.threads", number, "Threads for AI seats and hints [all cores but one]",
       [](Config& c, Text v) { c.ai.threads = whole_number(v, 1, 1024); }},
      {"ai-think-ms", "ai.think_ms", number, "The longest search for a move or a hint [1000]",
       [](Config& c, Text v) { c.ai.max_search_time = whole_number(v, 1, 600'000); }},
      {"ai-pace-ms", "ai.pace_ms", number,
       "The time that each of five AI seats takes while a person waits [500]",
       [](Config& c, Text v) { c.ai.pace = whole_number(v, 1, 600'000); }},
      {"ai-hash-mb", "ai.hash_mb", number, "The chess engine's table, for each thread [16]",
       [](Config& c, Text v) {
         c.ai.chess.hash_mb = whole_number(v, 1, chess::EngineOptions::max_hash_mb);
       }},
      {"ai-tree-mb", "ai.tree_mb", number, "The cube's search trees, for all tables together [512]",
       [](Config& c, Text v) {
         c.ai.tree_bytes = static_cast<std::size_t>(whole_number(v, 16, 1 << 20)) << 20;
       }},
      {"ai-review-percent", "ai.review_percent", number,
       "A review's search, as a share of the usual one; 0 for no new reviews [100]",
       [](Config& c, Text v) { c.ai.review_percent = whole_number(v, 0, 1000); }},
      {"ai-tables", "ai.tables", number, "The most games between AIs alone at one time [16]",
       [](Config& c, Text v) { c.max_ai_tables = whole_number(v, 0, 10'000); }},
      {"ai-analyses", "ai.analyses", number,
       "The most positions that the analysis API works on at one time; 0 turns it off [8]",
       [](Config& c, Text v) { c.max_analyses = whole_number(v, 0, 1000); }},
      {"ai-variety-margin", "ai.variety_margin", number,
       "How much worse an early move may be, in hundredths of a pawn; 0 for no variety [20]",
       [](Config& c, Text v) {
         c.ai.chess.variety.margin = whole_number(v, 0, chess::Variety::max_margin);
       }},
      {"ai-variety-plies", "ai.variety_plies", number, "For how many plies moves are varied [12]",
       [](Config& c, Text v) {
         c.ai.chess.variety.plies = whole_number(v, 0, chess::Variety::max_plies);
       }},
      {"ai-book", "ai.book", book, "A Polyglot book, or built-in, or none [built-in]",
       [](Config& c, Text v) { c.book = names_no_book_file(v) ? keyword(v) : v; }},
      {"ai-opening-names", "ai.opening_names", paths,
       "A TSV file of opening names, or a folder of them; repeatable [the built-in names]",
       [](Config& c, Text v) { c.opening_names.push_back(v); },
       [](Config& c) { c.opening_names.clear(); }},
      {"ai-syzygy", "ai.syzygy", paths, "A folder of Syzygy tablebases; repeatable",
       [](Config& c, Text v) { c.syzygy.push_back(v); }, [](Config& c) { c.syzygy.clear(); }},
      {"engine", "engines", engines,
       "NAME=PROGRAM: a UCI engine for chess seats and hints; repeatable", add_engine_by_flag},
      {"farm-backend", "farm.backend", text, "auto, cuda, simd or scalar [auto]", set_farm_backend},
      {"farm-module", "farm.module", path,
       "The CUDA module [libsixfold-cuda.so beside the program]",
       [](Config& c, Text v) { c.farm.module = v; }},
      {"farm-cube-network", "farm.cube_network", path, "A cube network's file [the built-in one]",
       [](Config& c, Text v) { c.cube_network = v; }},
      {"farm-threads", "farm.threads", number, "Threads for large batches on the CPU [all cores]",
       [](Config& c, Text v) {
         c.farm.threads = whole_number(v, 1, gpu::FarmOptions::max_threads);
       }},
      {"farm-max-batch", "farm.max_batch", number, "The most evaluations in one batch [16384]",
       [](Config& c, Text v) { c.farm.max_batch = whole_number(v, 1, 65'536); }},
      {"farm-deadline-us", "farm.deadline_us", number,
       "How long a GPU's batch may wait for more requests [200]",
       [](Config& c,
          Text v) { c.farm.deadline = std::chrono::microseconds(whole_number(v, 0, 100'000)); }},
      {"farm-stall-ms", "farm.stall_ms", number,
       "A GPU that takes this long over a batch is given up [1000]",
       [](Config& c,
          Text v) { c.farm.stall = std::chrono::milliseconds(whole_number(v, 10, 600'000)); }},
      {"farm-retry-ms", "farm.retry_ms", number,
       "The first pause before a GPU that was given up is tested again [10000]",
       [](Config& c, Text v) {
         c.farm.retry = std::chrono::milliseconds(whole_number(v, 10, 600'000));
       }},
      {"node-name", "node.name", text, "This server's name in logs and lists [the host name]",
       set_node_name},
      {"node-lease-ms", "node.lease_ms", number, "How long a silent node keeps its tables [5000]",
       [](Config& c, Text v) { c.node.lease = whole_number(v, 3000, 60'000); }},
      {"node-drain-ms", "node.drain_ms", number,
       "How long a stopping server waits for tables and clients to leave [2000]",
       [](Config& c, Text v) { c.node.drain = whole_number(v, 0, 15'000); }},
      {"expiry-guest-days", "expiry.guest_days", number,
       "Days until an absent guest with no game is removed; 0 for never [30]",
       [](Config& c, Text v) { c.expiry.guest_days = whole_number(v, 0, max_days); }},
      {"expiry-login-days", "expiry.login_days", number,
       "Days until an unused login ends; 0 for never [400]",
       [](Config& c, Text v) { c.expiry.login_days = whole_number(v, 0, max_days); }},
      {"backup-folder", "backup.folder", path, "Folder of the backups [backups in the data folder]",
       [](Config& c, Text v) { c.backup.folder = v; }},
      {"backup-keep", "backup.keep", number,
       "How many daily backups are kept; 0 for no backups, before a migration either [7]",
       [](Config& c, Text v) { c.backup.keep = whole_number(v, 0, max_days); }},
      {"push-service", "push.services", texts,
       "A host that notifications may be sent to, or none; repeatable [those of the main browsers]",
       add_push_service, [](Config& c) { c.push_services.clear(); }},
      {"max-tables", "max_tables", number, "The most live tables, on all nodes together [50000]",
       [](Config& c, Text v) { c.max_tables = whole_number(v, 1, 1'000'000); }},
      {"io-threads", "io_threads", number,
       "Threads for sockets and TLS [half of the cores, from 2 to 16]",
       [](Config& c, Text v) { c.io_threads = whole_number(v, 1, 256); }},
      {"writers", "writers", number,
       "Database connections that commit moves [half of the cores, from 2 to 4]",
       [](Config& c, Text v) { c.writers = whole_number(v, 1, 32); }},
      {"rate-scale", "rate_scale", number, "Multiplies the limits on rates and connections [1]",
       [](Config& c, Text v) { c.rate_scale = whole_number(v, 1, 100'000); }},
      {"log-level", "log_level", text, "debug, info, warning or error [info]",
       [](Config& c, Text v) { c.log_level = one_of(v, "debug, info, warning or error"); }},
      {"log-format", "log_format", text, "text, or json for one object a line [text]",
       [](Config& c, Text v) { c.log_format = one_of(v, "text or json"); }},
  });
  return all;
}

void apply(const Setting& setting, const std::string& value, const std::string& where,
           Config& config) {
  try {
    if (trim(value).empty()) throw SetupError("the value is empty");
    setting.store(config, value);
  } catch (const SetupError& error) {
    throw SetupError(where + ": " + error.what());
  }
}

void check(const Config& config) {
  if (net::classify_address(config.host) != net::AddressKind::loopback && !config.behind_proxy) {
    throw SetupError("HTTP on " + config.host +
                     " would send sessions over the network unencrypted. Use --tls-host " +
                     config.host + " instead, or add --behind-proxy if a proxy provides TLS");
  }
  if (!config.proxies.empty() && !config.behind_proxy) {
    throw SetupError("the address of a proxy counts only together with --behind-proxy");
  }
  const auto covers = [](Text wide, Text narrow) {
    return wide == narrow || wide == (narrow.contains(':') ? "::" : "0.0.0.0");
  };
  if (config.port != 0 && config.port == config.tls_port &&
      (covers(config.host, config.tls_host) || covers(config.tls_host, config.host))) {
    throw SetupError("HTTP and HTTPS cannot share port " + std::to_string(config.port));
  }
  if (config.certificate.chain.empty() != config.certificate.key.empty()) {
    throw SetupError("a TLS certificate and its key go together: give both or neither");
  }
  if (!config.certificate.chain.empty()) net::check_certificate(config.certificate);
  check_set_files(config.pieces, config.models);
  if (config.data.empty()) throw SetupError("HOME is not set, so name a data folder with --data");
}

}  // namespace sixfold::server
