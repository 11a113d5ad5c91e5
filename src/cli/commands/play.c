/* hilo play: the search game as a dialogue, a line at a time. */
#include "base/error.h"
#include "base/escape.h"
#include "cli/commands/command.h"
#include "cli/costs/labels.h"
#include "cli/output/output_file.h"
#include "cli/output/units.h"
#include "cli/problem/cost_source.h"
#include "cli/problem/engine.h"
#include "cli/process/report.h"
#include "cli/process/signals.h"
#include "cli/strategy/game.h"
#include "cli/strategy/setup.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <strings.h>
#include <unistd.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define INSTRUCTIONS "Type a guess, 'hint' or 'quit'."

enum {
    LONGEST_LINE = 4096
};

static const struct cli_option pick_option = {
    .name = "pick",
    .kind = OPTION_TEXT,
    .value_name = "X",
    .help = "hide candidate X, instead of always giving the dearest answer",
};
static const struct option_group play_group = {"Game", OPTIONS(&pick_option)};

struct line {
    char text[LONGEST_LINE + 1];
    size_t length;
    bool garbled; /* too long, or with a NUL in it */
    bool missing; /* the input has ended */
};

/* CR LF reads as a line and a blank one, which is passed over. */
static hilo_status read_line(struct line *line, hilo_error *error)
{
    line->length = 0;
    line->garbled = false;
    int byte;
    while ((byte = getchar()) != EOF && byte != '\n' && byte != '\r') {
        line->garbled |= byte == '\0' || line->length == LONGEST_LINE;
        if (!line->garbled)
            line->text[line->length++] = (char)byte;
    }
    line->missing = byte == EOF && line->length == 0;
    TRY(signals_check(error));
    if (ferror(stdin))
        return FAIL(error, HILO_IO, "cannot read standard input: %s", strerror(errno));
    return HILO_OK;
}

static const char *trimmed(struct line *line)
{
    while (line->length > 0 && isspace((unsigned char)line->text[line->length - 1]))
        line->length--;
    line->text[line->length] = '\0';
    const char *text = line->text;
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    return text + strspn(text, " \t");
}

static hilo_status give_hint(const struct game *game, hilo_error *error)
{
    const hilo_problem *problem = hilo_solution_problem(game->solution);
    uint64_t guess;
    struct outlook_text outlook;
    TRY(hilo_solution_guess(game->solution, game->left.from, game->left.to, &guess, error));
    TRY(outlook_of(game->solution, game->left, &outlook, error));
    printf("Hint: guess ");
    print_candidate(problem, guess, write_terminal_text);
    if (hilo_problem_describe(problem)->labels)
        printf(" (@%" PRIu64 ")", guess);
    printf(", and pay %s from here.\n", outlook.text);
    return HILO_OK;
}

static hilo_status answer_guess(struct game *game, uint64_t guess, hilo_error *error)
{
    const hilo_problem *problem = hilo_solution_problem(game->solution);
    enum reply reply;
    TRY(game_move(game, guess, &reply, error));
    print_candidate(problem, guess, write_terminal_text);
    printf(": %s. Paid so far: %s.\n", reply_text(problem, reply),
           amount_text(amount_of(problem, game->paid)).text);
    return HILO_OK;
}

/* A word that is no fair guess is reported, and leaves the game as it was. */
static hilo_status take_guess(struct game *game, const char *word, hilo_error *error)
{
    const struct candidates all = candidates_of(hilo_solution_problem(game->solution));
    uint64_t guess;
    hilo_error mistake;
    if (candidates_find(all, word, &guess, &mistake) != HILO_OK) {
        report("%s. " INSTRUCTIONS, mistake.message);
        return HILO_OK;
    }
    const char *objection = game_objection(game, guess);
    if (!objection)
        return answer_guess(game, guess, error);
    report("%s %s. " INSTRUCTIONS, quoted(word).text, objection);
    return HILO_OK;
}

static hilo_status ask(const struct game *game, struct line *line, hilo_error *error)
{
    const bool typed = isatty(STDIN_FILENO);
    if (typed) {
        print_range(hilo_solution_problem(game->solution), game->left, write_terminal_text);
        printf("> ");
    }
    TRY(stream_flush(stdout, "standard output", error));
    TRY(read_line(line, error));
    if (typed && line->missing)
        putchar('\n');
    return HILO_OK;
}

static hilo_status take_turns(struct game *game, hilo_error *error)
{
    while (!game_is_over(game)) {
        struct line line;
        TRY(ask(game, &line, error));
        const char *word = trimmed(&line);
        if (line.garbled)
            report("that line is too long, or is not text. " INSTRUCTIONS);
        else if (line.missing || strcasecmp(word, "quit") == 0)
            break;
        else if (strcasecmp(word, "hint") == 0)
            TRY(give_hint(game, error));
        else if (word[0])
            TRY(take_guess(game, word, error));
    }
    return HILO_OK;
}

static hilo_status print_bill(const struct task *task, const struct game *game, hilo_error *error)
{
    const bool worst = hilo_problem_describe(task->problem)->objective == HILO_WORST;
    hilo_value optimum;
    TRY(hilo_solution_cost(task->solution, task->from, task->to, &optimum, error));
    printf(game_is_over(game) ? "It is " : "Stopped early, with ");
    print_range(task->problem, game->left, write_terminal_text);
    printf("%s. You paid %s, against %s of %s.\n", game_is_over(game) ? "" : " left",
           amount_text(amount_of(task->problem, game->paid)).text,
           worst ? "a guarantee" : "a best average",
           amount_text(range_cost(task->problem, task->from, task->to, optimum)).text);
    return HILO_OK;
}

static hilo_status play(struct task *task, hilo_error *error)
{
    struct game game = {.left = {task->from, task->to}};
    TRY(find_pick(task, &pick_option, &game.hidden, error));
    TRY(solve_for_guesses(task, error));
    game.solution = task->solution;
    if (!game_is_over(&game)) {
        printf("Find the hidden one of ");
        print_range(task->problem, game.left, write_terminal_text);
        puts(". " INSTRUCTIONS);
    }
    TRY(take_turns(&game, error));
    return print_bill(task, &game, error);
}

static hilo_status run(const struct arguments *arguments, hilo_error *error)
{
    const char *costs = argument_text(arguments, &costs_option);
    if (costs && strcmp(costs, "-") == 0)
        return FAIL(error, HILO_INVALID,
                    "--costs: play reads its guesses from standard input, so name a file instead");
    return task_run(arguments, play, error);
}

const struct command play_command = {
    .name = "play",
    .usage = "PROBLEM [--pick X] [OPTIONS]",
    .summary = "play the search game against the program",
    .description = "Reads guesses from standard input, one to a line, answers them and keeps the "
                   "bill. 'hint' gives the best guess, 'quit' stops, and a mistyped line costs "
                   "nothing. Without --pick, every answer is the one that costs you most. The "
                   "last line compares your bill with the optimum.\n\n" PROBLEM_HELP,
    .most_operands = 1,
    .groups = GROUPS(&play_group, &problem_group, &kernel_group, &machine_group),
    .examples =
        EXAMPLES({"hilo play 100", "Try to pay no more than 400 against an adversary."},
                 {"printf '5\\n7\\n9\\n8\\n' | hilo play 10 --pick 8", "Score a list of guesses."}),
    .run = run,
};
