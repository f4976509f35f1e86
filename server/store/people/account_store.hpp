#pragma once

#include "server/accounts/sessions.hpp"
#include "server/lobby/people.hpp"
#include "server/store/reader.hpp"

namespace sixfold::server {

class StoredAccounts final : public AccountStore, public People {
 public:
  explicit StoredAccounts(Reader& reader) : reader_(reader) {}

  void add_guest(Account account, std::string token_digest, OnAnswer<void> done) override;
  void find_session(std::string token_digest, OnAnswer<std::optional<Account>> done) override;

  void standing(std::string, std::string, std::string, OnAnswer<Standing> done) override {
    reader_.ask<Standing>([](Database&) { return Standing{}; }, std::move(done));
  }
  void find_invitees(std::vector<std::string>, std::string,
                     OnAnswer<std::vector<Account>> done) override {
    done(std::unexpected(Unavailable{}));
  }
  void say(std::string, Account, std::string, std::string,
           OnAnswer<std::optional<StoredLine>> done) override {
    done(std::unexpected(Unavailable{}));
  }
  void chat_history(std::string, std::string,
                    OnAnswer<std::optional<std::vector<ChatLine>>> done) override {
    done(std::unexpected(Unavailable{}));
  }

 private:
  Reader& reader_;
};

}  // namespace sixfold::server
