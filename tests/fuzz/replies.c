/* libFuzzer's entry: the bytes as a line from a dispatch program. */
#include "config.h"

#include "policy/program_reply.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

/* The rule indexes its arrays by whatever a reply's kind promises. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct reply reply;

    if (parse_reply(&reply, (const char *)data, size))
        return 0;

    const bool is_pair =
        reply.kind == REPLY_ASSIGN || reply.kind == REPLY_DRIVE;
    const bool is_list =
        reply.kind == REPLY_TAXIS || reply.kind == REPLY_RIDERS;
    if ((reply.taxi > 0) != (is_pair || reply.kind == REPLY_RIDERS) ||
        (reply.rider > 0) != (is_pair || reply.kind == REPLY_TAXIS) ||
        (reply.count > 0) != is_list || reply.count > LONGEST_SHORTLIST ||
        !isfinite(reply.time))
        abort();
    return 0;
}
