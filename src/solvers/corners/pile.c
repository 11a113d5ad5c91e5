#include "solvers/corners/pile.h"

#include <string.h>

bool pile_extend(struct pile *pile, struct stock *stock)
{
    struct sheet *sheet = stock->exhausted ? NULL : pool_take(&stock->pool, &stock->cause);
    stock->exhausted = !sheet;
    if (!sheet)
        return false;
    sheet->next = NULL;
    sheet->count = 0;
    *(pile->last ? &pile->last->next : &pile->first) = sheet;
    pile->last = sheet;
    pile->sheets++;
    return true;
}

void pile_add_all(struct pile *pile, const struct range *ranges, size_t count, struct stock *stock)
{
    while (count > 0 &&
           ((pile->last && pile->last->count < SHEET_RANGES) || pile_extend(pile, stock))) {
        const size_t part = MIN(count, SHEET_RANGES - pile->last->count);
        memcpy(pile->last->ranges + pile->last->count, ranges, part * sizeof *ranges);
        pile->last->count += part;
        ranges += part;
        count -= part;
    }
}

size_t pile_unload(struct pile *pile, struct range *ranges, struct stock *stock)
{
    size_t count = 0;
    for (struct sheet *sheet = pile->first; sheet; sheet = sheet_discard(sheet, stock)) {
        memcpy(ranges + count, sheet->ranges, sheet->count * sizeof *ranges);
        count += sheet->count;
    }
    *pile = (struct pile){0};
    return count;
}
