#pragma once

#include <map>
#include <optional>
#include <string>

#include "server/net/http.hpp"

namespace sixfold::server {

/// The operator's sets of piece images and models, read into memory at the start. A file's address
/// is made of its content's hash: no path reaches another file, and a browser may keep it for good.
class SetFiles {
 public:
  /// Either folder's name may be empty. Throws a SetupError.
  SetFiles(const std::string& pieces, const std::string& models);

  /// `Sets` of openapi.json.
  [[nodiscard]] const std::string& listing() const { return listing_; }

  [[nodiscard]] std::optional<net::Response> serve(const net::Request& request) const;

 private:
  std::map<std::string, net::SharedText> files_;  ///< By address.
  std::string listing_;
};

}  // namespace sixfold::server
