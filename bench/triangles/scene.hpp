#pragma once

#include <cstdint>
#include <vector>

#include "rasterbeat/render/triangles.hpp"

namespace bench {

/// What both renderers draw.
struct Scene {
  rb::Camera camera;
  rb::Fog fog;
  rb::Color sky = 0;
  rb::Surface image;
  std::vector<rb::Vertex> vertices;
  std::vector<std::uint16_t> indices;  ///< Each quad as the clockwise triangles abc and acd.
};

}  // namespace bench
