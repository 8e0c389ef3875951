// The checker of certificates, as a module. src/reprieve/_checker.pyi describes it.
#include <cstring>

#define CERTIFICATE_NO_MAIN
#include "checker/check_certificate.cpp"
#include "common.hpp"

using namespace certificate;
using reprieve::bytes_of;

namespace {

std::vector<Number> check_file(const nb::object& read, const nb::object& list_for,
                               Number milliseconds, Number memory) {
  reprieve::GilRelease gil;
  const auto source = [&](char* buffer, std::size_t size) {
    gil.with_python([&] {
      const auto piece = nb::cast<nb::bytes>(read(size));
      size = std::min(size, piece.size());
      std::memcpy(buffer, piece.data(), size);
    });
    return size;
  };
  const auto poll = [&] { gil.poll(); };
  WordList words;
  const auto words_for = [&](const Statement& one) -> const WordList& {
    std::string text;
    gil.with_python([&] {
      const auto list =
          nb::cast<nb::bytes>(list_for(bytes_of(one.objective), one.lives, bytes_of(one.board),
                                       bytes_of(one.missed), bytes_of(one.first)));
      text.assign(list.c_str(), list.size());
    });
    std::size_t next = 0;
    return words = read_words(Input([&](char* buffer, std::size_t size) {
             size = text.copy(buffer, size, next);
             return next += size, size;
           }));
  };
  std::vector<Number> bounds;
  for (const Statement& one : check(Input(source), words_for, {milliseconds, memory, poll}))
    bounds.push_back(one.bound);
  return bounds;
}

}  // namespace

NB_MODULE(_checker, module) {
  nb::exception<Refusal>(module, "RefusalError");
  nb::exception<Unreadable>(module, "UnreadableError");
  module.def("check", &check_file, "read"_a, "words_for"_a, "milliseconds"_a, "memory"_a);
}
