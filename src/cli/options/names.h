/* Choosing from a list of names that ends with NULL, such as those of base/names.h. */
#ifndef HILO_CLI_OPTIONS_NAMES_H
#define HILO_CLI_OPTIONS_NAMES_H

#include "base/names.h"

/* Finds `text` in such a list. `what` names the argument in a message. */
hilo_status parse_choice(const char *text, const char *what, const char *const *choices,
                         uint64_t *index, hilo_error *error);

struct choices_text {
    char text[256];
};

/* Such as "worst or expected". */
struct choices_text choices_text(const char *const *choices);

#endif
