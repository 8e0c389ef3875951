// The Python face of the pass that writes certificates. src/reprieve/_prover.pyi describes it.
#include "common.hpp"
#include "proof/prover.hpp"

using namespace reprieve;

namespace {

class PythonProver {
 public:
  PythonProver(const nb::bytes& spelling, int length, int alphabet,
               std::vector<std::int64_t> weights, bool counts_misses, int first, std::size_t memory,
               nb::object progress, int breadth)
      : progress_(std::move(progress)),
        prover_({length, alphabet, numbers_of(spelling), std::move(weights),
                 counts_misses ? Objective::kMisses : Objective::kWins},
                first, memory, breadth,
                [this](std::uint64_t steps) { gil_->poll(progress_, steps); }) {}

  std::optional<bool> attempt(int lives, std::int64_t bound, double seconds) {
    GilRelease gil;
    gil_ = &gil;
    return prover_.attempt(lives, bound, seconds);
  }

  void write(int lives, std::int64_t bound, const nb::object& sink) {
    GilRelease gil;
    gil_ = &gil;
    prover_.write(lives, bound, [&](const std::vector<std::uint8_t>& bytes) {
      gil.with_python([&] { sink(bytes_of(bytes)); });
    });
  }

 private:
  const nb::object progress_;
  GilRelease* gil_ = nullptr;  // That of the call in hand.
  proof::Prover prover_;
};

}  // namespace

NB_MODULE(_prover, module) {
  nb::set_leak_warnings(false);  // A traceback that outlives an interrupt is no leak of ours.
  nb::class_<PythonProver>(module, "Prover")
      .def(nb::init<const nb::bytes&, int, int, std::vector<std::int64_t>, bool, int, std::size_t,
                    nb::object, int>(),
           "spelling"_a, "length"_a, "alphabet"_a, "weights"_a, "counts_misses"_a, "first"_a,
           "memory"_a, "progress"_a, "breadth"_a = kMaxLetters)
      .def("attempt", &PythonProver::attempt, "lives"_a, "bound"_a, "seconds"_a)
      .def("write", &PythonProver::write, "lives"_a, "bound"_a, "sink"_a);
}
