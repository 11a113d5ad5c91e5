/* The rules of the game: what a guess costs, and what it leaves. Only the solvers and checks that
 * are meant to be independent spell them out again. */
#ifndef HILO_PROBLEM_RULES_H
#define HILO_PROBLEM_RULES_H

#include "problem/problem.h"

#include <hilo/strategy.h>

/* 1 if guess k takes k out of the range; 0 if k stays on the lower side. The guesses of i..j are
 * i..j-1+gap, and guess k leaves i..k-gap and k+1..j. */
static inline unsigned problem_gap(const hilo_problem *problem)
{
    return !problem->rules.keeps_guess;
}

/* T(k,k). */
static inline u128 problem_single_value(const hilo_problem *problem, uint64_t k)
{
    if (!problem->rules.confirms)
        return 0;
    const bool weighted = problem->spec.objective == HILO_EXPECTED;
    return problem_cost(problem, k) * (weighted ? problem_weight(problem, k, k) : 1);
}

/* The weight that does not pay for guess k. */
static inline u128 problem_exempt_weight(const hilo_problem *problem, uint64_t k)
{
    return problem->rules.hit_is_free ? problem_weight(problem, k, k) : 0;
}

/* The value of `guess` in from..to, where from < to, given the values of its two sides. */
static inline u128 problem_guess_value(const hilo_problem *problem, uint64_t from, uint64_t to,
                                       uint64_t guess, u128 left, u128 right)
{
    const u128 cost = problem_cost(problem, guess);
    if (problem->spec.objective == HILO_WORST)
        return cost + MAX(left, right);
    const u128 payers = problem_weight(problem, from, to) - problem_exempt_weight(problem, guess);
    return cost * payers + left + right;
}

/* The range may be empty. */
static inline bool problem_needs_guess(const hilo_problem *problem, uint64_t from, uint64_t to)
{
    return from < to || (from == to && problem->rules.confirms);
}

hilo_reply problem_reply(const hilo_problem *problem, uint64_t guess, uint64_t hidden);

/* What the reply to a guess of from..to costs and leaves. A side may be empty. */
hilo_move problem_move(const hilo_problem *problem, uint64_t from, uint64_t to, uint64_t guess,
                       hilo_reply reply);

#endif
