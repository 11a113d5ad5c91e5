/* Who loses a coin game, as a sentence. */
#ifndef HILO_CLI_COINS_RULE_H
#define HILO_CLI_COINS_RULE_H

#include "base/buffer.h"

#include <hilo/coins.h>

/* Adds the proved rule for one heap, which holds for every size; or that for the several given. */
hilo_status rule_add_text(struct buffer *text, hilo_context *context, const hilo_coins_spec *spec,
                          const uint64_t *heaps, size_t heap_count, hilo_error *error);

#endif
