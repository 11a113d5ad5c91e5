/* What a solver is. Each lives in a folder here, and has a row in base/kernels.def. */
#ifndef HILO_SOLVERS_SOLVER_H
#define HILO_SOLVERS_SOLVER_H

#include "machine/arena.h"
#include "solution/solution.h"
#include "store/writer.h"

/* What a plan expects, if its solver learns the size of a table only by filling it. */
struct forecast {
    uint64_t count;    /* of candidates, for which there will be... */
    double corners;    /* 0 if there is no forecast */
    double power;      /* of the count, by which they grow */
    double doubt;      /* the factor by which they may be fewer */
    double kept_share; /* of them, that later ones depend on */
};

struct deputy;

/* One problem to solve, and what the solver may use for it. */
struct job {
    const hilo_problem *problem;
    const hilo_options *options;
    const struct machine *machine; /* NULL for a small problem, which has one thread */
    unsigned threads;
    uint64_t memory;
    uint64_t slack;
    unsigned tile_side; /* 0 to choose one; tests set it small */
    bool daring;        /* tests set it, to see a table outgrow its cells */
    bool automatic;     /* the kernel is the library's to choose */
    struct forecast forecast;
    const char *memory_reason; /* for messages */
    struct deputy *deputy;     /* or NULL */
    /* Starts with the kernel, one portable thread and no placement. The plan adds to it, and the
     * solution starts from it. */
    hilo_summary summary;
};

/* Up to here a table takes less time than waking a thread, and is filled on the calling one. */
static inline bool job_is_small(const struct job *job)
{
    return job->problem->count <= 256 && !job->tile_side;
}

/* Of the bytes that a plan expects, those without which the run is sure to fail. */
static inline u128 job_surely_needs(const struct job *job, u128 expected)
{
    return job->forecast.corners > 0 ? (u128)((double)expected / job->forecast.doubt) : expected;
}

struct solver {
    /* Says why the solver cannot take a problem. NULL if it takes all. */
    hilo_status (*check)(const hilo_problem *problem, hilo_error *error);
    /* A rough guess at a planned job's seconds, by which `auto` chooses. NULL: never chosen. */
    double (*estimate)(const struct job *job);
    /* Sets the summary's threads, instruction set and cell width. Returns the bytes needed. */
    u128 (*plan)(struct job *job);
    /* A solution that is set is destroyed by the caller if this fails. */
    hilo_status (*solve)(const struct job *job, hilo_solution **solution, hilo_error *error);

    /* For a solver that can write a store as it goes: one of corners, or one of squares. Any other
     * store of squares gets a copy of the table. */
    bool stores_corners;
    /* Also sets the summary's memory, and returns the least with which the solver can work. */
    u128 (*plan_store)(struct job *job, const struct layout *layout);
    /* Writes the chunks that are missing, and sets the summary's sum and share of splits. */
    hilo_status (*fill_store)(struct job *job, struct writer *writer, struct placement *placement,
                              hilo_error *error);
};

/* Takes the place of the wavefront's solvers, to run their kernels on other machines too. Its plans
 * set the job's memory to what each of those has. The first member of its own struct. */
struct deputy {
    const struct solver *solver;
    uint64_t threads; /* on all machines, in the last plan */
};

#define KERNEL(value, name, traits) extern const struct solver name##_solver;
#include "base/kernels.def"
#undef KERNEL

#endif
