#include "rasterbeat/core/fixed.hpp"

#include <array>

namespace rb {
namespace {

// CORDIC turns a vector by ever smaller angles whose tangents are powers of two, so that a turn is two
// shifts and two additions. It works with 30 fraction bits, which keeps its own rounding out of the result.
constexpr int fine_bits = 30;
constexpr int spare_bits = fine_bits - Fixed::fraction_bits;
constexpr int rounds = 20;
constexpr std::int64_t half_turn = 3'373'259'426;
constexpr std::int64_t inverse_gain = 652'032'874;  // Undoes the growth of the vector over all rounds.

// atan(2^-round). From the tenth on, that is 2^-round itself.
constexpr std::array<std::int64_t, rounds> turns = [] {
  std::array<std::int64_t, rounds> table{843'314'857, 497'837'829, 263'043'837, 133'525'159, 67'021'687,
                                         33'543'516,  16'775'851,  8'388'437,   4'194'283,   2'097'149};
  for (int round = 10; round < rounds; ++round) table[round] = std::int64_t{1} << (fine_bits - round);
  return table;
}();

struct Rotor {
  std::int64_t x, y, angle_left;

  // The sign is a multiplier, since a branch on it could never be predicted.
  void turn(int round, bool forward) {
    const std::int64_t sign = 2 * static_cast<std::int64_t>(forward) - 1;
    *this = {x - sign * (y >> round), y + sign * (x >> round), angle_left - sign * turns[round]};
  }
};

Fixed rounded(std::int64_t value, int bits) {
  return Fixed::from_raw((value + (std::int64_t{1} << (bits - 1))) >> bits);
}

}  // namespace

FixedVec direction(Fixed angle) {
  // The rounds reach a quarter turn each way. Each half turn taken off to get there reverses the vector.
  Rotor rotor{inverse_gain, 0, (angle.raw() << spare_bits) % (2 * half_turn)};
  for (; rotor.angle_left > half_turn / 2; rotor.angle_left -= half_turn) rotor.x = -rotor.x;
  for (; rotor.angle_left < -half_turn / 2; rotor.angle_left += half_turn) rotor.x = -rotor.x;
  for (int round = 0; round < rounds; ++round) rotor.turn(round, rotor.angle_left >= 0);
  return {rounded(rotor.x, spare_bits), rounded(rotor.y, spare_bits)};
}

Polar polar(FixedVec vector) {
  if (vector == FixedVec{}) return {};
  constexpr int headroom = 28;  // Even a vector one step long keeps its angle through the shifts.
  Rotor rotor{vector.x.raw() << headroom, vector.y.raw() << headroom, 0};
  if (rotor.x < 0) rotor = {-rotor.x, -rotor.y, rotor.y >= 0 ? half_turn : -half_turn};
  for (int round = 0; round < rounds; ++round) rotor.turn(round, rotor.y < 0);

  // In two halves, since the whole product has more than 64 bits.
  const std::int64_t whole = rotor.x >> headroom, fraction = rotor.x - (whole << headroom);
  const std::int64_t length = whole * inverse_gain + (fraction * inverse_gain >> headroom);
  return {rounded(length, fine_bits), std::clamp(rounded(rotor.angle_left, spare_bits), -fixed_pi, fixed_pi)};
}

}  // namespace rb
