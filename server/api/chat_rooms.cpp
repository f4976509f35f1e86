#include "server/api/chat_rooms.hpp"

#include "server/api/server_message.hpp"

namespace sixfold::server {
namespace {

/// The store's answer, in which nothing means that the group does not exist.
template <class T>
Refusable<T> in_room(std::expected<std::optional<T>, Unavailable> answer) {
  if (!answer) return refuse(answer.error());
  if (!*answer) return refuse(RefusalCode::no_such_group, "there is no such group");
  return **std::move(answer);
}

}  // namespace

std::string ChatRooms::Seating::room_of(const std::string& account_id) const {
  if (chat.group) return "group";
  return players.contains(account_id) ? "players" : "spectators";
}

void ChatRooms::join(net::Socket& socket, const Account& account, const ChatId& chat, Done done) {
  auto& joined = joined_[&socket];
  if (joined.size() >= max_chats_per_socket && !joined.contains(chat)) {
    return done(refuse(RefusalCode::limit_reached, "this socket has joined too many chats"));
  }
  // A member from now on, so that no line falls between the history and the news.
  joined.insert(chat);
  members_[chat][&socket] = account.id;
  Done finish = [this, socket = &socket, reader = account.id, chat = chat,
                 done = std::move(done)](Refusable<void> result) mutable {
    if (!result && is_member(chat, socket, reader)) leave(*socket, chat);
    done(std::move(result));
  };

  with_seating(chat, [this, socket = &socket, reader = account.id,
                      finish = std::move(finish)](Refusable<Seating> seating) mutable {
    if (!seating) return finish(std::unexpected(seating.error()));
    people_.chat_history(
        seating->stored_room_of(reader), reader,
        [this, socket, reader, seating = *seating, finish = std::move(finish)](auto found) mutable {
          finish(in_room(std::move(found)).transform([&](const std::vector<ChatLine>& lines) {
            if (!is_member(seating.chat, socket, reader)) return;
            socket->send(
                net::share(chat_text(seating.chat.text(), seating.room_of(reader), true, lines)));
          }));
        });
  });
}

void ChatRooms::leave(net::Socket& socket, const ChatId& chat) {
  joined_[&socket].erase(chat);
  members_[chat].erase(&socket);
  if (members_[chat].empty()) members_.erase(chat);
}

void ChatRooms::leave_all(net::Socket& socket) {
  for (const ChatId& chat : std::exchange(joined_[&socket], {})) leave(socket, chat);
  joined_.erase(&socket);
}

void ChatRooms::say(const Account& author, const ChatId& chat, std::string text, std::string key,
                    Done done) {
  with_seating(chat, [this, author = author, text = std::move(text), key = std::move(key),
                      done = std::move(done)](Refusable<Seating> seating) mutable {
    if (!seating) return done(std::unexpected(seating.error()));
    people_.say(
        seating->stored_room_of(author.id), author, std::move(text), std::move(key),
        [this, seating = *seating, done = std::move(done)](auto stored) mutable {
          done(in_room(std::move(stored)).transform([&](auto&& said) { tell(seating, said); }));
        });
  });
}

void ChatRooms::with_seating(const ChatId& chat,
                             std::move_only_function<void(Refusable<Seating>)> use) {
  if (chat.group) return use(Seating{chat});
  directory_.read(chat.id, [chat = chat, use = std::move(use)](auto found) mutable {
    use(found.transform([&](const Table* table) {
      Seating seating{chat};
      for (const Seat& seat : table->seats()) {
        if (const Account* person = seat.person()) seating.players.insert(person->id);
      }
      return seating;
    }));
  });
}

void ChatRooms::tell(const Seating& seating, const StoredLine& said) {
  const auto members = members_.find(seating.chat);
  if (members == members_.end()) return;
  const std::string room = seating.room_of(said.line.author.id);
  const auto text = net::share(chat_text(seating.chat.text(), room, false, {&said.line, 1}));
  for (const auto& [socket, reader] : members->second) {
    if (seating.room_of(reader) == room && !said.hidden_from.contains(reader)) socket->send(text);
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
