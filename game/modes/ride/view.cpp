#include "modes/ride/view.hpp"

#include "modes/ride/ship.hpp"

namespace game::ride {
namespace {

constexpr float fog_start = 34;

}  // namespace

struct View::Scene {
  const rb::Song& song;
  const Level& level;
  ViewOptions options;
  Art art{place_of(*level.outline), options};
  Models models;
  Landscape landscape{song, level, options.look_ahead};
  Flight flight{level, landscape, options};
  Ship ship;
  rb::TriangleRenderer renderer;
  SongTime last_frame = -1h;

  Scene(const rb::Song& its_song, const Level& its_level, const ViewOptions& its_options)
      : song(its_song), level(its_level), options(its_options) {}
};

View::View(const rb::Song& song, const Level& level, const ViewOptions& options)
    : scene_(std::make_unique<Scene>(song, level, options)) {}

View::~View() = default;

void View::draw(rb::SurfaceView frame, const State& state, const Moment& moment) {
  if (frame.width <= 0 || frame.height <= 0) return;
  Scene& scene = *scene_;
  const ViewOptions& options = scene.options;
  const float elapsed = std::max(seconds(moment.now - scene.last_frame), 0.0F);
  scene.last_frame = moment.now;
  scene.flight.follow(state, moment.now, elapsed);

  const rb::Camera camera =
      scene.flight.camera(frame.size(), options.reduced_motion ? 0 : scene.ship.shake(moment.now));
  const Stage stage{.renderer = scene.renderer,
                    .level = scene.level,
                    .landscape = scene.landscape,
                    .place = place_of(*scene.level.outline),
                    .art = scene.art,
                    .options = options,
                    .state = state,
                    .judge = moment.judge,
                    .bars = scene.song.bars,
                    .now = moment.now,
                    .space = Space(scene.landscape, scene.landscape.distance_at(moment.now), camera.eye),
                    .light = light_at(*scene.level.outline, moment.now, options.few_colours),
                    .eye = camera.eye};
  // With few colours fog is all dither, so it keeps to the far distance.
  const float clear_air = options.few_colours ? draw_distance * 0.7F : fog_start;
  scene.renderer.begin(frame, camera, {stage.light.horizon, clear_air, draw_distance});
  scene.ship.update(stage, scene.flight, elapsed);
  draw_sky(stage, frame);
  // The track goes first because it hides much of the ground, which then costs less.
  draw_track(stage);
  draw_scenery(stage);
  draw_pieces(stage, scene.models);
  scene.ship.draw(stage, scene.flight, scene.models.ship);
  scene.renderer.finish();
}

}  // namespace game::ride
