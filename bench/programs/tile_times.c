/* The library's own table and wavefront, with a clock around each tile. */
#include "tile_times.h"

#include "support.h"

#include "base/monitor.h"
#include "solvers/wavefront/tiles/resident.h"
#include "solvers/wavefront/wavefront.h"

#include <stdlib.h>

/* Shorter than any time slice that another process is given. */
#define SUSPECT_SECONDS 100e-6

/* The time for which this thread has run. The system's clock for that costs as much as a small
 * tile, so it is asked only after a long step of the wall clock, which may hide a preemption. */
struct own_clock {
    double wall;
    double own;
};

struct diagonal {
    double seconds;
    double tiles;
};

struct timed_table {
    struct resident table; /* first, so that its source leads back here */
    const struct tile_source_ops *untimed;
    struct diagonal *diagonals;
    struct own_clock clock;
    double begun;
    double committed;
    double between;
    double faulting; /* `begin` faults the pages in */
    double shared_tiles;
};

static double own_seconds(struct own_clock *clock)
{
    const double step = monotonic_seconds() - clock->wall;
    clock->wall += step;
    clock->own += step;
    if (step > SUSPECT_SECONDS) {
        struct timespec used;
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
        clock->own = (double)used.tv_sec + (double)used.tv_nsec * 1e-9;
        clock->wall = monotonic_seconds();
    }
    return clock->own;
}

static hilo_status begin(struct tile_source *source, unsigned worker, struct tile_id id,
                         void **tile, bool *stored, hilo_error *error)
{
    struct timed_table *self = (struct timed_table *)source;
    const double start = own_seconds(&self->clock);
    if (self->committed > 0)
        self->between += MAX(start - self->committed, 0);
    const hilo_status status = self->untimed->begin(source, worker, id, tile, stored, error);
    self->begun = own_seconds(&self->clock);
    self->faulting += MAX(self->begun - start, 0);
    return status;
}

static void end_tile(struct timed_table *self, struct tile_id id)
{
    self->committed = own_seconds(&self->clock);
    /* The tiles of the last column may be narrower. */
    if (id.column + 1 < self->table.grid.tiles) {
        struct diagonal *diagonal = &self->diagonals[id.column - id.row];
        diagonal->seconds += self->committed - self->begun;
        diagonal->tiles++;
    }
}

static hilo_status commit(struct tile_source *source, unsigned worker, struct tile_id id,
                          hilo_error *error)
{
    (void)worker, (void)error;
    end_tile((struct timed_table *)source, id);
    return HILO_OK;
}

static void share(struct tile_source *source, struct tile_id id)
{
    struct timed_table *self = (struct timed_table *)source;
    self->untimed->share(source, id);
    self->shared_tiles++;
    end_tile(self, id);
}

/* Least squares over the far tiles. Neither coefficient may be negative: the line is extended far
 * beyond what was measured, and must stay above zero. */
static void fit_line(const struct diagonal *diagonals, size_t count, struct tile_times *times)
{
    double n = 0;
    double x = 0;
    double y = 0;
    double xx = 0;
    double xy = 0;
    for (size_t index = NEAR_DIAGONALS; index < count; index++) {
        const double distance = (double)index;
        n += diagonals[index].tiles;
        x += diagonals[index].tiles * distance;
        xx += diagonals[index].tiles * distance * distance;
        y += diagonals[index].seconds;
        xy += diagonals[index].seconds * distance;
    }
    const double slope = (n * xy - x * y) / (n * xx - x * x);
    times->slope = MIN(MAX(slope, 0), y / x);
    times->base = (y - times->slope * x) / n;
}

static struct tile_times summarise(const struct timed_table *self)
{
    const struct grid *grid = &self->table.grid;
    const double tiles = (double)grid_tile_count(grid);
    struct tile_times times = {
        .faults = self->faulting / tiles,
        .bytes = (double)grid->tile_bytes * (1 - self->shared_tiles / tiles),
        .handover = self->between / tiles,
    };
    for (size_t index = 0; index < NEAR_DIAGONALS; index++)
        times.near[index] = self->diagonals[index].seconds / self->diagonals[index].tiles;
    fit_line(self->diagonals, grid->tiles, &times);
    return times;
}

/* Fills the table again, which is now faulted in, with its tiles split for `workers`. */
static double refill_seconds(struct timed_table *self, struct wavefront wavefront, unsigned workers)
{
    hilo_error error;
    struct wavefront_report report;
    self->table.source.ops = self->untimed;
    wavefront.order.workers = workers;
    const double start = own_seconds(&self->clock);
    require(wavefront_run(&wavefront, &report, &error), &error);
    return own_seconds(&self->clock) - start;
}

struct tile_times tile_times_measure(const struct machine *machine, const hilo_problem *problem,
                                     const struct kernel_shape *shape, u128 *sum)
{
    hilo_error error;
    /* A line needs two far diagonals, and the last column does not count. */
    if (shape->grid.tiles < NEAR_DIAGONALS + 3)
        require(FAIL(&error, HILO_INVALID, "n is too small to time tiles"), &error);
    require_memory(machine, saturate_to_u64(resident_memory(&shape->grid)));

    struct recurrence recurrence;
    struct timed_table self = {.diagonals = allocate(shape->grid.tiles, sizeof *self.diagonals)};
    require(recurrence_init(&recurrence, problem, shape, 0, &error), &error);
    require(resident_init(&self.table, &shape->grid, machine, 1, &error), &error);
    self.untimed = self.table.source.ops;
    struct tile_source_ops timed = *self.untimed;
    timed.begin = begin;
    timed.commit = commit;
    timed.share = share;
    self.table.source.ops = &timed;

    const hilo_options options = {.size = sizeof options};
    const struct wavefront wavefront = {.recurrence = &recurrence,
                                        .source = &self.table.source,
                                        .options = &options,
                                        .machine = machine,
                                        .threads = 1};
    struct wavefront_report report;
    require(wavefront_run(&wavefront, &report, &error), &error);
    *sum = report.sum;

    struct tile_times times = summarise(&self);
    if (shape->tries_every_split) {
        const double split =
            refill_seconds(&self, wavefront, MAX_TILE_PARTS * (unsigned)shape->grid.tiles);
        const double ratio = split / refill_seconds(&self, wavefront, 0);
        times.split_cost = MAX(ratio, 1);
    }
    resident_free(&self.table);
    recurrence_free(&recurrence);
    free(self.diagonals);
    return times;
}
