/* The stream is SplitMix64 (Steele, Lea and Flood), which takes a few lines in any language. */
#include "cli/dataset/generator.h"

#include "base/integer.h"

#include <stdlib.h>
#include <string.h>

enum {
    SPIKE_ODDS = 8,
    SPIKE_TO_FLOOR = 100 /* the ratio of the dearest spike to the dearest cost between spikes */
};

static uint64_t next(struct random *random)
{
    uint64_t z = random->state += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ (z >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94d049bb133111eb);
    return z ^ (z >> 31);
}

/* Both ends are included. */
static uint64_t between(struct random *random, uint64_t least, uint64_t most)
{
    return least + (uint64_t)((u128)next(random) * (most - least + 1) >> 64);
}

struct random random_start(uint64_t seed, uint64_t record, uint64_t attempt)
{
    struct random random = {seed};
    random.state = next(&random) ^ record;
    random.state = next(&random) ^ attempt;
    random.state = next(&random);
    return random;
}

size_t draw_size(const struct recipe *recipe, struct random *random)
{
    return between(random, recipe->least_n, recipe->most_n);
}

static uint64_t draw_cost(enum cost_family family, struct random *random, uint64_t most)
{
    if (family == COSTS_HEAVY)
        return most / between(random, 1, most); /* at least x with a chance of about 1/x */
    if (family != COSTS_SPIKY)
        return between(random, 1, most);
    if (between(random, 1, SPIKE_ODDS) == 1)
        return between(random, most / 2 + 1, most);
    return between(random, 1, divide_up(most, SPIKE_TO_FLOOR));
}

static int compare_falling(const void *left, const void *right)
{
    const uint64_t a = ((const hilo_decimal *)left)->digits;
    const uint64_t b = ((const hilo_decimal *)right)->digits;
    return (a < b) - (a > b);
}

void draw_costs(const struct recipe *recipe, struct random *random, hilo_decimal *costs, size_t n)
{
    const enum cost_family family = recipe->cost_family;
    for (size_t k = 0; k < n; k++) {
        const bool repeated = family == COSTS_EQUAL && k > 0;
        costs[k].digits = repeated ? costs[0].digits : draw_cost(family, random, recipe->max_cost);
    }
    if (family == COSTS_FALLING)
        qsort(costs, n, sizeof *costs, compare_falling);
}

static void shuffle(struct random *random, hilo_decimal *numbers, size_t count)
{
    for (size_t k = count - 1; k > 0; k--) {
        const size_t other = between(random, 0, k);
        const hilo_decimal number = numbers[k];
        numbers[k] = numbers[other];
        numbers[other] = number;
    }
}

void draw_weights(const struct recipe *recipe, struct random *random, hilo_decimal *weights,
                  size_t n)
{
    const bool zipf = recipe->weight_family == WEIGHTS_ZIPF;
    for (size_t k = 0; k < n; k++)
        weights[k].digits =
            zipf ? ZIPF_MAX_WEIGHT / (k + 1) : between(random, 1, UNIFORM_MAX_WEIGHT);
    if (zipf)
        shuffle(random, weights, n);
}

/* Each amount is taken with the chance that makes all sets of the wanted size equally likely. */
static void draw_moves(struct random *random, struct drawn_coins *coins)
{
    const size_t wanted = between(random, 2, MAX_DRAWN_MOVES);
    for (uint64_t amount = 1; coins->move_count < wanted; amount++) {
        if (between(random, 0, MAX_DRAWN_AMOUNT - amount) < wanted - coins->move_count)
            coins->moves[coins->move_count++] = amount;
    }
}

struct drawn_coins draw_coins(const struct recipe *recipe, struct random *random)
{
    struct drawn_coins coins = {
        .heap_count = recipe->misere ? 1 : between(random, 1, MAX_DRAWN_HEAPS),
        .move_count = recipe->move_count,
    };
    for (size_t i = 0; i < coins.heap_count; i++)
        coins.heaps[i] = draw_size(recipe, random);
    memcpy(coins.moves, recipe->moves, sizeof coins.moves);
    if (coins.move_count == 0)
        draw_moves(random, &coins);
    return coins;
}
