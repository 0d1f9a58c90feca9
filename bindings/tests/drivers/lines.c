// The line protocol through the C library: lines PATH OPTIONS
#include <stdio.h>
#include <stdlib.h>
#include <storyhelm.h>

int main(int argc, char **argv) {
    StoryhelmSession *session;
    if (argc != 3 || storyhelm_open(argv[1], argv[2], &session)) return fputs(storyhelm_error(), stderr), 1;
    char *line = NULL;
    const char *reply;
    for (size_t room = 0; getline(&line, &room, stdin) > 0; puts(reply)) {
        if (storyhelm_request(session, line, &reply) > STORYHELM_STATUS_REFUSED) return fputs(storyhelm_error(), stderr), 1;
    }
    free(line);
    storyhelm_close(session);
    return 0;
}
