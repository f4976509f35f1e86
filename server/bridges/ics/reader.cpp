#include "server/bridges/ics/reader.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine-core/base/text.hpp"

namespace sixfold::server::bridges::ics {
namespace {

// Telnet's bytes. WILL, WONT, DO and DONT each take one more.
constexpr unsigned char interpret_as_command = 255;
constexpr unsigned char will = 251;

constexpr std::string_view command_prompt = "fics%";

/// Drops the prompts that a line starts with, which may show the time, as in "20:15_fics% ".
bool strip_prompts(std::string_view& line) {
  bool found = false;
  for (;; found = true) {
    const auto start = line.find_first_not_of("0123456789:_");
    if (start == std::string_view::npos || !line.substr(start).starts_with(command_prompt)) {
      return found;
    }
    line.remove_prefix(start + command_prompt.size());
    if (line.starts_with(' ')) line.remove_prefix(1);
  }
}

/// Reads "{Game 7 (Ann vs. Bob) Creating rated blitz match.}" or "{Game 7 (...) Bob resigns} 1-0".
Message game_news(std::string_view line) {
  constexpr std::array<std::string_view, 4> kinds{"lightning", "blitz", "standard", "untimed"};
  constexpr std::array<std::string_view, 4> results{"1-0", "0-1", "1/2-1/2", "*"};
  const auto parts = words(line);
  const auto game = parts.size() >= 6 ? parse_int(parts[1]) : std::nullopt;
  if (!game) return std::string(line);
  return GameNews{*game, std::ranges::contains(results, parts.back()),
                  parts.back() == "match.}" && std::ranges::contains(kinds, parts.end()[-2]),
                  std::string(line)};
}

}  // namespace

std::vector<Message> Reader::feed(std::string_view bytes) {
  std::vector<Message> messages;
  for (const auto& line : lines_.feed(without_telnet(bytes))) {
    if (line) {
      take_line(*line, messages);
    } else {
      messages.emplace_back(line.error());
    }
  }
  std::string_view rest = lines_.partial();
  if (take_login_prompt(rest, messages)) {
    lines_.clear();
  } else if (strip_prompts(rest)) {
    if (!std::exchange(logged_in_, true)) messages.emplace_back(Prompt::command);
    // Prompts that answer our probes would otherwise add up to one long line.
    if (rest.empty() && lines_.partial().ends_with(' ')) lines_.clear();
  }
  return messages;
}

// The server ends its lines with LF and then CR, so CR is dropped wherever it stands.
std::string Reader::without_telnet(std::string_view bytes) {
  std::string text;
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    if (telnet_ == Telnet::command) {
      telnet_ = byte >= will && byte != interpret_as_command ? Telnet::option : Telnet::text;
    } else if (telnet_ == Telnet::option) {
      telnet_ = Telnet::text;
    } else if (byte == interpret_as_command) {
      telnet_ = Telnet::command;
    } else if (c != '\r' && c != '\a' && c != '\0') {
      text += c;
    }
  }
  return text;
}

void Reader::take_line(std::string_view line, std::vector<Message>& messages) {
  if (take_login_prompt(line, messages)) return;
  if (strip_prompts(line) && !std::exchange(logged_in_, true))
    messages.emplace_back(Prompt::command);
  if (line.starts_with("<12>")) {
    const auto board = parse_style12(line);
    messages.push_back(board ? Message(*board) : Message(board.error()));
  } else if (line.starts_with("{Game ")) {
    messages.push_back(game_news(line));
  } else if (!trim(line).empty()) {
    messages.emplace_back(std::string(line));
  }
}

bool Reader::take_login_prompt(std::string_view text, std::vector<Message>& messages) const {
  text = trim(text);
  if (logged_in_) return false;
  if (text == "login:") {
    messages.emplace_back(Prompt::name);
  } else if (text == "password:") {
    messages.emplace_back(Prompt::password);
  } else if (text.starts_with("Press return to enter") && text.ends_with(':')) {
    messages.emplace_back(Prompt::guest);
  } else {
    return false;
  }
  return true;
}

}  // namespace sixfold::server::bridges::ics
