#pragma once

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "server/bridges/ics/style12.hpp"
#include "server/bridges/lines.hpp"

namespace sixfold::server::bridges::ics {

/// What the server waits for. Prompts have no line end.
enum class Prompt { name, password, guest, command };

/// A line in braces about a game.
struct GameNews {
  int game = 0;
  bool ended = false;
  bool orthodox = false;  ///< Whether it announces a game of ordinary chess.
  std::string text;
};

/// A plain line is a string, and one that had to be dropped is an Error.
using Message = std::variant<std::string, Prompt, Style12, GameNews, Error>;

/// Turns what an ICS sends on one connection into messages.
class Reader {
 public:
  static constexpr std::size_t max_line_bytes = 8192;

  std::vector<Message> feed(std::string_view bytes);

 private:
  enum class Telnet { text, command, option };

  std::string without_telnet(std::string_view bytes);
  void take_line(std::string_view line, std::vector<Message>& messages);
  bool take_login_prompt(std::string_view text, std::vector<Message>& messages) const;

  Lines lines_{max_line_bytes};
  Telnet telnet_ = Telnet::text;
  /// After the first command prompt, text that looks like a login prompt is only text.
  bool logged_in_ = false;
};

}  // namespace sixfold::server::bridges::ics
