// Vectors of plain values as bytes, in this machine's own layout: a count, and then the items.
#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

namespace reprieve::model {

template <class Items>
void put_items(std::string& bytes, const Items& items) {
  const std::uint64_t count = items.size();
  bytes.append(reinterpret_cast<const char*>(&count), sizeof count);
  bytes.append(reinterpret_cast<const char*>(items.data()), count * sizeof items[0]);
}

template <class Items>
void take_items(std::string_view& bytes, Items& items) {
  std::uint64_t count = 0;
  if (bytes.size() >= sizeof count) std::memcpy(&count, bytes.data(), sizeof count);
  if (count == 0 || count > (bytes.size() - sizeof count) / sizeof items[0])
    throw std::invalid_argument("the tables are cut short");
  items.resize(count);
  std::memcpy(items.data(), bytes.data() + sizeof count, count * sizeof items[0]);
  bytes.remove_prefix(sizeof count + count * sizeof items[0]);
}

}  // namespace reprieve::model
