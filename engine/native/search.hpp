// provoco_engine/search/alphabeta.py, step for step. The reasons are given there.
#pragma once

#include <chrono>
#include <cmath>

#include "game.hpp"
#include "table.hpp"

constexpr int WIN = 1'000'000, MAX_PLY = 200, PROVEN = WIN - 2 * MAX_PLY, KNOWN = 255;
constexpr int SAFE_LEAD = 100, SAFE_LEAD_DEPTH = 3, SORT_BY_EVALUATION_DEPTH = 3;
constexpr int UNREDUCED_STEPS = 3, NARROW_PLY = 3, NARROW_DEPTH = 4;
constexpr double REDUCTION = 0.5;

struct OutOfBudget {};

class Budget {
  public:
    int64_t nodes = 0;

    void set(double last, double seconds) {
        last_node = last;
        deadline = now() + seconds;
        next_look = 0;
    }

    void require_more() {
        if (nodes >= next_look) { // Reading the clock costs as much as a node.
            if (static_cast<double>(nodes) >= last_node || now() >= deadline) {
                throw OutOfBudget{};
            }
            next_look =
                static_cast<int64_t>(std::min(last_node, static_cast<double>(nodes + 1000)));
        }
    }

  private:
    double last_node = 0, deadline = 0;
    int64_t next_look = 0;

    static double now() {
        const auto time = std::chrono::steady_clock::now().time_since_epoch();
        return std::chrono::duration<double>(time).count();
    }
};

inline int reduction(int depth, int tried) {
    static const auto logs = [] {
        std::array<double, Steps::MOST> found{};
        for (int number = 1; number < Steps::MOST; ++number) {
            found[number] = std::log(number);
        }
        return found;
    }();
    const double cut = tried >= UNREDUCED_STEPS ? logs[depth] * logs[tried] * REDUCTION : 0;
    return static_cast<int>(cut + 0.5); // NOLINT(bugprone-incorrect-roundings): never negative
}

inline int sooner(int score, int steps) {
    return std::abs(score) < PROVEN ? score : score > 0 ? score + steps : score - steps;
}

// A position's steps, handed out from the highest rank down. Equals keep their order.
class Ranking {
  public:
    static constexpr int64_t KILLER = int64_t{1} << 40, FAVOURITE = 2 * KILLER;

    Steps steps;

    void rank(int place, int64_t value) { keys[place] = value * PLACES + (PLACES - 1 - place); }

    // The next step. Most positions need only their first few, so sorting waits.
    Step take(int tried) {
        int64_t* const rest = &keys[tried];
        int64_t* const end = keys.data() + steps.count;
        if (tried < PICKED_SINGLY) {
            std::iter_swap(rest, std::max_element(rest, end));
        } else if (tried == PICKED_SINGLY) {
            std::sort(rest, end, std::greater{});
        }
        return steps.list[PLACES - 1 - (*rest & (PLACES - 1))];
    }

  private:
    static constexpr int PLACES = 512, PICKED_SINGLY = 3;

    std::array<int64_t, Steps::MOST> keys;
};

template <class Game> class Search {
    using State = typename Game::State;

  public:
    Budget budget;

    Search(const Game& game, size_t entries) : game(game), table(entries), rankings(MAX_PLY) {
        killers.fill(NO_STEP);
    }

    void know(const State& state, int score) {
        table.store({game.hash(state), score, NO_STEP, KNOWN, EXACT});
    }

    // The score for `side`, who has just stepped to `child`.
    int after(Side side, const State& child, int depth, int alpha, int beta, int ply) {
        ++budget.nodes;
        const bool again = child.turn == side;
        if (depth <= 0 || ply >= MAX_PLY) {
            return again ? evaluate(child) : -evaluate(child);
        }
        return again ? search(child, depth, alpha, beta, ply)
                     : -search(child, depth, -beta, -alpha, ply);
    }

  private:
    struct Best {
        int score;
        Step step;
    };

    const Game& game;
    Table table;
    Evaluations evaluations;
    std::vector<Ranking> rankings; // by ply. They would overflow a small stack.
    std::array<std::array<uint32_t, Step::COUNT>, 2> merit{};
    std::array<int, MAX_PLY> killers{};

    int evaluate(const State& state) {
        return evaluations.of(game.hash(state), [&] { return game.evaluate(state); });
    }

    int search(const State& state, int depth, int alpha, int beta, int ply) {
        budget.require_more();
        const uint64_t hash = game.hash(state);
        int favourite = NO_STEP;
        if (const Entry* entry = table.find(hash)) {
            favourite = entry->favourite;
            const int score = sooner(entry->score, -ply);
            const bool usable = entry->bound == EXACT ||
                                (entry->bound == AT_LEAST ? score >= beta : score <= alpha);
            if (entry->depth >= depth && usable) {
                return score;
            }
        }
        if (beta - alpha == 1 && depth <= SAFE_LEAD_DEPTH && std::abs(beta) < DECIDED / 2) {
            const int guess = evaluate(state);
            if (guess - SAFE_LEAD * depth >= beta) {
                return guess;
            }
        }

        Steps& steps = rankings[ply].steps;
        steps.count = 0;
        game.steps(state, steps);
        if (steps.count == 0) {
            const Side winner = game.winner(state);
            return winner == NOBODY ? 0 : winner == state.turn ? WIN - ply : ply - WIN;
        }
        if (steps.count == 1) {
            return after(state.turn, game.apply(state, steps.list[0]), depth, alpha, beta, ply + 1);
        }

        const int all = steps.count;
        if (ply >= NARROW_PLY && depth <= NARROW_DEPTH && alpha < PROVEN) {
            game.keep_promising(state, steps);
        }
        Best best = best_of(state, favourite, depth, alpha, beta, ply);
        if (best.score <= -PROVEN && steps.count < all) {
            steps.count = 0;
            game.steps(state, steps);
            best = best_of(state, favourite, depth, alpha, beta, ply);
        }
        const auto [score, step] = best;
        if (score >= beta) {
            killers[ply] = step.number();
            merit[state.turn][step.number()] += depth * depth;
        }
        const Bound bound = score >= beta ? AT_LEAST : score > alpha ? EXACT : AT_MOST;
        table.store({hash, sooner(score, ply), static_cast<uint16_t>(step.number()),
                     static_cast<uint8_t>(depth), bound});
        return score;
    }

    void rank_steps(const State& state, int depth, int ply, int favourite) {
        Ranking& ranking = rankings[ply];
        for (int place = 0; place < ranking.steps.count; ++place) {
            const Step step = ranking.steps.list[place];
            int64_t value = merit[state.turn][step.number()];
            if (depth >= SORT_BY_EVALUATION_DEPTH) {
                value = after(state.turn, game.apply(state, step), 0, 0, 0, 0);
            }
            value = step.number() == killers[ply] ? Ranking::KILLER : value;
            ranking.rank(place, step.number() == favourite ? Ranking::FAVOURITE : value);
        }
    }

    Best best_of(const State& state, int favourite, int depth, int alpha, int beta, int ply) {
        rank_steps(state, depth, ply, favourite);
        Ranking& ranking = rankings[ply];
        const Side side = state.turn;
        Best best{-WIN, {}};
        for (int tried = 0; tried < ranking.steps.count && best.score < beta; ++tried) {
            const Step step = ranking.take(tried);
            const State child = game.apply(state, step);
            int score = 0;
            if (depth == 1 || !tried) {
                score = after(side, child, depth - 1, alpha, beta, ply + 1);
            } else {
                const int cut = alpha >= PROVEN ? 0 : reduction(depth, tried);
                score = after(side, child, depth - 1 - cut, alpha, alpha + 1, ply + 1);
                if (score > alpha && (cut || score < beta)) {
                    score = after(side, child, depth - 1, alpha, beta, ply + 1);
                }
            }
            if (score > best.score) {
                best = {score, step};
                alpha = std::max(alpha, score);
            }
        }
        return best;
    }
};
