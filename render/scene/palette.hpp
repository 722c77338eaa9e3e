// The hues are those of Okabe and Ito, which stay apart under colour blindness. Where two things
// must be told apart, their shapes differ too.
#pragma once

#include "render/scene/canvas.hpp"

namespace fuseloop::palette {

inline constexpr Ink kWhite{255, 255, 255};
inline constexpr Ink kGround{251, 250, 247};
inline constexpr Ink kRule{222, 225, 230};
inline constexpr Ink kSolid{176, 182, 191};
inline constexpr Ink kMuted{98, 107, 120};
inline constexpr Ink kText{32, 38, 48};

inline constexpr Ink kBlue{0, 114, 178};
inline constexpr Ink kOrange{230, 159, 0};
inline constexpr Ink kGreen{0, 158, 115};
inline constexpr Ink kPurple{204, 121, 167};
inline constexpr Ink kSky{86, 180, 233};
inline constexpr Ink kRed{213, 94, 0};
inline constexpr Ink kYellow{240, 228, 66};
inline constexpr std::array kSeries{kBlue, kOrange, kGreen, kPurple, kSky, kRed, kText};

inline constexpr Font kSmall{kMuted, 11};
inline constexpr Font kBody{kText, 12};
inline constexpr Font kHeading{kText, 13, Align::left, true};

/// From dark at 0 to light at 1, rising evenly enough to survive a grey print.
inline Ink heat(double share) {
  constexpr std::array<Ink, 5> kStops{
      {{24, 38, 74}, {34, 94, 146}, {72, 158, 170}, {168, 212, 190}, {250, 247, 222}}};
  const double place = (share > 0 ? std::min(share, 1.0) : 0) * (kStops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(place), kStops.size() - 2);
  const auto mix = [&](std::uint8_t Ink::* channel) {
    return static_cast<std::uint8_t>(std::lerp(kStops[below].*channel, kStops[below + 1].*channel,
                                               place - static_cast<double>(below)));
  };
  return {mix(&Ink::red), mix(&Ink::green), mix(&Ink::blue)};
}

}  // namespace fuseloop::palette
