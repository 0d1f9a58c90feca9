// Storyhelm, a drama and experience manager. Generated from bindings/c/src; see docs/bindings.md.
//
// Text is UTF-8 and ends in a zero byte. A pointer must be null or valid, and a null one is an error unless the function
// says otherwise. Results are written through the last arguments. Text that a session gives out is the session's own,
// and lasts until its next call that gives out text. A session may move between threads, and serves one at a time.

#ifndef STORYHELM_H
#define STORYHELM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The list of a story's plot points.
#define STORYHELM_PLOT_POINTS 0

// The list of its actions.
#define STORYHELM_ACTIONS 1

// The list of its rooms.
#define STORYHELM_ROOMS 2

// In place of an action's number: the manager leaves the player be.
#define STORYHELM_PASS 4294967295

// How a call went. Unless it went well, `storyhelm_error` says why.
typedef enum {
  // It was done.
  STORYHELM_STATUS_OK = 0,
  // The content, the options or the request are at fault. Nothing has changed.
  STORYHELM_STATUS_REFUSED = 1,
  // A pointer is null, text is not UTF-8, or another thread is using the session. Nothing has changed.
  STORYHELM_STATUS_MISUSE = 2,
  // Storyhelm itself is at fault. The session can only be closed.
  STORYHELM_STATUS_PANIC = 3,
} StoryhelmStatus;

// One playthrough of some content.
typedef struct StoryhelmSession StoryhelmSession;

// A file that the game has read itself.
typedef struct {
  // Where the content expects it.
  const char *path;
  // What it holds, which is copied.
  const uint8_t *bytes;
  // How many bytes that is.
  size_t length;
} StoryhelmFile;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why this thread's latest failed call failed. It is never null, and lasts until the thread's next failure.
const char *storyhelm_error(void);

// Opens content of any kind from disk. `options` is a JSON object, or null. On failure `*session` is null.
// A large story with no policy is trained for first, which can take a minute or two.
StoryhelmStatus storyhelm_open(const char *path, const char *options, StoryhelmSession **session);

// Like `storyhelm_open`, from these `count` files alone.
StoryhelmStatus storyhelm_open_files(const char *path,
                                     const StoryhelmFile *files,
                                     size_t count,
                                     const char *options,
                                     StoryhelmSession **session);

// Another playthrough from the same point on, which shares the content and all that was prepared for it.
StoryhelmStatus storyhelm_copy(StoryhelmSession *session, StoryhelmSession **copy);

// Frees a session. Null is allowed.
void storyhelm_close(StoryhelmSession *session);

// The warnings of the content in play, ready to print; empty if there are none.
StoryhelmStatus storyhelm_warnings(StoryhelmSession *session, const char **warnings);

// Answers one JSON request of the line protocol. A request that is refused has a `*reply` too.
StoryhelmStatus storyhelm_request(StoryhelmSession *session, const char *request, const char **reply);

// The number of the thing called `name` in one of the lists. Numbers count from 0, and hold until a reload.
// This function and those below it are for a drama manager's story, and refuse other content.
StoryhelmStatus storyhelm_number(StoryhelmSession *session, uint32_t list, const char *name, uint32_t *number);

// The name of the thing with this number.
StoryhelmStatus storyhelm_name(StoryhelmSession *session, uint32_t list, uint32_t number, const char **name);

// Starts a new playthrough with this seed.
StoryhelmStatus storyhelm_restart(StoryhelmSession *session, uint64_t seed);

// Reports a plot point, which ends the turn.
StoryhelmStatus storyhelm_report(StoryhelmSession *session, uint32_t plot_point, bool *ended);

// Reports the room that the player has gone to.
StoryhelmStatus storyhelm_moved(StoryhelmSession *session, uint32_t room);

// Whether a decision is due.
StoryhelmStatus storyhelm_may_act(StoryhelmSession *session, bool *due);

// Thinks for this long, going on from the last call, and puts nothing in force.
// `*settled` says that more thought would change nothing.
StoryhelmStatus storyhelm_think_us(StoryhelmSession *session, uint64_t microseconds, bool *settled);

// Like `storyhelm_think_us`, for this many positions. Unlike a time, it replays exactly.
StoryhelmStatus storyhelm_think_work(StoryhelmSession *session, uint64_t positions, bool *settled);

// Puts the best move so far in force. `*action` is its number, or `STORYHELM_PASS`.
StoryhelmStatus storyhelm_commit(StoryhelmSession *session, uint32_t *action);

// Thinks within the session's own budget, and commits.
StoryhelmStatus storyhelm_decide(StoryhelmSession *session, uint32_t *action);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* STORYHELM_H */
