#include "store/verify/checks.h"

#include "base/error.h"
#include "base/text.h"

#include <inttypes.h>
#include <xxhash.h>

hilo_status verify_sum(const struct reader *reader, u128 sum, hilo_error *error)
{
    if (sum == reader->manifest.sum)
        return HILO_OK;
    return FAIL(error, HILO_DAMAGED, "%s is damaged: its cells add up to %s, not to %s",
                reader->folder.path, u128_text(sum).text, u128_text(reader->manifest.sum).text);
}

/* The first sample is the whole range, since that is the answer that people ask for. */
struct span verify_sample(const hilo_problem *problem, uint64_t seed, uint64_t sample)
{
    const XXH128_hash_t bits = XXH3_128bits_withSeed(&sample, sizeof sample, seed);
    const uint64_t a = sample ? bits.low64 % problem->count : 0;
    const uint64_t b = problem->count - 1 - (sample ? bits.high64 % problem->count : 0);
    return (struct span){MIN(a, b), MAX(a, b) + 1};
}

hilo_status finding_status(const hilo_problem *problem, struct finding fault, hilo_error *error)
{
    const unsigned decimals = hilo_problem_decimals(problem);
    if (!fault.to)
        return HILO_OK;
    return FAIL(error, HILO_DAMAGED,
                "cell %" PRIu64 "..%" PRIu64 " is wrong: it holds %s, but its best guess gives %s",
                fault.from, fault.to, amount_text(scaled_by(fault.stored, decimals)).text,
                amount_text(scaled_by(fault.right, decimals)).text);
}
