/* The answer to a coin game, as `coins`, `batch` and `dataset` print it. Nothing here is shared
 * between threads. */
#ifndef HILO_CLI_COINS_ANSWER_H
#define HILO_CLI_COINS_ANSWER_H

#include "base/json_writer.h"

#include <hilo/coins.h>

/* Adds `first_player_wins`, `grundy` and `move` to an open object. */
void coins_answer_put_fields(struct json_writer *json, const hilo_coins_answer *answer);

#endif
