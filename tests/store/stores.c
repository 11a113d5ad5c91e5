#include "stores.h"

#include "api/context.h"
#include "support/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int enter_folder(void **state)
{
    static struct temporary_folder folder;
    folder = make_temporary_folder();
    *state = folder.path;
    return chdir(folder.path);
}

int leave_folder(void **state)
{
    return chdir("/") || remove_tree(*state);
}

void remove_store(void)
{
    remove_tree(STORE);
}

static hilo_store_options options_for(struct engine engine, uint32_t chunk)
{
    return (hilo_store_options){sizeof(hilo_store_options),
                                engine.kernel,
                                engine.slack,
                                .chunk = chunk,
                                .layout = engine.layout,
                                .guesses = engine.guesses};
}

hilo_context *tight_context(const hilo_problem *problem, struct engine engine, uint32_t chunk)
{
    const hilo_store_options store = options_for(engine, chunk);
    hilo_options options = {.size = sizeof options, .threads = engine.threads, .isa = engine.isa};
    uint32_t most_threads = 0;
    for (;;) {
        hilo_context *context;
        const hilo_store_info *plan;
        MUST(hilo_context_create(&options, &context, &error));
        context->tile_side = engine.tile_side;
        MUST(hilo_store_plan(context, problem, &store, &plan, &error));
        if (plan->summary->threads == most_threads && options.memory > 0)
            return context;
        if (options.memory == 0)
            most_threads = plan->summary->threads;
        options.memory = options.memory ? options.memory + (1 << 20) : plan->least_memory;
        hilo_context_destroy(context);
    }
}

hilo_solution *fill_store(const hilo_problem *problem, struct engine engine, uint32_t chunk)
{
    const hilo_store_options options = options_for(engine, chunk);
    hilo_context *context = tight_context(problem, engine, chunk);
    hilo_solution *store;
    MUST(hilo_store_fill(context, problem, STORE, &options, &store, &error));
    hilo_context_destroy(context);
    return store;
}
