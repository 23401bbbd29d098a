#include "modes/raid/view.hpp"

#include <cmath>

#include "modes/raid/overlay.hpp"
#include "rasterbeat/world/animation.hpp"

namespace game::raid {
namespace {

constexpr std::size_t max_sprites = 1024;
constexpr rb::Color shadow = rb::rgb(0x2C2A58), white = rb::rgb(0xFFFFFF), gold = rb::rgb(0xFFE762),
                    orange = rb::rgb(0xFB922B), red = rb::rgb(0xE53B44), violet = rb::rgb(0xAE74B8);
constexpr SongTime least_pulse_gap = 340ms;  // Fewer than three flashes a second.
constexpr SongTime pulse_decay = 320ms;
constexpr SongTime flicker = 110ms, flinch_time = 110ms, corpse_time = 2s;
constexpr float widest_zoom = 1.2F;
constexpr float chest = 0.5F;
constexpr rb::Vec3 gravity{0, -4, 0};

constexpr rb::Clip timed(std::string_view name, int first, int count, SongTime pace, bool loops = true) {
  return {name, first, count, pace.count(), loops};
}

// In an enemy's row of pictures.
constexpr rb::Clip stride{.name = "stride", .count = 6, .pace = Fixed::one / 5, .drive = rb::Drive::movement};
constexpr rb::Clip hover = timed("hover", 0, 6, flicker), wind_up = timed("wind up", 6, 2, 150ms, false),
                   strike = timed("strike", 8, 2, 150ms, false), flinch = timed("flinch", 10, 1, flinch_time),
                   fall = timed("fall", 11, 4, 90ms, false);
// In the sheet of things.
constexpr rb::Clip gate = timed("gate", Art::first_gate, Art::loop_frames, flicker),
                   lamp = timed("lamp", Art::first_lamp, Art::loop_frames, flicker),
                   brazier = timed("brazier", Art::first_brazier, Art::loop_frames, flicker),
                   bolt = timed("bolt", Art::first_bolt, Art::loop_frames, flicker / 2),
                   explosion = timed("explosion", Art::first_blast, Art::loop_frames, 80ms, false);

float seconds(SongTime time) { return static_cast<float>(rb::to_seconds(time)); }

// The CPC is the one display with wide pixels. These of its colours include the HUD's.
const rb::Palette& cpc_palette() {
  static const rb::Palette palette = [] {
    std::array<rb::Color, 16> colors{0, 1, 3, 4, 6, 9, 10, 11, 12, 13, 14, 15, 18, 20, 24, 26};
    for (rb::Color& color : colors) color = rb::cpc_colors[color];
    return rb::Palette(colors);
  }();
  return palette;
}

std::span<const rb::Color> palette_for(const ViewOptions& options) {
  if (!options.few_colours) return {};
  return options.pixel_aspect > 1 ? cpc_palette().colors() : rb::endesga16;
}

// The bass, or in a song without one the beats.
std::vector<SongTime> pulses_of(const rb::Song& song) {
  std::vector<SongTime> times;
  const auto keep = [&](SongTime time) {
    if (times.empty() || time - times.back() >= least_pulse_gap) times.push_back(time);
  };
  for (const rb::Note& note : song.notes) {
    if (song.parts[note.part].role == rb::Role::bass) keep(note.start);
  }
  if (times.empty()) std::ranges::for_each(song.beats, keep);
  return times;
}

// A marked enemy winds up for each of its targets.
int frame_of(const Enemy& enemy, SongTime now, SongTime next_target) {
  constexpr SongTime wind_up_time = 400ms;
  const std::int64_t age = (now - enemy.since).count();
  if (enemy.act == Act::dying) return fall.frame_at(age);
  if (enemy.act == Act::striking) return strike.frame_at(age);
  if (now - enemy.wounded < flinch_time) return flinch.first;
  const SongTime left = (enemy.act == Act::winding_up ? enemy.until : next_target) - now;
  if (enemy.act == Act::winding_up || left < wind_up_time)
    return wind_up.frame_at((wind_up_time - left).count());
  const bool walks = enemy.kind != Thing::knell && enemy.velocity != Place{};
  return walks ? stride.frame_at(enemy.walked.raw()) : hover.frame_at(age);
}

}  // namespace

// A wide frame sees more to each side, and a little less of the floor and ceiling. An upright one sees a
// little less to each side, or it would show hardly anything else.
float zoom_for(rb::Size frame, const ViewOptions& options) {
  constexpr float usual_shape = 4.0F / 3;
  const float shape =
      static_cast<float>(frame.width) * options.pixel_aspect / static_cast<float>(frame.height);
  const float closer = std::clamp(shape / usual_shape, std::min(1.F, shape * 0.95F), widest_zoom);
  return closer * usual_shape / 2 / std::tan(rb::degrees(options.field_of_view).to_float() / 2);
}

View::View(const rb::Song& song, const Level& level, const ViewOptions& options)
    : level_(level),
      options_(options),
      art_(palette_for(options), options.colour_blind),
      halls_(level, art_, options.few_colours, raycaster_),
      bass_notes_(pulses_of(song)),
      song_length_(std::max<SongTime>(song.length, 1s)) {
  for (int cell = 0; cell < Art::thing_count; ++cell)
    thing_images_.push_back(raycaster_.add_image(art_.things.cell(Art::cell_size, cell)));
  for (int cell = 0; cell < 3 * Art::enemy_frames; ++cell)
    enemy_images_.push_back(raycaster_.add_image(art_.enemies.cell(Art::cell_size, cell)));
  sprites_.reserve(max_sprites);
}

const rb::Palette* View::palette() const { return options_.pixel_aspect > 1 ? &cpc_palette() : nullptr; }

float View::pulse(SongTime now) const {
  if (options_.reduced_motion) return 0.5F;
  if (!level_.is_song()) now %= song_length_;
  const auto next = std::ranges::upper_bound(bass_notes_, now);
  return next == bass_notes_.begin() ? 0 : std::max(0.F, 1 - seconds(now - next[-1]) / seconds(pulse_decay));
}

// A particle's y is its height, and its z is the map's y.
void View::spray(Place place, float height, rb::Burst burst, SongTime age) {
  burst.position = {place.x.to_float(), height, place.y.to_float()};
  particles_.emit(burst, std::max(0.F, seconds(age)));
}

void View::answer(const Event& event, const State& state, SongTime now) {
  const SongTime age = now - event.time;
  if (event.kind == Event::Kind::hurt) hurt_ = event.time;
  if (const Mark* mark = event.kind == Event::Kind::hit ? state.mark_for(level_, event.index) : nullptr) {
    spray(state.enemies[mark->enemy].place, chest,
          {.count = 14,
           .color = event.grade == Grade::perfect ? gold : white,
           .size = 0.03F,
           .spread = {2.6F, 2, 2.6F},
           .gravity = gravity},
          age);
  }
  if (event.kind != Event::Kind::sound) return;
  const Place place = place_of(event.subject);
  switch (static_cast<Sound>(event.index)) {
    case Sound::spark:
      return spray(place, chest, {.count = 7, .color = gold, .size = 0.015F, .gravity = gravity}, age);
    case Sound::wound:
      return spray(place, chest, {.color = red, .size = 0.025F, .spread = {2, 1.5F, 2}, .gravity = gravity},
                   age);
    case Sound::death:
      for (const rb::Color color : {red, gold})
        spray(place, chest,
              {.count = 16,
               .color = color,
               .size = 0.035F,
               .life = 0.7F,
               .spread = {2, 2, 2},
               .gravity = gravity},
              age);
      return;
    case Sound::arrival:
      return spray(place, 0.1F, {.count = 16, .color = violet, .size = 0.03F, .velocity = {0, 1.2F, 0}}, age);
    case Sound::blast:
      *std::ranges::min_element(blasts_, {}, &Blast::time) = {place, event.time};
      return spray(place, 0.3F,
                   {.count = 36,
                    .color = orange,
                    .size = 0.04F,
                    .life = 0.8F,
                    .spread = {4, 2.5F, 4},
                    .gravity = gravity},
                   age);
    default: return;
  }
}

// What is almost in the player's eye would hide everything else, and would strobe as it sweeps past.
void View::add(Place place, const rb::RaySprite& sprite) {
  constexpr Fixed nearest = 0.4, dims_within = 1.2;
  if (sprites_.size() == max_sprites || !within(place, eye_, Halls::sight) || within(place, eye_, nearest))
    return;
  sprites_.push_back(sprite);
  sprites_.back().x = place.x.to_float();
  sprites_.back().y = place.y.to_float();
  if (!within(place, eye_, dims_within)) return;
  sprites_.back().flash = shadow;
  sprites_.back().flash_share = floor((dims_within - rb::polar(place - eye_).length) * 100);
}

void View::add_item(const Item& item, SongTime now) {
  // Neighbouring flames flicker out of step.
  const std::int64_t phase = (now - long_ago + flicker * floor(item.place.x + item.place.y)).count();
  int picture = Art::picture_of(item.thing, item.lock);
  if (item.thing == Thing::exit) picture = gate.frame_at(phase);
  if (item.thing == Thing::lamp) picture = lamp.frame_at(phase);
  if (item.thing == Thing::brazier) picture = brazier.frame_at(phase);
  rb::RaySprite sprite{.image = thing_images_[picture]};
  if (picture >= Art::first_gate || is_pickup(item.thing)) sprite.light = rb::full_light;
  // A lamp overhead leaves the picture early, or it would loom behind the HUD.
  if (item.thing == Thing::lamp)
    sprite.lift = 0.3F * std::max(0.F, 2.4F - rb::polar(item.place - eye_).length.to_float());
  if (item.thing == Thing::brazier) sprite.height = 0.94F + 0.12F * pulse(now);
  if (is_pickup(item.thing)) sprite.width = sprite.height = 0.8F + 0.08F * pulse(now);
  add(item.place, sprite);
}

void View::add_enemy(const Enemy& enemy, Pose& pose, SongTime now, SongTime next_target) {
  // An enemy close by is large enough to flash, if it acted out every note of a quick tune.
  constexpr Fixed large_within = 3;
  const bool held = within(enemy.place, eye_, large_within) && enemy.act != Act::dying &&
                    now - pose.since < least_pulse_gap / 2;
  const Pose wanted{frame_of(enemy, now, next_target), now - enemy.wounded < flinch_time / 2, now};
  if (!held && (wanted.frame != pose.frame || wanted.squashed != pose.squashed)) pose = wanted;
  const float age = std::max(0.F, seconds(now - enemy.since));
  const int breed = static_cast<int>(enemy.kind) - static_cast<int>(Thing::drummer);
  rb::RaySprite sprite{.image = enemy_images_[breed * Art::enemy_frames + pose.frame],
                       .light = rb::full_light};
  if (enemy.act == Act::arriving) {
    const float arrived = std::min(1.F, age / seconds(enemy.until - enemy.since));
    sprite.width = sprite.height = std::lerp(0.6F, 1.F, arrived);
    sprite.flash = violet;
    sprite.flash_share = static_cast<int>(70 * (1 - arrived));
  } else if (pose.squashed) {
    sprite.width = 1.08F;
    sprite.height = 0.94F;
    sprite.flash = white;
    sprite.flash_share = 15;
  } else if (enemy.act == Act::dying && level_.is_song()) {
    sprite.width = sprite.height = std::min(1.F, 3 * (seconds(corpse_time) - age));
  }
  if (sprite.width > 0) add(enemy.place, sprite);
}

void View::add_effects(const State& state, SongTime now) {
  for (const Missile& missile : state.missiles) {
    if (missile.grenade) {
      const float flown = std::clamp(seconds(now - missile.thrown) / seconds(fuse_time), 0.F, 1.F);
      add(missile.place, {.image = thing_images_[Art::picture_of(Thing::grenade, 0)],
                          .width = 0.7F,
                          .height = 0.7F,
                          .lift = (1 - flown) * (0.25F + 1.2F * flown),
                          .light = rb::full_light});
    } else {
      // Close by it grows no larger, or each would blot out the view.
      const float side = 0.26F * std::min(1.F, rb::polar(missile.place - eye_).length.to_float() / 1.5F);
      add(missile.place, {.image = thing_images_[bolt.frame_at((now - missile.thrown).count())],
                          .width = side,
                          .height = side,
                          .lift = 0.25F,
                          .light = rb::full_light});
    }
  }
  for (const Blast& blast : blasts_) {
    const std::int64_t age = (now - blast.time).count();
    if (age >= explosion.count * explosion.pace) continue;
    add(blast.place, {.image = thing_images_[explosion.frame_at(age)],
                      .width = 1.5F,
                      .height = 1.1F,
                      .lift = -0.1F,
                      .light = rb::full_light});
  }
  for (const rb::Particle& particle : particles_.alive()) {
    const auto [x, height, y] = particle.position;
    const auto fixed = [](float value) {
      return Fixed::from_raw(static_cast<std::int64_t>(value * Fixed::one));
    };
    const float side = 2 * particle.size();
    if (height > 0 && height < 1)
      add({fixed(x), fixed(y)}, {.width = side, .height = side, .lift = height, .light = particle.color});
  }
}

void View::draw(rb::SurfaceView frame, const State& state, const Moment& moment) {
  const SongTime now = moment.now;
  particles_.advance(seconds(now - drawn_));
  drawn_ = now;
  for (const Event& event : moment.judge.events()) answer(event, state, now);

  eye_ = state.player.place;
  sprites_.clear();
  const int next = moment.judge.first_from(now);
  const Mark* mark = next < std::ssize(level_.targets()) ? state.mark_for(level_, next) : nullptr;
  poses_.resize(state.enemies.size());
  for (const Enemy& enemy : state.enemies) {
    const bool is_next = mark != nullptr && &enemy == &state.enemies[mark->enemy];
    if (enemy.act != Act::absent)
      add_enemy(enemy, poses_[&enemy - state.enemies.data()], now,
                is_next ? level_.targets()[next].time : now + 1s);
  }
  add_effects(state, now);
  for (const Item& item : state.items) {
    if (!item.gone && within(item.place, eye_, Halls::sight)) add_item(item, now);
  }

  halls_.update(state, pulse(now), raycaster_);

  raycaster_.draw(frame,
                  {.x = eye_.x.to_float(),
                   .y = eye_.y.to_float(),
                   .heading = state.player.heading.to_float(),
                   .zoom = zoom_for(frame.size(), options_),
                   .pixel_aspect = options_.pixel_aspect,
                   .fog = halls_.fog_at(eye_),
                   .sight = options_.few_colours ? 4.F * Halls::sight : Halls::sight},
                  sprites_);
  Overlay overlay{level_, state, art_, options_, moment, {}, hurt_};
  for (std::size_t index = 0; index < state.marks.size(); ++index) {
    if (state.marks[index].spell < 0) continue;
    const Place place = state.enemies[state.marks[index].enemy].place;
    overlay.marks[index] = raycaster_.project(place.x.to_float(), place.y.to_float(), chest);
  }
  draw_body(overlay);
  flash_guard_.protect(frame, now);
  draw_readouts(overlay);  // They are small, and stay bright.
}

}  // namespace game::raid
