#include "config.h"

#include "cli/guess.h"

#include "base/ascii.h"

#include <string.h>

enum { LONGEST_WORD = 40 };

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Insertions, deletions, substitutions and swaps of neighbours. */
static size_t count_edits(const char *a, const char *b)
{
    const size_t rows = strnlen(a, LONGEST_WORD);
    const size_t columns = strnlen(b, LONGEST_WORD);
    size_t edits[LONGEST_WORD + 1][LONGEST_WORD + 1];

    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            edits[i][j] = i + j;
            if (i == 0 || j == 0)
                continue;
            edits[i][j] =
                least(least(edits[i - 1][j], edits[i][j - 1]) + 1,
                      edits[i - 1][j - 1] + (to_lower(a[i - 1]) != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                edits[i][j] = least(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    return edits[rows][columns];
}

const char *nearest_word(const char *typed, const char *const candidates[])
{
    const char *best = NULL;
    size_t fewest = strlen(typed) / 3 + 2;

    for (; *candidates; candidates++) {
        const bool contained =
            strlen(typed) >= 3 &&
            (strstr(*candidates, typed) || strstr(typed, *candidates));
        const size_t edits = least(count_edits(typed, *candidates),
                                   contained ? 2 : LONGEST_WORD);

        if (edits < fewest) {
            fewest = edits;
            best = *candidates;
        }
    }
    return best;
}
