/*
 * Users' text, written so that it stays text and is valid UTF-8. A byte that
 * is not part of a UTF-8 character is written as the code point of its value.
 */
#ifndef OUTPUT_ESCAPE_H
#define OUTPUT_ESCAPE_H

#include <stdio.h>

void put_json(FILE *out, const char *text); /* with its quotes */
void put_csv(FILE *out, const char *text);
void put_html(FILE *out, const char *text);
/* For a terminal: no control character but the line feed gets through. */
void put_plain(FILE *out, const char *text);

#endif
