/* The schedule, driven by workers that finish in a random order. */
#include "solvers/wavefront/schedule.h"
#include "support/testing.h"

enum {
    LARGEST = 24,
    NODES = 3
};

enum progress {
    WAITING,
    TAKEN,
    DONE
};

struct board {
    size_t tiles;
    size_t open_columns;
    unsigned row_node[LARGEST];
    enum progress state[LARGEST][LARGEST];
};

static bool is_ready(const struct board *board, size_t row, size_t column)
{
    const size_t open = board->open_columns;
    if (open > 0 && column >= open && board->state[0][column - open] != DONE)
        return false;
    return board->state[row][column] == WAITING &&
           (row == column ||
            (board->state[row][column - 1] == DONE && board->state[row + 1][column] == DONE));
}

/* The ready tile nearest the diagonal, on `node` or, if that is NODES, anywhere. */
static bool most_urgent(const struct board *board, unsigned node, struct tile_id *id)
{
    for (size_t diagonal = 0; diagonal < board->tiles; diagonal++) {
        for (size_t row = 0; row + diagonal < board->tiles; row++) {
            *id = (struct tile_id){row, row + diagonal};
            if (is_ready(board, row, id->column) && (node == NODES || board->row_node[row] == node))
                return true;
        }
    }
    return false;
}

static void play(uint64_t rng, struct board *board, struct schedule *schedule)
{
    struct tile_id running[LARGEST];
    size_t count = 0;
    for (size_t left = board->tiles * (board->tiles + 1) / 2; left > 0;) {
        assert_false(schedule_finished(schedule));
        if (count > 0 && random_next(&rng) % 2) {
            struct tile_id *id = &running[random_between(&rng, 0, count - 1)];
            board->state[id->row][id->column] = DONE;
            schedule_done(schedule, (struct tile_task){.id = *id});
            *id = running[--count];
            left--;
            continue;
        }
        const unsigned node = random_next(&rng) % NODES;
        struct tile_id wanted;
        struct tile_task got;
        const bool any = most_urgent(board, node, &wanted) || most_urgent(board, NODES, &wanted);
        assert_int_equal(schedule_next(schedule, node, &got), any);
        if (any) {
            assert_memory_equal(&got.id, &wanted, sizeof wanted);
            assert_int_equal(got.count, 0);
            board->state[got.id.row][got.id.column] = TAKEN;
            running[count++] = got.id;
        }
    }
    assert_true(schedule_finished(schedule));
}

static void each_worker_gets_its_nodes_most_urgent_tile(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 200; seed++) {
        uint64_t rng = seed;
        struct board board = {.tiles = 1 + seed % LARGEST, .open_columns = random_next(&rng) % 5};
        for (size_t row = 0; row < board.tiles; row++)
            board.row_node[row] = random_next(&rng) % NODES;
        struct schedule *schedule =
            schedule_create(board.tiles, NODES, board.row_node,
                            (struct tile_order){.open_columns = board.open_columns});
        assert_non_null(schedule);
        play(rng, &board, schedule);
        schedule_destroy(schedule);
    }
}

static void a_split_tile_is_finished_after_all_its_parts(void **state)
{
    (void)state;
    uint64_t rng = 1;
    unsigned parts_done[LARGEST][LARGEST] = {{0}};
    struct board board = {.tiles = LARGEST};
    struct schedule *schedule =
        schedule_create(LARGEST, 1, NULL, (struct tile_order){.workers = 12});
    struct tile_task running[LARGEST * MAX_TILE_PARTS];
    size_t count = 0;
    for (unsigned ready = LARGEST; !schedule_finished(schedule);) {
        for (; schedule_next(schedule, 0, &running[count]); count++, ready--) {
            const struct tile_task task = running[count];
            assert_true(is_ready(&board, task.id.row, task.id.column));
            if (task.index == task.count)
                assert_int_equal(parts_done[task.id.row][task.id.column], (1U << task.count) - 1);
        }
        assert_int_equal(ready, 0);
        struct tile_task *task = &running[random_between(&rng, 0, count - 1)];
        if (task->index < task->count)
            parts_done[task->id.row][task->id.column] += 1U << task->index;
        else
            board.state[task->id.row][task->id.column] = DONE;
        ready = schedule_done(schedule, *task);
        *task = running[--count];
    }
    assert_int_equal(count, 0);
    assert_int_equal(parts_done[0][LARGEST - 1], (1U << MAX_TILE_PARTS) - 1);
    schedule_destroy(schedule);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_worker_gets_its_nodes_most_urgent_tile),
        cmocka_unit_test(a_split_tile_is_finished_after_all_its_parts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
