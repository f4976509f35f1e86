#pragma once

#include "server/db/reader.hpp"
#include "server/lobby/people.hpp"

namespace sixfold::server {

/// Answers the sockets' questions about people from PostgreSQL, in the order that they were asked.
class StoredPeople final : public People {
 public:
  explicit StoredPeople(Reader& reader) : reader_(reader) {}

  void standing(std::string account_id, std::string rules, std::string speed,
                Completion<Standing> done) override;
  void blocks_of(std::string account_id, Completion<std::set<std::string>> done) override;
  void store_origin(std::string table_id, std::string origin) override;
  void find_invitees(std::vector<std::string> ids, std::string inviter_id,
                     Completion<std::vector<Account>> done) override;
  void say(std::string room, Account author, std::string text, std::string key,
           Completion<std::optional<StoredLine>> done) override;
  void chat_history(std::string room, std::string reader_id,
                    Completion<std::optional<std::vector<ChatLine>>> done) override;

 private:
  Reader& reader_;
};

}  // namespace sixfold::server
