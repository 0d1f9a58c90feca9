// Bad arguments get a status and a reason, and change nothing: misuse STORY PDDL_STORY
#include <assert.h>
#include <storyhelm.h>
#include <string.h>

#define OK(call) assert((call) == STORYHELM_STATUS_OK)
#define MISUSE(call, words) assert((call) == STORYHELM_STATUS_MISUSE && strstr(storyhelm_error(), words))
#define REFUSED(call, words) assert((call) == STORYHELM_STATUS_REFUSED && strstr(storyhelm_error(), words))

static void opening(const char *story) {
    StoryhelmSession *session = (StoryhelmSession *)&session;
    assert(strcmp(storyhelm_error(), "") == 0);
    MISUSE(storyhelm_open(NULL, NULL, &session), "path is null");
    assert(session == NULL);
    MISUSE(storyhelm_open(story, NULL, NULL), "session is null");
    MISUSE(storyhelm_open("\xff.ron", NULL, &session), "path is not UTF-8");
    MISUSE(storyhelm_open(story, "\xc3(", &session), "options is not UTF-8");
    REFUSED(storyhelm_open(story, "{\"sed\":1}", &session), "unknown field `sed`");
    REFUSED(storyhelm_open("gone.ron", NULL, &session), "gone.ron:1:1");
    storyhelm_close(session);
}

static void from_memory(void) {
    const char *story = "Story(name: \"S\", plot_points: [(id: \"fin\xc3\xa9\", room: \"r\", ending: true)],"
                        "actions: [], evaluation: (motivation: 1, thought_flow: 1, density: 0, manipulation: 1, pace: (1, 2)))";
    StoryhelmFile files[] = {{"a/s.ron", (const uint8_t *)story, strlen(story)}, {"a/s.policy", (const uint8_t *)"", 0}};
    StoryhelmSession *session;
    const char *text;
    OK(storyhelm_open_files("a/s.ron", files, 2, NULL, &session));
    OK(storyhelm_name(session, STORYHELM_PLOT_POINTS, 0, &text));
    assert(strcmp(text, "fin\xc3\xa9") == 0);
    OK(storyhelm_warnings(session, &text));
    assert(strstr(text, "refused a/s.policy"));
    storyhelm_close(session);
    MISUSE(storyhelm_open_files("a/s.ron", NULL, 1, NULL, &session), "files is null");
    files[0].length -= 1;
    REFUSED(storyhelm_open_files("a/s.ron", files, 1, NULL, &session), "a/s.ron:1:");
    files[0].bytes = NULL;
    MISUSE(storyhelm_open_files("a/s.ron", files, 1, NULL, &session), "bytes is null");
}

static void playing(const char *story) {
    StoryhelmSession *session, *copy;
    const char *text, *untouched;
    uint32_t number, again;
    bool flag;
    OK(storyhelm_open(story, NULL, &session));
    OK(storyhelm_copy(session, &copy));
    MISUSE(storyhelm_request(NULL, "{}", &text), "session is null");
    MISUSE(storyhelm_request(session, NULL, &text), "request is null");
    MISUSE(storyhelm_request(session, "{\"op\":\"decide\"}", NULL), "reply is null");
    MISUSE(storyhelm_request(session, "{\"op\":\"\xff\"}", &text), "not UTF-8");
    MISUSE(storyhelm_report(session, 0, NULL), "ended is null");
    MISUSE(storyhelm_commit(session, NULL), "action is null");
    MISUSE(storyhelm_think_work(NULL, 1, &flag), "session is null");
    MISUSE(storyhelm_number(session, STORYHELM_ROOMS, NULL, &number), "name is null");
    REFUSED(storyhelm_request(session, "{\"op\":\"\\u0000\"}", &text), "unknown variant `\\0`");
    assert(strncmp(text, "{\"ok\":false", 11) == 0);
    REFUSED(storyhelm_report(session, 6, &flag), "no plot point number 6");
    REFUSED(storyhelm_moved(session, STORYHELM_PASS), "no room number");
    REFUSED(storyhelm_name(session, STORYHELM_ACTIONS, STORYHELM_PASS, &text), "no action number");
    REFUSED(storyhelm_name(session, 3, 0, &text), "no list number 3");
    REFUSED(storyhelm_number(session, STORYHELM_ROOMS, "shedd", &number), "did you mean \"shed\"");
    OK(storyhelm_request(session, "{\"op\":\"save\"}", &text));
    OK(storyhelm_request(copy, "{\"op\":\"save\"}", &untouched));
    assert(strcmp(text, untouched) == 0);

    OK(storyhelm_decide(session, &number));
    storyhelm_close(session);
    OK(storyhelm_think_work(copy, 1000, &flag));
    OK(storyhelm_commit(copy, &again));
    assert(flag && number == again && number != STORYHELM_PASS);
    OK(storyhelm_restart(copy, UINT64_MAX));
    OK(storyhelm_number(copy, STORYHELM_ROOMS, "shed", &number));
    OK(storyhelm_moved(copy, number));
    OK(storyhelm_request(copy, "{\"op\":\"save\"}", &text));
    assert(strstr(text, "\"18446744073709551615\"") && strstr(text, "\"events\":[{\"moved\":\"shed\"}]"));
    storyhelm_close(copy);
}

int main(int argc, char **argv) {
    assert(argc == 3);
    opening(argv[1]);
    from_memory();
    playing(argv[1]);
    StoryhelmSession *session;
    uint32_t action;
    OK(storyhelm_open(argv[2], NULL, &session));
    REFUSED(storyhelm_decide(session, &action), "drama manager's story");
    storyhelm_close(session);
    return 0;
}
