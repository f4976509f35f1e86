#include <algorithm>
#include <array>
#include <filesystem>

#include "engine-core/base/text.hpp"
#include "server/http/files.hpp"
#include "server/http/router.hpp"
#include "server/runtime/file.hpp"
#include "server/runtime/secrets.hpp"

namespace sixfold::server {
namespace {

namespace fs = std::filesystem;
using Pair = std::pair<std::string_view, std::string_view>;

constexpr auto content_types = std::to_array<Pair>({{".html", "text/html; charset=utf-8"},
                                                    {".js", "text/javascript; charset=utf-8"},
                                                    {".css", "text/css; charset=utf-8"},
                                                    {".txt", "text/plain; charset=utf-8"},
                                                    {".wasm", "application/wasm"},
                                                    {".json", "application/json"},
                                                    {".svg", "image/svg+xml"},
                                                    {".png", "image/png"},
                                                    {".woff2", "font/woff2"}});

/// Best first, each with the ending of the copy that the build makes.
constexpr auto encodings = std::to_array<Pair>({{"br", ".br"}, {"gzip", ".gz"}});

constexpr std::size_t etag_length = 20;
constexpr const char* provisional_mark = "/provisional";

std::string asset_type(std::string_view path) {
  for (const auto& [ending, type] : content_types) {
    if (path.ends_with(ending)) return std::string(type);
  }
  return "application/octet-stream";
}

bool accepts(const net::Request& request, std::string_view encoding) {
  return std::ranges::any_of(split(request.header("accept-encoding"), ','), [&](auto offer) {
    const auto parts = split(offer, ';');
    const bool weight_is_zero =
        parts.size() > 1 && parts[1].find_first_of("123456789") == std::string_view::npos;
    return trim(parts[0]) == encoding && !weight_is_zero;
  });
}

net::Response page_with(std::string page, const std::string& head) {
  constexpr std::string_view title = "<title>Sixfold</title>";
  if (const auto at = page.find(title); at != std::string::npos)
    page.replace(at, title.size(), head);
  return response_of(asset_type(".html"), std::move(page));
}

/// The web client, read into memory at the start. A request only ever picks from that list, so no
/// path can reach another file, and a rebuild cannot leave a running server with half of each.
///
/// A first start has a provisional client, marked by a file of that name. Its successor is read
/// when it appears, and the assets of both are then served.
class ClientFiles {
 public:
  explicit ClientFiles(std::string folder) : folder_(std::move(folder)) { read_folder(); }

  /// The file, compressed if the client allows. A path with no extension is one of the client's
  /// own screens, and gets index.html.
  [[nodiscard]] net::Response serve(const net::Request& request, const std::string& head) {
    if (files_.empty()) return text_response("The web client is not built: use ./run build.", 404);
    // The whole client is moved into place at once, and only it has a service worker.
    if (files_.contains(provisional_mark) && fs::exists(folder_ + "/service-worker.js"))
      read_folder();

    const std::string path = request.path.contains('.') ? request.path : "/index.html";
    auto file = files_.find(path);
    if (file == files_.end()) return text_response("There is nothing at this address.", 404);

    if (!head.empty()) return page_with(*file->second.body, head);

    // The name of each asset holds a hash of its content.
    const bool immutable = path.starts_with("/assets/");
    net::Response response{
        .headers = {{"Content-Type", asset_type(path)},
                    {"Cache-Control", immutable ? "max-age=31536000, immutable" : "no-cache"},
                    {"Vary", "Accept-Encoding"}}};
    for (const auto& [encoding, ending] : encodings) {
      const auto packed = files_.find(path + std::string(ending));
      if (packed == files_.end() || !accepts(request, encoding)) continue;
      response.headers.emplace_back("Content-Encoding", encoding);
      file = packed;
      break;
    }

    response.headers.emplace_back("ETag", file->second.etag);
    if (request.header("if-none-match").contains(file->second.etag)) {
      response.status = 304;
    } else {
      response.body = file->second.body;
    }
    return response;
  }

 private:
  struct Entry {
    net::SharedText body;
    std::string etag;
  };

  void read_folder() {
    if (!fs::is_directory(folder_)) return;
    files_.erase(provisional_mark);
    for (const auto& entry : fs::recursive_directory_iterator(folder_)) {
      if (entry.is_symlink() || !entry.is_regular_file()) continue;
      const auto body = net::share(read_file(entry.path()));
      files_["/" + entry.path().lexically_relative(folder_).string()] = {
          body, '"' + digest_text(*body, etag_length) + '"'};
    }
  }

  std::string folder_;
  std::map<std::string, Entry> files_;
};

}  // namespace

void add_client_files(Router& router, const std::string& folder) {
  router.serve_files(std::bind_front(&ClientFiles::serve, ClientFiles(folder)));
}

}  // namespace sixfold::server
