#include "hash_grid.hpp"
#include "workload.hpp"

namespace neighbours {
namespace {

class Store {
 public:
  static constexpr std::size_t dimensions = 2;

  explicit Store(const Points<2>& points) : points_(points) {}

  void move(const Points<2>& /*points*/) {}

  void index() {
    grid_.clear();
    for (std::uint32_t number = 0; const auto& [x, y] : points_) grid_.insert({x, y, number++});
  }

  void within(const std::array<float, 2>& center, float radius, auto visit) const {
    const float x = center[0];
    const float y = center[1];
    grid_.around(x - radius, y - radius, x + radius, y + radius, [&](const Item& item) {
      if ((item.x - x) * (item.x - x) + (item.y - y) * (item.y - y) <= radius * radius) visit(item.number);
    });
  }

 private:
  struct Item {
    float x;
    float y;
    std::uint32_t number;
  };

  const Points<2>& points_;
  bench::HashGrid<Item> grid_{50};
};

const bool entered = enter_circles<Store>("hash of vectors");

}  // namespace
}  // namespace neighbours
