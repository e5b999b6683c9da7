/* Results for people at a terminal, in 80 columns. */
#ifndef OUTPUT_TERMINAL_H
#define OUTPUT_TERMINAL_H

#include "output/findings.h"

struct terminal {
    FILE *out;
    bool colour, unicode;
};

void put_findings_text(const struct terminal *terminal,
                       const struct findings *findings);

/* plot.c */
void plot_over_time(const struct terminal *terminal,
                    const struct profile *profile);
void plot_curve(const struct terminal *terminal, const struct sizing *sizing);
void plot_plan(const struct terminal *terminal, const struct shift_plan *plan);

enum { LINE_WIDTH = 79, LABEL_WIDTH = 11 };

#define BOLD "1"
#define ALERT "33"
#define PLAIN "0"

static inline void set_style(const struct terminal *terminal, const char *style)
{
    if (terminal->colour)
        fprintf(terminal->out, "\033[%sm", style);
}

#endif
