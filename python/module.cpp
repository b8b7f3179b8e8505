// The compiled half of the Python package. The Python files give it its shape.

#include <pybind11/functional.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "fourfold/fourfold.h"
#include "fourfold/fourfold.hpp"
#include "interfaces/api/position_list.hpp"

namespace py = pybind11;

namespace fourfold::v1 {
namespace {

using Dimensions = std::pair<int, int>;
using WithoutGil = py::call_guard<py::gil_scoped_release>;

/// Many positions, which stay on this side.
struct Positions {
  std::vector<Position> all;
};

Size size_of(Dimensions size) { return {size.first, size.second}; }
Dimensions dimensions_of(Size size) { return {size.width, size.height}; }

/// Text that is not valid Unicode raises a ValueError, like any other bad position.
std::string_view text_in(py::handle text) {
  Py_ssize_t length = 0;
  const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &length);
  if (bytes == nullptr) throw py::error_already_set();
  return {bytes, static_cast<std::size_t>(length)};
}

/// Lets Ctrl-C through, and tells `progress` unless that is None. It must outlast the observer.
Observer observer_for(py::handle progress = Py_None) {
  return [progress](const Progress& now) {
    const py::gil_scoped_acquire gil;
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    if (!progress.is_none()) progress(now.done, now.total);
    return true;
  };
}

std::span<const std::int8_t> cells_in(std::string_view bytes) {
  return {reinterpret_cast<const std::int8_t*>(bytes.data()), bytes.size()};
}

py::bytearray bytes_of(const std::vector<std::int8_t>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size()};
}

/// For a call whose result needs the GIL to be converted.
auto without_gil(const auto& work) {
  const py::gil_scoped_release released;
  return work();
}

void translate(std::exception_ptr thrown) {
  try {
    std::rethrow_exception(std::move(thrown));
  } catch (const InputError& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  } catch (const FileError& error) {
    PyErr_SetString(PyExc_OSError, error.what());
  } catch (const MemoryError& error) {
    PyErr_SetString(PyExc_MemoryError, error.what());
  }
}

void define_position(py::module_& module) {
  py::class_<Position>(module, "Position")
      .def(py::init([](const py::str& text, Dimensions size, bool zero_based) {
        return Position::parse(text_in(text), size_of(size), zero_based);
      }))
      .def_static("from_cells",
                  [](std::string_view bytes, Dimensions size) {
                    return Position::from_cells(cells_in(bytes), size_of(size));
                  })
      .def("size", [](const Position& self) { return dimensions_of(self.size()); })
      .def("stones", &Position::stones)
      .def("is_over", &Position::is_over)
      .def("winner", &Position::winner)
      .def("legal_moves", &Position::legal_moves)
      .def("after", &Position::after)
      .def("mirrored", &Position::mirrored)
      .def("cells", &Position::cells)
      .def("to_string", &Position::to_string)
      .def("draw", &Position::draw)
      .def("hash", &Position::hash)
      .def("equals", &Position::operator==)
      .def("key", &Position::key)
      .def("huffman_key", &Position::huffman_key)
      .def("heights", &Position::heights)
      .def("winning_moves", &Position::winning_moves)
      .def("non_losing_moves", &Position::non_losing_moves)
      .def("ordered_moves", &Position::ordered_moves)
      .def("threats", &Position::threats)
      .def("rollout", &Position::rollout)
      .def("plies_left", &Position::plies_left);
  module.def("parse_moves", [](const std::string& text, Dimensions size, bool zero_based) {
    return parse_moves(text, size_of(size), zero_based);
  });
  module.def(
      "random_positions",
      [](std::size_t count, int fewest, int most, std::uint64_t seed, Dimensions size) {
        return random_positions(count, fewest, most, seed, size_of(size), observer_for());
      },
      WithoutGil());
  module.def(
      "positions_after",
      [](const Position& root, int ply, bool up_to_mirror) {
        return positions_after(root, ply, up_to_mirror, observer_for());
      },
      WithoutGil());
}

template <auto kMethod>
py::list each_of(const Positions& positions) {
  py::list values;
  for (const Position& position : positions.all) values.append((position.*kMethod)());
  return values;
}

void define_positions(py::module_& module) {
  py::class_<Positions>(module, "Positions")
      .def(py::init([](const py::list& items, Dimensions size, bool zero_based) {
        std::vector<std::string_view> texts(items.size());
        for_each_named(items.size(), [&](std::size_t index) {
          const py::object item = items[index];
          if (py::isinstance<py::str>(item)) {
            texts[index] = text_in(item);
          } else if (!py::isinstance<Position>(item)) {
            throw InputError("it is neither a string nor a Board");
          }
        });
        Positions positions{parse_positions(texts, size_of(size), zero_based)};
        for (std::size_t index = 0; index < items.size(); ++index) {
          if (texts[index].data() == nullptr) positions.all[index] = items[index].cast<Position>();
        }
        return positions;
      }))
      .def_static(
          "from_array",
          [](std::string_view bytes, std::string_view layout, Dimensions size) {
            return Positions{from_array(cells_in(bytes), layout, size_of(size))};
          },
          WithoutGil())
      .def("to_array",
           [](const Positions& self, std::string_view layout, Dimensions size) {
             return bytes_of(to_array(self.all, layout, size_of(size)));
           })
      .def("split", [](const Positions& self,
                       std::string_view split) { return split_positions(self.all, split); })
      .def("keys", each_of<&Position::key>)
      .def("stones", each_of<&Position::stones>)
      .def("strings", each_of<&Position::to_string>)
      .def("at", [](const Positions& self, std::size_t index) { return self.all.at(index); })
      .def("__len__", [](const Positions& self) { return self.all.size(); });
  module.def("array_form", [](std::string_view layout, Dimensions size) {
    const ArrayForm form = array_form(layout, size_of(size));
    return std::pair(form.shape, form.has_letters);
  });
}

void define_book(py::module_& module) {
  py::class_<Book>(module, "Book")
      .def(py::init<const std::string&>())
      .def_static("shipped", [](Dimensions size) { return Book::shipped(size_of(size)); })
      .def("size", [](const Book& self) { return dimensions_of(self.size()); })
      .def("ply", &Book::ply)
      .def("is_weak", &Book::is_weak)
      .def("score", &Book::score)
      .def("entries", [](const Book& self, int ply) {
        BookEntries entries = without_gil([&] { return self.entries(ply, observer_for()); });
        return py::make_tuple(Positions{std::move(entries.positions)}, bytes_of(entries.scores));
      });
  module.def(
      "generate_book",
      [](const std::string& path, int ply, const Position& root, bool weak, int threads,
         std::size_t memory, py::handle progress) {
        generate_book({path, ply, root, weak, threads, memory}, observer_for(progress));
      },
      WithoutGil());
}

template <auto kMethod>
auto ask(Solver& solver, const Position& position, bool weak) {
  return (solver.*kMethod)(position, {weak, observer_for()});
}

py::tuple tuple_of(const Marks& marks) {
  const auto rate = [](const Rate& of) {
    return py::make_tuple(of.count, of.share, of.low, of.high);
  };
  return py::make_tuple(marks.moves, rate(marks.best), rate(marks.kept), rate(marks.blunders));
}

py::tuple grade(Solver& solver, const Agent& agent, const Positions& positions, bool weak,
                py::handle progress) {
  const Grading grading = without_gil([&] {
    return solver.grade(agent, positions.all, {weak, observer_for(progress)});
  });
  py::dict by_ply;  // NOLINT(misc-const-correctness): it is changed through a handle.
  for (const auto& [ply, marks] : grading.by_ply) by_ply[py::int_(ply)] = tuple_of(marks);
  return py::make_tuple(tuple_of(grading.total), by_ply, grading.worst, grading.text);
}

py::list review(Solver& solver, const std::vector<int>& columns, double seconds,
                std::uint64_t nodes) {
  py::list moves;
  for (const MoveReview& move : without_gil([&] {
         return solver.review(columns, {seconds, nodes}, observer_for());
       })) {
    moves.append(py::make_tuple(move.column, move.score, move.best_column, move.best_score,
                                move.mistake, move.is_blunder));
  }
  return moves;
}

void define_solver(py::module_& module) {
  py::class_<Solver>(module, "Solver")
      .def(py::init([](Dimensions size, int threads, std::size_t memory,
                       const std::optional<Book>& book, bool use_shipped_book) {
        return Solver({size_of(size), threads, memory, book, use_shipped_book});
      }))
      .def("solve", ask<&Solver::solve>, WithoutGil())
      .def("analyze", ask<&Solver::analyze>, WithoutGil())
      .def("best_move", ask<&Solver::best_move>, WithoutGil())
      .def(
          "plies_left",
          [](Solver& self, const Position& at) { return self.plies_left(at, observer_for()); },
          WithoutGil())
      .def(
          "best_line",
          [](Solver& self, const Position& at) { return self.best_line(at, observer_for()); },
          WithoutGil())
      .def(
          "score_move",
          [](Solver& self, const Position& at, int column, bool weak) {
            return self.score_move(at, column, {weak, observer_for()});
          },
          WithoutGil())
      .def(
          "search",
          [](Solver& self, const Position& at, bool weak, double seconds, std::uint64_t nodes,
             std::optional<int> depth, bool bisects, std::optional<int> first_guess) {
            const Proven found = self.search(
                at, {weak, {seconds, nodes}, depth, bisects, first_guess}, observer_for());
            return std::tuple(found.lower, found.upper, found.estimate, found.nodes, found.seconds);
          },
          WithoutGil())
      .def(
          "choose_move",
          [](Solver& self, const Position& at, int level, std::uint64_t seed, double seconds,
             std::uint64_t nodes) {
            const auto move = self.choose_move(at, {level, seed, {seconds, nodes}}, observer_for());
            return std::pair(move.column, move.basis);
          },
          WithoutGil())
      .def(
          "choose_moves",
          [](Solver& self, const Positions& positions, int level, std::uint64_t seed,
             double seconds, std::uint64_t nodes, py::handle progress) {
            return self.choose_moves(positions.all, {level, seed, {seconds, nodes}},
                                     observer_for(progress));
          },
          WithoutGil())
      .def(
          "solve_many",
          [](Solver& self, const Positions& positions, bool weak, py::handle progress) {
            return self.solve_many(positions.all, {weak, observer_for(progress)});
          },
          WithoutGil())
      .def("analyze_many",
           [](Solver& self, const Positions& positions, bool weak, py::handle progress) {
             return bytes_of(without_gil([&] {
               return self.analyze_many(positions.all, {weak, observer_for(progress)});
             }));
           })
      .def(
          "sample",
          [](Solver& self, std::uint64_t count, std::optional<Dimensions> plies, std::uint64_t seed,
             std::optional<int> level, bool with_wins_in_one, bool unforced,
             const std::string& balance, const std::string& split, const std::string& part,
             py::handle progress) {
            return self.sample(
                {count, plies, seed, level, with_wins_in_one, unforced, balance, split, part},
                observer_for(progress));
          },
          WithoutGil())
      .def("review", review)
      .def("grade", grade)
      .def("nodes", &Solver::nodes, WithoutGil())
      .def("clear", &Solver::clear, WithoutGil());
}

}  // namespace
}  // namespace fourfold::v1

PYBIND11_MODULE(_core, module) {
  py::register_local_exception_translator(fourfold::v1::translate);
  module.attr("version") = fourfold_version();
  fourfold::v1::define_position(module);
  fourfold::v1::define_positions(module);
  fourfold::v1::define_book(module);
  fourfold::v1::define_solver(module);
}
