/* The upper levels of a table of mixed costs, which let a look-up pass over many columns at once.
 */
#include "solvers/corners/run.h"

enum {
    TASK_LISTS = 64
};

struct fold_drafts {
    _Alignas(REGION_ALIGNMENT) struct draft lists;
    struct draft rounds[2];
};

struct fold {
    struct corner_run *run;
    struct region scratch;
    struct fold_drafts *drafts;
    size_t below, below_count; /* the lists of the level below */
    size_t width;              /* the columns of a list of this level */
};

/* Merges two lists that each end in a mark, without the steps that another beats. */
static struct step *merge(const struct step *a, const struct step *b, struct step *out)
{
    uint64_t reach = UINT64_MAX;
    while ((a->value & b->value) != UINT64_MAX) {
        const bool first = ((u128)a->value << 64 | a->start) < ((u128)b->value << 64 | b->start);
        *out = *(first ? a : b);
        a += first;
        b += !first;
        const uint64_t start = out->start;
        out += start < reach;
        reach = MIN(reach, start);
    }
    *out = *a;
    return out + 1;
}

/* A tournament of the lists below. Their steps that start after its first column are left out. */
static hilo_status fold_list(struct fold *self, size_t index, const struct iteration *iteration)
{
    struct fold_drafts *drafts = &self->drafts[iteration->worker];
    const struct step_lists *lists = &self->run->table.lists;
    const size_t first = self->below + index * CORNER_FAN;
    const size_t end = MIN(first + CORNER_FAN, self->below + self->below_count);
    const size_t room = lists->offsets[end] - lists->offsets[first] + CORNER_FAN;
    TRY(draft_reserve(&drafts->lists, room, &self->scratch, iteration));
    TRY(draft_reserve(&drafts->rounds[0], room, &self->scratch, iteration));
    TRY(draft_reserve(&drafts->rounds[1], room, &self->scratch, iteration));

    struct step_cursor cursor = step_cursor(lists);
    const struct step *entrants[CORNER_FAN];
    struct step *out = drafts->rounds[0].steps;
    for (size_t entrant = 0, list = first; entrant < CORNER_FAN; entrant++, list++) {
        entrants[entrant] = out;
        for (uint64_t i = lists->offsets[MIN(list, end)]; i < lists->offsets[MIN(list + 1, end)];
             i++) {
            *out = step_get(&cursor, i);
            out += out->start <= index * self->width;
        }
        *out++ = (struct step){UINT64_MAX, UINT64_MAX};
    }
    for (size_t count = CORNER_FAN / 2, round = 1; count > 0; count /= 2, round++) {
        out =
            count > 1 ? drafts->rounds[round % 2].steps : drafts->lists.steps + drafts->lists.count;
        for (size_t i = 0; i < count; i++) {
            struct step *winner = out;
            out = merge(entrants[2 * i], entrants[2 * i + 1], out);
            entrants[i] = winner;
        }
    }
    drafts->lists.count = (size_t)(out - 1 - drafts->lists.steps);
    return HILO_OK;
}

static hilo_status fold_lists(void *argument, const struct iteration *iteration)
{
    struct fold *self = argument;
    struct draft *draft = &self->drafts[iteration->worker].lists;
    const size_t first = iteration->index * TASK_LISTS;
    const size_t count = MIN(divide_up(self->below_count, CORNER_FAN) - first, TASK_LISTS);
    size_t ends[TASK_LISTS];
    for (size_t i = 0; i < count; i++) {
        TRY(fold_list(self, first + i, iteration));
        ends[i] = draft->count;
    }
    return builder_append(&self->run->table, self->below + self->below_count + first, count, ends,
                          draft, iteration);
}

static hilo_status fold_all(struct fold *self, hilo_error *error)
{
    struct team *team = &self->run->team;
    self->drafts = region_allocate(&self->scratch, 0, team->threads * sizeof *self->drafts, error);
    if (!self->drafts)
        return HILO_NO_MEMORY;
    for (; self->below_count > CORNER_FAN; self->width *= CORNER_FAN) {
        const size_t count = divide_up(self->below_count, CORNER_FAN);
        TRY(loop_run(team, divide_up(count, TASK_LISTS), fold_lists, self, error));
        self->below += self->below_count;
        self->below_count = count;
    }
    return HILO_OK;
}

hilo_status fold_levels(struct corner_run *run, hilo_error *error)
{
    struct fold self = {.run = run,
                        .scratch = {.allowance = run->allowance},
                        .below_count = run->line.guesses + 1,
                        .width = CORNER_FAN};
    const hilo_status status = fold_all(&self, error);
    region_clear(&self.scratch);
    return status;
}
