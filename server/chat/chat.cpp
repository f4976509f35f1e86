#include "server/chat/chat.hpp"

#include "server/runtime/secrets.hpp"

namespace sixfold::server {

Chat::Chat(Relay& relay, db::Pool& pool, Tables& tables, int rate_scale)
    : relay_(relay),
      pool_(pool),
      tables_(tables),
      joins_({.burst = 100, .interval = 200}, rate_scale),
      lines_({.burst = 5, .interval = 2000}, rate_scale),
      bot_lines_({.burst = 20, .interval = 1000}, rate_scale) {
  relay.on<Said>([this](NodeId /*from*/, const Said& said) { tell(said); });
}

Awaitable<> Chat::join(const Caller& caller, Subscriber subscriber, ChatId chat) {
  CO_TRY(caller.require(Scope::chat));
  CO_TRY(joins_.spend(caller.account().id, "requests to join a chat"));
  if (subscriber.count("chat") >= max_chats_per_subscriber &&
      !subscriber.holds("chat", chat.text())) {
    co_return refuse(ErrorCode::limit_reached, "this socket has joined too many chats");
  }
  // A member from now on, so that no line falls between the history and the news.
  follow(caller, subscriber, chat);
  const auto last = co_await history(caller, chat);
  if (!last) {
    leave(subscriber, chat);
    co_return std::unexpected(last.error());
  }
  if (subscriber.holds("chat", chat.text())) {
    for (const ChatLine& line : last->lines) authors_[chat].emplace(line.author.id, line.author);
    subscriber.tell(News(*last));
  }
  co_return Result<void>();
}

void Chat::leave(const Subscriber& subscriber, const ChatId& chat) {
  subscriber.release("chat", chat.text());
}

void Chat::follow(const Caller& caller, const Subscriber& subscriber, const ChatId& chat) {
  subscriber.hold("chat", chat.text(),
                  members_.add(chat.text(), {subscriber, caller.account().id}, [this, chat = chat] {
                    if (!members_.contains(chat.text())) authors_.erase(chat);
                  }));
}

Awaitable<ChatLines> Chat::history(const Caller& caller, ChatId chat) {
  CO_TRY_ASSIGN(const Rooms rooms, co_await rooms_of(caller, chat));
  const std::string reader_id = caller.account().id;
  const std::string room = rooms.room_of(reader_id);
  const auto read = [&](db::Connection& connection) {
    return sql::chat_history(connection, rooms.stored_name(room), reader_id);
  };
  CO_TRY_ASSIGN(auto lines, co_await pool_.run(db::Queue::ordered, read));
  co_return ChatLines{chat, room, true, std::move(lines)};
}

Awaitable<> Chat::say(const Caller& caller, Say say) {
  CO_TRY_ASSIGN(const Rooms rooms, co_await rooms_of(caller, say.chat));
  CO_TRY(count_line(caller.account(), rooms));
  const std::string author_id = caller.account().id;
  const std::string room = rooms.room_of(say.to_spectators ? "" : author_id);
  const std::string key =
      author_id + ":" + (say.command_id.empty() ? random_text(table_id_length) : say.command_id);
  const auto store = [&](db::Connection& connection) {
    return sql::add_chat_line(connection, rooms.stored_name(room), author_id, key, say.text);
  };
  CO_TRY_ASSIGN(StoredLine stored, co_await pool_.run(db::Queue::ordered, store));
  const Said said{rooms, room, std::move(stored)};
  relay_.broadcast(said);
  tell(said);
  co_return Result<void>();
}

Awaitable<Rooms> Chat::rooms_of(const Caller& caller, ChatId chat) {
  CO_TRY(caller.require(Scope::chat));
  if (chat.kind == ChatId::Kind::group) co_return Rooms{chat};
  CO_TRY_ASSIGN(const Table* table, co_await tables_.read(caller, chat.id));
  co_return rooms_at(*table, chat, caller.account());
}

Result<void> Chat::count_line(const Account& author, const Rooms& rooms) {
  // By game, so that one opponent who makes a bot talk cannot silence it in its other games.
  if (author.bot && rooms.players.contains(author.id)) {
    return bot_lines_.spend(author.id + rooms.chat.id, "lines of chat");
  }
  return lines_.spend(author.id, "lines of chat");
}

void Chat::tell(const Said& said) {
  const ChatId& chat = said.rooms.chat;
  if (!members_.contains(chat.text())) return;
  const ChatLine& line = said.stored.line;
  authors_[chat].emplace(line.author.id, line.author);
  const ChatLines lines{chat, said.room, false, {line}};
  const News news(lines);
  members_.for_each(chat.text(), [&](const Member& member) {
    const bool in_room = said.rooms.room_of(member.account_id) == said.room;
    if (in_room && !said.stored.hidden_from.contains(member.account_id))
      member.subscriber.tell(news);
  });
}

void Chat::change_account(const std::string& was, const Account& account) {
  for (auto& [chat, authors] : authors_) {
    const auto known = authors.find(was);
    if (known == authors.end() || known->second == account) continue;
    authors.erase(known);
    authors[account.id] = account;
    const ChatAccountChange change{chat, was, account};
    const News news(change);
    members_.for_each(chat.text(), [&](const Member& member) { member.subscriber.tell(news); });
  }
}

}  // namespace sixfold::server
