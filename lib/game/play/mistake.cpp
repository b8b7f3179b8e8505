#include "game/play/mistake.hpp"

#include <array>

namespace fourfold::core {
namespace {

struct MistakeWords {
  std::string_view name;
  std::string_view description;
};

constexpr std::array<MistakeWords, 6> kMistakeWords{{
    {"none", "is best"},
    {"slower_win", "wins more slowly"},
    {"sooner_loss", "loses sooner"},
    {"win_to_draw", "turns a win into a draw"},
    {"draw_to_loss", "turns a draw into a loss"},
    {"win_to_loss", "turns a win into a loss"},
}};

}  // namespace

std::string_view name_of(Mistake mistake) {
  return kMistakeWords.at(static_cast<std::size_t>(mistake)).name;
}

std::string_view describe(Mistake mistake) {
  return kMistakeWords.at(static_cast<std::size_t>(mistake)).description;
}

}  // namespace fourfold::core
