#pragma once

#include <map>
#include <set>

#include "server/hosting/directory.hpp"
#include "server/hosting/relay/relay.hpp"
#include "server/lobby/people.hpp"
#include "server/net/http.hpp"
#include "server/runtime/subscription.hpp"

namespace sixfold::server {

/// The chat of a table, of one's own team at a table, or of a group.
struct ChatId {
  enum class Kind { table, team, group };

  Kind kind = Kind::table;
  std::string id;

  /// As the protocol writes it, such as "table:k7m2xq9fhw3t".
  [[nodiscard]] std::string text() const;

  auto operator<=>(const ChatId&) const = default;
};

/// Chat. Like a move, a line is stored before anyone hears it; but it stays out of the table's log,
/// so no talk delays a game. At a table, the players and their host are in one room, and all
/// others in another. The host of a game between AIs is a spectator.
/// Each team has a room too, but only from the start of the game, when seats can no longer change.
class ChatRooms {
 public:
  static constexpr std::size_t max_chats_per_socket = 16;

  using Done = std::move_only_function<void(Result<void>)>;

  using OnLine = std::function<void(const std::string& room, const ChatLine& line)>;

  struct History {
    std::string room;
    std::vector<ChatLine> lines;
  };

  ChatRooms(Relay& relay, Directory& directory, People& people);

  /// Sends the history, and then each new line, until `leave`.
  void join(net::Socket& socket, const Account& account, const ChatId& chat, Done done);
  void leave(net::Socket& socket, const ChatId& chat);
  void leave_all(net::Socket& socket);

  /// The last lines of the reader's room, once.
  void read(const Account& reader, const ChatId& chat,
            std::move_only_function<void(Result<History>)> done);

  /// Gives each new line of the reader's room, with no history and no socket.
  [[nodiscard]] Subscription follow(const std::string& account_id, const ChatId& chat,
                                    OnLine on_line) {
    return followers_.add(chat.text(), {account_id, std::move(on_line)});
  }

  /// A line that comes again with the same `key` is stored once. At a table, `to_spectators` puts
  /// it in their room even if its author has a seat.
  void say(const Account& author, const ChatId& chat, std::string text, std::string key, Done done,
           bool to_spectators = false);

  /// Tells this node's sockets that have heard an account what has become of it.
  void change_account(const std::string& was, const Account& account);

 private:
  /// Who is in which room of one chat, at one moment.
  struct Seating {
    ChatId chat;
    std::set<std::string> players;  ///< In a team's chat, only those of that team.
    Side team = 0;                  ///< The first side of that team.

    /// Empty for one who is in none.
    [[nodiscard]] std::string room_of(const std::string& account_id) const;
    [[nodiscard]] std::string stored_room_of(const std::string& account_id) const;
  };

  struct Follower {
    std::string account_id;
    OnLine on_line;
  };

  static Result<Seating> seating_at(const Table& table, const ChatId& chat, const Account& account);
  void with_seating(const ChatId& chat, const Account& account,
                    std::move_only_function<void(Result<Seating>)> use);
  void publish(const Seating& seating, const std::string& room, const StoredLine& said);
  void tell(const Seating& seating, const std::string& room, const StoredLine& said);
  [[nodiscard]] bool is_member(const ChatId& chat, net::Socket* socket,
                               const std::string& account_id) const;

  Relay& relay_;
  Directory& directory_;
  People& people_;
  std::map<ChatId, std::map<net::Socket*, std::string>> members_;  ///< With their account ids.
  std::map<ChatId, std::map<std::string, Account>> authors_;  ///< As the members know them, by id.
  std::map<net::Socket*, std::set<ChatId>> joined_;
  Subscribers<Follower> followers_;
};

}  // namespace sixfold::server
