#include "dense/methods.hpp"

REPRIEVE_TARGET_BEGIN

std::unique_ptr<DenseMethod> dense_wins(const Problem&, const Settings&) { return nullptr; }

REPRIEVE_TARGET_END
