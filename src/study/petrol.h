/* Sizes an electric fleet, guided by the same fleet on petrol. */
#ifndef STUDY_PETROL_H
#define STUDY_PETROL_H

#include "study/sizing.h"

struct settings with_no_batteries(struct settings variant);

/*
 * Like sizing_perform for `sizings[index]`, and gives an electric one its
 * `on_petrol`. The sizings before it are done, and may have that already.
 */
bool size_beside_petrol(struct sizing sizings[], size_t index,
                        const struct study *study,
                        const struct sizing_task *task);

#endif
