/* hilo play: the search game as a dialogue, a line at a time. */
#include "base/error.h"
#include "base/escape.h"
#include "cli/commands/command.h"
#include "cli/output/output_file.h"
#include "cli/problem/cost_source.h"
#include "cli/problem/engine.h"
#include "cli/problem/task.h"
#include "cli/process/report.h"
#include "cli/process/signals.h"
#include "cli/strategy/tree.h"
#include "cli/strategy/words.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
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

struct game {
    hilo_solution *solution;
    uint64_t hidden; /* 0 for the adversary */
    hilo_move left;  /* the last move; before the first, only its range and `finished` are set */
    u128 paid;
};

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
    TRY(outlook_of(game->solution, game->left.from, game->left.to, &outlook, error));
    printf("Hint: guess ");
    print_candidate(problem, guess, write_terminal_text);
    if (hilo_problem_describe(problem)->labels)
        printf(" (@%" PRIu64 ")", guess);
    printf(", and pay %s from here.\n", outlook.text);
    return HILO_OK;
}

/* A word that is no fair guess is reported, and leaves the game as it was. */
static hilo_status take_guess(struct game *game, const char *word, hilo_error *error)
{
    const hilo_problem *problem = hilo_solution_problem(game->solution);
    uint64_t guess;
    const hilo_move *move;
    if (hilo_problem_find(problem, word, &guess, error) != HILO_OK) {
        report("%s. " INSTRUCTIONS, error->message);
        return HILO_OK;
    }
    const hilo_status status = hilo_solution_move(game->solution, game->left.from, game->left.to,
                                                  guess, game->hidden, &move, error);
    if (status == HILO_INVALID) {
        report("%s: %s. " INSTRUCTIONS, quoted(word).text, error->message);
        return HILO_OK;
    }
    TRY(status);
    if (__builtin_add_overflow(game->paid, value_to_u128(move->price.digits), &game->paid))
        return FAIL(error, HILO_INVALID, "the bill is past the limit of 128 bits");
    game->left = *move;
    print_candidate(problem, guess, write_terminal_text);
    printf(": %s. Paid so far: %s.\n", reply_text(problem, move->reply),
           amount_text(price_of(problem, game->paid)).text);
    return HILO_OK;
}

static hilo_status ask(const struct game *game, struct line *line, hilo_error *error)
{
    const bool typed = isatty(STDIN_FILENO);
    if (typed) {
        print_range(hilo_solution_problem(game->solution), game->left.from, game->left.to,
                    write_terminal_text);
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
    while (!game->left.finished) {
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
    const bool on_group = game->left.from < game->left.to;
    printf(game->left.finished ? on_group ? "It is one of " : "It is " : "Stopped early, with ");
    print_range(task->problem, game->left.from, game->left.to, write_terminal_text);
    printf("%s. You paid %s, against %s of %s.\n", game->left.finished ? "" : " left",
           amount_text(price_of(task->problem, game->paid)).text,
           worst ? "a guarantee" : "a best average",
           amount_text(hilo_problem_amount(task->problem, task->from, task->to, optimum)).text);
    return HILO_OK;
}

static hilo_status play(struct task *task, hilo_error *error)
{
    struct tree tree;
    TRY(tree_of_task(task, &pick_option, &tree, error));
    struct game game = {
        .solution = tree.solution,
        .hidden = tree.pick,
        .left = {.from = tree.from, .to = tree.to, .finished = tree_is_empty(&tree)}};
    if (!game.left.finished) {
        printf("Find the hidden one of ");
        print_range(task->problem, tree.from, tree.to, write_terminal_text);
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
