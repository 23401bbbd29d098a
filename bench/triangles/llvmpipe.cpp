#include "llvmpipe.hpp"

#define GL_GLEXT_PROTOTYPES
#include <GL/osmesa.h>

#include <array>
#include <cmath>
#include <cstdlib>
#include <numbers>
#include <string_view>

#include "rasterbeat/core/error.hpp"

namespace bench {
namespace {

constexpr double far_plane = 1000;

OSMesaContext single_threaded_context() {
  setenv("GALLIUM_DRIVER", "llvmpipe", 1);
  setenv("LP_NUM_THREADS", "0", 1);
  setenv("MESA_NO_ERROR", "1", 1);
  return OSMesaCreateContextExt(OSMESA_RGBA, 0, 0, 0, nullptr);
}

std::array<float, 4> channels(rb::Color color) {
  return {(color >> 11) / 31.0F, (color >> 5 & 63) / 63.0F, (color & 31) / 31.0F, 1};
}

void set_camera(const rb::Camera& camera, rb::Size size) {
  const double top = camera.near_plane * std::tan(camera.field_of_view_degrees * std::numbers::pi / 360);
  const double side = top * size.width / size.height;
  glViewport(0, 0, size.width, size.height);
  glMatrixMode(GL_PROJECTION);
  // Upside down, so that rows come in our order. That also makes clockwise faces OpenGL's front faces.
  glFrustum(-side, side, top, -top, camera.near_plane, far_plane);
  const rb::Vec3 back = normalized(camera.eye - camera.target);
  const rb::Vec3 right = normalized(cross(back, camera.up));
  const rb::Vec3 up = cross(right, back);
  const std::array<float, 16> turn{right.x, up.x, back.x, 0, right.y, up.y, back.y, 0,
                                   right.z, up.z, back.z, 0, 0,       0,    0,      1};
  glMatrixMode(GL_MODELVIEW);
  glLoadMatrixf(turn.data());
  glTranslatef(-camera.eye.x, -camera.eye.y, -camera.eye.z);
}

template <class Element>
void upload(GLenum target, const std::vector<Element>& elements) {
  GLuint buffer = 0;
  glGenBuffers(1, &buffer);
  glBindBuffer(target, buffer);
  glBufferData(target, static_cast<GLsizeiptr>(elements.size() * sizeof(Element)), elements.data(),
               GL_STATIC_DRAW);
}

void set_mesh(const Scene& scene) {
  std::vector<float> interleaved;
  for (const auto& [position, u, v] : scene.vertices)
    interleaved.insert(interleaved.end(), {u, v, position.x, position.y, position.z});
  upload(GL_ARRAY_BUFFER, interleaved);
  upload(GL_ELEMENT_ARRAY_BUFFER, scene.indices);
  glInterleavedArrays(GL_T2F_V3F, 0, nullptr);
}

void set_look(const Scene& scene) {
  const rb::ConstSurfaceView image = scene.image;
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGB, GL_UNSIGNED_SHORT_5_6_5,
               image.pixels);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glTexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_REPLACE);
  glFogi(GL_FOG_MODE, GL_LINEAR);
  glFogf(GL_FOG_START, scene.fog.start);
  glFogf(GL_FOG_END, scene.fog.end);
  glFogfv(GL_FOG_COLOR, channels(scene.fog.color).data());
  const auto [red, green, blue, alpha] = channels(scene.sky);
  glClearColor(red, green, blue, alpha);
  for (const GLenum feature : {GL_TEXTURE_2D, GL_FOG, GL_DEPTH_TEST, GL_CULL_FACE}) glEnable(feature);
  glDisable(GL_DITHER);
}

void attach(GLenum attachment, GLenum format, rb::Size size) {
  GLuint buffer = 0;
  glGenRenderbuffers(1, &buffer);
  glBindRenderbuffer(GL_RENDERBUFFER, buffer);
  glRenderbufferStorage(GL_RENDERBUFFER, format, size.width, size.height);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
}

}  // namespace

Llvmpipe::Llvmpipe(const Scene& scene, rb::Size size)
    : context_(single_threaded_context(), OSMesaDestroyContext),
      size_(size),
      index_count_(static_cast<int>(scene.indices.size())) {
  if (OSMesaMakeCurrent(context_.get(), &unused_window_, GL_UNSIGNED_BYTE, 1, 1) == GL_FALSE ||
      !std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).starts_with("llvmpipe")) {
    throw rb::Error("OSMesa has no llvmpipe context to give");
  }
  set_camera(scene.camera, size);
  set_mesh(scene);
  set_look(scene);
  using Format = std::pair<std::string, GLenum>;
  for (const auto& [color_name, color] : {Format{"565", GL_RGB565}, Format{"8888", GL_RGBA8}}) {
    for (const auto& [depth_name, depth] :
         {Format{"/16", GL_DEPTH_COMPONENT16}, Format{"/24", GL_DEPTH_COMPONENT24},
          Format{"/32F", GL_DEPTH_COMPONENT32F}}) {
      Framebuffer& framebuffer = framebuffers_.emplace_back();
      framebuffer.name.append("llvmpipe ").append(color_name).append(depth_name);
      glGenFramebuffers(1, &framebuffer.id);
      glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id);
      attach(GL_COLOR_ATTACHMENT0, color, size);
      attach(GL_DEPTH_ATTACHMENT, depth, size);
    }
  }
}

void Llvmpipe::draw(const Framebuffer& framebuffer) const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glDrawElements(GL_TRIANGLES, index_count_, GL_UNSIGNED_SHORT, nullptr);
  glFinish();
}

rb::Surface Llvmpipe::picture() const {
  rb::Surface picture(size_);
  glPixelStorei(GL_PACK_ALIGNMENT, sizeof(rb::Color));
  glReadPixels(0, 0, size_.width, size_.height, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, picture.view().pixels);
  return picture;
}

}  // namespace bench
