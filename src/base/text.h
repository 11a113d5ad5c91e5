/* Numbers as text for messages. Each result is returned by value, to be used in place:
 * `printf("%s", size_text(bytes).text)`. */
#ifndef HILO_BASE_TEXT_H
#define HILO_BASE_TEXT_H

#include "base/integer.h"

struct short_text {
    char text[HILO_VALUE_TEXT_SIZE];
};

struct short_text u128_text(u128 number);

/* Such as "512 B", "1.68 GiB" or, past the largest unit, "4.53e+36 B". */
struct short_text size_text(u128 bytes);

struct decimal_text {
    char text[HILO_AMOUNT_TEXT_SIZE];
};

/* As hilo_amount_text. It has room for any product of a cost and a weight. */
struct decimal_text amount_text(hilo_amount amount);

static inline hilo_amount scaled_by(u128 digits, unsigned decimals)
{
    return (hilo_amount){value_from_u128(digits), -(int)decimals};
}

#endif
