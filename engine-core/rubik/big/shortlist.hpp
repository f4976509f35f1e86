#pragma once

#include <algorithm>
#include <cstdint>
#include <tuple>
#include <utility>
#include <vector>

namespace sixfold::rubik::big {

/// One step from a node of a search.
struct Offer {
  int price;          ///< The lower the better.
  std::uint32_t lot;  ///< Breaks ties. Offers with one price and one lot count as the same.
  int parent;
  int step;
};

/// Keeps the best offers for one level of a beam search, the same ones on every platform.
class Shortlist {
 public:
  static constexpr int no_bar = 1 << 20;

  explicit Shortlist(int width) : width_(width) {}

  /// An offer with a higher price has no chance.
  [[nodiscard]] int bar() const { return bar_.price; }

  void offer(const Offer& offer) {
    if (rank(offer) >= rank(bar_)) return;
    offers_.push_back(offer);
    if (std::ssize(offers_) >= 2 * width_) trim();
  }

  /// Empties the list, and gives its offers with the best first.
  std::vector<Offer> take() {
    trim();
    return std::exchange(offers_, {});
  }

 private:
  static std::int64_t rank(const Offer& offer) {
    return offer.price * (std::int64_t{1} << 32) + offer.lot;
  }

  void trim() {
    std::ranges::sort(offers_, {}, [](const Offer& offer) {
      return std::tuple{rank(offer), offer.parent, offer.step};
    });
    offers_.erase(std::ranges::unique(offers_, {}, rank).begin(), offers_.end());
    if (std::ssize(offers_) < width_) return;
    offers_.resize(width_);
    bar_ = offers_.back();
  }

  int width_;
  Offer bar_{.price = no_bar};
  std::vector<Offer> offers_;
};

}  // namespace sixfold::rubik::big
