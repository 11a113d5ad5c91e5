/* Finds the name that a mistyped word was probably meant to be. */
#ifndef HILO_CLI_OPTIONS_SUGGEST_H
#define HILO_CLI_OPTIONS_SUGGEST_H

#include <stddef.h>

/* Starts with only the word and its length. */
struct suggestion {
    const char *word;
    size_t length;
    const char *best; /* NULL until a name comes close enough */
    size_t distance;  /* of the best */
};

void suggestion_offer(struct suggestion *suggestion, const char *name);

#endif
