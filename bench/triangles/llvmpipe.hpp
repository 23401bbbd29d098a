#pragma once

#include <memory>
#include <string>
#include <vector>

#include "scene.hpp"

struct osmesa_context;

namespace bench {

/// Mesa's llvmpipe on this thread, with a scene's mesh and texture already uploaded. One may exist at a time.
class Llvmpipe {
 public:
  /// Frame buffers of its own spare it the copy that OSMesa makes of each finished frame.
  struct Framebuffer {
    std::string name;
    unsigned id = 0;
  };

  Llvmpipe(const Scene& scene, rb::Size size);

  /// One for each pair of colour and depth formats that could be its fastest.
  const std::vector<Framebuffer>& framebuffers() const { return framebuffers_; }

  /// Clears, draws and waits.
  void draw(const Framebuffer& framebuffer) const;

  /// What was drawn last.
  rb::Surface picture() const;

 private:
  std::unique_ptr<osmesa_context, void (*)(osmesa_context*)> context_;
  std::uint32_t unused_window_ = 0;
  rb::Size size_;
  int index_count_;
  std::vector<Framebuffer> framebuffers_;
};

}  // namespace bench
