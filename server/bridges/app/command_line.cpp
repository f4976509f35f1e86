#include "server/bridges/app/command_line.hpp"

#include <CLI/CLI.hpp>

#include "engine-core/base/text.hpp"

namespace sixfold::server::bridges {
namespace {

using CLI::App;

/// Declares the commands, whose values all go into one `Arguments`.
class Commands {
 public:
  Commands(App& program, Arguments& arguments) : given_(arguments) {
    App& lichess = group(program, "lichess", "Play on Lichess, or on a server with its API");
    add_bot(lichess);
    site(job(lichess, "board", Job::lichess_board, "Play in the terminal, with no engine"), true);
    App& upgrade = job(lichess, "upgrade", Job::lichess_upgrade,
                       "Turn an account that has never played into a bot's, for ever");
    text(upgrade, "NAME", given_.user, "The account's name, as a confirmation")->required();
    site(upgrade, true);

    App& fetch = group(program, "import", "Fetch a player's games for the analysis board");
    add_import(job(fetch, "lichess", Job::import_lichess, "From Lichess"));
    add_import(job(fetch, "chess.com", Job::import_chess_com, "From Chess.com"));
    add_ics(program);
    add_tcp(program);
  }

 private:
  static App& group(App& parent, const std::string& name, const std::string& help) {
    return *parent.add_subcommand(name, help)->require_subcommand(1);
  }

  App& job(App& parent, const std::string& name, Job chosen, const std::string& help) {
    App& command = *parent.add_subcommand(name, help)->require_subcommand(0, 0);
    command.callback([this, chosen] { given_.job = chosen; });
    number(command, "--timeout", given_.timeout, 1, 3600,
           "Seconds of silence that count as a fault");
    return command;
  }

  /// An empty value, as from a shell variable that is not set, would pass for an option left out.
  static CLI::Option* text(App& command, const std::string& name, auto& value,
                           const std::string& help) {
    return command.add_option(name, value, help)->check([](const std::string& given) {
      return std::string(trim(given).empty() ? "the value is empty" : "");
    });
  }

  static CLI::Option* read(App& command, const std::string& name, const std::string& form,
                           const std::function<Result<void>(std::string_view)>& store,
                           const std::string& help) {
    const auto take = [name, store](const std::string& given) {
      const auto stored = store(trim(given));
      if (!stored) throw CLI::ValidationError(name, stored.error().message);
    };
    return command.add_option_function<std::string>(name, take, help)->type_name(form);
  }

  static CLI::Option* number(App& command, const std::string& name, int& value, int least, int most,
                             const std::string& help) {
    const std::string range = std::to_string(least) + " to " + std::to_string(most);
    const auto store = [&value, least, most, range](std::string_view given) -> Result<void> {
      value = parse_int(given).value_or(least - 1);
      if (value >= least && value <= most) return {};
      return refuse(ErrorCode::invalid_setup, quote(given) + " is not a number from " + range);
    };
    const std::string usual = value >= least ? std::to_string(value) : "";
    return read(command, name, "INT", store, help + ", " + range)->default_str(usual);
  }

  static void choice(App& command, const std::string& name, std::string& value,
                     const std::vector<std::string>& choices, const std::string& help) {
    command.add_option(name, value, help)->check(CLI::IsMember(choices))->capture_default_str();
  }

  void site(App& command, bool with_token) {
    text(command, "--url", given_.address, "The site, if it is not the public one");
    text(command, "--ca-file", given_.ca_file, "Certificates to trust in place of the system's");
    if (!with_token) return;
    text(command, "--token-file", given_.secret_file, "In place of SIXFOLD_LICHESS_TOKEN");
  }

  void terms(App& command, const std::string& name, const std::string& help) {
    const auto store = [this](std::string_view given) {
      given_.seek = true;
      return parse_clock(given).transform([this](Clock clock) { given_.terms.clock = clock; });
    };
    read(command, name, "MINUTES+SECONDS", store, help);
    command.add_flag("--rated", given_.terms.rated, "Ask for a rated game");
    choice(command, "--color", given_.terms.color, {"white", "black", "random"}, "To ask for");
  }

  std::vector<CLI::Option*> engine(App& command) {
    EngineSettings& engine = given_.engine;
    return {number(command, "--level", engine.level, min_level, max_level, "The engine's level"),
            number(command, "--think-ms", engine.think_ms, 1, 3'600'000, "The longest search"),
            number(command, "--threads", engine.threads, 1, chess::EngineOptions::max_threads,
                   "For each game"),
            number(command, "--hash-mb", engine.hash_mb, 1, chess::EngineOptions::max_hash_mb,
                   "For each game")};
  }

  void add_bot(App& lichess) {
    App& command = job(lichess, "bot", Job::lichess_bot, "Let the engine play on a bot account");
    bot::Settings& bot = given_.bot;
    site(command, true);
    engine(command);
    number(command, "--overhead-ms", given_.engine.overhead_ms, 0, 10'000,
           "Kept back from the clock for each move's way");
    number(command, "--at-once", bot.at_once, 1, 32, "Games at one time");
    number(command, "--games", bot.games, 1, 1'000'000, "Leave after this many games");
    text(command, "--greeting", bot.greeting, "To say at the start of a game");
    text(command, "--farewell", bot.farewell, "To say at its end");
    number(command, "--abort-after", bot.abort_seconds, 1, 3600, "Seconds for a first move");
    choice(command, "--accept", bot.accept, {"all", "rated", "casual", "none"}, "Challenges");
    text(command, "--from", bot.from, "Accept only these players");
    number(command, "--min-minutes", bot.min_minutes, 0, 180, "The shortest clock to accept");
    number(command, "--max-minutes", bot.max_minutes, 0, 180, "The longest clock to accept");
    command.add_flag("--untimed", bot.untimed, "Also accept correspondence and untimed games");
    text(command, "--challenge", bot.opponents, "Challenge these players in turn");
    command.add_flag("--challenge-bots", bot.challenge_bots, "Challenge a bot while there is room");
    terms(command, "--clock", "Of our challenges; 5+3 if it is left out");
    choice(command, "--variant", given_.terms.variant, {"standard", "chess960"}, "To ask for");
  }

  void add_import(App& command) {
    import::Order& order = given_.order;
    const auto day = [](std::optional<Time>& value) {
      return [&value](std::string_view given) {
        return import::parse_day(given).transform([&value](Time time) { value = time; });
      };
    };
    text(command, "NAME", order.player, "The player's name on that site")->required();
    text(command, "-o,--output", order.output, "The PGN file, or - for standard output");
    number(command, "--games", order.games, 1, 100'000, "How many of the latest games");
    read(command, "--since", "YYYY-MM-DD", day(order.since), "The first day, in UTC");
    read(command, "--until", "YYYY-MM-DD", day(order.until), "The last day, in UTC");
    text(command, "--contact", given_.contact, "Your e-mail or name, which Chess.com asks for");
    site(command, false);
  }

  void add_ics(App& program) {
    App& command = job(program, "ics", Job::ics, "Play or observe on an ICS, such as FICS");
    text(command, "ADDRESS", given_.address, "HOST:PORT, such as freechess.org:5000")->required();
    text(command, "--user", given_.user, "Your name there; a guest if it is left out");
    text(command, "--password-file", given_.secret_file, "In place of SIXFOLD_ICS_PASSWORD")
        ->needs("--user");
    text(command, "--observe", given_.observe, "A game's number or a player to watch");
    terms(command, "--seek", "Look for a game");
  }

  void add_tcp(App& program) {
    App& tcp = group(program, "tcp", "Share one chess board as lines of JSON");
    App& host = job(tcp, "host", Job::tcp_host, "Wait for a program or an electronic board");
    number(host, "PORT", given_.port, 0, 65'535, "The port, or 0 for any")
        ->default_str("")
        ->required();
    text(host, "--address", given_.address, "To listen on; 127.0.0.1 if it is left out");
    text(host, "--fen", given_.fen, "The start position");
    App& join = job(tcp, "join", Job::tcp_join, "Connect to a host");
    text(join, "ADDRESS", given_.address, "HOST:PORT, such as 127.0.0.1:5555")->required();
    for (App* command : {&host, &join}) {
      choice(*command, "--color", given_.color, {"white", "black", "none"},
             "What this end plays; White for the host and Black otherwise if it is left out");
      auto* plays = command->add_flag("--engine", given_.engine_plays, "The engine plays this end");
      for (CLI::Option* option : engine(*command)) option->needs(plays);
    }
  }

  Arguments& given_;
};

}  // namespace

std::expected<Arguments, int> read_command_line(int argc, char** argv, const Terminal& terminal) {
  App program("Sixfold's bridges to other chess sites and programs.", "sixfold-bridge");
  program.set_version_flag("--version", "sixfold-bridge " SIXFOLD_VERSION);
  program.require_subcommand(1);
  Arguments arguments;
  const Commands commands(program, arguments);
  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& help) {
    return std::unexpected(program.exit(help));
  } catch (const CLI::ParseError& error) {
    terminal.warn(std::string(error.what()) + " (see --help)");
    return std::unexpected(exit_refused);
  }
  return arguments;
}

}  // namespace sixfold::server::bridges
