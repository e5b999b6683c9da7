/* "Did you mean", for commands, options and choices. */
#ifndef CLI_GUESS_H
#define CLI_GUESS_H

/* What `typed` is most likely a slip for, or null. The list ends in null. */
const char *nearest_word(const char *typed, const char *const candidates[]);

#endif
