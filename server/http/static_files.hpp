#pragma once

#include <map>
#include <optional>
#include <string>

#include "server/net/http.hpp"

namespace sixfold::server {

/// The web client, read into memory at the start. A request only ever picks from that list, so no
/// path can reach another file, and a rebuild cannot leave a running server with half of each.
///
/// A first start has a provisional client, marked by a file of that name. Its successor is read
/// when it appears, and the assets of both are then served.
class StaticFiles {
 public:
  /// A folder that does not exist gives no files.
  explicit StaticFiles(std::string folder) : folder_(std::move(folder)) { read_folder(); }

  [[nodiscard]] bool empty() const { return files_.empty(); }

  /// The file, compressed if the client allows. A path with no extension is one of the client's
  /// own screens, and gets index.html.
  [[nodiscard]] std::optional<net::Response> serve(const net::Request& request);

 private:
  struct Entry {
    net::SharedText body;
    std::string etag;
  };

  void read_folder();

  std::string folder_;
  std::map<std::string, Entry> files_;
};

}  // namespace sixfold::server
