// The Python face of the mixer. src/reprieve/_core.pyi describes it.
#include <nanobind/stl/pair.h>

#include "common.hpp"
#include "mix/mixer.hpp"

using namespace reprieve;
using namespace reprieve::mix;

namespace {

using Guard = nb::call_guard<GilRelease>;

Request polling(GilRelease& gil, double seconds, const nb::callable& poll) {
  return {kAnyLetter, seconds, [&](std::uint64_t) { gil.with_python([&] { poll(); }); }};
}

void construct(Mixer* place, const nb::bytes& spelling, int length, int alphabet, int lives,
               int threads, std::size_t memory, Instructions instructions) {
  Problem problem{length, alphabet, numbers_of(spelling), {}, Objective::kWins, lives};
  problem.weights.resize(spelling.size() / std::max(length, 1), 1);
  const GilRelease gil;
  new (place)
      Mixer(std::move(problem), {threads, memory, kAllRules, Method::kSearch, instructions});
}

void seed(Mixer& mixer, const nb::callable& odds, const std::vector<double>& secrets) {
  mixer.seed(
      [&](const Node& node) { return nb::cast<Odds>(odds(node.words[0], node.open, node.lives)); },
      secrets);
}

void grow(Mixer& mixer, std::vector<std::int64_t> weights, int breadth, double least,
          double seconds, const nb::callable& poll) {
  GilRelease gil;
  mixer.grow(std::move(weights), breadth, least, polling(gil, seconds, poll));
}

std::vector<double> train(Mixer& mixer, int steps, double share, double seconds,
                          const nb::callable& poll) {
  GilRelease gil;
  return mixer.train(steps, share, polling(gil, seconds, poll));
}

nb::tuple matrix(const Mixer& mixer) {
  const Layout& layout = mixer.layout();
  return nb::make_tuple(layout.roots, layout.first_guess, layout.outcomes.starts,
                        layout.outcomes.items);
}

nb::list moves(const Snapshot& snapshot) {
  nb::list moves;
  for (auto next = snapshot.choices.begin(); next != snapshot.choices.end();) {
    const Snapshot::Choice head = *next;
    Odds odds;
    for (; next != snapshot.choices.end() && next->first == head.first && next->open == head.open &&
           next->lives == head.lives;
         ++next)
      odds.emplace_back(next->letter, next->odds);
    moves.append(nb::make_tuple(head.first, head.open, head.lives, odds));
  }
  return moves;
}

}  // namespace

void bind_mixer(nb::module_& module) {
  nb::class_<Snapshot>(module, "Snapshot")
      .def_ro("worst", &Snapshot::worst)
      .def_ro("size", &Snapshot::size)
      .def("moves", &moves);

  nb::class_<Mixer>(module, "Mixer")
      .def("__init__", &construct, "spelling"_a, "length"_a, "alphabet"_a, "lives"_a, "threads"_a,
           "memory"_a, "instructions"_a)
      .def("seed", &seed)
      .def("grow", &grow)
      .def("train", &train)
      .def("prune", &Mixer::prune, Guard())
      .def("best_loss", &Mixer::best_loss, Guard())
      .def("snapshot", &Mixer::snapshot, Guard())
      .def("snapshot_of", &Mixer::snapshot_of, Guard())
      .def("guesses", [](const Mixer& mixer) { return mixer.layout().guesses(); })
      .def("memory", &Mixer::memory)
      .def("matrix", &matrix);
}
