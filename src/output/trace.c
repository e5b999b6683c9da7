#include "config.h"

#include "output/trace.h"

#include "output/digits.h"

#include <inttypes.h>

enum { LONGEST_INDENT = 4096, LINE_SIZE = LONGEST_INDENT + 256 };

static const char *const english[] = {"leave garage", "pick up passenger",
                                      "drop off passenger", "going home"};
static const char *const korean[] = {"차고 출발", "승객 탑승", "승객 하차",
                                     "차고 귀환"};

/* An indent can be longer than any buffer, so this may flush the line. */
static char *write_indent(FILE *out, char *line, char *end, size_t width)
{
    for (; width > LONGEST_INDENT; width -= LONGEST_INDENT, end = line) {
        memset(end, ' ', LONGEST_INDENT);
        fwrite(line, 1, (size_t)(end - line) + LONGEST_INDENT, out);
    }
    return (char *)memset(end, ' ', width) + width;
}

void trace_begin(FILE *out, enum trace_format format)
{
    if (format == TRACE_CSV)
        fputs("time,taxi,action\n", out);
}

void trace_event(FILE *out, enum trace_format format,
                 struct classic_event event)
{
    const char *action = english[event.action];
    char line[LINE_SIZE];
    char *end = line;

    switch (format) {
    case TRACE_TEXT:
        end = write_integer(stpcpy(end, "taxi: "), event.taxi, 1);
        end = write_indent(out, line, end, 3 * (size_t)event.taxi + 2);
        end = write_integer(stpcpy(end, "Event(time="), event.time, 1);
        end = write_integer(stpcpy(end, ", proc="), event.taxi, 1);
        end = stpcpy(stpcpy(stpcpy(end, ", action='"), action), "')");
        break;
    case TRACE_KO:
        end = stpcpy(write_integer(stpcpy(end, "시각 "), event.time, 3), ":");
        end = write_indent(out, line, end, 4 * ((size_t)event.taxi + 1));
        end = write_integer(stpcpy(end, "택시 "), event.taxi + 1, 1);
        end = stpcpy(stpcpy(end, " - "), korean[event.action]);
        break;
    case TRACE_CSV:
        end = write_integer(comma(write_integer(end, event.time, 1)),
                            event.taxi, 1);
        end = stpcpy(comma(end), action);
        break;
    case TRACE_JSONL:
        end = write_integer(stpcpy(end, "{\"time\":"), event.time, 1);
        end = write_integer(stpcpy(end, ",\"taxi\":"), event.taxi, 1);
        end = stpcpy(stpcpy(stpcpy(end, ",\"action\":\""), action), "\"}");
        break;
    }
    put_line(out, line, end);
}

void trace_end(FILE *out, enum trace_format format,
               struct classic_ending ending)
{
    if (format != TRACE_TEXT)
        return;
    if (ending.out_of_time)
        fprintf(out,
                "*** end of simulation time: %" PRId32 " events pending ***\n",
                ending.pending);
    else
        fputs("*** end of events ***\n", out);
}
