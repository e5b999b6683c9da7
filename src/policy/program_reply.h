/* A line from a dispatch program. taxisim(7) gives the protocol. */
#ifndef POLICY_PROGRAM_REPLY_H
#define POLICY_PROGRAM_REPLY_H

#include <stddef.h>
#include <stdint.h>

enum { LONGEST_REPLY = 200, LONGEST_SHORTLIST = 1000 };

enum reply_kind {
    REPLY_ASSIGN,
    REPLY_WAKE,
    REPLY_DONE,
    REPLY_TAXIS,
    REPLY_RIDERS,
    REPLY_DRIVE
};

/* Taxis and riders count from 1. What its kind does not have is 0. */
struct reply {
    enum reply_kind kind;
    uint32_t taxi, rider, count;
    double time;
};

/* Null, or what is wrong with the line, which comes without its end. */
const char *parse_reply(struct reply *reply, const char *line, size_t length);

#endif
