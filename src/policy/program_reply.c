#include "config.h"

#include "policy/program_reply.h"

#include "base/memory.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum field { NO_FIELD, TAXI, RIDER, COUNT, TIME };

static const struct form {
    const char *word;
    enum field fields[2];
    const char *complaint;
} forms[] = {
    [REPLY_ASSIGN] = {"assign", {TAXI, RIDER}, "expected assign,TAXI,RIDER"},
    [REPLY_WAKE] = {"wake", {TIME}, "expected wake,TIME"},
    [REPLY_DONE] = {"done", {NO_FIELD}, "expected done, with nothing after it"},
    [REPLY_TAXIS] = {"taxis",
                     {RIDER, COUNT},
                     "expected taxis,RIDER,N with N from 1 to 1000"},
    [REPLY_RIDERS] = {"riders",
                      {TAXI, COUNT},
                      "expected riders,TAXI,N with N from 1 to 1000"},
    [REPLY_DRIVE] = {"drive", {TAXI, RIDER}, "expected drive,TAXI,RIDER"},
};

static const char *skip_spaces(const char *at)
{
    return at + strspn(at, " \t");
}

static bool take_whole(uint32_t *whole, double value, double most)
{
    if (value < 1 || value > most || value != floor(value))
        return false;
    *whole = (uint32_t)value;
    return true;
}

static bool take_field(struct reply *reply, enum field field, double value)
{
    switch (field) {
    case TAXI:
        return take_whole(&reply->taxi, value, UINT32_MAX);
    case RIDER:
        return take_whole(&reply->rider, value, UINT32_MAX);
    case COUNT:
        return take_whole(&reply->count, value, LONGEST_SHORTLIST);
    default:
        reply->time = value;
        return true;
    }
}

static bool take_fields(struct reply *reply, const struct form *form,
                        const char *at)
{
    for (size_t i = 0; i < COUNT_OF(form->fields) && form->fields[i]; i++) {
        char *end = NULL;

        if (*at++ != ',')
            return false;

        const double value = strtod(at, &end);
        if (end == at || !isfinite(value) ||
            !take_field(reply, form->fields[i], value))
            return false;
        at = skip_spaces(end);
    }
    return *at == '\0';
}

const char *parse_reply(struct reply *reply, const char *line, size_t length)
{
    char text[LONGEST_REPLY + 1] = "";

    if (length > LONGEST_REPLY)
        return "the line is longer than 200 bytes";
    if (memchr(line, '\0', length))
        return "the line is not text";
    memcpy(text, line, length);

    const size_t word = strcspn(text, ", \t");
    for (size_t kind = 0; kind < COUNT_OF(forms); kind++) {
        const struct form *form = &forms[kind];

        if (strlen(form->word) != word || memcmp(form->word, text, word) != 0)
            continue;
        *reply = (struct reply){.kind = (enum reply_kind)kind};
        return take_fields(reply, form, skip_spaces(text + word))
                   ? NULL
                   : form->complaint;
    }
    return "expected assign, wake, done, taxis, riders or drive; other output "
           "belongs on standard error";
}
