#define BOOST_ALLOW_DEPRECATED_HEADERS  // Boost.Geometry 1.74 includes one itself

#if defined(__clang__)
#pragma clang diagnostic ignored "-Wenum-constexpr-conversion"  // an error by default, which Boost 1.74 commits
#endif

#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>
#include <utility>

#include "workload.hpp"

namespace neighbours {
namespace {

namespace geometry = boost::geometry;

class Store {
 public:
  static constexpr std::size_t dimensions = 2;

  explicit Store(const Points<2>& points) { move(points); }

  void move(const Points<2>& points) {
    values_.clear();
    for (std::uint32_t number = 0; const auto& [x, y] : points) values_.emplace_back(Point{x, y}, number++);
  }

  void index() { tree_ = Tree(values_); }  // packs the tree, which beats inserting

  void within(const std::array<float, 2>& center, float radius, auto visit) const {
    const geometry::model::box<Point> square{{center[0] - radius, center[1] - radius},
                                             {center[0] + radius, center[1] + radius}};
    tree_.query(geometry::index::intersects(square), boost::make_function_output_iterator([&](const Value& value) {
                  const float dx = value.first.get<0>() - center[0];
                  const float dy = value.first.get<1>() - center[1];
                  if (dx * dx + dy * dy <= radius * radius) visit(value.second);
                }));
  }

  void nearest(const std::array<float, 2>& center, unsigned count, auto visit) const {
    tree_.query(geometry::index::nearest(Point{center[0], center[1]}, count),
                boost::make_function_output_iterator([&](const Value& value) { visit(value.second); }));
  }

 private:
  using Point = geometry::model::point<float, 2, geometry::cs::cartesian>;
  using Value = std::pair<Point, std::uint32_t>;
  using Tree = geometry::index::rtree<Value, geometry::index::quadratic<16>>;

  std::vector<Value> values_;
  Tree tree_;
};

const bool entered = enter_circles<Store>("Boost R-tree") && enter_nearest<Store>("Boost R-tree");

}  // namespace
}  // namespace neighbours
