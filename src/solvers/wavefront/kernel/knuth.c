/* `knuth`: only the guesses between those chosen for i..j-1 and i+1..j. That is exact for optimal
 * search trees, and NOT for this game; the kernel is here to show by how much it errs.
 *
 * A tile's summary holds the guesses of its first row and of its last column. */
#include "problem/rules.h"
#include "solvers/wavefront/kernel/variants.h"

#include <string.h>

/* The tile that one side was last read from. The window seldom leaves it. */
struct held_tile {
    struct tile_id id;
    const void *cells;
};

struct work {
    struct tile_job *job;
    const struct recurrence *recurrence;
    const struct grid *grid;
    struct held_tile left;
    struct held_tile right;
};

static struct kernel_needs needs(size_t side)
{
    return (struct kernel_needs){.summary_bytes = 2 * side * sizeof(size_t)};
}

static void let_go(struct work *work, struct held_tile *held)
{
    if (held->cells)
        job_release(work->job, held->id.row, held->id.column);
}

static int64_t read_side(struct work *work, struct held_tile *held, size_t from, size_t to)
{
    const size_t side = work->grid->side;
    if (!held->cells || from - held->id.row * side >= side || to - held->id.column * side >= side) {
        let_go(work, held);
        held->id = (struct tile_id){from / side, to / side};
        held->cells = job_acquire(work->job, held->id.row, held->id.column);
    }
    return grid_read_cell(work->grid, held->cells, from - held->id.row * side,
                          to - held->id.column * side);
}

/* Saturates: the heuristic's trees can be deep enough to pass any cell. */
static int64_t guess_value(struct work *work, size_t i, size_t j, size_t k)
{
    const struct recurrence *recurrence = work->recurrence;
    const uint64_t from = recurrence->problem->spec.from;
    const int64_t left = k > i ? read_side(work, &work->left, i, k - recurrence->gap) : 0;
    const int64_t right = k < j ? read_side(work, &work->right, k + 1, j) : 0;
    const u128 value = problem_guess_value(recurrence->problem, from + i, from + j, from + k,
                                           (uint64_t)left, (uint64_t)right);
    return (int64_t)MIN(value, INT64_MAX);
}

/* Returns the guess for i..j, given those of its two neighbours. */
static size_t choose(struct work *work, size_t i, size_t j, size_t one, size_t other, int64_t *best)
{
    const size_t slack = work->recurrence->slack;
    const size_t last_guess = j - 1 + work->recurrence->gap;
    const size_t last = MIN(MAX(one, other) + slack, last_guess);
    const size_t lower = MIN(one, other);
    const size_t widened = lower > i + slack ? lower - slack : i;
    size_t guess = MIN(widened, last);
    work->job->splits += last + 1 - guess;
    *best = guess_value(work, i, j, guess);
    for (size_t k = guess + 1; k <= last; k++) {
        const int64_t value = guess_value(work, i, j, k);
        if (value < *best) {
            *best = value;
            guess = k;
        }
    }
    return guess;
}

/* `guesses` holds those of the row below, and is left with this row's. */
static void fill_row(struct work *work, size_t row, size_t *guesses)
{
    struct tile_job *job = work->job;
    const struct grid *grid = work->grid;
    const size_t i = job->id.row * grid->side + row;
    size_t column = 0;
    size_t before;
    if (job->id.row == job->id.column) {
        grid_set(grid, job->tile, grid_cell_offset(grid->side, row, row),
                 grid_get(grid, work->recurrence->single, i));
        before = guesses[row] = i;
        column = row + 1;
    } else {
        before = ((size_t *)job_summary(job, job->id.row, job->id.column - 1))[grid->side + row];
    }
    for (; column < grid_extent(grid, job->id.column); column++) {
        int64_t value;
        before =
            choose(work, i, job->id.column * grid->side + column, before, guesses[column], &value);
        guesses[column] = before;
        grid_set(grid, job->tile, grid_cell_offset(grid->side, row, column), value);
    }
    guesses[grid->side + row] = before;
}

static void fill(struct tile_job *job)
{
    const struct grid *grid = &job->recurrence->shape.grid;
    struct work work = {.job = job, .recurrence = job->recurrence, .grid = grid};
    size_t *guesses = job_summary(job, job->id.row, job->id.column);
    memset(job->tile, 0, grid->tile_bytes);
    if (job->id.row < job->id.column)
        memcpy(guesses, job_summary(job, job->id.row + 1, job->id.column),
               grid->side * sizeof *guesses);
    for (size_t row = grid_extent(grid, job->id.row); row-- > 0 && !job->stopping(job);)
        fill_row(&work, row, guesses);
    let_go(&work, &work.left);
    let_go(&work, &work.right);
}

static u128 sum(const struct grid *grid, struct tile_id id, const void *tile)
{
    (void)id; /* cells that are no range are 0 */
    u128 total = 0;
    for (size_t index = 0; index < grid->side * grid->side; index++)
        total += (uint64_t)grid_get(grid, tile, index);
    return total;
}

const struct tile_kernel knuth_kernel = {.needs = needs, .fill = fill, .sum = sum};
