#pragma once

#include "server/accounts/download_limit.hpp"
#include "server/db/pool.hpp"
#include "server/lobby/lobby.hpp"

namespace sixfold::server {

class GameRecords;
class SiteSettings;

/// What a chat app shows of a link.
struct Preview {
  std::string title;
  std::string description;
  std::string picture;  ///< A path with its query, or empty.
};

/// Previews of listed tables and tournaments, and of positions that an address spells out. A closed
/// site has none, and an unlisted table's is that of any other page.
class Previews {
 public:
  struct Sources {
    SiteSettings& settings;
    Lobby& lobby;
    GameRecords& records;
    std::span<const game::Rules> rules;
    std::function<bool()> database_up;
  };

  Previews(db::Pool& pool, DownloadLimit& downloads, Sources sources)
      : pool_(pool), downloads_(downloads), sources_(std::move(sources)) {}

  /// Nothing where the client's own page says all that there is. It is quick, as every page waits
  /// for it.
  asio::awaitable<std::optional<Preview>> of_page(const Caller& caller, std::string path,
                                                  std::string query);

  // These two give a PNG file.
  Awaitable<std::string> table_picture(const Caller& caller, TableId id);

  /// `query` is that of the analysis board or of the cube's editor, or names a `puzzle`.
  Awaitable<std::string> position_picture(const Caller& caller, std::string query);

 private:
  Awaitable<Preview> of_table(const Caller& caller, TableId id);
  Awaitable<Preview> of_tournament(const Caller& caller, std::string id);
  Awaitable<Preview> of_puzzle(const Caller& caller, std::string id);
  [[nodiscard]] std::string title_of(const std::string& rules) const;

  db::Pool& pool_;
  DownloadLimit& downloads_;
  Sources sources_;
};

}  // namespace sixfold::server
