// Times turns through the C library. table.py says how a driver is spoken to.
#include <stdio.h>
#include <stdlib.h>
#include <storyhelm.h>
#include <string.h>
#include <time.h>

enum { MOST_POINTS = 1000, LONGEST_REQUEST = 200 };
static char requests[MOST_POINTS][LONGEST_REQUEST];
static uint32_t numbers[MOST_POINTS];

static void check(StoryhelmStatus status) {
    if (status) fputs(storyhelm_error(), stderr), exit(1);
}

static long long nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

int main(int argc, char **argv) {
    const int turns = argc - 5;
    if (turns < 1 || turns > MOST_POINTS) return 2;
    const bool is_direct = strcmp(argv[1], "direct") == 0;
    const uint64_t work = strtoull(argv[4], NULL, 10);
    StoryhelmSession *session;
    check(storyhelm_open(argv[2], argv[3], &session));
    for (int turn = 0; turn < turns; turn++) {
        check(storyhelm_number(session, STORYHELM_PLOT_POINTS, argv[5 + turn], &numbers[turn]));
        snprintf(requests[turn], LONGEST_REQUEST, "{\"op\":\"happened\",\"plot_point\":\"%s\"}", argv[5 + turn]);
    }
    const char *reply;
    uint32_t action;
    bool flag;
    for (int count; scanf("%d", &count) == 1; fflush(stdout)) {
        const long long start = nanoseconds();
        while (count--) {
            check(is_direct ? storyhelm_restart(session, 0) : storyhelm_request(session, "{\"op\":\"reset\",\"seed\":0}", &reply));
            for (int turn = 0; turn < turns; turn++) {
                if (is_direct) {
                    check(storyhelm_think_work(session, work, &flag));
                    check(storyhelm_commit(session, &action));
                    check(storyhelm_report(session, numbers[turn], &flag));
                } else {
                    check(storyhelm_request(session, "{\"op\":\"decide\"}", &reply));
                    check(storyhelm_request(session, requests[turn], &reply));
                }
            }
        }
        check(storyhelm_request(session, "{\"op\":\"score\"}", &reply));
        printf("%lld %s\n", nanoseconds() - start, reply);
    }
    storyhelm_close(session);
    return 0;
}
