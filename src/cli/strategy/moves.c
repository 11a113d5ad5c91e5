#include "cli/strategy/moves.h"

#include "base/error.h"
#include "cli/output/units.h"

#include <inttypes.h>

static hilo_rules rules_of(const hilo_problem *problem)
{
    return hilo_problem_describe(problem)->rules;
}

enum reply reply_to(const hilo_problem *problem, uint64_t guess, uint64_t hidden)
{
    if (hidden == guess && rules_of(problem) != HILO_BISECT)
        return REPLY_CORRECT;
    return hidden <= guess ? REPLY_LOWER : REPLY_HIGHER;
}

const char *reply_text(const hilo_problem *problem, enum reply reply)
{
    if (rules_of(problem) == HILO_BISECT)
        return reply == REPLY_LOWER ? "this or earlier" : "later";
    return reply == REPLY_LOWER ? "lower" : reply == REPLY_HIGHER ? "higher" : "correct";
}

u128 reply_price(const hilo_problem *problem, uint64_t guess, enum reply reply)
{
    const bool is_free = reply == REPLY_CORRECT && rules_of(problem) == HILO_FREE_HIT;
    return is_free ? 0 : value_to_u128(hilo_problem_cost(problem, guess));
}

struct range range_after(const hilo_problem *problem, struct range range, uint64_t guess,
                         enum reply reply)
{
    if (reply == REPLY_HIGHER)
        return (struct range){guess + 1, range.to};
    return (struct range){range.from, rules_of(problem) == HILO_BISECT ? guess : guess - 1};
}

bool needs_guess(const hilo_problem *problem, struct range range)
{
    return range.from < range.to || (range.from == range.to && rules_of(problem) == HILO_CONFIRM);
}

void print_candidate(const hilo_problem *problem, uint64_t position, text_writer *write_text)
{
    const hilo_problem_spec *spec = hilo_problem_describe(problem);
    const char *label = spec->labels ? spec->labels[position - spec->from] : "";
    if (label[0])
        write_text(stdout, label);
    else
        printf("%s%" PRIu64, spec->labels ? "@" : "", position);
}

void print_range(const hilo_problem *problem, struct range range, text_writer *write_text)
{
    print_candidate(problem, range.from, write_text);
    if (range.from < range.to) {
        printf("..");
        print_candidate(problem, range.to, write_text);
    }
}

hilo_status outlook_of(hilo_solution *solution, struct range range, struct outlook_text *outlook,
                       hilo_error *error)
{
    const hilo_problem *problem = hilo_solution_problem(solution);
    hilo_value total;
    TRY(hilo_solution_cost(solution, range.from, range.to, &total, error));
    const bool worst = hilo_problem_describe(problem)->objective == HILO_WORST;
    (void)snprintf(outlook->text, sizeof outlook->text, worst ? "at most %s" : "%s on average",
                   amount_text(range_cost(problem, range.from, range.to, total)).text);
    return HILO_OK;
}
