#pragma once

#include <cstdint>
#include <memory>

#include "rasterbeat/core/vec.hpp"
#include "rasterbeat/gfx/surface.hpp"
#include "rasterbeat/render/camera.hpp"
#include "rasterbeat/render/texture.hpp"

namespace rb {

struct Vertex {
  Vec3 position;
  float u = 0, v = 0;  ///< (0, 0) is the texture's top left corner, and (1, 1) its bottom right.
};

/// Faces fade into `color` evenly from depth `start` to depth `end`. There is no fog unless start < end.
struct Fog {
  Color color = 0;
  float start = 0, end = 0;
};

/// How a face looks. The defaults draw it solid and white, in the fog, from both sides.
struct Material {
  enum class Blend : std::uint8_t {
    opaque,       ///< Hides what is behind it.
    translucent,  ///< Mixes with what is behind it, and writes no depth.
    additive,     ///< Brightens what is behind it, and writes no depth. Fog fades it to nothing.
  };

  const Texture* texture = nullptr;  ///< Must live until finish(). Its key, if any, cuts holes.
  Color color = rgb(0xFFFFFF);       ///< The face's colour or, with a texture, its tint.
  float light = 1;                   ///< Scales the colour: from 0, black, up to 8.
  Blend blend = Blend::opaque;
  float opacity = 1;  ///< The strength of a translucent or additive face, from 0 to 1.
  bool fog = true;
  bool cull_back = false;  ///< Skips the face unless its corners run clockwise as the camera sees them.
};

/// Draws depth-tested triangles: begin(), any number of draw(), finish().
/// Keep one from frame to frame: it allocates only for a larger frame or scene than it has had room for.
class TriangleRenderer {
 public:
  static constexpr int longest_side = 16384;

  TriangleRenderer();
  TriangleRenderer(TriangleRenderer&&) noexcept;
  TriangleRenderer& operator=(TriangleRenderer&&) noexcept;
  ~TriangleRenderer();

  /// Starts an empty scene. Pixels that no face covers will keep what `target` holds, such as a sky.
  /// Throws if a side of `target` is over `longest_side`.
  void begin(SurfaceView target, const Camera& camera, const Fog& fog = {});

  /// Adds a triangle. Any coordinates are safe; a triangle with a position that is not finite is skipped.
  /// Faces that share two corners leave no gap and cover no pixel twice.
  void draw(const Vertex& a, const Vertex& b, const Vertex& c, const Material& material);

  /// Adds a quad, as the triangles abc and acd.
  void draw(const Vertex& a, const Vertex& b, const Vertex& c, const Vertex& d, const Material& material);

  /// Paints the scene and empties it; until now the target is untouched. Opaque faces may come in any
  /// order, and hidden ones cost little. Blended faces go over them, in the order in which they came.
  void finish();

  /// The camera of begin(), for placing sprites and billboards.
  const Projection& projection() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rb
