/* Rising costs, column by column.
 *
 * With a given budget, the first guess that can pay for its upper side is also the cheapest, so it
 * reaches furthest. While it holds that place, the column repeats the steps of the guess's own
 * column, raised by its cost. Each new step is an upper side for one earlier guess, which waits
 * until the budget covers both.
 *
 * The columns of a batch need each other only at low budgets. So one thread first finds those
 * *heads*, and then all the columns can be found side by side. */
#include "solvers/corners/run.h"

enum {
    TASK_COLUMNS = 8,
    LOOKAHEAD = 12, /* waiting guesses */
    PREFETCHED_LINES = 3,
    BOOKMARK_SHARE = 16, /* guesses seldom lie further back than this part of the line */
    MOST_BOOKMARKS = 1 << 17,
    THREADS_PER_BATCH = 32 /* of the least width */
};

/* The step at which a thread last entered a column. Later columns enter it with no less budget, and
 * mostly at the same step. The columns themselves are too far apart for the cache and the TLB. */
struct bookmark {
    uint64_t until; /* the value of the next step */
    uint32_t column, place, start;
    uintptr_t address; /* only for prefetching */
};

struct climber {
    _Alignas(REGION_ALIGNMENT) struct draft draft;
    struct draft waiting;
    struct bookmark *bookmarks; /* that of column k is at k & bookmark_mask */
    u128 sum;
    uint64_t splits;
};

struct columns {
    struct corner_run *run;
    struct region scratch;
    uint64_t *cost;
    uint64_t *whole;     /* the value of 0..b, for each finished column b */
    size_t last_free;    /* column in which every range costs nothing */
    size_t first_needed; /* column of which more than `whole` can still be read */
    size_t first, end;   /* the batch */
    size_t bookmark_mask;
    struct builder heads;
    struct climber *climbers;
};

/* What a column is found from: the table before the column `first_head`, and the heads from there
 * on. It is found for the budgets below `limit`. */
struct sources {
    size_t first_head;
    uint64_t limit;
};

/* A column under way. */
struct climb {
    const uint64_t *cost;
    struct step *next; /* the end of its steps */
    /* The guesses of the steps before `fresh`, as far as they will take over, and then a mark.
     * Their `value` is the budget from which they are affordable, and their `start` is the guess.
     */
    struct step *waiting, *mark;
    struct step *fresh;
    uint64_t fresh_budget; /* the least from which a guess of the other steps is affordable */
    uint64_t place;        /* where the last guess entered its column; the next will be close */
    struct bookmark *bookmarks;
};

/* Before guess 0 lies one that is never affordable. */
static inline struct step guess_of(const struct climb *climb, struct step step)
{
    return (struct step){step.value + (climb->cost - 1)[step.start], step.start - 1};
}

static inline void add_step(struct climb *climb, struct step step)
{
    *climb->next++ = step;
    climb->fresh_budget = MIN(climb->fresh_budget, guess_of(climb, step).value);
}

/* Once a fresh guess is due, none that still waits will be first. A deque would do the same with a
 * branch for each step, which is often mispredicted. */
static inline void list_guesses(struct climb *climb)
{
    uint64_t least = UINT64_MAX;
    climb->waiting = climb->mark;
    for (const struct step *step = climb->next; step-- > climb->fresh;) {
        const struct step guess = guess_of(climb, *step);
        climb->waiting[-1] = guess;
        climb->waiting -= guess.value < least;
        least = MIN(least, guess.value);
    }
    climb->fresh = climb->next;
    climb->fresh_budget = UINT64_MAX;
}

/* The last of the steps first..end-1 that is within a budget, as the first is. Gallops from `near`.
 */
static inline uint64_t last_within(struct step_cursor *cursor, uint64_t first, uint64_t end,
                                   uint64_t near, uint64_t budget)
{
    for (uint64_t stride = 1; end - first > 1; stride = MIN(2 * stride, end - first)) {
        if (near - first >= end - first)
            near = first + (end - first) / 2;
        if (step_get(cursor, near).value <= budget) {
            first = near;
            near += stride;
        } else {
            end = near;
            near -= stride;
        }
    }
    return first;
}

static inline struct bookmark enter(struct step_cursor *cursor, const uint64_t *offsets,
                                    size_t column, uint64_t near, uint64_t budget)
{
    const uint64_t index = last_within(cursor, offsets[0], offsets[1], offsets[0] + near, budget);
    struct bookmark entry = {INT64_MAX, (uint32_t)column, (uint32_t)(index - offsets[0]),
                             (uint32_t)step_get(cursor, index).start, 0};
    entry.address =
        (uintptr_t)cursor->cells + (index - cursor->first) * 2 * cursor->lists->cell_bytes;
    if (index + 1 < offsets[1])
        entry.until = step_get(cursor, index + 1).value;
    return entry;
}

/* Repeats the steps of a guess's column, until a waiting guess takes over or `limit` is reached. */
static inline void follow(struct climb *climb, struct step guess, struct bookmark entry,
                          struct step_cursor cursor, const uint64_t *offsets, uint64_t limit)
{
    if (entry.start < climb->next[-1].start)
        add_step(climb, (struct step){guess.value, entry.start});
    const uint64_t paid = climb->cost[guess.start];
    const uint64_t stop = MIN(climb->waiting->value, limit);
    if (entry.until + paid >= MIN(stop, climb->fresh_budget))
        return;
    for (uint64_t index = offsets[0] + entry.place + 1, end = offsets[1]; index < end; index++) {
        struct step step = step_get(&cursor, index);
        step.value += paid;
        if (step.value >= MIN(stop, climb->fresh_budget))
            return;
        add_step(climb, step);
    }
}

/* Asks for the steps that a later guess will read, if its bookmark is out of date. GCC would drop a
 * call that only prefetches. */
__attribute__((always_inline)) static inline void
prefetch_entry(const struct columns *self, const struct climb *climb, size_t first_head)
{
    const struct step *guess = climb->waiting + MIN(climb->mark - climb->waiting, LOOKAHEAD);
    if (guess->start >= first_head)
        return;
    const struct bookmark *entry = &climb->bookmarks[guess->start & self->bookmark_mask];
    const bool stale = guess->value - climb->cost[guess->start] >= entry->until;
    const uintptr_t cells = stale ? entry->address : (uintptr_t)guess;
    for (size_t line = 0; line < PREFETCHED_LINES; line++)
        __builtin_prefetch(
            (const void *)(cells + line * REGION_ALIGNMENT)); // NOLINT(performance-no-int-to-ptr)
}

/* Returns the number of steps, or 0 if there might be more than `room`. */
static inline size_t climb_in(const struct columns *self, size_t column, struct sources sources,
                              struct climb climb, size_t room, bool wide)
{
    const struct step *const steps = climb.next;
    const size_t free_length = corner_free_length(self->run->line.problem);
    add_step(&climb, (struct step){0, column <= self->last_free ? 0 : column - free_length});
    while (climb.next[-1].start > 0) {
        if (climb.waiting->value >= climb.fresh_budget)
            list_guesses(&climb);
        const struct step guess = *climb.waiting++;
        prefetch_entry(self, &climb, sources.first_head);
        if (guess.value >= sources.limit)
            break;
        const size_t k = guess.start;
        const uint64_t budget = guess.value - climb.cost[k];
        const bool is_head = k >= sources.first_head;
        if (!is_head && budget >= self->whole[k]) {
            add_step(&climb, (struct step){guess.value, 0});
            break;
        }
        struct step_cursor cursor =
            step_cursor(is_head ? &self->heads.lists : &self->run->table.lists);
        const uint64_t *offsets = &cursor.lists->offsets[is_head ? k - sources.first_head : k];
        cursor.wide = wide;
        if ((size_t)(climb.next - steps) + offsets[1] - offsets[0] >= room - 1)
            return 0;
        /* The heads run ahead of the columns, and so leave no bookmarks. */
        struct bookmark spare = {0};
        struct bookmark *entry = is_head || sources.limit < INT64_MAX
                                     ? &spare
                                     : &climb.bookmarks[k & self->bookmark_mask];
        if (entry->column != k || budget >= entry->until)
            *entry = enter(&cursor, offsets, k, entry->column == k ? entry->place + 1 : climb.place,
                           budget);
        climb.place = entry->place;
        follow(&climb, guess, *entry, cursor, offsets, sources.limit);
    }
    return (size_t)(climb.next - steps);
}

/* Adds a column's steps to the worker's draft. */
__attribute__((flatten)) static hilo_status climb_column(struct columns *self, size_t column,
                                                         struct sources sources,
                                                         const struct iteration *iteration)
{
    struct climber *climber = &self->climbers[iteration->worker];
    struct draft *draft = &climber->draft;
    for (size_t room = MAX(climber->waiting.capacity, 2);; room *= 2) {
        TRY(draft_reserve(draft, room, &self->scratch, iteration));
        TRY(draft_reserve(&climber->waiting, room, &self->scratch, iteration));
        struct step *steps = draft->steps + draft->count;
        struct step *mark = climber->waiting.steps + room - 1;
        *mark = (struct step){UINT64_MAX, UINT64_MAX};
        const struct climb climb = {self->cost, steps,      mark, mark,
                                    steps,      UINT64_MAX, 0,    climber->bookmarks};
        const size_t count = self->run->table.lists.cell_bytes == sizeof(int64_t)
                                 ? climb_in(self, column, sources, climb, room, true)
                                 : climb_in(self, column, sources, climb, room, false);
        draft->count += count;
        if (count > 0)
            return HILO_OK;
    }
}

static hilo_status find_heads(void *argument, const struct iteration *iteration)
{
    struct columns *self = argument;
    struct draft *draft = &self->climbers[iteration->worker].draft;
    const unsigned halvings = floor_log2((self->end - self->first - 1) | 1) + 1 -
                              corner_free_length(self->run->line.problem);
    const struct sources sources = {
        self->first, (uint64_t)MIN((u128)self->cost[self->end - 1] * halvings + 1, INT64_MAX)};
    builder_rewind(&self->heads);
    for (size_t column = self->first; column < self->end; column++) {
        TRY(climb_column(self, column, sources, iteration));
        TRY(builder_append(&self->heads, column - self->first, 1, &draft->count, draft, iteration));
    }
    return HILO_OK;
}

static u128 column_sum(const struct step *steps, size_t count)
{
    u128 sum = 0;
    for (size_t i = 1; i < count; i++)
        sum += (u128)steps[i].value * (steps[i - 1].start - steps[i].start);
    return sum;
}

static hilo_status add_columns(struct columns *self, size_t first, size_t count, size_t first_head,
                               const struct iteration *iteration)
{
    struct climber *climber = &self->climbers[iteration->worker];
    struct draft *draft = &climber->draft;
    size_t ends[TASK_COLUMNS];
    for (size_t i = 0; i < count; i++) {
        const size_t start = draft->count;
        TRY(climb_column(self, first + i, (struct sources){first_head, INT64_MAX}, iteration));
        ends[i] = draft->count;
        climber->sum += column_sum(draft->steps + start, draft->count - start);
        self->whole[first + i] = draft->steps[draft->count - 1].value;
    }
    climber->splits += draft->count - count;
    return builder_append(&self->run->table, first, count, ends, draft, iteration);
}

static hilo_status find_side_by_side(void *argument, const struct iteration *iteration)
{
    struct columns *self = argument;
    const size_t first = self->first + iteration->index * TASK_COLUMNS;
    return add_columns(self, first, MIN(self->end - first, TASK_COLUMNS), self->first, iteration);
}

static hilo_status find_in_order(void *argument, const struct iteration *iteration)
{
    struct columns *self = argument;
    for (size_t column = self->first; column < self->end; column++)
        TRY(add_columns(self, column, 1, column, iteration));
    return HILO_OK;
}

static hilo_status find_batch(struct columns *self, hilo_error *error)
{
    struct team *team = &self->run->team;
    const uint64_t *offsets = self->run->table.lists.offsets + self->first;
    /* Short columns are little more than their heads. */
    if (team->threads == 1 || self->first == 0 || offsets[0] - offsets[-1] < self->run->grain / 8)
        return loop_run(team, 1, find_in_order, self, error);
    TRY(loop_run(team, 1, find_heads, self, error));
    return loop_run(team, divide_up(self->end - self->first, TASK_COLUMNS), find_side_by_side, self,
                    error);
}

/* Once a guess's upper side costs as much as its whole lower side, it does so in all later columns
 * too, and the steps of that lower side are never read again. */
static hilo_status forget_old_columns(struct columns *self, hilo_error *error)
{
    struct corner_run *run = self->run;
    struct step_cursor cursor = step_cursor(&run->table.lists);
    const size_t column = self->end - 1;
    for (size_t k = self->first_needed; k < column; self->first_needed = ++k) {
        if (step_get(&cursor, step_reaching(&cursor, column, k + 1)).value < self->whole[k])
            break;
    }
    uint64_t drained = 0;
    if (run->drain)
        TRY(run->drain(run->user, &drained, error));
    builder_release(&run->table, MIN(drained, run->table.lists.offsets[self->first_needed]));
    return HILO_OK;
}

static hilo_status prepare(struct columns *self, size_t batch, hilo_error *error)
{
    struct corner_run *run = self->run;
    const size_t guesses = run->line.guesses;
    self->cost = region_allocate(&self->scratch, 0, (2 * guesses + 3) * sizeof(uint64_t), error);
    self->climbers =
        region_allocate(&self->scratch, 0, run->team.threads * sizeof *self->climbers, error);
    if (!self->cost || !self->climbers)
        return HILO_NO_MEMORY;
    *self->cost++ = INT64_MAX;
    self->whole = self->cost + guesses + 1;
    self->last_free = corner_free_length(run->line.problem);
    for (size_t k = 0; k < guesses; k++) {
        self->cost[k] = line_cost(&run->line, k);
        self->last_free += self->cost[k] == 0;
    }
    self->cost[guesses] = guesses > 0 ? self->cost[guesses - 1] : 0;
    const size_t bookmarks =
        MIN((size_t)2 << floor_log2(guesses / BOOKMARK_SHARE | 1), MOST_BOOKMARKS);
    self->bookmark_mask = bookmarks - 1;
    for (unsigned worker = 0; worker < run->team.threads; worker++) {
        self->climbers[worker].bookmarks =
            region_allocate(&self->scratch, worker, bookmarks * sizeof(struct bookmark), error);
        if (!self->climbers[worker].bookmarks)
            return HILO_NO_MEMORY;
    }
    return builder_init(&self->heads, &self->scratch, 1, run->table.lists, batch, guesses + 1,
                        error);
}

static hilo_status find_all(struct columns *self, hilo_error *error)
{
    struct corner_run *run = self->run;
    const size_t posts = run->line.guesses + 1;
    const size_t batch =
        MIN(divide_up(run->grain, 2) * divide_up(run->team.threads, THREADS_PER_BATCH), posts);
    TRY(prepare(self, batch, error));
    for (; self->first < posts; self->first = self->end) {
        self->end = MIN(self->first + batch, posts);
        TRY(find_batch(self, error));
        run->team.done = builder_steps(&run->table);
        TRY(forget_old_columns(self, error));
    }
    for (unsigned worker = 0; worker < run->team.threads; worker++) {
        run->sum += self->climbers[worker].sum;
        run->splits += self->climbers[worker].splits;
    }
    return HILO_OK;
}

hilo_status find_by_column(struct corner_run *run, hilo_error *error)
{
    struct columns self = {.run = run, .scratch = {.allowance = run->allowance}};
    const hilo_status status = find_all(&self, error);
    region_clear(&self.scratch);
    return status;
}
