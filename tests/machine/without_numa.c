/* Runs a command with the NUMA system calls refused, as Docker's default profile does. */
#include "support/seccomp.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum {
    EXIT_SKIPPED = 77
};

int main(int count, char **arguments)
{
    if (count < 2) {
        fputs("usage: without-numa COMMAND...\n", stderr);
        return 2;
    }
    const unsigned calls[] = {SYS_mbind, SYS_move_pages, SYS_get_mempolicy, SYS_set_mempolicy};
    if (!filter_system_calls(calls, sizeof calls / sizeof *calls, SECCOMP_RET_ERRNO | EPERM,
                             SECCOMP_RET_ALLOW)) {
        perror("seccomp");
        return EXIT_SKIPPED;
    }
    execvp(arguments[1], arguments + 1);
    perror(arguments[1]);
    return 127;
}
