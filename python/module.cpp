// The compiled half of the Python package. The Python files give it its shape.

#include <pybind11/operators.h>

#include "casters.hpp"
#include "fourfold/fourfold.h"
#include "interfaces/api/position_list.hpp"

namespace py = pybind11;

namespace fourfold::v1 {
namespace {

using Positions = std::vector<Position>;
using WithoutGil = py::call_guard<py::gil_scoped_release>;

/// Text that is not valid Unicode raises a ValueError, like any other bad position.
std::string_view text_in(py::handle text) {
  Py_ssize_t length = 0;
  const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &length);
  if (bytes == nullptr) throw py::error_already_set();
  return {bytes, static_cast<std::size_t>(length)};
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
      .def(py::init([](const py::str& text, Size size, bool zero_based) {
        return Position::parse(text_in(text), size, zero_based);
      }))
      .def(py::init<const Position&>())
      .def(py::self == py::self)  // NOLINT(misc-redundant-expression): it names an operator.
      .def("__hash__", &Position::hash)
      .def_property_readonly("stones", &Position::stones)
      .def_property_readonly("is_over", &Position::is_over)
      .def("legal_moves", &Position::legal_moves)
      .def("winning_moves", &Position::winning_moves)
      .def("non_losing_moves", &Position::non_losing_moves,
           "The winning moves, and those after which the opponent cannot win at once.")
      .def("ordered_moves", &Position::ordered_moves,
           "Wins first, then safe moves with the most threats, and central ones among equals.")
      .def("heights", &Position::heights)
      .def("rollout", &Position::rollout,
           "The score if both sides always play the first of their ordered moves.")
      .def("to_string", &Position::to_string,
           "The moves of some game that leads here, which `Board` and the tools read.")
      .def_static("_from_cells", &Position::from_cells)
      .def("_game", &Position::size)
      .def("_winner", &Position::winner)
      .def("_after", &Position::after)
      .def("_mirrored", &Position::mirrored)
      .def("_cells", &Position::cells)
      .def("_draw", &Position::draw)
      .def("_key", &Position::key)
      .def("_huffman_key", &Position::huffman_key)
      .def("_threats", &Position::threats)
      .def("_plies_left", &Position::plies_left);
  module.def("parse_moves", parse_moves);
  module.def("random_positions", random_positions, WithoutGil());
  module.def("positions_after", positions_after, WithoutGil());
}

Positions positions_in(const py::list& items, Size size, bool zero_based) {
  std::vector<std::string_view> texts(items.size());
  for_each_named(items.size(), [&](std::size_t index) {
    const py::object item = items[index];
    if (py::isinstance<py::str>(item)) {
      texts[index] = text_in(item);
    } else if (!py::isinstance<Position>(item)) {
      throw InputError("it is neither a string nor a Board");
    }
  });
  Positions positions = parse_positions(texts, size, zero_based);
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (texts[index].data() == nullptr) positions[index] = items[index].cast<Position>();
  }
  return positions;
}

template <auto kMethod>
py::list each_of(const Positions& positions) {
  py::list values;
  for (const Position& position : positions) values.append((position.*kMethod)());
  return values;
}

void define_positions(py::module_& module) {
  py::class_<Positions>(module, "Positions")
      .def(py::init(&positions_in))
      .def_static("from_array", from_array, WithoutGil())
      .def("to_array", to_array)
      .def("split", split_positions)
      .def("keys", each_of<&Position::key>)
      .def("stones", each_of<&Position::stones>)
      .def("strings", each_of<&Position::to_string>)
      .def("at", [](const Positions& self, std::size_t index) { return self.at(index); })
      .def("__len__", [](const Positions& self) { return self.size(); });
  module.def("array_form", array_form);
}

void define_book(py::module_& module) {
  py::class_<Book>(module, "Book")
      .def(py::init<const std::string&>())
      .def_static("shipped", &Book::shipped)
      .def("game", &Book::size)
      .def("ply", &Book::ply)
      .def("is_weak", &Book::is_weak)
      .def("score", &Book::score)
      .def("entries", &Book::entries, WithoutGil());
  module.def("generate_book", generate_book, WithoutGil());
}

void define_solver(py::module_& module) {
  py::class_<Solver>(module, "Solver")
      .def(py::init<const SolverOptions&>())
      .def("solve", &Solver::solve, WithoutGil())
      .def("analyze", &Solver::analyze, WithoutGil())
      .def("best_move", &Solver::best_move, WithoutGil())
      .def("plies_left", &Solver::plies_left, WithoutGil())
      .def("best_line", &Solver::best_line, WithoutGil())
      .def("score_move", &Solver::score_move, WithoutGil())
      .def("search", &Solver::search, WithoutGil())
      .def("choose_move", &Solver::choose_move, WithoutGil())
      .def("choose_moves", &Solver::choose_moves, WithoutGil())
      .def("solve_many", &Solver::solve_many, WithoutGil())
      .def("analyze_many", &Solver::analyze_many, WithoutGil())
      .def("sample", &Solver::sample, WithoutGil())
      .def("review", &Solver::review, WithoutGil())
      .def("grade", &Solver::grade, WithoutGil())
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
