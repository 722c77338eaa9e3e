#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

namespace fuseloop {

/// Keeps the last few results of a costly pure function, so that runs in one process share them.
template <typename Key, typename Value>
class Memo {
 public:
  template <typename Make>
  std::shared_ptr<const Value> get(const Key& key, Make make) {
    const auto found = std::ranges::find(entries_, key, &Entry::first);
    if (found != entries_.end()) {
      std::rotate(found, found + 1, entries_.end());
      return entries_.back().second;
    }
    if (entries_.size() == kCapacity) {
      entries_.erase(entries_.begin());
    }
    return entries_.emplace_back(key, std::make_shared<const Value>(make())).second;
  }

 private:
  using Entry = std::pair<Key, std::shared_ptr<const Value>>;
  static constexpr std::size_t kCapacity = 8;

  std::vector<Entry> entries_;  // The most recently used is last.
};

}  // namespace fuseloop
