#include "server/chat/chat_rooms.hpp"

#include <algorithm>
#include <array>

#include <boost/json/value.hpp>

#include "engine-core/table/event_json.hpp"
#include "engine-core/table/json_reading.hpp"
#include "server/ws/server_message.hpp"

namespace sixfold::server {
namespace {

namespace json = boost::json;

/// The store's answer, in which nothing means that the group does not exist.
template <class T>
Result<T> in_room(Result<std::optional<T>> answer) {
  if (!answer) return std::unexpected(answer.error());
  if (!*answer) return refuse(ErrorCode::no_such_group, "there is no such group");
  return **std::move(answer);
}

}  // namespace

std::string ChatId::text() const {
  static constexpr auto prefixes = std::to_array({"table:", "team:", "group:"});
  return prefixes.at(std::to_underlying(kind)) + id;
}

std::string ChatRooms::Seating::room_of(const std::string& account_id) const {
  if (chat.kind == ChatId::Kind::group) return "group";
  if (chat.kind == ChatId::Kind::team) return players.contains(account_id) ? "team" : "";
  return players.contains(account_id) ? "players" : "spectators";
}

std::string ChatRooms::Seating::stored_room_of(const std::string& account_id) const {
  const std::string room = room_of(account_id) + ":" + chat.id;
  return chat.kind == ChatId::Kind::team ? room + ":" + std::to_string(team) : room;
}

ChatRooms::ChatRooms(Relay& relay, Directory& directory, People& people)
    : relay_(relay), directory_(directory), people_(people) {
  relay.on("chat.line", [this](NodeId /*from*/, const json::value& message) {
    const ChatLine line{message.at("id").as_int64(), read_account(message.at("author")),
                        text_at(message, "text"), message.at("at").as_int64()};
    const std::string room = text_at(message, "room");
    ChatId chat{.id = text_at(message, "chat")};
    if (message.at("group").as_bool()) chat.kind = ChatId::Kind::group;
    if (room == "team") chat.kind = ChatId::Kind::team;
    tell({chat, texts_at(message, "players")}, room, {line, texts_at(message, "hidden_from")});
  });
}

void ChatRooms::join(net::Socket& socket, const Account& account, const ChatId& chat, Done done) {
  auto& joined = joined_[&socket];
  if (joined.size() >= max_chats_per_socket && !joined.contains(chat)) {
    return done(refuse(ErrorCode::limit_reached, "this socket has joined too many chats"));
  }
  // A member from now on, so that no line falls between the history and the news.
  joined.insert(chat);
  members_[chat][&socket] = account.id;
  read(account, chat,
       [this, socket = &socket, reader = account.id, chat = chat,
        done = std::move(done)](const Result<History>& history) mutable {
         if (is_member(chat, socket, reader)) {
           if (history) {
             for (const ChatLine& line : history->lines)
               authors_[chat].emplace(line.author.id, line.author);
             socket->send(net::share(chat_text(chat.text(), history->room, true, history->lines)));
           } else {
             leave(*socket, chat);
           }
         }
         done(history.transform([](const History& /*sent*/) {}));
       });
}

void ChatRooms::read(const Account& reader, const ChatId& chat,
                     std::move_only_function<void(Result<History>)> done) {
  with_seating(chat, reader,
               [this, id = reader.id, done = std::move(done)](Result<Seating> seating) mutable {
                 if (!seating) return done(std::unexpected(seating.error()));
                 people_.chat_history(
                     seating->stored_room_of(id), id,
                     [room = seating->room_of(id), done = std::move(done)](auto found) mutable {
                       done(in_room(std::move(found)).transform([&](std::vector<ChatLine> lines) {
                         return History{room, std::move(lines)};
                       }));
                     });
               });
}

void ChatRooms::leave(net::Socket& socket, const ChatId& chat) {
  joined_[&socket].erase(chat);
  members_[chat].erase(&socket);
  if (!members_[chat].empty()) return;
  members_.erase(chat);
  authors_.erase(chat);
}

void ChatRooms::leave_all(net::Socket& socket) {
  for (const ChatId& chat : std::exchange(joined_[&socket], {})) leave(socket, chat);
  joined_.erase(&socket);
}

void ChatRooms::say(const Account& author, const ChatId& chat, std::string text, std::string key,
                    Done done, bool to_spectators) {
  with_seating(chat, author,
               [this, author = author, text = std::move(text), key = std::move(key),
                done = std::move(done), to_spectators](Result<Seating> seating) mutable {
                 if (!seating) return done(std::unexpected(seating.error()));
                 const std::string speaker = to_spectators ? "" : author.id;
                 people_.say(
                     seating->stored_room_of(speaker), author, std::move(text), std::move(key),
                     [this, seating = *seating, speaker = speaker,
                      done = std::move(done)](auto stored) mutable {
                       const auto said = in_room(std::move(stored));
                       if (!said) return done(std::unexpected(said.error()));
                       if (said->muted) {
                         return done(refuse(ErrorCode::not_allowed, "the operator has muted you"));
                       }
                       publish(seating, seating.room_of(speaker), *said);
                       done({});
                     });
               });
}

Result<ChatRooms::Seating> ChatRooms::seating_at(const Table& table, const ChatId& chat,
                                                 const Account& account) {
  Seating seating{chat};
  const bool for_team = chat.kind == ChatId::Kind::team;
  if (for_team) {
    const Seat* own = table.seat_of(account);
    if (own == nullptr) return refuse(ErrorCode::not_seated, "you have no seat at this table");
    const auto is_ally = [&](const Seat& seat) { return table.allied(own->side, seat.side); };
    if (std::ranges::none_of(table.seats(), is_ally)) {
      return refuse(ErrorCode::not_allowed, "you have no ally at this table");
    }
    if (!table.started()) {
      return refuse(ErrorCode::not_started, "a team's chat opens when the game starts");
    }
    seating.team = table.team_of(own->side).value();
  }
  for (const Seat& seat : table.seats()) {
    if (for_team && table.team_of(seat.side) != seating.team) continue;
    if (const Account* person = seat.person()) seating.players.insert(person->id);
  }
  if (!for_team && !ai_only(table.seats())) seating.players.insert(table.settings().host.id);
  return seating;
}

void ChatRooms::with_seating(const ChatId& chat, const Account& account,
                             std::move_only_function<void(Result<Seating>)> use) {
  if (chat.kind == ChatId::Kind::group) return use(Seating{chat});
  directory_.read(
      chat.id, [chat = chat, account = account, use = std::move(use)](auto found) mutable {
        use(found.and_then([&](const Table* table) { return seating_at(*table, chat, account); }));
      });
}

void ChatRooms::publish(const Seating& seating, const std::string& room, const StoredLine& said) {
  relay_.broadcast("chat.line", json::object{{"group", seating.chat.kind == ChatId::Kind::group},
                                             {"chat", seating.chat.id},
                                             {"room", room},
                                             {"players", array_of(seating.players)},
                                             {"hidden_from", array_of(said.hidden_from)},
                                             {"id", said.line.id},
                                             {"author", to_json(said.line.author)},
                                             {"text", said.line.text},
                                             {"at", said.line.at}});
  tell(seating, room, said);
}

void ChatRooms::tell(const Seating& seating, const std::string& room, const StoredLine& said) {
  const auto hears = [&](const std::string& reader) {
    return seating.room_of(reader) == room && !said.hidden_from.contains(reader);
  };
  if (const auto members = members_.find(seating.chat); members != members_.end()) {
    authors_[seating.chat].emplace(said.line.author.id, said.line.author);
    const auto text = net::share(chat_text(seating.chat.text(), room, false, {&said.line, 1}));
    for (const auto& [socket, reader] : members->second) {
      if (hears(reader)) socket->send(text);
    }
  }
  followers_.for_each(seating.chat.text(), [&](const Follower& follower) {
    if (hears(follower.account_id)) follower.on_line(room, said.line);
  });
}

void ChatRooms::change_account(const std::string& was, const Account& account) {
  for (auto& [chat, authors] : authors_) {
    const auto known = authors.find(was);
    if (known == authors.end() || known->second == account) continue;
    authors.erase(known);
    authors[account.id] = account;
    const auto text = net::share(account_news_text("chat", chat.text(), was, account));
    for (const auto& [socket, reader] : members_.at(chat)) socket->send(text);
  }
}

bool ChatRooms::is_member(const ChatId& chat, net::Socket* socket,
                          const std::string& account_id) const {
  // The account too, since a new socket may have been given a closed one's place in memory.
  const auto members = members_.find(chat);
  if (members == members_.end()) return false;
  const auto member = members->second.find(socket);
  return member != members->second.end() && member->second == account_id;
}

}  // namespace sixfold::server
