/* Numbers as spreadsheets write them: with a decimal point or comma, and grouped by thousands. */
#ifndef HILO_CLI_COSTS_NOTATION_H
#define HILO_CLI_COSTS_NOTATION_H

#include "base/number.h"
#include "cli/costs/scan.h"

enum {
    LONGEST_NUMBER = 2000 /* any double written out in full is shorter */
};

enum decimal_mark {
    MARK_POINT,
    MARK_COMMA,
    MARK_UNKNOWN
};

struct notation {
    enum decimal_mark mark; /* the other one groups thousands */
    bool spaced_groups;     /* `1 234` is one number; with a no-break space it always is */
};

enum number_fault notation_parse(const char *text, struct notation notation, hilo_decimal *number);

/* Whether it is a number with either mark, even one that no cost can be. */
bool is_number(const char *text);

/* What a cost may be besides a number: a duration, `skip`, or a word for a gap, which is empty. */
bool cost_word_parse(const char *text, enum decimal_mark mark, hilo_decimal *cost);
bool is_cost(const char *text); /* a number or such a word, but no gap */
bool is_one_of(const char *text, const char *const *words);

/* A number with any unit or currency on either side, such as `USD 5`. */
bool resembles_amount(const char *text);

/* Moves past spaces, tabs, and no-break or thin spaces. */
const char *skip_spaces(const char *text);

#endif
