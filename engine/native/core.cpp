// The functions that provoco_engine/search/core.py calls. No exception may leave them.

#include <climits>
#include <map>
#include <memory>
#include <string>

#include "differo.hpp"
#include "impedio.hpp"
#include "search.hpp"
#include "unmergo.hpp"

// A search, and the position that it stands at.
struct Tree {
    virtual ~Tree() = default;
    virtual Budget& budget() = 0;
    virtual void go_to(const Setup& setup) = 0;
    virtual void know(int score) = 0;
    virtual int score(Step step, int depth, int alpha, int beta) = 0;
    // These serve the tests that hold the core to the rules.
    virtual Steps steps() const = 0;
    virtual int evaluate() const = 0;
    virtual Side winner() const = 0;
    virtual int64_t perft(int depth) const = 0;
};

// A game with its options and its weights. It must outlive its trees.
struct Variant {
    virtual ~Variant() = default;
    virtual Tree* new_tree(size_t entries) const = 0;
};

namespace {

template <class Game> class TreeOf final : public Tree {
  public:
    TreeOf(const Game& game, size_t entries) : game(game), search(game, entries) {}

    Budget& budget() override { return search.budget; }
    void go_to(const Setup& setup) override { root = game.pack(setup); }
    void know(int score) override { search.know(root, score); }
    Steps steps() const override { return steps_from(root); }
    int evaluate() const override { return game.evaluate(root); }
    Side winner() const override { return game.winner(root); }
    int64_t perft(int depth) const override { return perft_from(root, depth); }

    int score(Step step, int depth, int alpha, int beta) override {
        return search.after(root.turn, game.apply(root, step), depth, alpha, beta, 1);
    }

  private:
    const Game& game;
    Search<Game> search;
    typename Game::State root;

    Steps steps_from(const typename Game::State& state) const {
        Steps found;
        game.steps(state, found);
        return found;
    }

    int64_t perft_from(const typename Game::State& state, int depth) const {
        const Steps steps = steps_from(state);
        int64_t total = 0;
        for (int i = 0; i < steps.count; ++i) {
            total += depth == 1 ? 1 : perft_from(game.apply(state, steps.list[i]), depth - 1);
        }
        return total;
    }
};

template <class Game> struct VariantOf final : Variant {
    Game game;

    template <class... Arguments>
    explicit VariantOf(const Arguments&... arguments) : game(arguments...) {}

    Tree* new_tree(size_t entries) const override { return new TreeOf<Game>(game, entries); }
};

template <class Game, auto... OPTIONS> Variant* make(const Weights& weights) {
    return weights.size() == Game::WEIGHTS ? new VariantOf<Game>(weights, OPTIONS...) : nullptr;
}

Variant* new_variant(const std::string& label, const Weights& weights) {
    const std::map<std::string, Variant* (*)(const Weights&)> makers{
        {"differo", make<Differo>},
        {"impedio", make<Impedio>},
        {"unmergo 3 optional", make<Unmergo<3>, false>},
        {"unmergo 4 optional", make<Unmergo<4>, false>},
        {"unmergo 5 optional", make<Unmergo<5>, false>},
        {"unmergo 6 optional", make<Unmergo<6>, false>},
        {"unmergo 7 optional", make<Unmergo<7>, false>},
        {"unmergo 3 mandatory", make<Unmergo<3>, true>},
        {"unmergo 4 mandatory", make<Unmergo<4>, true>},
        {"unmergo 5 mandatory", make<Unmergo<5>, true>},
        {"unmergo 6 mandatory", make<Unmergo<6>, true>},
        {"unmergo 7 mandatory", make<Unmergo<7>, true>},
    };
    const auto found = makers.find(label);
    return found == makers.end() ? nullptr : found->second(weights);
}

} // namespace

#pragma GCC visibility push(default)
extern "C" {

// Null if the core doesn't know it.
Variant* variant_new(const char* label, const int* weights, int count) noexcept {
    return new_variant(label, Weights(weights, weights + count));
}

void variant_delete(Variant* variant) noexcept { delete variant; }

// Null if there isn't the memory.
Tree* tree_new(const Variant* variant, int entries) noexcept {
    try {
        return variant->new_tree(entries);
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

void tree_delete(Tree* tree) noexcept { delete tree; }

void tree_go_to(Tree* tree, const int8_t* heights, int turn, int mid_move, int passes) noexcept {
    tree->go_to({heights, static_cast<Side>(turn), mid_move != 0, passes});
}

void tree_know(Tree* tree, int score) noexcept { tree->know(score); }

void tree_allow(Tree* tree, double last_node, double seconds) noexcept {
    tree->budget().set(last_node, seconds);
}

int64_t tree_nodes(Tree* tree) noexcept { return tree->budget().nodes; }

// INT_MIN if the budget ran out. A step that lacks a point has -1 for it.
int tree_score(Tree* tree, int start, int end, int depth, int alpha, int beta) noexcept {
    const Step step =
        Step::between(start < 0 ? Step::NOWHERE : start, end < 0 ? Step::NOWHERE : end);
    try {
        return tree->score(step, depth, alpha, beta);
    } catch (const OutOfBudget&) {
        return INT_MIN;
    }
}

// Writes the start and the end of each, and gives their number.
int tree_steps(const Tree* tree, int* points) noexcept {
    const Steps steps = tree->steps();
    for (int i = 0; i < steps.count; ++i) {
        for (int point : {steps.list[i].start, steps.list[i].end}) {
            *points++ = point == Step::NOWHERE ? -1 : point;
        }
    }
    return steps.count;
}

int tree_evaluate(const Tree* tree) noexcept { return tree->evaluate(); }

int tree_winner(const Tree* tree) noexcept { return tree->winner(); }

int64_t tree_perft(const Tree* tree, int depth) noexcept { return tree->perft(depth); }
}
#pragma GCC visibility pop
