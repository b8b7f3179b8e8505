#pragma once

// How the library's types cross to Python, so that its functions can be bound as they are.

#include <pybind11/functional.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "fourfold/fourfold.hpp"

// Many positions stay on this side.
PYBIND11_MAKE_OPAQUE(std::vector<fourfold::Position>)

namespace pybind11::detail {

using namespace fourfold::v1;

/// A struct is the tuple of these members.
template <class Struct, auto... kMembers>
struct AsTuple {
  PYBIND11_TYPE_CASTER(Struct, const_name("tuple"));

  bool load(handle source, bool /*convert*/) {
    using Tuple = decltype(std::make_tuple(value.*kMembers...));
    make_caster<Tuple> members;
    if (!members.load(source, true)) return false;
    std::tie(value.*kMembers...) = cast_op<Tuple>(std::move(members));
    return true;
  }
  static handle cast(const Struct& source, return_value_policy /*policy*/, handle /*parent*/) {
    return make_tuple<return_value_policy::copy>(source.*kMembers...).release();
  }
};

#define FOURFOLD_AS_TUPLE(Struct, ...) \
  template <std::same_as<Struct> S>    \
  struct type_caster<S> : AsTuple<S, __VA_ARGS__> {}

/// It lets Ctrl-C through, and tells a callable of the progress unless that is None.
template <>
struct type_caster<Observer> {
  PYBIND11_TYPE_CASTER(Observer, const_name("Callable"));

  bool load(handle progress, bool /*convert*/) {
    value = [progress](const Progress& now) {
      const gil_scoped_acquire gil;
      if (PyErr_CheckSignals() != 0) throw error_already_set();
      if (!progress.is_none()) progress(now.done, now.total);
      return true;
    };
    return true;
  }
};

/// A span is taken from the list that holds its items.
template <class Item>
struct type_caster<std::span<const Item>> {
  PYBIND11_TYPE_CASTER(std::span<const Item>, const_name("Sequence"));

  bool load(handle source, bool convert) {
    if (!items.load(source, convert)) return false;
    value = cast_op<const std::vector<Item>&>(items);
    return true;
  }
  make_caster<std::vector<Item>> items;
};

/// Cells and scores are bytes, which NumPy takes without a copy.
template <>
struct type_caster<std::span<const std::int8_t>> {
  PYBIND11_TYPE_CASTER(std::span<const std::int8_t>, const_name("bytes"));

  bool load(handle source, bool /*convert*/) {
    const auto bytes = source.cast<std::string_view>();
    value = {reinterpret_cast<const std::int8_t*>(bytes.data()), bytes.size()};
    return true;
  }
};
template <>
struct type_caster<std::vector<std::int8_t>> {
  PYBIND11_TYPE_CASTER(std::vector<std::int8_t>, const_name("bytearray"));

  static handle cast(const auto& values, return_value_policy /*policy*/, handle /*parent*/) {
    return bytearray(reinterpret_cast<const char*>(values.data()), values.size()).release();
  }
};

FOURFOLD_AS_TUPLE(Size, &S::width, &S::height, &S::connect);
FOURFOLD_AS_TUPLE(ArrayForm, &S::shape, &S::has_letters);
FOURFOLD_AS_TUPLE(BookEntries, &S::positions, &S::scores);
FOURFOLD_AS_TUPLE(BookRequest, &S::path, &S::ply, &S::root, &S::weak, &S::threads, &S::memory);
FOURFOLD_AS_TUPLE(SolverOptions, &S::size, &S::threads, &S::memory, &S::book, &S::use_shipped_book);
FOURFOLD_AS_TUPLE(Query, &S::weak, &S::observer);
FOURFOLD_AS_TUPLE(Limits, &S::seconds, &S::nodes);
FOURFOLD_AS_TUPLE(SearchRequest, &S::weak, &S::limits, &S::max_depth, &S::bisects, &S::first_guess);
FOURFOLD_AS_TUPLE(Proven, &S::lower, &S::upper, &S::estimate, &S::nodes, &S::seconds);
FOURFOLD_AS_TUPLE(Strength, &S::level, &S::seed, &S::limits, &S::weak);
FOURFOLD_AS_TUPLE(ChosenMove, &S::column, &S::basis);
FOURFOLD_AS_TUPLE(MoveReview, &S::column, &S::score, &S::best_column, &S::best_score, &S::mistake,
                  &S::is_blunder);
FOURFOLD_AS_TUPLE(Rate, &S::count, &S::share, &S::low, &S::high);
FOURFOLD_AS_TUPLE(Marks, &S::moves, &S::best, &S::kept, &S::blunders);
FOURFOLD_AS_TUPLE(Grading, &S::total, &S::by_ply, &S::worst, &S::text);
FOURFOLD_AS_TUPLE(SampleRequest, &S::count, &S::plies, &S::seed, &S::level, &S::with_wins_in_one,
                  &S::unforced, &S::balance, &S::split, &S::part);

}  // namespace pybind11::detail
