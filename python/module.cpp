// The compiled half of the Python package. fourfold/__init__.py gives it its shape.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "api/position_list.hpp"
#include "fourfold/book.hpp"
#include "fourfold/error.hpp"
#include "fourfold/fourfold.h"
#include "fourfold/solver.hpp"

namespace py = pybind11;

namespace fourfold::v1 {
namespace {

using Dimensions = std::pair<int, int>;
using WithoutGil = py::call_guard<py::gil_scoped_release>;

Size size_of(Dimensions size) { return {size.first, size.second}; }

/// Text that is not valid Unicode raises a ValueError, like any other bad position.
Position parsed(py::handle text, Size size, bool zero_based) {
  Py_ssize_t length = 0;
  const char* bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &length);
  if (bytes == nullptr) throw py::error_already_set();
  return Position::parse({bytes, static_cast<std::size_t>(length)}, size, zero_based);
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

std::vector<int> solve_items(Solver& solver, const py::list& items, bool zero_based, bool weak,
                             const py::object& progress) {
  const Size size = solver.size();
  const std::vector<Position> positions = positions_from(items.size(), [&](std::size_t index) {
    const py::object item = items[index];
    if (py::isinstance<py::str>(item)) return parsed(item, size, zero_based);
    if (!py::isinstance<Position>(item)) throw InputError("it is neither a string nor a Board");
    return item.cast<Position>();
  });
  const py::gil_scoped_release released;
  return solver.solve_many(positions, {weak, observer_for(progress)});
}

std::vector<int> solve_cells(Solver& solver, std::string_view bytes, bool weak,
                             const py::object& progress) {
  const py::gil_scoped_release released;
  const Size size = solver.size();
  const auto cells = static_cast<std::size_t>(size.width) * size.height;
  const std::vector<Position> positions =
      positions_from(bytes.size() / cells, [&](std::size_t index) {
        return Position::from_cells(cells_in(bytes.substr(index * cells, cells)), size);
      });
  return solver.solve_many(positions, {weak, observer_for(progress)});
}

void translate(
    std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param): pybind11's.
  try {
    std::rethrow_exception(thrown);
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
        return parsed(text, size_of(size), zero_based);
      }))
      .def_static("from_cells",
                  [](std::string_view bytes, Dimensions size) {
                    return Position::from_cells(cells_in(bytes), size_of(size));
                  })
      .def("size",
           [](const Position& self) {
             return Dimensions{self.size().width, self.size().height};
           })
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
      .def("equals", &Position::operator==);
  module.def(
      "random_positions",
      [](std::size_t count, int fewest, int most, std::uint64_t seed, Dimensions size) {
        return random_positions(count, fewest, most, seed, size_of(size), observer_for());
      },
      WithoutGil());
  module.def(
      "all_positions",
      [](int ply, Dimensions size, bool up_to_mirror) {
        return all_positions(ply, size_of(size), up_to_mirror, observer_for());
      },
      WithoutGil());
}

template <auto kMethod>
auto ask(Solver& solver, const Position& position, bool weak) {
  return (solver.*kMethod)(position, {weak, observer_for()});
}

void define_solver(py::module_& module) {
  py::class_<Solver>(module, "Solver")
      .def(py::init([](Dimensions size, int threads, std::size_t memory,
                       const std::optional<std::string>& book, bool use_shipped_book) {
        return Solver({size_of(size), threads, memory,
                       book ? std::optional(Book(*book)) : std::nullopt, use_shipped_book});
      }))
      .def("solve", ask<&Solver::solve>, WithoutGil())
      .def("analyze", ask<&Solver::analyze>, WithoutGil())
      .def("best_move", ask<&Solver::best_move>, WithoutGil())
      .def(
          "plies_left",
          [](Solver& self, const Position& position) {
            return self.plies_left(position, observer_for());
          },
          WithoutGil())
      .def("solve_items", solve_items)
      .def("solve_cells", solve_cells);
}

}  // namespace
}  // namespace fourfold::v1

PYBIND11_MODULE(_core, module) {
  py::register_local_exception_translator(fourfold::v1::translate);
  module.attr("version") = fourfold_version();
  fourfold::v1::define_position(module);
  fourfold::v1::define_solver(module);
}
