// What the search remembers of the positions that it has searched, in a fixed amount of memory.
#pragma once

#include <algorithm>

#include "game.hpp"

enum Bound : uint8_t { EXACT, AT_LEAST, AT_MOST };

constexpr int NO_STEP = Step::COUNT;

struct Entry {
    uint64_t hash = 0;
    int32_t score = 0;
    uint16_t favourite = NO_STEP; // the best step's number
    uint8_t depth = 0;            // 0 if the entry is unused
    Bound bound = EXACT;
};

class Table {
  public:
    explicit Table(size_t entries) {
        // malloc would keep a smaller block once it is freed. Pages that aren't touched are free.
        buckets.reserve((size_t{32} << 20) / sizeof(Bucket));
        buckets.resize(entries / Bucket::SIZE + 1);
    }

    const Entry* find(uint64_t hash) const {
        for (const Entry& entry : buckets[place_of(hash)].entries) {
            if (entry.hash == hash && entry.depth) {
                return &entry;
            }
        }
        return nullptr;
    }

    // Over the same position's entry, or else over the one that took the least searching.
    void store(const Entry& entry) {
        auto& entries = buckets[place_of(entry.hash)].entries;
        auto worth = [&](const Entry& each) { return each.hash == entry.hash ? -1 : each.depth; };
        *std::min_element(entries.begin(), entries.end(),
                          [&](const Entry& one, const Entry& other) {
                              return worth(one) < worth(other);
                          }) = entry;
    }

  private:
    struct alignas(64) Bucket { // one line of the processor's cache
        static constexpr int SIZE = 4;
        std::array<Entry, SIZE> entries{};
    };

    std::vector<Bucket> buckets;

    size_t place_of(uint64_t hash) const { return (hash >> 32) * buckets.size() >> 32; }
};

// The latest evaluations. Deepening and sorting come back to the same positions again and again.
class Evaluations {
  public:
    template <class Evaluate> int of(uint64_t hash, Evaluate evaluate) {
        auto& [known, score] = latest[hash % SIZE];
        if (known != hash) {
            known = hash;
            score = evaluate();
        }
        return score;
    }

  private:
    static constexpr size_t SIZE = 1 << 15;

    std::vector<std::pair<uint64_t, int>> latest{SIZE};
};
