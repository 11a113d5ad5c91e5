#include "store/verify/verify.h"

#include "base/error.h"
#include "store/arrays.h"
#include "store/copy.h"
#include "store/verify/checks.h"

static hilo_status verify_table(struct reader *reader, hilo_verify_options choice,
                                struct team *team, uint64_t memory, hilo_error *error)
{
    if (reader->manifest.layout.form == FORM_CORNERS)
        return verify_corners(reader, &choice, team, memory, error);
    const bool all = choice.full || choice.samples >= value_to_u128(reader->solution.summary.cells);
    choice.samples = all ? 0 : choice.samples;
    TRY(verify_chunks(reader, &choice, team, memory, error));
    struct team readers = {team->machine, team->options,
                           .threads = threads_to_read(&reader->solution, team->threads)};
    return all ? verify_cells(&reader->solution, &readers, error) : HILO_OK;
}

hilo_status verify_store(struct reader *reader, const hilo_verify_options *choice,
                         struct team *team, uint64_t memory, hilo_error *error)
{
    TRY(verify_table(reader, *choice, team, memory, error));
    if (!reader->info.guesses)
        return HILO_OK;
    const struct manifest *manifest = &reader->manifest;
    TRY(arrays_check_guesses(&reader->folder, manifest, error));
    struct copy copy = {&reader->folder,
                        manifest,
                        manifest_guesses(manifest),
                        &reader->solution,
                        {team->machine, team->options, .threads = team->threads},
                        memory};
    return copy_check(&copy, choice->full, error);
}

hilo_status verify_seconds(struct reader *reader, double *seconds, hilo_error *error)
{
    if (reader->manifest.layout.form != FORM_CORNERS)
        return verify_cells_seconds(&reader->solution, seconds, error);
    *seconds = verify_corners_seconds(&reader->manifest.layout);
    return HILO_OK;
}
