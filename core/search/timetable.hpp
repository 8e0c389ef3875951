// How one request's time limit is shared out.
#pragma once

#include <algorithm>

#include "support/thread_group.hpp"
#include "tuning.hpp"

namespace reprieve {

constexpr Clock::time_point kNever = Clock::time_point::max();

class Timetable {
 public:
  // The clock starts now.
  explicit Timetable(double seconds = 0) : seconds_(seconds) {}

  // The greedy strategy shows how long reading off a better one will take. On a huge list that is
  // more than the grace, and so is kept back from the search.
  void start_search(Clock::duration greedy_took) {
    constexpr double kGreedyPlansInOne = 3;
    const std::chrono::duration<double> took = greedy_took, spent = Clock::now() - began_;
    const double kept_back =
        std::max(0.0, kGreedyPlansInOne * took.count() - tuning::kGraceSeconds);
    search_from_ = spent.count();
    search_seconds_ = std::max(0.0, seconds_ - search_from_ - kept_back);
  }

  double search_seconds() const { return search_seconds_; }

  Clock::time_point after(double seconds) const {
    constexpr double kEndless = 1e9;  // The clock would overflow not far beyond.
    if (seconds > kEndless) return kNever;
    return began_ +
           std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(seconds));
  }

  Clock::time_point after_searching(double seconds) const { return after(search_from_ + seconds); }
  Clock::time_point search_ends(double part) const {
    return after_searching(part * search_seconds_);
  }
  Clock::time_point grace_ends(int graces = 1) const {
    return after(seconds_ + graces * tuning::kGraceSeconds);
  }

 private:
  Clock::time_point began_ = Clock::now();
  double seconds_, search_from_ = 0, search_seconds_ = 0;
};

}  // namespace reprieve
