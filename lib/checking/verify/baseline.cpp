#include "checking/verify/baseline.hpp"

#include "files/formats/json.hpp"
#include "plumbing/base/format.hpp"
#include "plumbing/base/text.hpp"

namespace fourfold::core {

Baseline::Baseline(const std::string& path, const Heartbeat& heartbeat) {
  File file = File::open_to_read(path);
  LineSource lines(text_of(bytes_of(file), file.name()));
  for (std::string line; lines.await(line, heartbeat);) {
    try {
      if (!trim(line).empty()) read_row(line);
    } catch (const InputError&) {
      throw InputError(fmt::format("{}:{}: {} is not a row of a report in JSON Lines", file.name(),
                                   lines.line_number(), quote(line)),
                       kNotAReport);
    }
  }
  if (earlier_.empty()) throw InputError(file.name() + ": no position is checked in it");
}

void Baseline::read_row(const std::string& line) {
  const Cell row = parse_json(line);
  const auto text = [&](std::string_view key) {
    return row.find(key) != nullptr ? row.find(key)->text : "";
  };
  if (text("type").empty() || (text("type") == "position" && text("result").empty()))
    throw InputError("it is no report");
  const bool failed = text("result") == "failed";
  if (text("type") != "position" || (!failed && text("result") != "passed")) return;
  const std::string position = text("position");
  for (const std::string& name : {position, with_engine(position, text("engine"))}) {
    Earlier& earlier = earlier_[name];
    earlier.failed = earlier.failed || failed;
    if (const Cell* seconds = row.find("seconds")) earlier.seconds = seconds->number;
  }
}

void Baseline::add(const Verdict& verdict) {
  const bool fails = verdict.result == Verdict::Result::kFailed;
  if (!fails && verdict.result != Verdict::Result::kPassed) return;
  const std::string name = with_engine(verdict.position, verdict.engine);
  auto found = earlier_.find(name);
  if (found == earlier_.end()) found = earlier_.find(verdict.position);
  const Earlier earlier = found != earlier_.end() ? found->second : Earlier{};

  if (fails && earlier.failed) ++comparison_.still_failing;
  if (fails && !earlier.failed) comparison_.newly_failing.push_back(name);
  if (!fails && earlier.failed) comparison_.fixed.push_back(name);
  if (verdict.seconds && earlier.seconds) {
    ++comparison_.timed;
    comparison_.seconds += *verdict.seconds;
    comparison_.seconds_before += *earlier.seconds;
  }
}

}  // namespace fourfold::core
