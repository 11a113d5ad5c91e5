/* Non-negative decimal numbers, read and written without passing through floating point. */
#ifndef HILO_BASE_DECIMAL_H
#define HILO_BASE_DECIMAL_H

#include "base/integer.h"

enum {
    DECIMAL_MAX_DIGITS = 19,   /* more than a 64-bit cell can hold */
    DECIMAL_MAX_EXPONENT = 380 /* either way; enough for any printed double */
};

/* digits * 10^exponent. Parsing moves trailing zeros into the exponent, unless it truncates. */
struct decimal {
    uint64_t digits;
    int32_t exponent;
    bool truncated; /* non-zero digits followed the first DECIMAL_MAX_DIGITS */
};

enum decimal_fault {
    DECIMAL_OK = 0,
    DECIMAL_EMPTY,
    DECIMAL_MALFORMED,
    DECIMAL_NEGATIVE,
    DECIMAL_OUT_OF_RANGE
};

/* Reads `12`, `+12.50`, `.5`, `1e-3` or `15%`, and nothing around it. */
enum decimal_fault decimal_parse(const char *text, struct decimal *number);

/* Completes a sentence about the number, such as "is negative". */
const char *decimal_fault_text(enum decimal_fault fault);

static inline struct decimal decimal_from_integer(uint64_t integer)
{
    return (struct decimal){.digits = integer};
}

/* Sets `units` to the number in units of 10^-decimals, rounded half up, and `rounded` to whether
 * that changed it. Fails if the result needs 64 bits or more, or digits that were truncated. */
bool decimal_to_units(struct decimal number, unsigned decimals, uint64_t *units, bool *rounded);

/* Has room for any product of a cost and a weight. */
struct decimal_text {
    char text[2 * DECIMAL_MAX_EXPONENT + 2 * HILO_VALUE_TEXT_SIZE + 16];
};

/* digits * 10^exponent, with no exponent and no trailing zeros after the point. */
struct decimal_text decimal_text(u128 digits, int exponent);

static inline hilo_amount scaled_by(u128 digits, unsigned decimals)
{
    return (hilo_amount){value_from_u128(digits), -(int)decimals};
}

/* For use in place: `printf("%s", amount_text(number).text)`. */
static inline struct decimal_text amount_text(hilo_amount number)
{
    return decimal_text(value_to_u128(number.digits), number.exponent);
}

#endif
