#include "server/chat/chat.hpp"

#include "server/accounts/accounts_sql.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server {
namespace {

constexpr int history_lines = 100;

struct LineText {
  std::string text;

  static constexpr JsonField json_fields[]{{.name = "text", .plain = PlainText::line, .most = 400}};
};
BOOST_DESCRIBE_STRUCT(LineText, (), (text))

std::optional<std::string> group_of(const ChatId& chat) {
  return chat.kind == ChatId::Kind::group ? std::optional(chat.id) : std::nullopt;
}

std::unexpected<Error> no_such_room() {
  return refuse(ErrorCode::no_such_group, "there is no such group");
}

Result<void> require_room(db::Connection& db, const ChatId& chat) {
  if (group_of(chat) && db.execute("select from groups where id = $1", chat.id) == 0) {
    return no_such_room();
  }
  if (chat.kind == ChatId::Kind::tournament &&
      db.execute("select from tournaments where id = $1", chat.id) == 0) {
    return no_such("tournament");
  }
  return {};
}

}  // namespace

Chat::Chat(Relay& relay, db::Pool& pool, Tables& tables, int rate_scale)
    : relay_(relay),
      pool_(pool),
      tables_(tables),
      lines_({.burst = 5, .interval = 2000}, rate_scale),
      bot_lines_({.burst = 20, .interval = 1000}, rate_scale) {
  relay.on<Said>([this](NodeId /*from*/, const Said& said) { tell(said); });
}

Awaitable<> Chat::join(const Caller& caller, Subscriber subscriber, ChatId chat) {
  CO_TRY(caller.require(Scope::chat));
  CO_TRY(tables_.count_watch(caller));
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
  const std::string& reader_id = caller.account().id;
  const std::string room = rooms.room_of(reader_id);
  co_return co_await pool_.run(db::Queue::ordered, [&](db::Connection& db) -> Result<ChatLines> {
    TRY(require_room(db, chat));
    const std::string query = select_lines(R"(
      where room = $1
        and not exists (select from relations where account_id = $2 and other_id = author_id)
        and not exists (
          select from sanctions where account_id = author_id and coalesce(ends_at > now(), true))
      order by id desc limit $3)");
    return ChatLines{chat, room, true,
                     db.query<ChatLine>(query, rooms.stored_name(room), reader_id, history_lines)};
  });
}

Awaitable<> Chat::say(const Caller& caller, Say say) {
  CO_TRY(caller.require(Scope::chat));
  if (caller.account().guest && !caller.guest_rights.chat) {
    co_return refuse(ErrorCode::not_registered, "guests cannot chat here: register, or log in");
  }
  CO_TRY_ASSIGN(const LineText plain, read_input<LineText>(to_json(LineText{say.text})));
  CO_TRY_ASSIGN(const Rooms rooms, co_await rooms_of(caller, say.chat));
  CO_TRY(count_line(caller.account(), rooms));
  const std::string& author_id = caller.account().id;
  const std::string room = rooms.room_of(say.to_spectators ? "" : author_id);
  const std::string key =
      author_id + ":" + (say.command_id.empty() ? random_text(table_id_length) : say.command_id);
  const auto store = [&](db::Connection& db) -> Result<Said> {
    TRY(sql::require_no_sanction(db, author_id, "mute"));
    TRY(require_room(db, say.chat));
    const char* statement = R"(
      insert into chat_lines (author_id, key, room, group_id, text)
      select id, $2, $3, $4, $5 from accounts
      where id = $1 and ($4::text is null or exists (select from groups where id = $4))
      on conflict do nothing)";
    db.execute(statement, author_id, key, rooms.stored_name(room), group_of(say.chat), plain.text);
    // A key that was used in another room must not carry that room's line into this one.
    const auto line =
        db.find<ChatLine>(select_lines("where author_id = $1 and key = $2 and room = $3"),
                          author_id, key, rooms.stored_name(room));
    if (!line) return no_such_room();
    const auto hidden_from =
        db.query<std::string>("select account_id from relations where other_id = $1", author_id);
    return Said{rooms, room, *line, {std::from_range, hidden_from}};
  };
  CO_TRY_ASSIGN(const Said said, co_await pool_.run(db::Queue::ordered, store));
  relay_.broadcast(said);
  tell(said);
  co_return Result<void>();
}

Awaitable<Rooms> Chat::rooms_of(const Caller& caller, ChatId chat) {
  CO_TRY(caller.require(Scope::chat));
  if (chat.open()) co_return Rooms{chat};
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
  const ChatLine& line = said.line;
  authors_[chat].emplace(line.author.id, line.author);
  const ChatLines lines{chat, said.room, false, {line}};
  const News news(lines);
  members_.for_each(chat.text(), [&](const Member& member) {
    const bool in_room = said.rooms.room_of(member.account_id) == said.room;
    if (in_room && !said.hidden_from.contains(member.account_id)) member.subscriber.tell(news);
  });
}

void Chat::take_back(const std::string& author_id, std::optional<std::int64_t> line) {
  for (const auto& [chat, authors] : authors_) {
    if (!authors.contains(author_id)) continue;
    const ChatRemoval removal{chat, author_id, line};
    const News news(removal);
    members_.for_each(chat.text(), [&](const Member& member) { member.subscriber.tell(news); });
  }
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
