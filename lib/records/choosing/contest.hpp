#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "records/layout.hpp"

namespace fourfold::core {

// The weight of what speaks against a reading.

/// A row that one typing error would explain.
constexpr int kSlip = 4;
/// A board that no game reaches, which may still have been composed.
constexpr int kHint = 3;

/// The readings of one part of a layout, and what the rows so far say against each.
class Contest {
 public:
  enum class Needs {
    kNothing,   ///< A common convention, which stands unless another reading fits better.
    kEvidence,  ///< More of it than chance or one slip would give.
    kAsking,    ///< It is never chosen, but it can cast doubt.
  };

  struct Reading {
    Layout layout;  ///< Only that part counts.
    Needs needs = Needs::kEvidence;
    std::int64_t against = 0;
    /// For colours: 1 or 2 if that side has the extra stone in every odd position, or 0.
    int side_ahead = 0;
    std::uint64_t results = 0;          ///< A digest, to tell whether two readings agree.
    std::uint64_t earlier_results = 0;  ///< The same without the last row.
  };

  struct Finding {
    int against = 0;
    std::uint64_t result = 0;
  };

  /// The first is the most usual.
  std::vector<Reading> readings;

  /// `judge` gives a reading's Finding about one row. True if they were not all the same.
  template <class Judge>
  bool weigh(const Judge& judge) {
    bool differ = false;
    Finding first;
    for (Reading& reading : readings) {
      const Finding finding = judge(reading);
      if (&reading == readings.data()) first = finding;
      differ = differ || finding.against != first.against || finding.result != first.result;
      reading.against += finding.against;
      reading.earlier_results = reading.results;
      reading.results = reading.results * 0x9e3779b97f4a7c15 + finding.result + 1;
    }
    rows_ += differ ? 1 : 0;
    return differ;
  }

  /// The best of those that can be chosen.
  [[nodiscard]] const Reading& leader() const;
  /// One that gives other results than the leader and is not ruled out; null if the leader stands.
  [[nodiscard]] const Reading* rival() const;
  /// Whether one that gives other results may yet overtake the leader.
  [[nodiscard]] bool is_open() const;
  void drop_hopeless();

 private:
  std::int64_t rows_ = 0;
};

}  // namespace fourfold::core
