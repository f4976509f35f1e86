#pragma once

#include <set>
#include <string>

#include "server/db/reader.hpp"

namespace sixfold::server::bots {

/// Keeps the database told of who has a stream open at this server, for every node to read.
class Online {
 public:
  static constexpr Millis renewal_interval = 10'000;

  /// How long a server that has died still seems to have its accounts online.
  static constexpr Millis lasting = 3 * renewal_interval;

  Online(Loop& loop, Reader& reader);

  /// One more, or one less, of the account's streams is open.
  void arrive(const std::string& account_id);
  void depart(const std::string& account_id);

 private:
  void write();

  Reader& reader_;
  Timer renewal_;
  std::string server_;
  std::multiset<std::string> accounts_;
  bool writing_ = false;
  bool changed_ = false;  ///< Since the write that is under way began.
};

}  // namespace sixfold::server::bots
