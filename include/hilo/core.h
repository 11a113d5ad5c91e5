/* Errors, values and the context that every solver runs in.
 *
 * Conventions of the whole interface:
 *  - A function that can fail returns a hilo_status. On failure it describes the cause in its last
 *    argument, unless that is NULL, and sets any handle that it would have returned to NULL.
 *  - A struct that the caller fills starts with its own size, and zero is every field's default:
 *    `hilo_options options = {.size = sizeof options};`. NULL means all defaults.
 *  - A struct that the library fills is reached through a const pointer, lives as long as its
 *    handle, and may gain fields at its end.
 *  - A context or a solution serves one thread at a time. A problem may be shared freely.
 *  - The library never prints, exits or handles signals, and has no global state. */
#ifndef HILO_CORE_H
#define HILO_CORE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define HILO_API __attribute__((visibility("default")))
#else
#define HILO_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef enum hilo_status {
    HILO_OK = 0,
    HILO_INVALID = 1,   /* a wrong argument, or input beyond a stated limit */
    HILO_NO_MEMORY = 2, /* refused beforehand, or an allocation failed */
    HILO_IO = 3,        /* a read or write failed, or the disk is full */
    HILO_LIMIT = 4,     /* a search reached the limit that it was given */
    HILO_CANCELLED = 5, /* the cancel callback asked to stop */
    HILO_DAMAGED = 6    /* stored data failed a check */
} hilo_status;

typedef struct hilo_error {
    char message[1024];
} hilo_error;

/* The unsigned integer high * 2^64 + low. */
typedef struct hilo_value {
    uint64_t low;
    uint64_t high;
} hilo_value;

#define HILO_VALUE_TEXT_SIZE 40

/* An exact number in the user's units: digits * 10^exponent. */
typedef struct hilo_amount {
    hilo_value digits;
    int32_t exponent;
} hilo_amount;

#define HILO_AMOUNT_TEXT_SIZE 856

typedef enum hilo_isa {
    HILO_ISA_AUTO = 0,
    HILO_ISA_PORTABLE = 1,
    HILO_ISA_AVX2 = 2,
    HILO_ISA_AVX512 = 3
} hilo_isa;

typedef enum hilo_numa {
    HILO_NUMA_AUTO = 0,
    HILO_NUMA_BIND = 1,       /* each tile on the node whose threads fill it */
    HILO_NUMA_INTERLEAVE = 2, /* pages spread over all nodes */
    HILO_NUMA_OFF = 3         /* no binding of memory or threads */
} hilo_numa;

typedef struct hilo_progress {
    double share;     /* of the expected work, from 0 to 1 */
    uint64_t done;    /* units finished */
    const char *unit; /* plural, such as "cells" */
} hilo_progress;

/* The callbacks run often, and only on the thread that called the library. */
typedef struct hilo_options {
    size_t size;
    uint64_t memory;  /* the most bytes to use; 0 for what the machine and its limits allow */
    uint32_t threads; /* 0 for one per usable processor */
    hilo_isa isa;
    hilo_numa numa;
    void (*progress)(void *user, const hilo_progress *progress);
    bool (*cancel)(void *user); /* returns true to stop the call with HILO_CANCELLED */
    void *user;
} hilo_options;

#define HILO_MAX_THREADS 4096

typedef struct hilo_node {
    uint32_t id;      /* the operating system's number */
    uint32_t cpus;    /* usable logical processors */
    uint32_t threads; /* of a run with every thread */
    uint64_t memory;  /* bytes; may be 0 */
} hilo_node;

/* What a run in a context would use. */
typedef struct hilo_topology {
    const char *cpu_model;
    uint32_t cores; /* usable physical cores */
    uint32_t cpus;  /* usable logical processors */
    uint32_t threads;
    const char *threads_reason; /* what set that number, such as "cgroup CPU quota" */
    uint64_t memory;
    const char *memory_reason;
    hilo_isa isa;
    hilo_numa numa;
    uint32_t node_count;
    const hilo_node *const *nodes;
} hilo_topology;

/* The options of a run, and the machine's topology once it has been read. */
typedef struct hilo_context hilo_context;

HILO_API const char *hilo_version(void);

/* Writes `value` in decimal, and returns `text`. */
HILO_API char *hilo_value_text(hilo_value value, char text[HILO_VALUE_TEXT_SIZE]);

/* The same, with no exponent and no trailing zeros after the point. */
HILO_API char *hilo_amount_text(hilo_amount amount, char text[HILO_AMOUNT_TEXT_SIZE]);

HILO_API hilo_status hilo_context_create(const hilo_options *options, hilo_context **context,
                                         hilo_error *error);
HILO_API void hilo_context_destroy(hilo_context *context);

/* Ends the idle OpenMP threads of the calling one. After that it may fork, and the child can solve
 * in parallel too; otherwise GCC's OpenMP hangs there. */
HILO_API void hilo_prepare_fork(void);

HILO_API hilo_status hilo_context_topology(hilo_context *context, const hilo_topology **topology,
                                           hilo_error *error);

#ifdef __cplusplus
}
#endif

#endif
