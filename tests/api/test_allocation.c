/* Fails each of the library's allocations in turn. The linker sends its calls here; those of hwloc
 * and the other shared libraries are not affected. */
#include "support/testing.h"
#include "workloads.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>

static atomic_long countdown; /* the allocation that takes it to 0 fails */
static atomic_long live_blocks;
static atomic_long live_mapped_bytes;

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
int __real_posix_memalign(void **block, size_t alignment, size_t size);
char *__real_strdup(const char *text);
char *__real_strndup(const char *text, size_t length);
void __real_free(void *block);
void *__real_mmap64(void *at, size_t size, int protection, int flags, int file, off_t offset);
int __real_munmap(void *at, size_t size);

static bool granted(void)
{
    if (--countdown != 0)
        return true;
    errno = ENOMEM;
    return false;
}

static void *counted(void *block)
{
    live_blocks += block != NULL;
    return block;
}

void *__wrap_malloc(size_t size)
{
    return granted() ? counted(__real_malloc(size)) : NULL;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return granted() ? counted(__real_calloc(count, size)) : NULL;
}

void *__wrap_realloc(void *block, size_t size)
{
    if (!block)
        return __wrap_malloc(size);
    return granted() ? __real_realloc(block, size) : NULL;
}

int __wrap_posix_memalign(void **block, size_t alignment, size_t size)
{
    const int status = granted() ? __real_posix_memalign(block, alignment, size) : ENOMEM;
    live_blocks += status == 0;
    return status;
}

char *__wrap_strdup(const char *text)
{
    return granted() ? counted(__real_strdup(text)) : NULL;
}

char *__wrap_strndup(const char *text, size_t length)
{
    return granted() ? counted(__real_strndup(text, length)) : NULL;
}

void __wrap_free(void *block)
{
    live_blocks -= block != NULL;
    __real_free(block);
}

void *__wrap_mmap64(void *at, size_t size, int protection, int flags, int file, off_t offset)
{
    if (!granted())
        return MAP_FAILED;
    live_mapped_bytes += (long)size;
    return __real_mmap64(at, size, protection, flags, file, offset);
}

int __wrap_munmap(void *at, size_t size)
{
    live_mapped_bytes -= (long)size;
    return __real_munmap(at, size);
}

static int open_files(void)
{
    int count = 0;
    for (int file = 0; file < 64; file++)
        count += fcntl(file, F_GETFD) >= 0;
    return count;
}

static void every_failure_is_reported_and_leaks_nothing(void **state)
{
    const struct workload *workload = *state;
    countdown = 0;
    const struct outcome plain = workload_run(workload, 2);
    assert_int_equal(plain.status, HILO_OK);
    const int files = open_files();
    for (long failing = 1;; failing++) {
        countdown = failing;
        const struct outcome outcome = workload_run(workload, 2);
        const bool reported = outcome.status == HILO_NO_MEMORY && strlen(outcome.error.message) > 0;
        const bool overcome = outcome.status == HILO_OK && outcome.digest == plain.digest;
        if (!reported && !overcome)
            fail_msg("allocation %ld: status %d, %s", failing, outcome.status,
                     outcome.error.message);
        if (live_blocks != 0 || live_mapped_bytes != 0 || open_files() != files)
            fail_msg("allocation %ld: a leak", failing);
        if (countdown > 0) { /* there was no such allocation */
            assert_true(overcome && failing > 1);
            return;
        }
    }
}

int main(void)
{
    struct CMUnitTest tests[WORKLOAD_COUNT];
    for (size_t index = 0; index < WORKLOAD_COUNT; index++)
        tests[index] = (struct CMUnitTest){.name = workloads[index].name,
                                           .test_func = every_failure_is_reported_and_leaks_nothing,
                                           .initial_state = (void *)&workloads[index]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
