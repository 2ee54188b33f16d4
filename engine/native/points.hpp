// A set of points as bits, laid out as in provoco_engine/board.py.
#pragma once

#include <array>
#include <cstdint>

template <int WORDS> struct Points {
    std::array<uint64_t, WORDS> words{};

    static constexpr Points only(int point) {
        Points found;
        for (int i = 0; i < WORDS; ++i) {
            found.words[i] = uint64_t{point / 64 == i} << point % 64;
        }
        return found;
    }

    constexpr explicit operator bool() const {
        uint64_t any = 0;
        for (uint64_t word : words) {
            any |= word;
        }
        return any != 0;
    }

    int count() const {
        int total = 0;
        for (uint64_t word : words) {
            total += __builtin_popcountll(word);
        }
        return total;
    }

    // These three need a set that isn't empty.
    int lowest() const {
        int i = 0;
        while (i < WORDS - 1 && !words[i]) {
            ++i;
        }
        return 64 * i + __builtin_ctzll(words[i]);
    }

    int take_lowest() {
        const int point = lowest();
        *this = *this ^ only(point);
        return point;
    }

    int take_highest() {
        int i = WORDS - 1;
        while (i > 0 && !words[i]) {
            --i;
        }
        const int point = 64 * i + 63 - __builtin_clzll(words[i]);
        *this = *this ^ only(point);
        return point;
    }

    friend constexpr Points operator|(Points one, const Points& other) {
        for (int i = 0; i < WORDS; ++i) {
            one.words[i] |= other.words[i];
        }
        return one;
    }

    friend constexpr Points operator&(Points one, const Points& other) {
        for (int i = 0; i < WORDS; ++i) {
            one.words[i] &= other.words[i];
        }
        return one;
    }

    friend constexpr Points operator^(Points one, const Points& other) {
        for (int i = 0; i < WORDS; ++i) {
            one.words[i] ^= other.words[i];
        }
        return one;
    }

    constexpr Points& operator|=(const Points& other) { return *this = *this | other; }

    constexpr Points operator~() const {
        Points found;
        for (int i = 0; i < WORDS; ++i) {
            found.words[i] = ~words[i];
        }
        return found;
    }

    // Shifts are by 1 to 63 places.
    constexpr Points operator<<(int places) const {
        Points found;
        for (int i = 0; i < WORDS; ++i) {
            found.words[i] = words[i] << places | (i > 0 ? words[i - 1] >> (64 - places) : 0);
        }
        return found;
    }

    constexpr Points operator>>(int places) const {
        Points found;
        for (int i = 0; i < WORDS; ++i) {
            found.words[i] =
                words[i] >> places | (i + 1 < WORDS ? words[i + 1] << (64 - places) : 0);
        }
        return found;
    }
};

// Each bit of the result depends on every bit of `bits`. The constants are SplitMix64's.
constexpr uint64_t scrambled(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

template <int WORDS> uint64_t hash_with(uint64_t hash, const Points<WORDS>& points) {
    for (uint64_t word : points.words) {
        hash = scrambled(hash + 1) ^ word;
    }
    return scrambled(hash);
}
