#pragma once

// The JSON of the replies, which openapi.json describes. Columns count from 1.

#include <string>

#include "files/records/record.hpp"
#include "game/play/choose_move.hpp"
#include "interfaces/server/analysis.hpp"
#include "interfaces/server/service.hpp"
#include "solving/review.hpp"

namespace fourfold::core {

/// All the scores must be exact.
std::string pons_json(std::string_view text, const Answer& answer);
std::string position_json(const Record& record, const std::string& account);
std::string analysis_json(const Position& position, const Analysis& analysis);
std::string choice_json(const Choice& choice);
std::string review_json(Board board, const Review& review);
std::string info_json(const Service& service);

}  // namespace fourfold::core
