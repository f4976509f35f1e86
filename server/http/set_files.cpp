#include "server/http/set_files.hpp"

#include <utility>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

#include "server/http/set_folders.hpp"
#include "server/runtime/file.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server {
namespace {

namespace json = boost::json;

constexpr std::size_t hash_length = 20;

/// For someone who opens an SVG as a page. It may style itself, and do nothing else.
constexpr const char* sandbox =
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'";

const char* content_type(std::string_view address) {
  if (address.ends_with(".svg")) return "image/svg+xml";
  if (address.ends_with(".png")) return "image/png";
  return address.ends_with(".webp") ? "image/webp" : "model/obj";
}

}  // namespace

SetFiles::SetFiles(const std::string& pieces, const std::string& models) {
  const auto load = [this](const SetFolders& sets) {
    json::array list;
    for (const auto& [name, parts] : sets) {
      json::object addresses;
      for (const auto& [part, file] : parts) {
        const auto body = net::share(read_file(file));
        const std::string address =
            "/sets/" + digest_text(*body, hash_length) + '/' + part + file.extension().string();
        files_[address] = body;
        addresses[part] = address;
      }
      list.push_back(json::object{{"name", name}, {"files", std::move(addresses)}});
    }
    return list;
  };
  listing_ = json::serialize(json::object{{"pieces", load(find_piece_sets(pieces))},
                                          {"models", load(find_model_sets(models))}});
}

std::optional<net::Response> SetFiles::serve(const net::Request& request) const {
  const auto file = files_.find(request.path);
  if (file == files_.end()) return std::nullopt;
  return net::Response{.headers = {{"Content-Type", content_type(request.path)},
                                   {"Cache-Control", "max-age=31536000, immutable"},
                                   {"Content-Security-Policy", sandbox}},
                       .body = file->second};
}

}  // namespace sixfold::server
