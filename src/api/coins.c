/* The entry points of the coin game: each checks its arguments, opens the game and asks. */
#include "coins/coins.h"

#include "api/context.h"
#include "base/error.h"

#include <inttypes.h>

/* Up to here the sieve for squares needs neither threads nor much memory. */
#define LAST_SMALL_SIEVE (UINT64_C(1) << 18)

/* Opens a game for questions about heaps up to `last`. */
static hilo_status open_game(hilo_context *context, const hilo_coins_spec *spec, uint64_t last,
                             struct coin_game *game, hilo_error *error)
{
    if (last > HILO_MAX_HEAP)
        return FAIL(error, HILO_INVALID, "a heap of %" PRIu64 " is past the limit of 10^18", last);
    TRY(game_open(spec, &context->options, game, error));
    if (!game_takes_squares(game) || last <= LAST_SMALL_SIEVE)
        return HILO_OK;

    struct machine *machine;
    const hilo_status status = context_machine(context, &machine, error);
    if (status == HILO_OK)
        game->machine = machine;
    else
        game_close(game);
    return status;
}

hilo_status hilo_coins_solve(hilo_context *context, const hilo_coins_spec *spec,
                             const uint64_t *heaps, size_t heap_count,
                             const hilo_coins_answer **answer, hilo_error *error)
{
    *answer = NULL;
    if (!heaps || heap_count == 0)
        return FAIL(error, HILO_INVALID, "a coin game needs at least one heap");
    struct coin_game game;
    TRY(open_game(context, spec, largest_heap(heaps, heap_count), &game, error));
    bool decided;
    const hilo_status status =
        coins_solve(&game, heaps, heap_count, &context->coins_answer, &decided, error);
    game_close(&game);
    if (decided && (status == HILO_OK || status == HILO_LIMIT))
        *answer = &context->coins_answer;
    return status;
}

hilo_status hilo_coins_period(hilo_context *context, const hilo_coins_spec *spec,
                              hilo_coins_sequence sequence, const hilo_period **period,
                              hilo_error *error)
{
    *period = NULL;
    struct coin_game game;
    TRY(open_game(context, spec, 0, &game, error));
    const hilo_status status = coins_period(&game, sequence, &context->coins_period, error);
    game_close(&game);
    if (status == HILO_OK)
        *period = &context->coins_period;
    return status;
}

hilo_status hilo_coins_list(hilo_context *context, const hilo_coins_spec *spec,
                            hilo_coins_sequence sequence, uint64_t last, hilo_coins_sink *sink,
                            void *user, hilo_error *error)
{
    if (!sink)
        return FAIL(error, HILO_INVALID, "a list needs a sink");
    struct coin_game game;
    TRY(open_game(context, spec, last, &game, error));
    const hilo_status status = coins_list(&game, sequence, last, sink, user, error);
    game_close(&game);
    return status;
}

hilo_status hilo_coins_count_losing(hilo_context *context, const hilo_coins_spec *spec,
                                    uint64_t last, uint64_t *count, hilo_error *error)
{
    *count = 0;
    struct coin_game game;
    TRY(open_game(context, spec, last, &game, error));
    const hilo_status status = coins_count_losing(&game, last, count, error);
    game_close(&game);
    return status;
}
