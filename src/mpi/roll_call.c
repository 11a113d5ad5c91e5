#include "mpi/roll_call.h"

#include "base/error.h"
#include "mpi/network.h"

#include <fcntl.h>
#include <mpi.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

/* Every version must send this first, as it is. */
struct identity {
    char version[56];
    uint64_t build;
    char host[64];
};

struct seat {
    cpu_set_t processors[8]; /* as many as Linux supports */
    bool confined;
};

/* Summaries travel as they lie in memory, and can change between builds of one version. */
static uint64_t hash_program(void)
{
    const int program = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
    if (program < 0)
        return 0;
    uint64_t hash = 0;
    char piece[1 << 16];
    for (ssize_t size; (size = read(program, piece, sizeof piece)) > 0;)
        hash = XXH3_64bits_withSeed(piece, (size_t)size, hash);
    close(program);
    return hash;
}

static void *gather(const void *own, size_t size, unsigned ranks)
{
    void *all = malloc(ranks * size);
    if (!all)
        network_abort("out of memory");
    MPI_Allgather(own, (int)size, MPI_BYTE, all, (int)size, MPI_BYTE, MPI_COMM_WORLD);
    return all;
}

static hilo_status compare_builds(const struct identity *all, unsigned ranks, hilo_error *error)
{
    for (unsigned rank = 1; rank < ranks; rank++) {
        const bool same_version = strcmp(all[rank].version, all[0].version) == 0;
        if (!same_version || all[rank].build != all[0].build)
            return FAIL(error, HILO_INVALID,
                        "rank 0 runs version %s, and rank %u on %s runs %s%s; start the same "
                        "hilo-mpi on every machine",
                        all[0].version, rank, all[rank].host,
                        same_version ? "another build of " : "version ", all[rank].version);
    }
    return HILO_OK;
}

static struct seat find_seat(void)
{
    struct seat seat = {0};
    struct machine *machine;
    sched_getaffinity(0, sizeof seat.processors, seat.processors);
    if (machine_open(&(hilo_options){.threads = 1}, &machine, NULL) == HILO_OK) {
        const hilo_topology *topology = machine_topology(machine);
        seat.confined = topology->cores == 1 && topology->cpus < sysconf(_SC_NPROCESSORS_ONLN);
        machine_close(machine);
    }
    return seat;
}

static bool overlap(const struct seat *one, const struct seat *other)
{
    struct seat both;
    CPU_AND_S(sizeof both.processors, both.processors, one->processors, other->processors);
    return CPU_COUNT_S(sizeof both.processors, both.processors) > 0;
}

static struct roll_call compare_seats(const struct identity *identities, unsigned own,
                                      unsigned ranks)
{
    const struct seat seat = find_seat();
    struct seat *seats = gather(&seat, sizeof seat, ranks);
    struct roll_call result = {0};
    for (unsigned rank = ranks; rank-- > 0;) {
        const bool near = strcmp(identities[rank].host, identities[own].host) == 0;
        result.crowd.on_machine += near;
        result.crowd.on_processors += rank == own || (near && overlap(&seat, &seats[rank]));
        result.confined += seats[rank].confined;
        result.first_confined = seats[rank].confined ? rank : result.first_confined;
    }
    free(seats);
    return result;
}

hilo_status roll_call(unsigned rank, unsigned ranks, struct roll_call *result, hilo_error *error)
{
    struct identity own = {.build = hash_program()};
    (void)snprintf(own.version, sizeof own.version, "%s", hilo_version());
    (void)gethostname(own.host, sizeof own.host - 1);
    struct identity *all = gather(&own, sizeof own, ranks);
    const hilo_status status = compare_builds(all, ranks, error);
    if (status == HILO_OK)
        *result = compare_seats(all, rank, ranks);
    free(all);
    return status;
}
