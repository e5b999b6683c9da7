/* The classic models' event traces. */
#ifndef OUTPUT_TRACE_H
#define OUTPUT_TRACE_H

#include "classic/classic.h"

#include <stdio.h>

enum trace_format { TRACE_TEXT, TRACE_KO, TRACE_CSV, TRACE_JSONL };

void trace_begin(FILE *out, enum trace_format format);
void trace_event(FILE *out, enum trace_format format,
                 struct classic_event event);
void trace_end(FILE *out, enum trace_format format,
               struct classic_ending ending);

#endif
