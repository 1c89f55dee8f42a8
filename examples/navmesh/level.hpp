// A barn in Y-up metres: a heap of straw, and a loft with a ramp, a ladder and a jump down.
#pragma once

#define GLM_ENABLE_EXPERIMENTAL
#include <cmath>
#include <cstdint>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/gtx/intersect.hpp>
#include "support/recast_mesh.hpp"
#include "support/refuse.hpp"

namespace barn {

class Level {
 public:
  static constexpr float width = 36;
  static constexpr float depth = 22;
  static constexpr float ramp_start = 8;
  static constexpr float ramp_depth = 9;
  static constexpr float loft_start = 20;
  static constexpr float loft_height = 5;
  static constexpr wits::Vec3 heap_top{15, 1.5F, 14};
  static constexpr float heap_radius = 4;

  /// The area of a link.
  enum class Way : std::uint8_t { ladder = 1, jump };
  static constexpr example::Level::Link links[] = {
      {{19.5F, 0, 20}, {21, loft_height, 20}, true, static_cast<unsigned char>(Way::ladder)},
      {{21, loft_height, 14}, {17.5F, 0.6F, 14}, false, static_cast<unsigned char>(Way::jump)}};

  /// A place on the navmesh.
  struct Footing {
    glm::vec3 at{};
    dtPolyRef polygon = 0;
  };

  Level() {
    triangles_.add_floor({0, 0, 0}, {width, 0, depth});
    triangles_.add_floor({ramp_start, 0, 0}, {loft_start, loft_height, ramp_depth});
    triangles_.add_floor({loft_start, loft_height, 0}, {width, loft_height, depth});
    const auto foot = [](float x, float z) {
      return wits::Vec3{heap_top.x + x * heap_radius, 0, heap_top.z + z * heap_radius};
    };
    triangles_.add_quad(heap_top, foot(-1, -1), foot(-1, 1), foot(1, 1));
    triangles_.add_quad(heap_top, foot(1, 1), foot(1, -1), foot(-1, -1));
    triangles_.links = {links[0], links[1]};
    navmesh_ = example::or_refuse(example::build_navmesh(triangles_));
  }

  const dtNavMeshQuery* query() const { return navmesh_.query.get(); }
  const dtQueryFilter* filter() const { return &filter_; }

  bool blocks(glm::vec3 from, glm::vec3 to) const {
    const std::vector<float>& numbers = triangles_.corners;
    const auto corner = [&](std::size_t i) { return glm::make_vec3(&numbers[i]); };
    for (std::size_t i = 0; i < numbers.size(); i += 9) {
      glm::vec2 where{};
      float share = 0;
      if (glm::intersectRayTriangle(from, to - from, corner(i), corner(i + 3), corner(i + 6), where,
                                    share) &&
          share > 0 && share < 1) {
        return true;
      }
    }
    return false;
  }

  /// With no polygon if there is no floor close by.
  Footing footing_at(glm::vec3 at) const {
    const glm::vec3 reach{0.5F, 1, 0.5F};
    Footing found;
    query()->findNearestPoly(value_ptr(at), value_ptr(reach), &filter_, &found.polygon,
                             value_ptr(found.at));
    return found;
  }

  /// Whether the floor at `from` runs all the way to `to`, and does not pass under or over it.
  bool leads_straight(glm::vec3 from, glm::vec3 to) const {
    dtPolyRef crossed[64];
    int count = 0;
    float share = 0;
    glm::vec3 normal{}, end{};
    return dtStatusSucceed(query()->raycast(footing_at(from).polygon, value_ptr(from),
                                            value_ptr(to), &filter_, &share, value_ptr(normal),
                                            crossed, &count, 64)) &&
           share > 1 && count != 0 &&
           dtStatusSucceed(query()->closestPointOnPoly(crossed[count - 1], value_ptr(to),
                                                       value_ptr(end), nullptr)) &&
           std::abs(end.y - to.y) < loft_height / 2;
  }

 private:
  example::Level triangles_;
  example::NavMesh navmesh_;
  dtQueryFilter filter_;
};

}  // namespace barn
