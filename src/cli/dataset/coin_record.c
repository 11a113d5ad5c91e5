/* The library's answer is checked against a table of every heap size, filled straight from the
 * rules. It knows nothing of periods, and shares no code with the library. */
#include "base/error.h"
#include "cli/coins/answer.h"
#include "cli/dataset/generator.h"
#include "cli/dataset/record.h"

#include <inttypes.h>
#include <stdlib.h>

/* Fills in Grundy values; or under misere, 1 where the player to move wins. Either way 0 loses. */
static void fill_values(const struct drawn_coins *coins, bool misere, uint8_t *values,
                        uint64_t largest)
{
    for (uint64_t heap = 0; heap <= largest; heap++) {
        u128 reachable = 0;
        for (size_t i = 0; i < coins->move_count && coins->moves[i] <= heap; i++)
            reachable |= (u128)1 << values[heap - coins->moves[i]];
        uint8_t least_missing = 0;
        while (reachable >> least_missing & 1)
            least_missing++;
        values[heap] = misere ? reachable == 0 || least_missing > 0 : least_missing;
    }
}

static hilo_coins_answer answer_from(const struct drawn_coins *coins, bool misere,
                                     const uint8_t *values)
{
    hilo_coins_answer answer = {.has_grundy = !misere};
    for (size_t h = 0; h < coins->heap_count; h++)
        answer.grundy ^= values[coins->heaps[h]];
    answer.first_player_wins = answer.grundy != 0;
    for (size_t h = 0; h < coins->heap_count; h++) {
        const uint64_t heap = coins->heaps[h];
        for (size_t i = 0; i < coins->move_count && coins->moves[i] <= heap; i++) {
            if ((answer.grundy ^ values[heap] ^ values[heap - coins->moves[i]]) == 0) {
                answer.heap = h + 1;
                answer.take = coins->moves[i];
                return answer;
            }
        }
    }
    return answer;
}

static hilo_status solve_by_table(const struct drawn_coins *coins, bool misere,
                                  hilo_coins_answer *answer, hilo_error *error)
{
    uint64_t largest = 0;
    for (size_t h = 0; h < coins->heap_count; h++)
        largest = MAX(largest, coins->heaps[h]);
    uint8_t *values = calloc(largest + 1, sizeof *values);
    if (!values)
        return FAIL_ALLOCATION(error);
    fill_values(coins, misere, values, largest);
    *answer = answer_from(coins, misere, values);
    free(values);
    return HILO_OK;
}

static bool same_answers(const hilo_coins_answer *a, const hilo_coins_answer *b)
{
    return a->first_player_wins == b->first_player_wins && a->has_grundy == b->has_grundy &&
           (!a->has_grundy || a->grundy == b->grundy) && a->heap == b->heap &&
           (a->heap == 0 || a->take == b->take);
}

hilo_status coin_record_put(struct json_writer *json, const struct recipe *recipe, uint64_t id,
                            hilo_context *context, hilo_error *error)
{
    const struct drawn_coins coins = draw_coins(recipe, id);
    const hilo_coins_spec spec = {
        .size = sizeof spec,
        .takes = coins.moves,
        .take_count = coins.move_count,
        .misere = recipe->misere,
    };
    const hilo_coins_answer *answer;
    hilo_coins_answer witness;
    TRY(hilo_coins_solve(context, &spec, coins.heaps, coins.heap_count, &answer, error));
    TRY(solve_by_table(&coins, recipe->misere, &witness, error));
    if (!same_answers(answer, &witness))
        return FAIL(error, HILO_DAMAGED,
                    "two exact methods disagree on record %" PRIu64 ": " DISAGREEMENT_CAUSE, id);
    json_open_object(json, "problem");
    put_counts(json, "heaps", coins.heaps, coins.heap_count);
    put_counts(json, "take", coins.moves, coins.move_count);
    json_put_bool(json, "misere", recipe->misere);
    json_close_object(json);
    json_open_object(json, "answer");
    coins_answer_put_fields(json, answer);
    json_close_object(json);
    return HILO_OK;
}
