// The Python face of the letter model. src/reprieve/_model.pyi describes it.

#include "common.hpp"
#include "model/model.hpp"
#include "model/speller.hpp"

using namespace reprieve;
using namespace reprieve::model;

namespace {

std::u32string from_python(const nb::str& text) {
  std::u32string letters(PyUnicode_GetLength(text.ptr()), 0);
  for (std::size_t at = 0; at < letters.size(); ++at)
    letters[at] = PyUnicode_ReadChar(text.ptr(), Py_ssize_t(at));
  return letters;
}

nb::object to_python(const std::u32string& letters) {
  PyObject* const text =
      PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, letters.data(), Py_ssize_t(letters.size()));
  if (!text) throw nb::python_error();
  return nb::steal(text);
}

Model count(const nb::bytes& text) {
  const std::string_view words(text.c_str(), text.size());
  GilRelease gil;
  return Model(words, [&] { gil.poll(); });
}

nb::tuple taught(const Model& untaught, double planned, double left, const nb::object& progress) {
  Model model = untaught;
  bool complete;
  {
    GilRelease gil;
    complete = model.teach({planned, left}, [&](double done) { gil.poll(progress, done); });
  }
  return nb::make_tuple(std::move(model), complete);
}

nb::object with_weights(Model model, const nb::bytes& weights) {
  return model.adopt({weights.c_str(), weights.size()}) ? nb::cast(std::move(model)) : nb::none();
}

nb::tuple outlook(const Model& model, const nb::str& board, const nb::str& absent) {
  const std::u32string shown = from_python(board), excluded = from_python(absent);
  Outlook found;
  {
    const GilRelease gil;
    found = model.outlook(shown, excluded);
  }
  nb::list likeliest;
  for (const std::u32string& word : found.likeliest) likeliest.append(to_python(word));
  return nb::make_tuple(found.chances, likeliest);
}

Speller learn(const nb::bytes& text, int letters, int order) {
  std::vector<Letter> numbers = numbers_of(text);
  const GilRelease gil;
  return Speller(std::move(numbers), letters, order);
}

nb::tuple spell(const Speller& speller, const nb::bytes& board, const nb::bytes& allowed,
                std::size_t width) {
  const Spellings found = speller.spell(numbers_of(board), numbers_of(allowed), width);
  return nb::make_tuple(bytes_of(found.letters), bytes_of(found.chances), bytes_of(found.masses));
}

}  // namespace

NB_MODULE(_model, module) {
  nb::set_leak_warnings(false);  // A traceback that outlives an interrupt is no leak of ours.
  module.def("count", &count, "text"_a);

  nb::class_<Model>(module, "Model")
      .def("alphabet", [](const Model& model) { return to_python(model.corpus().alphabet()); })
      .def("digest", [](const Model& model) { return model.corpus().digest(); })
      .def("weights", [](const Model& model) { return bytes_of(model.weights()); })
      .def("with_weights", &with_weights, "weights"_a)
      .def("taught", &taught, "planned"_a, "left"_a, "progress"_a.none())
      .def("outlook", &outlook, "board"_a, "absent"_a);

  nb::class_<Speller>(module, "Speller")
      .def_static("learn", &learn, "text"_a, "letters"_a, "order"_a)
      .def("spell", &spell, "board"_a, "allowed"_a, "width"_a);
}
