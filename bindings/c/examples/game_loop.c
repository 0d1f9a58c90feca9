// A game loop over the starter story: game_loop STORY
#include <stdio.h>
#include <stdlib.h>
#include <storyhelm.h>

enum { THINKING_US = 1000, MOST_FRAMES_A_DECISION = 6, FRAMES_A_PLOT_POINT = 30 };

static void check(StoryhelmStatus status) {
    if (status != STORYHELM_STATUS_OK) {
        fprintf(stderr, "%s\n", storyhelm_error());
        exit(1);
    }
}

int main(int argc, char **argv) {
    // These stand in for a player.
    const char *route[] = {"stopped_clock", "read_letter", "see_magpie", "find_key", "wind_clock"};
    const size_t steps = sizeof route / sizeof *route;
    StoryhelmSession *session;
    check(storyhelm_open(argc > 1 ? argv[1] : "story.ron", "{\"seed\": 7}", &session));

    const char *text;
    size_t step = 0;
    bool ended = false;
    for (int frame = 1, thought = 0; !ended && step < steps; frame++) {
        bool due, settled = false;
        check(storyhelm_may_act(session, &due));
        if (due) check(storyhelm_think_us(session, THINKING_US, &settled));
        if (due && (settled || ++thought == MOST_FRAMES_A_DECISION)) {
            uint32_t action;
            check(storyhelm_commit(session, &action));
            thought = 0;
            if (action != STORYHELM_PASS) {
                check(storyhelm_name(session, STORYHELM_ACTIONS, action, &text));
                printf("the world: %s\n", text);
            }
        }
        if (frame % FRAMES_A_PLOT_POINT == 0) {
            uint32_t point;
            check(storyhelm_number(session, STORYHELM_PLOT_POINTS, route[step], &point));
            check(storyhelm_report(session, point, &ended));
            printf("the player: %s\n", route[step++]);
        }
    }

    check(storyhelm_request(session, "{\"op\": \"score\"}", &text));
    puts(text);
    storyhelm_close(session);
    return 0;
}
