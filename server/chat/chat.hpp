#pragma once

#include <map>

#include "server/chat/chat_line.hpp"
#include "server/chat/rooms.hpp"
#include "server/tables/tables.hpp"

namespace sixfold::server {

// What a subscriber that has joined a chat hears.

struct ChatLines {
  ChatId chat;
  std::string room;
  bool history = false;  ///< These are the room's last lines, and not new ones.
  std::vector<ChatLine> lines;
};
BOOST_DESCRIBE_STRUCT(ChatLines, (), (chat, room, history, lines))

/// What has become of an account whose lines the members have heard.
struct ChatAccountChange {
  ChatId chat;
  std::string was;
  Account account;
};
BOOST_DESCRIBE_STRUCT(ChatAccountChange, (), (chat, was, account))

/// A moderator has removed one of an account's lines or, with no `line`, hidden them all.
struct ChatRemoval {
  ChatId chat;
  std::string author;
  std::optional<std::int64_t> line;
};
BOOST_DESCRIBE_STRUCT(ChatRemoval, (), (chat, author, line))

/// Chat. Like a move, a line is stored before anyone hears it; but it stays out of the table's log,
/// so no talk delays a game.
class Chat {
 public:
  static constexpr std::size_t max_chats_per_subscriber = 16;

  struct Say {
    ChatId chat;
    std::string text;
    std::string command_id;      ///< A line that comes again with the same one is stored once.
    bool to_spectators = false;  ///< At a table, even if its author has a seat.
  };

  Chat(Relay& relay, db::Pool& pool, Tables& tables, int rate_scale);

  /// Tells the history of the caller's room, and then each new line, until `leave`.
  Awaitable<> join(const Caller& caller, Subscriber subscriber, ChatId chat);
  static void leave(const Subscriber& subscriber, const ChatId& chat);

  /// As `join` with no history, for the stream of a game, which needs no scope of its own for it.
  void follow(const Caller& caller, const Subscriber& subscriber, const ChatId& chat);

  /// The last lines of the caller's room.
  Awaitable<ChatLines> history(const Caller& caller, ChatId chat);

  /// Refuses a text that is empty, too long or not one plain line.
  Awaitable<> say(const Caller& caller, Say say);

  /// Tells this node's members that have heard an account what has become of it.
  void change_account(const std::string& was, const Account& account);

  /// Tells the same of a ChatRemoval.
  void take_back(const std::string& author_id, std::optional<std::int64_t> line);

 private:
  struct Member {
    Subscriber subscriber;
    std::string account_id;
  };

  /// A new line, for every node.
  struct Said {
    static constexpr std::string_view topic = "chat.line";
    Rooms rooms;
    std::string room;
    ChatLine line;
    std::set<std::string> hidden_from;  ///< The ids of accounts that mute or block the author.
    BOOST_DESCRIBE_CLASS(Said, (), (rooms, room, line, hidden_from), (), ())
  };

  Awaitable<Rooms> rooms_of(const Caller& caller, ChatId chat);
  Result<void> count_line(const Account& author, const Rooms& rooms);
  void tell(const Said& said);

  Relay& relay_;
  db::Pool& pool_;
  Tables& tables_;
  RateLimiter lines_;
  RateLimiter bot_lines_;
  Subscribers<Member> members_;                               ///< By the chat's text.
  std::map<ChatId, std::map<std::string, Account>> authors_;  ///< As the members know them, by id.
};

}  // namespace sixfold::server
