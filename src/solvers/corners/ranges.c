#include "solvers/corners/ranges.h"

enum {
    DIGIT_BITS = 10,
    DIGIT_VALUES = 1 << DIGIT_BITS
};

static void sort_by_digit(struct ranges *ranges, uint64_t least, unsigned shift)
{
    const struct ranges from = *ranges;
    size_t places[DIGIT_VALUES] = {0};
    for (size_t i = 0; i < from.count; i++)
        places[((from.at[i].value - least) >> shift) % DIGIT_VALUES]++;
    for (size_t digit = 0, total = 0; digit < DIGIT_VALUES; digit++) {
        total += places[digit];
        places[digit] = total - places[digit];
    }
    for (size_t i = 0; i < from.count; i++)
        from.spare[places[((from.at[i].value - least) >> shift) % DIGIT_VALUES]++] = from.at[i];
    *ranges = (struct ranges){from.spare, from.at, from.count};
}

void ranges_sort(struct ranges *ranges, uint64_t least, uint64_t span)
{
    for (unsigned shift = 0; span > 1 && ranges->count > 1; shift += DIGIT_BITS) {
        sort_by_digit(ranges, least, shift);
        span = divide_up(span, DIGIT_VALUES);
    }
}

void ranges_keep_furthest(struct ranges *ranges, size_t reach)
{
    struct range *kept = ranges->at;
    for (const struct range *range = kept; range < ranges->at + ranges->count; range++) {
        if (range->start >= reach)
            continue;
        reach = range->start;
        kept -= kept > ranges->at && kept[-1].value == range->value;
        *kept++ = *range;
    }
    ranges->count = (size_t)(kept - ranges->at);
}

void ranges_merge(const struct range *first, const struct range *second, struct range *out,
                  size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const bool from_first = first->value <= second->value;
        out[i] = *(from_first ? first : second);
        first += from_first;
        second += !from_first;
    }
}
