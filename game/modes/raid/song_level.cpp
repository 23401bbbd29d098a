#include "modes/raid/level.hpp"

namespace game::raid {
namespace {

constexpr int reach = 5;               // From a room's centre to its furthest wall.
constexpr int pitch = 2 * reach + 2;   // Between the walls of two rooms stands a door.
constexpr int most_rooms = 170;        // With their furniture, they are within a map's limits.
constexpr SongTime door_lead = 500ms;  // A door stands open as its section begins.
constexpr SongTime exit_time = 8s;     // Before the end, to walk to the exit in.
constexpr SongTime longest_bar = 6s, bar_without_beats = 2s;

// The top left quarter of a room, which is mirrored twice. The last row and column lead to the doors.
// # wall  W landmark  , inlay  * lamp  I pillar  b brazier  h harp  f fern  o barrel  ? prize
using Quarter = std::array<std::string_view, reach + 1>;
constexpr std::array<Quarter, style_count + 1> quarters{{
    {"##W#W#", "#o..b,", "W.?..,", "#..I.,", "W....,", "#,,,,*"},
    {"###W##", "###f..", "##?...", "Wf..,,", "#..,*,", "#..,,,"},
    {"#W##W#", "W?.o..", "#..W..", "#.....", "Wb..,,", "#...,*"},
    {"####W#", "##Wh..", "#W?..,", "#b..,.", "W..,..", "#.,..*"},
    {"#W#W##", "W?..b.", "#.#...", "W...I,", "#o...,", "#..,,*"},
    {"######", "######", "###WW#", "##Wb..", "##W.,,", "###.,,"},
}};
constexpr int exit_quarter = style_count;
constexpr std::string_view prop_letters = "*Ibhfo";
constexpr std::array prizes{Thing::ammo, Thing::health, Thing::grenade, Thing::ammo};

struct Builder {
  Map map;
  int columns;
  rb::Random random;

  // Rooms snake along the rows.
  MapObject centre(int room) const {
    const int row = room / columns, column = row % 2 == 0 ? room % columns : columns - 1 - room % columns;
    return {.x = column * pitch + reach, .y = row * pitch + reach};
  }

  void add(Thing thing, int x, int y, int value = 0) {
    map.objects.push_back({static_cast<int>(thing), x, y, value});
  }

  void paint(int x, int y, int style, char letter) {
    const auto set = [&](Layer layer, int tile) {
      map.cells[(layer * map.height + y) * map.width + x] = tile < 0 ? 0 : 1 + style * tiles_in_style + tile;
    };
    set(walls, letter == 'W' ? landmark_tile : letter == '#' ? std::max(0, random.below(5) - 2) : -1);
    set(floors, letter == ',' || letter == '*' ? inlay_tile : floor_tile);
    set(ceilings, letter == ',' ? skylight_tile : ceiling_tile);
  }

  // `treasure` takes the place of one of the four prizes.
  void furnish(int room, int style, const Quarter& quarter, std::optional<Thing> treasure) {
    const MapObject middle = centre(room);
    int prize = random.below(prizes.size());
    for (int y = -reach; y <= reach; ++y) {
      for (int x = -reach; x <= reach; ++x) {
        const char letter = quarter[reach - std::abs(y)][reach - std::abs(x)];
        paint(middle.x + x, middle.y + y, style, letter);
        if (const std::size_t prop = prop_letters.find(letter); prop != std::string_view::npos)
          add(static_cast<Thing>(static_cast<int>(Thing::lamp) + prop), middle.x + x, middle.y + y);
        if (letter != '?') continue;
        prize = (prize + 1) % std::ssize(prizes);
        const Thing thing = prize == 0 ? treasure.value_or(prizes[0]) : prizes[prize];
        add(thing, middle.x + x, middle.y + y, thing == Thing::key ? 1 : 0);
      }
    }
  }

  // Cuts through the walls from the centre of a room to that of the next.
  void join(int room, int style, int lock) {
    const MapObject from = centre(room), to = centre(room + 1);
    const int across = (to.x - from.x) / pitch, down = (to.y - from.y) / pitch;
    for (int along = 1; along < pitch; ++along) {
      const int x = from.x + across * along, y = from.y + down * along;
      if (map.cells[y * map.width + x] != 0) paint(x, y, style, ',');
      if (along == pitch / 2) add(Thing::door, x, y, lock);
    }
  }
};

// Those that are heard during play, for long enough to leave their room again. Beyond the most that a map
// holds, neighbours share a room.
std::vector<rb::Section> played_sections(const Outline& outline) {
  std::vector<rb::Section> played;
  for (const rb::Section& section : outline.sections) {
    const bool in_order = played.empty() || section.start > played.back().start;
    const bool heard = section.end > outline.start() + count_in && section.start < outline.end() - exit_time;
    if (in_order && heard) played.push_back(section);
  }
  if (played.empty()) return {{.energy = 50}};
  const std::size_t stride = (played.size() + most_rooms - 1) / most_rooms;
  std::vector<rb::Section> sections;
  for (std::size_t i = 0; i < played.size(); i += stride) sections.push_back(played[i]);
  return sections;
}

SongTime bar_at(const std::vector<SongTime>& beats, SongTime time) {
  const auto beat = std::ranges::lower_bound(beats, time);
  const SongTime bar = beats.end() - beat > 4 ? beat[4] - beat[0] : bar_without_beats;
  return std::clamp(bar, shortest_spell, longest_bar);
}

// The mark passes on after a bar. It waits for the end of a burst, but for no more than another bar.
void cast_spells(const Outline& outline, Level& level) {
  const std::vector<Target>& targets = outline.chart.targets;
  SongTime bar{};
  for (int target = 0; target < std::ssize(targets); ++target) {
    const SongTime time = targets[target].time;
    const bool follows = target > 0 && time - targets[target - 1].time < burst_gap;
    level.burst_start.push_back(follows ? level.burst_start.back() : target);
    if (target == 0 || time - targets[level.spells.back().first].time >= (follows ? 2 : 1) * bar) {
      const int lane = targets[target].lane;
      level.spells.push_back({target, target,
                              lane < 2   ? Thing::drummer
                              : lane > 2 ? Thing::knell
                                         : Thing::bugler});
      bar = bar_at(outline.beats, time);
    }
    level.spells.back().last = target;
    level.spell_of.push_back(static_cast<int>(level.spells.size()) - 1);
  }
}

}  // namespace

Level song_level(const Outline& outline) {
  const std::vector<rb::Section> sections = played_sections(outline);
  const int count = static_cast<int>(sections.size());
  const int key_room = count * 2 / 3;
  int columns = 2;
  while (columns * columns <= count) ++columns;
  Builder builder{
      {.width = columns * pitch, .height = (count / columns + 1) * pitch}, columns, {outline.seed}};
  builder.map.cells.assign(builder.map.width * builder.map.height * layer_count, 1);

  // A kind of section always has the same style and plan, and no two of the first 25 kinds share both.
  const int first_style = builder.random.below(style_count), first_plan = builder.random.below(style_count);
  const auto style_of = [&](int room) {
    return (sections[room].kind % style_count + first_style) % style_count;
  };
  for (int room = 0; room < count; ++room) {
    const int plan = (style_of(room) + sections[room].kind / style_count + first_plan) % style_count;
    std::optional<Thing> treasure;
    if (room % 2 == 1) treasure = room % 4 == 1 ? Thing::horn : Thing::organ;
    builder.furnish(room, style_of(room), quarters[plan], room == key_room ? Thing::key : treasure);
  }
  builder.furnish(count, first_style, quarters[exit_quarter], {});
  for (int room = 0; room < count; ++room) builder.join(room, style_of(room), room + 1 == count ? 1 : 0);
  builder.add(Thing::start, reach - 3, reach);
  builder.add(Thing::exit, builder.centre(count).x, builder.centre(count).y);

  Level level = lay_out(builder.map);
  level.key_room = key_room;
  for (int room = 0; room < count; ++room) {
    const MapObject centre = builder.centre(room);
    level.rooms.push_back({sections[room].start, (centre.y + 1) * level.width + centre.x + 1,
                           std::clamp(sections[room].energy, 0, 100)});
    level.doors[room].opens =
        room + 1 < count ? sections[room + 1].start - door_lead : outline.end() - exit_time;
  }
  cast_spells(outline, level);
  return level;
}

}  // namespace game::raid
