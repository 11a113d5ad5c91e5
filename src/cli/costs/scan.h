/* Scanning short text. Most fields are a few bytes that were only just written, and on those the
 * vector loops of strspn and strcspn take several times as long as these, which unroll. */
#ifndef HILO_CLI_COSTS_SCAN_H
#define HILO_CLI_COSTS_SCAN_H

#include "base/number.h"

#include <string.h>

#define BLANKS " \t"
#define LOWER_CASE "abcdefghijklmnopqrstuvwxyz"

static inline size_t count_digits(const char *text)
{
    size_t count = 0;
    while (is_digit(text[count]))
        count++;
    return count;
}

static inline bool is_in(char character, const char *set)
{
    bool found = false;
    for (size_t i = 0; i < strlen(set); i++)
        found |= character == set[i];
    return found;
}

static inline const char *skip_any(const char *text, const char *set)
{
    while (is_in(*text, set))
        text++;
    return text;
}

static inline bool has_any(const char *text, const char *set)
{
    while (*text && !is_in(*text, set))
        text++;
    return *text != '\0';
}

#endif
