/* Scripted processes: each engine test is a few short scripts and a diary. */
#ifndef TESTS_STAGE_H
#define TESTS_STAGE_H

#include "test.h"

enum { MOST_ACTORS = 4 };

/*
 * A script is a name, then steps "verb" or "verb=X" or "verb=X/TIMEOUT".
 * Blocking steps write "time:name.verb.wake" in the diary. Actor i has rank 0
 * and starts at time 0; a name that starts with '@' makes it a callback.
 *
 * A step "+thing=X/PRIORITY" adds a want for the next "first" or "all", whose
 * entry ends in a digit a want: its item, or whether it was met.
 */
struct play {
    size_t units; /* of the resource, the store and the level */
    const char *scripts[MOST_ACTORS];
    const char *diary;
    ts_status status;
    const char *error; /* a part of the message */
};

void perform(const struct play *play);

/* A diary of "time:word" entries, for asserting on the order of events. */
struct diary {
    char text[512];
};

void note(struct diary *diary, const ts_sim *sim, const char *word);
const char *wake_name(ts_wake why);

#endif
