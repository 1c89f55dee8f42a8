// Lays out the hamlets. Each has a wood at one end and houses at the other. Neighbours are mirror
// images, so that two share a wood and its wolf, and everyone's nearest houses are their own.
#include "land.hpp"
#include <algorithm>
#include <cstddef>
#include <wits/core/random.hpp>

namespace colony {
namespace {

constexpr int hamlet_width = 58, hamlet_height = 38;
constexpr std::uint32_t hamlet_villagers = 20;

class Hamlet {
 public:
  Hamlet(Land& land, Random& random, int column, int row)
      : land_(land),
        random_(random),
        left_(column * hamlet_width),
        top_(row * hamlet_height),
        mirrored_(column % 2 == 1) {}

  void build(std::uint32_t villagers) {
    plant(tree, "chop", {3, 4}, 5, 6);
    plant(bush, "pick", {17, 30}, 6, 3);
    if (left_ == 0 || mirrored_) land_.dens.push_back(at({2, 31}));

    add_store(woodpile, {25, 12}, 6, "stack a log", "take a log");
    add_store(rack, {30, 5}, 6, "take an axe", "hang an axe");
    add_store(forge, {37, 5}, 2, "forge", {});
    add_store(larder, {27, 22}, 4, "store berries", {});
    for (const Vec2 spot : {Vec2{34, 13}, Vec2{38, 13}, Vec2{34, 21}, Vec2{38, 21}}) {
      const std::vector seats{at(spot - Vec2{1, 0}), at(spot), at(spot + Vec2{1, 0})};
      land_.objects.push_back({bench, at(spot), 0, seats, "sit", "eat"});
    }
    add_house(42, 7);
    add_house(42, 20);

    for (std::uint32_t i = 0; i < villagers; ++i) settle(i);
  }

 private:
  Point at(Vec2 spot) const {
    const float x = mirrored_ ? hamlet_width - spot.x : spot.x;
    return {static_cast<float>(left_) + x, static_cast<float>(top_) + spot.y};
  }
  static Vec2 cell(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }
  Vec2 jitter(float metres) {
    return {random_.uniform(-metres, metres), random_.uniform(-metres, metres)};
  }

  /// Each is worked from the side that faces the yard.
  void plant(Kinds kinds, Name tag, Vec2 corner, int columns, int rows) {
    for (int i = 0; i < columns * rows; ++i) {
      const Vec2 spot = corner + cell(i % columns, i / columns) * 3.2F + jitter(0.5F);
      const Vec2 place = spot + normalized(Vec2{26, 16} - spot) * 0.9F;
      land_.objects.push_back({kinds, at(spot), kinds == tree ? 0.25F : 0, {at(place)}, tag});
    }
  }

  void add_store(Kinds kinds, Vec2 spot, int users, Name tag, Name other_tag) {
    std::vector<Point> places;
    places.reserve(static_cast<std::size_t>(users));
    for (int i = 0; i < users; ++i) {
      const float degrees = 360 * static_cast<float>(i) / static_cast<float>(users);
      places.push_back(at(spot + rotated(Vec2{1.6F, 0}, degrees)));
    }
    land_.objects.push_back({kinds, at(spot), 0.5F, places, tag, other_tag});
  }

  /// Twelve beds along the walls, and a wide door to the yard.
  void add_house(int left, int top) {
    constexpr int width = 14, height = 7;
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const bool wall = x == 0 || y == 0 || x == width - 1 || y == height - 1;
        const bool door = x == 0 && y >= 2 && y <= 4;
        const Point middle = at(cell(left + x, top + y) + Vec2{0.5F, 0.5F});
        land_.map.set_blocked(static_cast<int>(middle.x), static_cast<int>(middle.y),
                              wall && !door);
      }
    }
    for (int i = 0; i < 12; ++i) {
      const Point place = at(cell(left + i / 2 * 2, top + i % 2 * 4) + Vec2{2.3F, 1.5F});
      land_.objects.push_back({bed, place, 0, {place}, "sleep"});
    }
  }

  /// A villager's home, to which loads are carried, is by the store of the trade.
  void settle(std::uint32_t index) {
    constexpr std::string_view trades = "wfswwfwwfw";
    const char trade = trades[index % trades.size()];
    const Vec2 spot = rotated(Vec2{3.4F, 0}, 18 * static_cast<float>(index)) + jitter(0.1F);
    if (trade == 'w') land_.villagers.push_back({"woodcutter", at(Vec2{25, 12} + spot)});
    if (trade == 'f') land_.villagers.push_back({"forager", at(Vec2{27, 22} + spot)});
    if (trade == 's') land_.villagers.push_back({"smith", at(Vec2{37, 5} + spot)});
  }

  Land& land_;
  Random& random_;
  int left_;
  int top_;
  bool mirrored_;
};

}  // namespace

Land survey(std::uint32_t villagers, std::uint64_t seed) {
  const auto hamlets = static_cast<int>((villagers + hamlet_villagers - 1) / hamlet_villagers);
  int columns = 1;
  while (columns * columns < hamlets) ++columns;
  const int rows = (hamlets + columns - 1) / columns;

  Land land{GridMap(columns * hamlet_width, rows * hamlet_height), {}, {}, {}};
  Random random(seed);
  for (int i = 0; i < hamlets; ++i) {
    const auto homeless = static_cast<std::uint32_t>(villagers - land.villagers.size());
    Hamlet(land, random, i % columns, i / columns).build(std::min(homeless, hamlet_villagers));
  }
  return land;
}

}  // namespace colony
