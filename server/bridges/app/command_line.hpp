#pragma once

#include <expected>
#include <string>

#include "server/bridges/bot/bot.hpp"
#include "server/bridges/import/download.hpp"

namespace sixfold::server::bridges {

enum class Job {
  lichess_bot,
  lichess_board,
  lichess_upgrade,
  import_lichess,
  import_chess_com,
  ics,
  tcp_host,
  tcp_join,
};

/// What the command line asks for. Each job reads its own part.
struct Arguments {
  Job job{};
  int timeout = 15;         ///< In seconds.
  std::string address;      ///< A URL, HOST:PORT, or the IP address to listen on.
  std::string secret_file;  ///< Of the token or the password.
  std::string ca_file;
  std::string contact;
  std::string user;
  std::string observe;
  std::string color;
  std::string fen;
  int port = 0;
  bool engine_plays = false;
  bool seek = false;
  EngineSettings engine;
  Terms terms{{300, 3}};
  bot::Settings bot;
  import::Order order;
};

/// The arguments, or else the exit status, once the help or the refusal has been printed.
std::expected<Arguments, int> read_command_line(int argc, char** argv, const Terminal& terminal);

}  // namespace sixfold::server::bridges
